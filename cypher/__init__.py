"""One commented query a file."""

"""A small, fast tagger that learns to imitate spaCy: its tokens, parts of speech and lemmas."""

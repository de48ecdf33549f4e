"""One file an algorithm: arrays in, scored candidates or clusters out."""

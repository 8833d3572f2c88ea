"""Parallel text and test sets: finding, reading and cleaning them."""

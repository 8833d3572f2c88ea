"""One module for each lexicon format. The module's name is the format's.

A module has `recognises(source) -> bool`, and `read(source, pair)`, which returns a table with
the columns of `entries.PAIRS` or `entries.SENSES`. One of `PAIRS` may have a `status` too.
A file that none recognises is a word list.
"""

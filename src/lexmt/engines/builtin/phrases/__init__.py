"""Phrase pairs: extracted on demand from an indexed corpus, or read from Moses' tables."""

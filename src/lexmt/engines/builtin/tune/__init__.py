"""Tuning the feature weights for BLEU."""

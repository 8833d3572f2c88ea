"""Tuning the feature weights for BLEU or chrF++."""

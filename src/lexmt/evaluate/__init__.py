"""Scores, and whether their differences are real."""

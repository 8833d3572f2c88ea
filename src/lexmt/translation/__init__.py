"""Hypotheses, and what turns them into text. Any engine that gives phrases uses this."""

"""Trained systems: from raw lines to finished translations."""

"""Multiword expressions: their lexicons, and finding them in text."""

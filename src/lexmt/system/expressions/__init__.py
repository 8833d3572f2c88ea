"""Multiword expressions that are found with the help of a trained model."""

"""Lexicons: reading, denoising, selection and look-up."""

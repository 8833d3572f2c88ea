"""The user's own commands as an engine, so that a neural toolkit can take part."""

"""BabelNet: its conventions, its online service, and exporting its offline index."""

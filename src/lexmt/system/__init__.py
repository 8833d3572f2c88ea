"""A trained system: its folder, and translating with it."""

"""Raw text to the engine's words, and back."""

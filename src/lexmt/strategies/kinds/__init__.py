"""One module for each family of strategies."""

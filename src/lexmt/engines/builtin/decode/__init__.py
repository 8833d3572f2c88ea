"""The decoder: cube-pruning search over translation options, and n-best lists."""

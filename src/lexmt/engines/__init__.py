"""The engines that train, tune and translate. `base` has their interface."""

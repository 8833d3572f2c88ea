"""From a config to the stages of each strategy, with their keys. Planning does none of the work."""

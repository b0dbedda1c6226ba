"""Lists that are read as tables."""

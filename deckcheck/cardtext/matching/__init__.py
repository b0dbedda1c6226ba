"""Which real cards fit a description."""

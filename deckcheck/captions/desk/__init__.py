"""A kept event in words."""

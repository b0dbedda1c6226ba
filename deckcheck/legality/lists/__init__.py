"""Forbidden & Limited lists and points lists: shipped, fetched, or a club's own."""

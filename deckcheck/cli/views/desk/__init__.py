"""A kept event, for the terminal."""

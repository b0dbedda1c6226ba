"""Playing a deck alone, and ruling on a written position, in any of the games."""

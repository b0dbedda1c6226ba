"""The position of a game, in words and on a playmat."""

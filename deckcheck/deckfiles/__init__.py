"""Deck files: one module a kind. Reading gives a `Decklist`, and resolving that gives a `Deck`."""

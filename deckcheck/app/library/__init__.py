"""Keeping decks and a collection."""

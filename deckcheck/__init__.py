"""Check Yu-Gi-Oh! decks."""

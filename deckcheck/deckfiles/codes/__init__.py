"""The kinds that programs write exactly, and that deckcheck writes too."""

"""The rules engine of Duels de Sorciers. Its cards are described by the deck's own sheet."""

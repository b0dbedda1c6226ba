"""What is played: each deck's archetypes, and their shares of a field."""

from deckcheck.metagame.archetypes import archetypes_of

__all__ = ["archetypes_of"]

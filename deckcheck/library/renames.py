"""Keeping a saved deck's goals true when the catalog renames a card."""

from dataclasses import replace

from deckcheck.core.deck import Deck
from deckcheck.core.text import fold
from deckcheck.deckfiles.decklist import Decklist


def with_current_names(deck: Deck, decklist: Decklist) -> Deck:
    """`deck` is `decklist`, resolved."""
    by_passcode = {entry.passcode: entry.card.name for entry in deck.entries()}
    new_names = {
        fold(line.name): name
        for line in decklist.lines
        if line.name and line.passcode and (name := by_passcode.get(line.passcode)) and name != line.name
    }
    if not new_names:
        return deck
    from deckcheck.odds.syntax import renamed

    goals = {name: renamed(text, lambda old: new_names.get(fold(old))) for name, text in deck.goals.items()}
    return replace(deck, goals=goals)

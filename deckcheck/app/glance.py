"""The figures that a player watches while building a deck."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from deckcheck.app.odds import chance
from deckcheck.app.workspace import OpenDeck
from deckcheck.catalog.roles import ROLES
from deckcheck.catalog.vocabulary import KINDS
from deckcheck.core.card import Card, Kind
from deckcheck.core.deck import Going
from deckcheck.core.errors import InputError
from deckcheck.core.message import Prose

_MOST_FIGURES = 4


class KeyOdds(NamedTuple):
    label: Prose
    chances: Mapping[Going, float]


def key_odds(opened: OpenDeck) -> list[KeyOdds]:
    """Of the saved goals, then of opening a hand trap, a searcher or a monster."""
    figures = _figures(opened)
    return [figure for _, figure in zip(range(_MOST_FIGURES), figures, strict=False)]


def prices_of(opened: OpenDeck) -> dict[Card, Mapping[str, float]]:
    return {card: opened.catalog.details(card).prices for card in opened.deck.copies()}


def _figures(opened: OpenDeck) -> Iterator[KeyOdds]:
    goals: dict[str, Prose] = {name: name for name in opened.deck.goals}
    usual = {role: ROLES[role] for role in ("handtrap", "search")} | {Kind.MONSTER.value: KINDS[Kind.MONSTER]}
    for goal, label in [*goals.items(), *usual.items()]:
        # A deck that is too small has no odds, nor has a role with no card text.
        with suppress(InputError):
            yield KeyOdds(label, {going: chance(opened, goal, going).probability for going in Going})

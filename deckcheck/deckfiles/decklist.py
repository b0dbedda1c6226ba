"""A deck as it was written, before any card is looked up."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from deckcheck.card import Card
from deckcheck.deck import Going, Section
from deckcheck.finding import Finding
from deckcheck.text import fold, quoted


class Line(NamedTuple):
    """Some copies of a card, given by any of its name, passcode and set code."""

    copies: int
    name: str = ""
    passcode: int | None = None
    section: Section | None = None
    """None where the file does not tell the Main Deck from the Extra Deck: the card's type decides."""
    place: str = ""
    """`line 4`, `sheet Main, cell B7`. Empty in files of bare passcodes, where the number finds the card."""
    set_code: str = ""
    tags: tuple[str, ...] = ()
    columns: tuple[tuple[str, str], ...] = ()
    """What the file says of the card itself (cost, type and so on), for a game with no card database."""


class WrittenPlan(NamedTuple):
    matchup: str
    going: Going
    cards_out: Mapping[str, int]
    cards_in: Mapping[str, int]
    note: str = ""


@dataclass(frozen=True)
class Decklist:
    lines: Sequence[Line]
    name: str = ""
    format: str | None = None
    goals: Mapping[str, str] = field(default_factory=dict)
    plans: Sequence[WrittenPlan] = ()
    notes: Sequence[Finding] = ()
    is_generated: bool = False
    """A program paired its names with its passcodes, so a name that the catalog lacks is no mistake."""


def namesakes(cards: Iterable[Card]) -> set[Card]:
    """The cards that only their passcode tells from another of these."""
    named = {card: fold(card.name) for card in cards if card.name}
    bearers = Counter(named.values())
    return {card for card, name in named.items() if bearers[name] > 1 and card.passcode}


def unread_line(place: str, text: str, advice: str = "Correct it or remove it.") -> Finding:
    return Finding("unread-line", f"{quoted(text)} ({place}) was not understood. {advice}")


def ignored_text(place: str, text: str, reading: str) -> Finding:
    """For text that is surely no card of the deck. `reading` says what it was taken for."""
    return Finding("ignored-text", f"{quoted(text)} ({place}) was taken for {reading}, and not counted.")

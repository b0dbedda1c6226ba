"""A deck whose cards have been looked up. The check, the editor, the planner and the duel all share it."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple, Self

from deckcheck.core.card import Card, Kind
from deckcheck.core.finding import Finding
from deckcheck.core.lookup import CardLookup
from deckcheck.core.message import Message, Prose, Word

_BUILT_IN_TAGS = (Kind.MONSTER, Kind.SPELL, Kind.TRAP)


class Section(StrEnum):
    MAIN = "main"
    EXTRA = "extra"
    SIDE = "side"

    @property
    def label(self) -> Message:
        """`Main Deck`."""
        return _SECTION_NAMES[self].label

    @property
    def short(self) -> Message:
        """`Main`."""
        return _SECTION_NAMES[self].short

    @property
    def the(self) -> Message:
        """`the Main Deck`: in other languages, the article depends on the section."""
        return _SECTION_NAMES[self].the

    @classmethod
    def home_of(cls, card: Card) -> "Section":
        """Where the card goes when it is not in the Side Deck."""
        return cls.EXTRA if card.is_extra_deck_monster else cls.MAIN


class Going(StrEnum):
    FIRST = "first"
    SECOND = "second"

    @property
    def label(self) -> Message:
        return Word("going", "first") if self is Going.FIRST else Word("going", "second")


class _SectionNames(NamedTuple):
    short: Message
    label: Message
    the: Message


_SECTION_NAMES = {
    Section.MAIN: _SectionNames(Word("section", "Main"), Message("Main Deck"), Message("the Main Deck")),
    Section.EXTRA: _SectionNames(Word("section", "Extra"), Message("Extra Deck"), Message("the Extra Deck")),
    Section.SIDE: _SectionNames(Word("section", "Side"), Message("Side Deck"), Message("the Side Deck")),
}


class Entry(NamedTuple):
    """Some copies of a card. A section may hold several entries of one card."""

    card: Card
    copies: int
    artwork: int | None = None
    """The passcode that the player wrote, where it is not the card's main one."""
    place: Prose = ""
    """Where it was written: `line 4`, `sheet Main, cell B7`."""
    is_placed: bool = True
    """False for an unknown card from a list that does not tell the Main Deck from the Extra Deck."""

    @property
    def passcode(self) -> int | None:
        return self.artwork or self.card.passcode


@dataclass(frozen=True)
class Plan:
    """What to side for one matchup and turn order."""

    matchup: str
    going: Going
    cards_out: Mapping[Card, int]
    cards_in: Mapping[Card, int]
    note: str = ""


ANY_SIZE = 10**9
"""The room of a reading that says nothing of how large the sections are."""


class Doubts(NamedTuple):
    """What reading a file left open, for the rules to weigh."""

    room: int
    """The most cards that what was not read could add."""
    others: "Sequence[tuple[Deck, Finding | None, int]]"
    """Other readings: each with what to say if it gives another verdict, and any more room that it has."""
    totals: Sequence[tuple[Section, int, Prose]]
    """Totals that were written, and that the cards do not add up to, with their places."""
    bystanders: Sequence[Finding]
    """Warnings of cards named beside the list, to be given only for a card that could not be played."""


@dataclass(frozen=True)
class Deck:
    name: str = ""
    main: tuple[Entry, ...] = ()
    extra: tuple[Entry, ...] = ()
    side: tuple[Entry, ...] = ()
    format: str | None = None
    tags: Mapping[Card, frozenset[str]] = field(default_factory=dict)
    goals: Mapping[str, str] = field(default_factory=dict)
    plans: tuple[Plan, ...] = ()
    notes: tuple[Finding, ...] = ()
    """What reading the file had to report: unread lines, former names, totals that do not add up."""
    common_tags: Mapping[Card, frozenset[str]] = field(default_factory=dict, compare=False)
    """Those kept for every deck of the library. One of the deck's own replaces any of the same name."""
    doubts: Doubts | None = field(default=None, compare=False)
    catalog: CardLookup | None = field(default=None, compare=False, repr=False)
    """The catalog that the deck was read with."""

    def entries(self, section: Section | None = None) -> tuple[Entry, ...]:
        """One section's entries, or all of them."""
        if section is None:
            return self.main + self.extra + self.side
        entries: tuple[Entry, ...] = getattr(self, section)
        return entries

    def size(self, section: Section | None = None) -> int:
        return sum([entry.copies for entry in self.entries(section)])

    def copies(self, section: Section | None = None) -> Counter[Card]:
        """Copies of each card, summed over artworks and rows, in the player's order."""
        copies: Counter[Card] = Counter()
        for entry in self.entries(section):
            copies[entry.card] += entry.copies
        return copies

    def cards(self, section: Section) -> list[Card]:
        """One item a copy."""
        return [entry.card for entry in self.entries(section) for _ in range(entry.copies)]

    def tags_of(self, card: Card) -> frozenset[str]:
        """The player's tags; the built-in `monster`, `spell` or `trap`; and any type that a sheet gives."""
        built_in = [card.kind.value if card.kind in _BUILT_IN_TAGS else "", card.columns.get("type", "")]
        return self.tags.get(card, frozenset()).union(tag.lower() for tag in built_in if tag)

    def with_entries(self, section: Section, entries: Iterable[Entry]) -> Self:
        sections = {each: self.entries(each) for each in Section} | {section: tuple(entries)}
        main, extra, side = sections.values()
        return replace(self, main=main, extra=extra, side=side, doubts=None)

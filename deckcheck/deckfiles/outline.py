"""The sections of a list that is read from top to bottom, whether typed or in a sheet."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from deckcheck import limits
from deckcheck.catalog import Catalog
from deckcheck.deck import Section
from deckcheck.deckfiles.blocks import find_side_deck
from deckcheck.deckfiles.decklist import Decklist, Line
from deckcheck.deckfiles.entries import Reading
from deckcheck.deckfiles.headings import Heading
from deckcheck.deckfiles.resolve import Resolver
from deckcheck.deckfiles.words import Group
from deckcheck.finding import Finding
from deckcheck.text import counted, quoted

SECTIONS = {Group.MAIN: Section.MAIN, Group.EXTRA: Section.EXTRA, Group.SIDE: Section.SIDE}
OPENINGS = (Group.MAIN, Group.DECK, Group.MONSTERS)
"""The headings with which a list begins, so that what comes before is a title."""


class _Total(NamedTuple):
    heading: Heading
    place: str
    run: int
    section: Section | None


class Outline:
    """Collects cards, and gives each the section that the headings above it say."""

    def __init__(self, catalog: Catalog, *, is_deck: bool = False) -> None:
        """A deck, unlike a collection, is refused as soon as it is too large."""
        self.catalog = catalog
        self.notes: list[Finding] = []
        self._is_deck = is_deck
        self._lines: list[Line] = []
        self._size = 0
        self._section: Section | None = None
        self._seen: set[Group] = set()
        self._is_nested = False
        self._runs = [0]
        """The copies under each heading."""
        self._totals: list[_Total] = []
        self._gaps: set[int] = set()
        self._remarks: list[tuple[str, str]] = []

    def start(self, group: Group | None = None) -> None:
        """Begin a sheet, a block or a run of rows, on which earlier headings have no bearing."""
        self._section = None
        self.heading(Heading(group or Group.DECK), "")

    def heading(self, heading: Heading, place: str) -> None:
        if heading.group and not heading.is_total:
            self._section = self._section_under(heading.group)
            self._seen.add(heading.group)
            self._runs.append(0)
        if heading.size is not None:
            self._totals.append(_Total(heading, place, len(self._runs) - 1, self._section))

    def is_sum(self, count: int) -> bool:
        """Whether a number on its own adds up the cards above it."""
        here = sum(line.copies for line in self._lines[-limits.CARDS.most :] if line.section is self._section)
        return count in (0, self._runs[-1], here, self._size)

    def card(self, reading: Reading, place: str) -> None:
        line = reading.line
        if reading.note:
            self._remarks.append((reading.note, place))
        if line.copies:
            self._lines.append(line._replace(section=self._section, place=place))
            self._runs[-1] += line.copies
            self._size += line.copies
            if self._is_deck:
                limits.CARDS.enforce(self._size)

    def gap(self) -> None:
        """A blank line."""
        self._gaps.add(len(self._lines))

    def decklist(self) -> Decklist:
        lines, notes = self._lines, list(self.notes)
        if self._seen <= {Group.DECK} and (gaps := sorted(self._gaps - {0, len(lines)})):
            lines, side_notes = find_side_deck(lines, gaps, self.catalog)
            notes += side_notes
        elif not self._seen.isdisjoint({Group.EXTRA, Group.EXTRA_MONSTERS}):
            lines = [line if line.section else line._replace(section=Section.MAIN) for line in lines]
        if self._totals:
            notes += self._mismatches(lines)
        if self._remarks:
            (first, place), more = self._remarks[0], len(self._remarks) - 1
            others = f", as on {counted(more, 'other line')}" if more else ""
            message = f"{quoted(first)} ({place}) was taken for a remark after the card's name{others}."
            notes.append(Finding("ignored-text", message))
        return Decklist(lines, notes=notes)

    def _section_under(self, group: Group) -> Section | None:
        if group in SECTIONS or group is Group.DECK:
            self._is_nested = False
            return SECTIONS.get(group)
        # A Side Deck may have its own Monsters, Spells and Traps.
        self._is_nested |= group in self._seen or (self._size > 0 and self._runs[-1] == 0)
        if self._section is Section.SIDE and (self._is_nested or group is Group.EXTRA_MONSTERS):
            return Section.SIDE
        if group is Group.EXTRA_MONSTERS:
            return Section.EXTRA
        if self._section is Section.EXTRA and group is Group.MONSTERS and self._size and not self._runs[-1]:
            return Section.EXTRA
        return Section.MAIN if Group.MAIN in self._seen else None

    def _mismatches(self, lines: Iterable[Line]) -> Iterable[Finding]:
        resolver = Resolver(self.catalog)
        sizes: Counter[Section | None] = Counter()
        for line in lines:
            sizes[line.section or Section.home_of(resolver.identify(line)[0])] += line.copies
        main, extra = sizes[Section.MAIN], sizes[Section.EXTRA]
        for heading, place, run, section in self._totals:
            if heading.group in SECTIONS:
                sums = [sizes[SECTIONS[heading.group]]]
            elif heading.is_total or heading.group is Group.DECK:
                sums = [self._runs[run], sizes[section], main, main + extra, self._size]
            else:
                sums = [self._runs[run]]
            if heading.size not in sums:
                found = min(sums, key=lambda size: abs(size - (heading.size or 0)))
                message = (
                    f"The total written ({place}) is {heading.size}, but the cards add up to {found}. "
                    "Look for a missing or repeated card."
                )
                yield Finding("total-mismatch", message, limit=heading.size, found=found)

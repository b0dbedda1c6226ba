"""The division that a list's own headings and marks give."""

from collections.abc import Sequence
from typing import NamedTuple

from deckcheck.core.card import Kind
from deckcheck.core.deck import Section
from deckcheck.core.message import Message
from deckcheck.deckfiles.decklist import Use
from deckcheck.deckfiles.ledger.claims import Ledger, Query, cited
from deckcheck.deckfiles.ledger.pages import Cell
from deckcheck.deckfiles.outline.items import Break, Headed, Item, Label, Listed
from deckcheck.deckfiles.wording.headings import KINDS, Heading, groups_in
from deckcheck.deckfiles.wording.words import CATEGORIES, CONTINUED, MATCHUPS, Group, says

FULL_SIDE = 15
MOST_IN_A_SIDE = 21
"""A block that is larger was not meant for a Side Deck, even by mistake."""
KIND_OF = dict(zip(KINDS, (Kind.MONSTER, Kind.SPELL, Kind.TRAP), strict=True))
_ASIDES = {Group.ASIDE: Use.ASIDE, Group.PLAN: Use.PLAN}


class Total(NamedTuple):
    group: Group | None
    size: int
    cell: Cell
    at: int
    """How many entries come before it."""
    closes: bool
    """Whether it comes after its cards."""


class Division:
    """Each entry with its section, or None where its type decides. Entries are numbered from 0."""

    def __init__(self, items: Sequence[Item], ledger: Ledger) -> None:
        self.ledger = ledger
        self.cards: list[Listed] = []
        self.sections: list[Section | None] = []
        self.apart: dict[int, Break | Label] = {}
        """What sets an entry apart from the one before, short of a heading."""
        self.headed: set[int] = set()
        """The entries that come just after a heading."""
        self.said: set[Section] = set()
        """The sections that have a heading or a mark."""
        self.totals: list[Total] = []
        self.after_text: set[int] = set()
        """The entries that come just after a label or some chat."""
        self._before_column: Section | None = None
        self._section: Section | None = None
        self._aside: Headed | None = None
        self._at_table: tuple[Section | None, Headed | None] = (None, None)
        self._parts_seen: set[Group] = set()
        self._headings: set[Cell] = set()
        self._has_side_parts = self._has_matchups = False
        self._section_start = self._column_start = self._closed = 0
        for item in items:
            if isinstance(item, Listed):
                self._add(item)
            elif isinstance(item, Headed):
                self._head(item)
            else:
                self._part(item)

    def home(self, at: int) -> Section:
        return self.sections[at] or (Section.EXTRA if self.cards[at].is_extra else Section.MAIN)

    def size(self, section: Section | None = None, start: int = 0, end: int | None = None) -> int:
        entries = range(start, len(self.cards) if end is None else end)
        return sum(self.cards[at].line.copies for at in entries if section in (None, self.home(at)))

    def is_whole(self, end: int | None = None) -> bool:
        """Whether the entries so far hold a Main Deck, or nearly."""
        return self.size(Section.MAIN, 0, end) >= self.ledger.least * 0.9

    def drop(self, start: int) -> None:
        """These last entries are not counted, and are left to the sweep."""
        del self.cards[start:], self.sections[start:]
        self.apart = {at: opener for at, opener in self.apart.items() if at < start}
        self.totals = [total for total in self.totals if total.at <= start]

    def move(self, start: int, end: int, section: Section | None) -> None:
        self.sections[start:end] = [section] * (end - start)

    def _add(self, item: Listed) -> None:
        if self._aside and not item.is_stated:
            return self._set_aside(item, self._aside)
        if not item.line.copies:
            return self.ledger.claim(item.cell, Use.ASIDE)
        self._go_on_from_the_last_column(item)
        if item.line.section:
            self.said.add(item.line.section)
        self.cards.append(item)
        if item.is_stated:  # A form may ask for the Side Deck as a code of its own.
            self.sections.append(Section.SIDE if self._section is Section.SIDE else item.line.section)
        else:
            self.sections.append(item.line.section or self._section)
        return None

    def _go_on_from_the_last_column(self, item: Listed) -> None:
        """A section that began low in one column may run on at the top of the next."""
        section, self._before_column = self._before_column, None
        if section and self.size(section) < FULL_SIDE and (section is Section.SIDE or item.is_extra):
            self._section = section

    def _set_aside(self, item: Listed, under: Headed) -> None:
        self.ledger.claim(item.cell, _ASIDES[under.heading.group or Group.ASIDE])
        if self.said <= {Section.MAIN} and self.size(Section.MAIN) < self.ledger.least:
            self.ledger.reserves[under.cell] += item.line.copies

    def _part(self, item: Break | Label) -> None:
        if item is Break.TABLE:
            self._at_table, self._column_start = (self._section, self._aside), len(self.cards)
            return
        if item is Break.COLUMN:
            began_low = self._section_start > self._column_start and self._section is not Section.MAIN
            self._before_column, self._column_start = self._section if began_low else None, len(self.cards)
            self._section, self._aside = self._at_table
        elif item is Break.SHEET:
            self._section = self._aside = self._before_column = None
        elif isinstance(item, Label) and self._aside and self._aside.cell == item.cell:
            # `vs Yummy: -2 Name, +2 Name` is a plan on one line.
            self.ledger.claim(item.cell, Use.PLAN)
            self._aside = None if self.size(Section.MAIN) < self.ledger.least else self._aside
        elif isinstance(item, Label) and self._aside:
            self.ledger.claim(item.cell, _ASIDES[self._aside.heading.group or Group.ASIDE])
        elif item is Break.GAP and self._aside and not self.cards and self.ledger.reserves:
            self._aside = None
        if isinstance(item, Label):
            self.after_text.add(len(self.cards))
        before = self.apart.get(len(self.cards))
        is_label = isinstance(item, Label) and bool(item.text)
        if before is not Break.SHEET and (before in (None, Break.GAP) or is_label or item is Break.SHEET):
            self.apart[len(self.cards)] = item if is_label or isinstance(item, Break) else Break.GAP

    def _head(self, item: Headed) -> None:
        heading, here = item.heading, len(self.cards)
        self.ledger.claim(item.cell, Use.TOTAL if heading.is_total else Use.HEADING)
        if heading.group is Group.PLAN and self._is_side_by_matchup():
            return
        if heading.group is Group.ASIDE and self._is_side_after_all(item.cell):
            self._section = Section.SIDE
            return
        if heading.group in _ASIDES:
            self._aside = item
            return
        if heading.size is not None and not (self._aside and heading.is_total):
            self.totals.append(Total(heading.group, heading.size, item.cell, here, heading.is_total))
        if heading.is_total or not heading.group:
            self._close(heading)
            return
        if self._aside and heading.group in KINDS and self.is_whole():
            return
        section, self._before_column = self._section_under(heading.group, item.cell), None
        is_new = item.cell not in self._headings  # One that spans columns comes once for each.
        self._headings.add(item.cell)
        is_a_part = section is self._section and any(each in KINDS for each in groups_in(item.cell.text))
        if is_new and not is_a_part and self._is_said_again(heading.group):
            self._section, self._aside = section, None
            self._part(Label(item.cell, item.cell.text))
            return
        if section is not self._section:
            self._section_start = here
        self._section, self._aside = section, None
        if heading.group is not Group.DECK:
            self.headed.add(here)
        if section and (heading.group.section or heading.group is Group.EXTRA_MONSTERS):
            self.said.add(section)
        self._parts_seen.add(heading.group)

    def _is_side_by_matchup(self) -> bool:
        """No plan comes before the Side Deck's first card, so there `Combo matchups` heads a part of it."""
        size = self.size(Section.SIDE)
        self._has_matchups |= self._section is Section.SIDE and not size
        return self._has_matchups and self._section is Section.SIDE and size < FULL_SIDE

    def _is_side_after_all(self, heading: Cell) -> bool:
        """`Maybe vs backrow:` may head cards that are not played, or the rest of the Side Deck."""
        is_open = not self._aside and self.is_whole() and self.size(Section.SIDE) < FULL_SIDE
        if not (is_open and says(heading.text, CATEGORIES | MATCHUPS)):
            return False
        problem = Message("The cards under {text} were not counted, and may be sided.", text=cited(heading))
        query = Query(problem, Message("Put them under Main, Extra or Side, or remove them."))
        return self.ledger.takes_other_way("aside", query)

    def _is_said_again(self, group: Group) -> bool:
        """After a whole deck with its Side, `Main Deck` or a second `Side` may begin something else."""
        is_done = self.is_whole() and self.size(Section.SIDE) >= FULL_SIDE * 2 / 3
        return is_done and group.section in self.said and self.size(group.section) > 0

    def _close(self, total: Heading) -> None:
        """`Total Side Deck 15`, below cards that have no heading of their own."""
        here, section = len(self.cards), total.group and total.group.section
        if here == self._closed:
            return
        self.apart.setdefault(here, Break.GAP)
        start = max([self._closed, *self.headed])
        is_its_own = 0 < self._closed <= start < here and section not in self.said
        if (
            section
            and section is not Section.MAIN
            and is_its_own
            and self.size(None, start) < self.ledger.least
        ) and (section is Section.SIDE or all(card.is_extra or not card.card for card in self.cards[start:])):
            self.move(start, here, section)
            self.said.add(section)
        if section or total.group in KINDS:
            self._closed = here

    def _section_under(self, group: Group, heading: Cell) -> Section | None:
        is_in_side = self._section is Section.SIDE
        is_first = self._section_start == len(self.cards)
        if group is Group.DECK:
            return self._section if is_first else None
        if group.section:
            # A Side Deck may be listed as its Main Deck cards, and then its Extra Deck cards.
            is_again = group.section in self.said and self.size(group.section, 0, self._section_start) > 0
            is_full = self.size(group.section) >= (self.ledger.least * 0.9 if group is Group.MAIN else 1)
            return Section.SIDE if is_in_side and is_again and is_full else group.section
        if is_in_side and (
            group is Group.EXTRA_MONSTERS or self._is_part_of_side(group, heading, is_first=is_first)
        ):
            is_extra_to_come = group is Group.EXTRA_MONSTERS and not self.size(Section.EXTRA)
            return (
                Section.EXTRA if is_extra_to_come and self.size(Section.SIDE) >= FULL_SIDE else Section.SIDE
            )
        if group is Group.EXTRA_MONSTERS or (
            self._section is Section.EXTRA and group is Group.MONSTERS and is_first
        ):
            return Section.EXTRA
        return Section.MAIN if Section.MAIN in self.said else None

    def _is_part_of_side(self, group: Group, heading: Cell, *, is_first: bool) -> bool:
        """`Spells` under `Side Deck` returns to the Main Deck only if that still lacks its Spells."""
        main = [card.card for at, card in enumerate(self.cards) if self.home(at) is Section.MAIN]
        has_kind = any(card and card.kind is KIND_OF[group] for card in main)
        if not (self._has_side_parts or is_first):
            if not has_kind and self.size(Section.SIDE, 0, self._section_start):
                return False  # Each kind has its own `side:` below it.
            if main and self.size(Section.SIDE) >= FULL_SIDE:
                problem = Message("The cards under {text} follow a full Side Deck.", text=cited(heading))
                query = Query(problem, Message("Put them under Main, Extra or Side, or remove them."))
                return not says(heading.text, CONTINUED) and self.ledger.takes_other_way("overflow", query)
        self._has_side_parts |= has_kind or self.is_whole() or is_first or group in self._parts_seen
        return self._has_side_parts

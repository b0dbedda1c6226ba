"""Tables that were pasted as text, and lost their columns."""

from collections.abc import Sequence
from itertools import groupby, takewhile

from deckcheck.core.deck import Section
from deckcheck.deckfiles.decklist import Use
from deckcheck.deckfiles.ledger.claims import Ledger
from deckcheck.deckfiles.outline.items import Headed, Item, Label, Listed
from deckcheck.deckfiles.wording.headings import Heading, groups_in
from deckcheck.deckfiles.wording.words import Group

_FEWEST_MARKS = 15
_FEWEST_ROWS = 3


def with_columns_restored(items: Sequence[Item], ledger: Ledger) -> Sequence[Item]:
    return _with_marks_apart(_with_two_abreast(items, ledger), ledger)


def _with_two_abreast(items: Sequence[Item], ledger: Ledger) -> Sequence[Item]:
    """Under `Side Deck Extra Deck`, as on Konami's form, each line has a card of each."""
    for at, title in enumerate(items):
        groups = [each for each in groups_in(title.text) if each.section] if isinstance(title, Label) else []
        if not isinstance(title, Label) or sorted(groups) != [Group.EXTRA, Group.SIDE]:
            continue
        below = [each for each in takewhile(_is_listed, items[at + 1 :]) if isinstance(each, Listed)]
        rows = [list(row) for _, row in groupby(below, lambda each: each.cell)]
        pairs, rest = [row for row in rows if len(row) == 2], [row[0] for row in rows if len(row) == 1]
        if len(pairs) < _FEWEST_ROWS or len(pairs) + len(rest) < len(rows):
            continue
        columns = dict(zip(groups, map(list, zip(*pairs, strict=True)), strict=True))
        is_extra_longer = all(each.is_extra or not each.card for each in rest)
        columns[Group.EXTRA if is_extra_longer else Group.SIDE] += rest
        ledger.remarks = [(text, cell) for text, cell in ledger.remarks if cell != title.cell]
        parted = (item for group in groups for item in (Headed(Heading(group), title.cell), *columns[group]))
        return [*items[:at], *parted, *items[at + 1 + len(below) :]]
    return items


def _is_listed(item: Item) -> bool:
    return isinstance(item, Listed)


def _with_marks_apart(items: Sequence[Item], ledger: Ledger) -> Sequence[Item]:
    """A table that is pasted a cell a line has a section above each card, or below each."""
    marks = [at for at, item in enumerate(items) if isinstance(item, Headed) and _section_of(item)]
    cards = [at for at, item in enumerate(items) if isinstance(item, Listed) and item.card]
    if len(marks) < max(_FEWEST_MARKS, 0.9 * len(cards)) or not cards:
        return items
    section, marked = None, list[Item]()
    are_below = marks[-1] > cards[-1]
    for item in reversed(items) if are_below else items:
        if isinstance(item, Headed) and _section_of(item):
            section = _section_of(item)
            ledger.claim(item.cell, Use.HEADING)
        elif isinstance(item, Listed):
            marked.append(item._replace(line=item.line._replace(section=item.line.section or section)))
        else:
            marked.append(item)
    return marked[::-1] if are_below else marked


def _section_of(item: Headed) -> Section | None:
    return item.starts.section if item.starts and not item.heading.is_loose else None

"""Marks that part the Side Deck from the rest in a way of their own: a column of `A` and `B`, or a `*`."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from deckcheck.core.deck import Section
from deckcheck.core.message import Message
from deckcheck.deckfiles.ledger.claims import Query, cited
from deckcheck.deckfiles.ledger.pages import Cell, Shape
from deckcheck.deckfiles.outline.division import FULL_SIDE, MOST_IN_A_SIDE, Division
from deckcheck.deckfiles.outline.items import Listed
from deckcheck.deckfiles.wording.headings import KINDS, groups_in

_SMALLEST_SIDE = 5
_COUNT = re.compile(r"\(?[x×]? ?\d+ ?[x×]?\)?|[\s:,-]", re.IGNORECASE)


def find_side_by_mark(division: Division, legend: Cell | None) -> bool:
    """`legend` speaks of a Side Deck. Return whether any mark may be its."""
    ledger = division.ledger
    main = [at for at in range(len(division.cards)) if division.home(at) is Section.MAIN]
    cards = [division.cards[at] for at in main]
    if division.size(Section.MAIN) < 0.9 * ledger.least + _SMALLEST_SIDE:
        return False
    for marks in _marks_of(cards):
        sizes: Counter[str] = Counter()
        for mark, card in zip(marks, cards, strict=True):
            sizes[mark] += card.line.copies
        if len(sizes) != 2 or any(group in KINDS for mark in sizes for group in groups_in(mark)):
            continue
        (_, larger), (rarer, smaller) = sizes.most_common()
        if larger >= 0.9 * ledger.least and _SMALLEST_SIDE <= smaller <= MOST_IN_A_SIDE:
            first = cards[marks.index(rarer)].cell
            problem = Message("{text} and the cards marked like it may be the Side Deck.", text=cited(first))
            query = Query(problem, Message("Mark each card Main, Extra or Side."))
            is_likely = smaller == FULL_SIDE and larger >= ledger.least
            is_explained = bool(legend and rarer) and rarer in (legend.text if legend else "")
            if (
                is_explained
                or ledger.takes_other_way("marked", query, "assumed-side" * is_likely) is not is_likely
            ):
                for at in (at for at, mark in zip(main, marks, strict=True) if mark == rarer):
                    division.move(at, at + 1, Section.SIDE)
            return True
    return False


def _marks_of(cards: Sequence[Listed]) -> Iterator[list[str]]:
    """What each card has beside it: in its own line, and then in each other column."""
    page, is_even = cards[0].cell.page, len({card.is_counted for card in cards}) == 1
    if len({card.cell for card in cards}) == len(cards) and all(card.line.name for card in cards) and is_even:
        yield [_COUNT.sub("", card.cell.text.replace(card.line.name.rstrip("*†°^"), "")) for card in cards]
    if page.shape is Shape.TABLE and all(card.cell.page is page for card in cards):
        rows = {row.number: row.cells for row in page.rows}
        for column in sorted({column for card in cards for column in rows[card.cell.row]}):
            texts = [(rows[card.cell.row].get(column, ""), str(card.line.copies)) for card in cards]
            is_of_copies = all(text.startswith(copies) for text, copies in texts)
            yield [text.removeprefix(copies * is_of_copies) for text, copies in texts]

"""A column that parts the Side Deck from the rest in words of its own: `A`, `B`, `C`, or a flag."""

from collections import Counter, defaultdict

from deckcheck.core.deck import Section
from deckcheck.core.message import Message
from deckcheck.deckfiles.ledger.claims import Query, cited
from deckcheck.deckfiles.ledger.pages import Shape
from deckcheck.deckfiles.outline.division import FULL_SIDE, Division
from deckcheck.deckfiles.outline.side import MOST_IN_A_SIDE
from deckcheck.deckfiles.wording.headings import KINDS, groups_in

_SMALLEST_SIDE = 5


def find_side_by_column(division: Division) -> None:
    page, ledger = division.cards[0].cell.page, division.ledger
    if page.shape is not Shape.TABLE or any(card.cell.page is not page for card in division.cards):
        return
    rows = {row.number: row for row in page.rows}
    main = [at for at in range(len(division.cards)) if division.home(at) is Section.MAIN]
    cells = {at: rows[division.cards[at].cell.row].cells for at in main}
    for column in sorted({column for each in cells.values() for column in each}):
        parts: dict[str, list[int]] = defaultdict(list)
        sizes: Counter[str] = Counter()
        for at in main:
            parts[mark := cells[at].get(column, "")].append(at)
            sizes[mark] += division.cards[at].line.copies
        if len(parts) != 2 or any(group in KINDS for mark in parts for group in groups_in(mark)):
            continue
        (_, larger), (mark, smaller) = sizes.most_common()
        is_of_copies = all(cells[at].get(column) == str(division.cards[at].line.copies) for at in main)
        fits = larger >= 0.9 * ledger.least and _SMALLEST_SIDE <= smaller <= MOST_IN_A_SIDE
        if fits and not is_of_copies:
            problem = Message(
                "{text} and the cards marked like it may be the Side Deck.",
                text=cited(division.cards[parts[mark][0]].cell),
            )
            query = Query(problem, Message("Mark each card Main, Extra or Side."))
            is_likely = smaller == FULL_SIDE and larger >= ledger.least
            if ledger.takes_other_way("marked", query, "assumed-side" * is_likely) is not is_likely:
                for at in parts[mark]:
                    division.move(at, at + 1, Section.SIDE)
            return

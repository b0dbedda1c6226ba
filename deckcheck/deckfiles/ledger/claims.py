"""The ledger: every line and cell of a list, and the readers' claims on each."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from deckcheck.core import limits
from deckcheck.core.card import Card
from deckcheck.core.errors import InputError
from deckcheck.core.finding import Finding
from deckcheck.core.message import NOTHING, Message, Word
from deckcheck.core.phrases import Capitalized, quoted
from deckcheck.deckfiles.decklist import Line, Taken, Use
from deckcheck.deckfiles.ledger.pages import Cell, Page
from deckcheck.deckfiles.wording.names import Names

MOST_COPIES = 3
"""Of one card: a line that held more could not make a deck legal."""


class Claim(NamedTuple):
    use: Use
    line: Line | None = None
    card: Card | None = None


class Query(NamedTuple):
    """What is in doubt, and how the player can make it plain."""

    problem: Message
    fix: Message = NOTHING

    def finding(self, code: str = "unread-line", cards: Iterable[Card] = ()) -> Finding:
        return Finding(code, self.problem, self.fix, tuple(dict.fromkeys(cards)))


class Fork(NamedTuple):
    query: Query
    warning: str = ""
    """The code under which it is told even if the verdict does not hang on it."""


class Ledger:
    """One reading of some pages. Whatever is on them and is not claimed is left to the sweep."""

    def __init__(
        self,
        pages: Sequence[Page],
        names: Names,
        least: int,
        other_way: str = "",
        *,
        is_collection: bool = False,
    ) -> None:
        """`least` is the format's smallest Main Deck. At the fork `other_way`, the other way is taken."""
        self.pages = list(pages)
        self.names = names
        self.least = least
        self.is_collection = is_collection
        self.title = ""
        self.has_list = False
        """Whether a code was read, which may be that of an empty deck."""
        self.failure: InputError | None = None
        """Why nothing could be read, should nothing be."""
        self.is_division_doubted = False
        self.reserves: Counter[Cell] = Counter()
        """Cards that were set aside and could fill a short deck: their copies, by the heading above them."""
        self.notes: list[Finding] = []
        self.forks: dict[str, Fork] = {}
        self.room = self.unread_cells = 0
        self.remarks: list[tuple[str, Cell]] = []
        """Text within the list that was passed over."""
        self._other_way = other_way
        self._claims: dict[Cell, list[Claim]] = {}
        self._joined: dict[Cell, Cell | None] = {}

    def claim(self, cell: Cell, use: Use, line: Line | None = None, card: Card | None = None) -> None:
        self._claims.setdefault(cell, []).append(Claim(use, line, card))

    def claims_on(self, cell: Cell) -> Sequence[Claim]:
        return self._claims.get(cell, ())

    def remark(self, cell: Cell, text: str = "") -> None:
        self.remarks.append((text or cell.text, cell))

    def unread(self, cell: Cell, fix: Message, *, text: str = "", room: int = MOST_COPIES) -> None:
        """It may hold up to `room` cards, which were not counted."""
        self.claim(cell, Use.UNREAD)
        self.unread_cells += 1
        problem = Message("{text} was not understood.", text=cited(cell, text))
        self.doubt(Query(problem, fix), room=room)

    def fail(self, cell: Cell, error: InputError, *, room: int) -> None:
        self.failure = self.failure or error
        self.unread(cell, Capitalized(error.message), room=room)

    def doubt_division(self, query: Query) -> None:
        self.is_division_doubted = True
        self.doubt(query)

    def enforce_size(self, cards: int) -> None:
        if not self.is_collection:
            limits.CARDS.enforce(cards)

    def card_of(self, line: Line) -> Card | None:
        catalog = self.names.catalog
        numbered = catalog.by_passcode(line.passcode) if line.passcode else None
        if line.konami_id and not numbered:
            return catalog.by_konami_id(line.konami_id)
        return numbered or next(iter(catalog.by_name(line.name).cards if line.name else ()), None)

    def doubt(self, query: Query, *, room: int = 0) -> None:
        self.notes.append(query.finding())
        self.room += room

    def takes_other_way(self, key: str, query: Query, warning: str = "") -> bool:
        """A choice that the evidence does not settle. The list is read again the other way, and judged."""
        self.forks.setdefault(key, Fork(query, warning))
        return key == self._other_way

    def join(self, cells: Sequence[Cell], text: str) -> Cell:
        """Lines that are one, wrapped. They are claimed and swept as one."""
        joined = cells[0]._replace(text=text)
        self._joined |= dict.fromkeys(cells) | {cells[0]: joined}
        return joined

    def cells(self) -> Iterator[Cell]:
        for page in self.pages:
            if page.name and page.rows:
                yield page.name_cell
            for cell in page.cells():
                if registered := self._joined.get(cell, cell) if self._joined else cell:
                    yield registered

    def reading(self) -> list[Taken]:
        return [self._taken(cell) for cell in self.cells()]

    def _taken(self, cell: Cell) -> Taken:
        claims = self.claims_on(cell)
        uses = [claim.use for claim in claims] or [cell.page.use]
        use = next((each for each in (Use.UNREAD, Use.CARD) if each in uses), uses[-1])
        lines = [claim.line for claim in claims if claim.line and claim.use is Use.CARD]
        return Taken(cell.place, cell.text, use, lines)


def cited(cell: Cell, text: str = "") -> Message:
    """`"3 Name" (line 4)`."""
    return Word("a text and its place", "{text} ({place})", text=quoted(text or cell.text), place=cell.place)

"""From the bytes of a file to its decks. Only what a file needs is imported."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, NamedTuple

from deckcheck.catalog import Catalog
from deckcheck.core import limits
from deckcheck.core.errors import InputError
from deckcheck.core.message import Message, Prose
from deckcheck.core.phrases import series
from deckcheck.deckfiles.codes import ydk
from deckcheck.deckfiles.decklist import Decklist, Taken

if TYPE_CHECKING:
    from deckcheck.deckfiles.players.entrant import Entrant
    from deckcheck.deckfiles.reading import Reader
    from deckcheck.deckfiles.wording.names import Names

LARGEST_FILE = limits.Limit(
    limits.SPREADSHEET.most, Message("50 MB for a document, spreadsheet or zip, or 1 MB for a deck file")
)
USUAL_MAIN = 40


class Handed(NamedTuple):
    """One of the lists in a file."""

    read: Callable[[], Decklist]
    """Raises an `InputError` if it is unreadable."""
    player: str = ""
    player_id: str = ""
    place: Prose = ""
    entrant: "Entrant | None" = None

    @property
    def answers(self) -> Sequence[tuple[str, str]]:
        return self.entrant.answers if self.entrant else ()


class DeckReader:
    """Reads any number of files against one catalog. Threads may share it: it keeps nothing of any file.

    An error says what is wrong, and the caller adds where.
    """

    def __init__(self, catalog: Catalog, least: int = USUAL_MAIN) -> None:
        """`least` is the smallest Main Deck of the format."""
        self.catalog = catalog
        self._least = least

    @cached_property
    def names(self) -> "Names":
        from deckcheck.deckfiles.wording.names import Names

        return Names(self.catalog)

    def lists_in(self, data: bytes) -> Sequence[Handed]:
        """At least one."""
        if decklist := self._plain_ydk(data):
            return [Handed(lambda: decklist)]
        return self._general(data)

    def read(self, data: bytes) -> Decklist:
        """The only deck of a file."""
        return self._plain_ydk(data) or _only(self._general(data))

    def read_collection(self, data: bytes) -> Decklist:
        from deckcheck.deckfiles import kinds
        from deckcheck.deckfiles.sheets.own import with_own_sheets

        LARGEST_FILE.enforce(len(data))
        return self._reader.read_collection(with_own_sheets(kinds.load(data)))

    @cached_property
    def _reader(self) -> "Reader":
        from deckcheck.deckfiles.reading import Reader

        return Reader(self.names, self._least)

    def _general(self, data: bytes) -> list[Handed]:
        from deckcheck.deckfiles import kinds
        from deckcheck.deckfiles.handing import handed_in

        LARGEST_FILE.enforce(len(data))
        return [Handed(*each) for each in handed_in(kinds.load(data), self._reader)]

    def _plain_ydk(self, data: bytes) -> Decklist | None:
        """Most decks are a simulator's own file, in which there is nothing to interpret or to sweep."""
        if len(data) > limits.DECK_FILE.most or b"#main" not in data[:300]:
            return None
        text = data.decode(errors="replace").removeprefix("\ufeff").replace("\r\n", "\n")
        if not (plain := ydk.read_plain(text, self.catalog)):
            return None
        lines, top = plain
        for comment in filter(None, top.split("\n")) if top else ():
            if not comment.lower().startswith(ydk.SIGNATURES) or self.names.exact_mentions(comment):
                return None
        return Decklist(lines, reading=partial(self._explained, data))

    def _explained(self, data: bytes) -> Sequence[Taken]:
        return self._general(data)[0].read().reading()


def is_code(text: str) -> bool:
    """Whether a command-line argument is itself a deck."""
    from deckcheck.deckfiles.codes import omega, ydke

    return bool(ydke.find(text)) or "ydke://" in text.lower() or omega.is_omega(text)


def _only(lists: Sequence[Handed]) -> Decklist:
    if len(lists) > 1:
        places = series([*(each.place for each in lists[:3]), "…" * (len(lists) > 3)])
        raise InputError(
            Message("it holds {count} decks ({places}).", count=len(lists), places=places),
            Message("Put each in a file of its own."),
        )
    decklist = lists[0].read()
    return replace(decklist, name=lists[0].player or decklist.name)

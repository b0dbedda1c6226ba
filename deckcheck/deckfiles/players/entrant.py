"""One player's part of a file."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from deckcheck.core.errors import InputError
from deckcheck.core.message import Prose
from deckcheck.core.text import fold
from deckcheck.deckfiles.ledger.pages import Document, Page, Row, revealed
from deckcheck.deckfiles.reading import Reader
from deckcheck.deckfiles.wording.headings import groups_in
from deckcheck.deckfiles.wording.words import DECKS, EMAILS, IDS, PLAYER_IDS, TITLES, says

_NOT_PEOPLE = DECKS | TITLES | {"card", "carte", "event", "tournament", "team", "store", "initial", "judge"}
_NICKNAMES = frozenset({"pseudo", "nickname", "username", "utilisateur", "discord"})


class Entrant(NamedTuple):
    player: str
    player_id: str
    place: Prose
    pages: Callable[[], Sequence[Page]]
    """Raises an `InputError` if the player gave no list."""
    answers: Sequence[tuple[str, str]] = ()
    """In a form, each question with its answer."""


def is_a_deck(pages: Sequence[Page], reader: Reader) -> bool:
    """Whether they hold a Main Deck, or nearly."""
    try:
        return reader.divide(Document(pages, is_final=True)).is_whole()
    except InputError:
        return False


def player_columns(titles: Mapping[int, str], words: frozenset[str]) -> tuple[list[int], list[int]]:
    """The columns of the player's name, which may be in two parts, and of their id."""
    asked = {column: text[:200] for column, text in titles.items() if len(groups_in(text[:200])) < 2}
    ids = [
        column
        for column, text in asked.items()
        if says(text, PLAYER_IDS) or (says(text, IDS) and says(text, words))
    ]
    ids = ids or [column for column, text in asked.items() if fold(text) == "id" and "name" in words]
    names = [
        column
        for column, text in asked.items()
        if says(text, words)
        and column not in ids
        and not says(text, _NOT_PEOPLE | EMAILS)
        and not groups_in(text)
    ]
    real = [column for column in names if not says(asked[column], _NICKNAMES)]
    return (real or names)[:2], ids[:1]


def said(row: Row, columns: Sequence[int]) -> str:
    return " ".join(word for column in columns for word in revealed(row.cells.get(column, "")).split())

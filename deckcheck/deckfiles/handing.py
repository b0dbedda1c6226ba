"""Handing each player their pages, and making sure that no page is left to nobody."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from deckcheck.core.errors import InputError
from deckcheck.core.finding import Finding
from deckcheck.core.message import Message, Prose
from deckcheck.deckfiles.decklist import Decklist
from deckcheck.deckfiles.ledger.pages import Document, Page, Shape
from deckcheck.deckfiles.ledger.shorthand import spelt_out
from deckcheck.deckfiles.ledger.sweep import some_of
from deckcheck.deckfiles.reading import Reader, SeveralListsError
from deckcheck.deckfiles.wording.headings import heading_of_question
from deckcheck.deckfiles.wording.words import Group

if TYPE_CHECKING:
    from deckcheck.deckfiles.players.entrant import Entrant

Handed = tuple[Callable[[], Decklist], str, str, Prose, "Entrant | None"]
"""How to read a list; its player, their id and its place; and their part of a file of several."""

_MOST_ATTACHED = 4
_SECTIONS = (Group.MAIN, Group.EXTRA, Group.SIDE)


def handed_in(document: Document, reader: Reader) -> list[Handed]:
    if document.parts:
        return [
            (
                partial(reader.read, document._replace(pages=pages, is_final=True)),
                name or place,
                "",
                place,
                None,
            )
            for name, place, pages in document.parts
        ]
    if not any(page.rows for page in document.pages) and not document.is_exact:
        raise InputError(Message("it is empty."), Message("Save it again."))
    if not any(page.shape is Shape.TABLE for page in document.pages):
        return _of_one_player(document._replace(pages=[*map(spelt_out, document.pages)]), reader)
    from deckcheck.deckfiles import players
    from deckcheck.deckfiles.sheets.own import with_own_sheets

    document = with_own_sheets(document)
    entrants, rest = players.split([*map(spelt_out, document.pages)], reader)
    if not entrants:
        return _of_one_player(document._replace(pages=rest), reader)
    own = document._replace(is_final=True)
    if document.is_one_players and len(entrants) <= _MOST_ATTACHED:
        return _of_one_player(
            document._replace(pages=[*rest, *(page for each in entrants for page in each.pages())]), reader
        )
    if len(entrants) == 1:
        only = entrants[0]._replace(pages=lambda: [*entrants[0].pages(), *rest])
        return [(partial(_read, reader, own, only.pages), *only[:3], only)]
    known = Decklist((), format=document.known.format, notes=[*document.known.notes, *_unowned(rest, reader)])
    return _of_each(entrants, own._replace(known=known), reader)


def _of_each(entrants: Sequence["Entrant"], document: Document, reader: Reader) -> list[Handed]:
    from deckcheck.deckfiles.players.fragments import are_cut_apart, with_doubt

    is_doubted = are_cut_apart(entrants, reader)
    readings = (partial(_read, reader, document, each.pages) for each in entrants)
    return [
        (partial(with_doubt, read) if is_doubted else read, *each[:3], each)
        for read, each in zip(readings, entrants, strict=True)
    ]


def _read(reader: Reader, document: Document, pages: Callable[[], Sequence[Page]]) -> Decklist:
    return reader.read(document._replace(pages=pages()))


def _of_one_player(document: Document, reader: Reader) -> list[Handed]:
    """Unless reading it shows several whole lists."""
    own = document._replace(is_final=True)
    try:
        decklist = reader.read(document)
    except SeveralListsError as several:
        from deckcheck.deckfiles.players.lists import by_list

        if entrants := by_list(several.pages, several.lists):
            return _of_each(entrants, own, reader)
        decklist = reader.read(own)
    return [(lambda: decklist, "", "", "", None)]


def _unowned(pages: Sequence[Page], reader: Reader) -> list[Finding]:
    """Cards on nobody's pages, such as instructions, make no deck doubtful. A sheet of Side Decks does."""
    found = {
        card: cell
        for page in reversed(pages)
        for cell in page.cut().cells()
        for mention in reader.names.mentions(cell.text)
        for card in mention.cards
    }
    if not found:
        return []
    cards = list(found)
    for cell in found.values():
        if (heading := heading_of_question(cell.page.name)) and heading.group in _SECTIONS:
            problem = Message(
                "The cards from {place} on could not be given to their players.", place=cell.place
            )
            return [Finding("unread-line", problem, Message("Add a column that names each card's player."))]
    problem = Message(
        "Named outside every player's list ({place}), and counted for nobody: {cards}.",
        place=found[cards[0]].place,
        cards=some_of(cards),
    )
    return [Finding("unowned-card", problem, cards=tuple(cards))]

"""A column a card, and a row of counts for each player, as a form's grid of choices gives."""

from collections.abc import Mapping
from functools import partial

from deckcheck.core.message import Prose
from deckcheck.deckfiles.ledger.pages import Page, Row, margin
from deckcheck.deckfiles.players.entrant import Entrant, player_columns, said
from deckcheck.deckfiles.players.questions import CARDS_OF_A_DECK, MOST_QUESTIONS, SAMPLE
from deckcheck.deckfiles.wording.headers import is_label
from deckcheck.deckfiles.wording.headings import heading_for, heading_of_question
from deckcheck.deckfiles.wording.names import Names
from deckcheck.deckfiles.wording.numbers import copies_in
from deckcheck.deckfiles.wording.words import NAMES, PLAYERS

_HEADER = Row(1, {0: "Quantity", 1: "Card", 2: "Section"})


def by_grid(page: Page, names: Names) -> tuple[list[Entrant], list[Row]]:
    """The entrants, and the rows that are nobody's. One deck's own row of counts names no player."""
    header, body = page.rows[0], page.rows[1:]
    if not (body and CARDS_OF_A_DECK < len(header.cells) < MOST_QUESTIONS):
        return [], []
    others = {at: text for at, text in header.cells.items() if not names.mentions(text)}
    players, ids = player_columns(others, PLAYERS | NAMES)
    first = min(players, default=len(header.cells))
    cards = {at: _asked(text) for at, text in header.cells.items() if at > first and at not in others}
    answers = [row.cells[at] for row in body[:SAMPLE] for at in cards if at in row.cells]
    is_counted = sum(copies_in(text) is not None for text in answers) > 0.9 * len(answers)
    if len(cards) < CARDS_OF_A_DECK or not is_counted or is_label(said(body[0], players)):
        return [], []
    return [
        Entrant(said(row, players), said(row, ids), page.place(row.number), partial(_pages, page, row, cards))
        for row in body
    ], []


def _asked(question: str) -> dict[int, str]:
    """The cells that `Side Deck [Name]` gives to a row."""
    lead, _, card = question.removesuffix("]").partition(" [")
    heading = heading_of_question(lead) if card else None
    section = heading.group.section if heading and heading.group else None
    return {1: card or question, 2: heading_for(section) if section else ""}


def _pages(page: Page, row: Row, cards: Mapping[int, Mapping[int, str]]) -> list[Page]:
    rows, places = list[Row](), dict[tuple[int, int], Prose]()
    for at, text in row.cells.items():
        if at in cards and copies_in(text) != 0:
            rows.append(Row.of(len(rows) + 2, {0: text, **cards[at]}.items()))
            places |= {(rows[-1].number, own): page.place(row.number, at) for own in _HEADER.cells}
    others = [(page.place(row.number, at), text) for at, text in row.cells.items() if at not in cards]
    return [Page(rows, is_sheet=True, places=places, header=_HEADER), margin(others)]

"""What a reply quotes of earlier messages."""

import re
from collections.abc import Sequence

from deckcheck.deckfiles.decklist import Use
from deckcheck.deckfiles.ledger.claims import Ledger
from deckcheck.deckfiles.ledger.pages import Cell, Shape
from deckcheck.deckfiles.outline.items import Break, Item, Listed
from deckcheck.deckfiles.outline.lists import main_size

_REPLY = re.compile(
    r".*(?:wrote|a écrit|schrieb.*|escribió|ha scritto|escreveu) ?:$"
    r"|-+ ?(?:Original|Message d.origine|Ursprüngliche)|(?:Sent|Envoyé|Gesendet|Enviado|Inviato) ?: ",
    re.IGNORECASE,
)


def without_quotes(items: Sequence[Item], ledger: Ledger) -> list[Item]:
    """If the reply itself, or its attachment, is a whole deck, then what it quotes is no part of it."""
    replies = {
        item.cell
        for item in items
        if not isinstance(item, Break | Listed) and len(item.cell.text) < 300 and _REPLY.match(item.cell.text)
    }
    if not replies:
        return list(items)
    quoted = _quoted_cells(ledger, replies)
    own = [item for item in items if isinstance(item, Break) or item.cell not in quoted]
    if main_size(own) < ledger.least * 0.75:
        return list(items)
    for cell in quoted:
        ledger.claim(cell, Use.QUOTED)
    return own


def _quoted_cells(ledger: Ledger, replies: set[Cell]) -> set[Cell]:
    """The lines that begin with `>`; or, where a program uses none, all that follows `… wrote:`."""
    following: list[Cell] = []
    for cell in ledger.cells():
        if following and cell.page.is_sheet and cell.page is not following[0].page:
            break  # An attachment.
        if (following or cell in replies) and cell.page.shape is not Shape.MARGIN:
            following.append(cell)
    return {cell for cell in following if cell.text[0] == ">"} or set(following)

"""What to say of a file in which no card was found."""

import re

from deckcheck.catalog import Catalog
from deckcheck.core.errors import InputError
from deckcheck.core.message import Advice, Message
from deckcheck.deckfiles.ledger.pages import PICTURE, Document, Shape

ASK = Advice("ask-the-player", "Ask the player for the .ydk, the ydke:// link or a typed list.")

_NEURON = re.compile(r"neuron|db\.yugioh-card\.com", re.IGNORECASE)


def why_no_card(document: Document, catalog: Catalog) -> InputError:
    texts = [text for page in document.pages for row in page.rows[:200] for text in row.cells.values()]
    if links := [text for text in texts if re.search(r"https?://|www\.", text)]:
        if any(map(_NEURON.search, links)):
            return InputError(Message("it is a Neuron link, which holds no cards."), ASK)
        return InputError(Message("it has a link to a web page, and no cards."), ASK)
    if PICTURE in texts:
        return InputError(Message("it holds a scan or a photo, and no text of a list."), ASK)
    table = next((page for page in document.pages if page.shape is Shape.TABLE and page.rows), None)
    if table and not table.has_lines:
        return InputError(
            Message("no table of cards was found."),
            Message("Put headers, such as Quantity and Card name, above the columns."),
        ).at(table.place(table.rows[0].number, min(table.rows[0].cells)))
    return InputError(
        Message("no card was found in it."),
        Advice("update-for-names", "If it is a list of names, run `deckcheck update` to get every card.")
        if catalog.is_starter
        else Message("If it is a list of names, check the spelling."),
    )


def no_list_given() -> InputError:
    return InputError(Message("no list was given."), Advice("ask-for-the-list", "Ask the player for it."))

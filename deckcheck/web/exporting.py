"""A deck as a file to download, from any page that shows one."""

from flask import request
from werkzeug import Response

from deckcheck.app.exporting import Registrant, export, with_english_names
from deckcheck.app.workspace import OpenDeck
from deckcheck.core.message import Message
from deckcheck.exports.decks import KINDS, registration
from deckcheck.web import asking
from deckcheck.web.answering import download, notes, page

CHOICES = {
    "ydk": Message("EDOPro and most simulators (.ydk)"),
    "xlsx": Message("Workbook, with tags and plans (.xlsx)"),
    "json": Message("Deck document, with everything (.json)"),
    "csv": Message("Spreadsheet (.csv)"),
    "png": Message("Picture to share (.png)"),
    "txt": Message("Typed list"),
    "ydke": Message("ydke:// link"),
    "omega": Message("Omega code"),
}
_TO_COPY = ("txt", "ydke", "omega")


def deck_file(opened: OpenDeck) -> Response:
    """What is meant to be pasted is shown first, and downloaded from there."""
    kind = KINDS[asking.one_of(KINDS, asking.text("kind"))]
    if kind.ending == "pdf":
        kind = registration(
            Registrant(*map(asking.text, ("player", "player_id", "event", "date"))), asking.upload()
        )
    data, lost = export(with_english_names(opened) if kind.is_for_programs else opened, kind)
    if kind.ending in _TO_COPY and "download" not in request.args:
        return page("copy.html", notices=notes(lost), name=opened.deck.name, text=data.decode())
    return download(data, opened.deck.name, "txt" if kind.ending in _TO_COPY else kind.ending)

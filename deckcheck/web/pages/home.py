"""Home: a box to check a list in, and the saved decks."""

from functools import partial
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from flask import Blueprint, url_for
from werkzeug import Response

from deckcheck.app.events.checking import Event
from deckcheck.app.library import decks, transfer
from deckcheck.app.opening import whole
from deckcheck.app.preferences import languages
from deckcheck.core.errors import InputError
from deckcheck.core.message import Message, Plural, tr
from deckcheck.web import asking
from deckcheck.web.answering import Notice, came_from, done, download, page
from deckcheck.web.asking import workspace

pages = Blueprint("home", __name__)

_A_PAGE = 24
_A_YEAR = 365 * 24 * 3600


@pages.get("/")
def show() -> Response:
    number = max(asking.number("page") or 1, 1)
    part = slice((number - 1) * _A_PAGE, number * _A_PAGE)
    listed, total = decks.find_decks(workspace(), asking.text("q"), part)
    return page(
        "home.html",
        listed=listed,
        total=total,
        number=number,
        has_more=part.stop < total,
        covers=partial(decks.covers, workspace()),
    )


@pages.post("/decks")
def new() -> Response:
    changed = decks.new_deck(workspace().in_format(asking.text("format") or None), asking.text("name"))
    return done(url_for("deck.show", name=changed.revision.name))


@pages.post("/import")
def import_() -> Response:
    saved, failures = [], []
    lists = Event(workspace(), asking.uploads())
    for position in range(len(lists)):
        try:
            saved.append(transfer.import_new(workspace(), whole(lists.open(position))).revision.name)
        except InputError as error:
            failures.append(Notice(error.message, "error"))
    if len(saved) == 1 and not failures:
        return done(url_for("deck.show", name=saved[0]))
    count = Plural("Imported {count:,} deck.", "Imported {count:,} decks.", len(saved))
    return done(url_for(".show"), *([count] if saved else []), *failures)


@pages.get("/export")
def export() -> Response:
    output = BytesIO()
    with ZipFile(output, "w", ZIP_DEFLATED) as archive:
        for name, data in transfer.deck_files(workspace())[0].items():
            archive.writestr(name, data)
    return download(output.getvalue(), tr("my decks"), "zip")


@pages.post("/samples")
def samples() -> Response:
    transfer.import_samples(workspace())
    return done(url_for(".show"), Message("The sample decks are now among yours."))


@pages.post("/language")
def language() -> Response:
    chosen = asking.one_of(languages(), asking.text("to"))
    response = done(came_from())
    response.set_cookie(asking.LANGUAGE_COOKIE, chosen, max_age=_A_YEAR, samesite="Lax")
    return response

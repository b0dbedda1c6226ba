"""History: a deck's revisions, the difference between two, and the way back."""

from flask import Blueprint, url_for
from werkzeug import Response

from deckcheck.app.comparing import compare
from deckcheck.app.library import decks
from deckcheck.app.sources import Saved
from deckcheck.captions import chances, difference, library
from deckcheck.core.errors import InputError
from deckcheck.web import asking
from deckcheck.web.answering import done, page, told
from deckcheck.web.asking import target, workspace

pages = Blueprint("history", __name__)

_A_PAGE = 30


@pages.get("/decks/<name:name>/history")
def show(name: str) -> Response:
    opened, log = workspace().open(Saved(name)), decks.history(workspace(), name)
    last = asking.number("to") or len(log)
    before = Saved(asking.text("other") or f"{name}@{asking.number('from') or max(last - 1, 1)}")
    try:
        comparison, problem = compare(*map(workspace().open, (before, Saved(f"{name}@{last}")))), None
    except InputError as error:  # The other revisions are still worth showing.
        comparison, problem = None, error.message
    return page(
        "deck/history.html",
        opened=opened,
        log=log,
        names=decks.deck_names(workspace()),
        shown=len(log) if asking.is_on("all") else _A_PAGE,
        first=asking.number("from") or max(last - 1, 1),
        last=last,
        comparison=comparison,
        problem=problem,
        words=difference,
        library=library,
        chances=chances,
    )


@pages.post("/decks/<name:name>/history/restore")
def restore(name: str) -> Response:
    changed = decks.restore_deck(workspace(), target(name), asking.number("revision"))
    return done(url_for("deck.show", name=changed.revision.name), *told(changed))


@pages.post("/decks/<name:name>/history/label")
def label(name: str) -> Response:
    number = asking.number("revision")
    decks.label_revision(workspace(), f"{name}@{number}", asking.text("label") or None)
    return done(url_for(".show", name=name, to=number))


@pages.get("/deleted")
def deleted() -> Response:
    return page("deleted.html", listed=decks.list_decks(workspace(), deleted=True), library=library)

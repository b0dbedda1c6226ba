"""Check: what is wrong with a list that is not saved, and how it was read."""

from collections.abc import Sequence

from flask import Blueprint, abort, url_for
from werkzeug import Response

from deckcheck.app import mending
from deckcheck.app.events.checking import Event, check_all
from deckcheck.app.events.submissions import Finder, Submission
from deckcheck.app.library.transfer import import_new
from deckcheck.app.opening import whole
from deckcheck.app.sources import Upload
from deckcheck.app.workspace import OpenDeck
from deckcheck.captions import event as event_captions
from deckcheck.core.message import Message, tr
from deckcheck.exports.event import REPORTS
from deckcheck.web import asking, exporting
from deckcheck.web.answering import done, download, page
from deckcheck.web.asking import workspace
from deckcheck.web.site import Shelf

pages = Blueprint("check", __name__, url_prefix="/check")

_sent = Shelf[Sequence[Upload]](room=40)


@pages.post("")
def send() -> Response:
    token = _sent.put(asking.uploads())
    return done(
        url_for(".show", token=token, format=asking.text("format") or None, date=asking.text("date") or None)
    )


@pages.get("/<token>")
def show(token: str) -> Response:
    uploads, submissions = _sent[token], _lists(token)
    if len(submissions) > 1 and asking.number("list") is None:
        checked = check_all(workspace(), uploads)
        return page("check/many.html", token=token, checked=checked, captions=event_captions, reports=REPORTS)
    one = Event(workspace(), submissions, explains=True).check(_position(submissions))
    opened = one.deck and _opened(token)
    is_alone = len(submissions) == 1
    return page(
        "check/one.html",
        token=token,
        checked=one,
        opened=opened,
        is_alone=is_alone,
        text=mending.as_text(uploads[0]) if is_alone else None,
        suggestions=mending.suggestions(opened) if opened and is_alone else {},
        kinds=exporting.CHOICES,
    )


@pages.post("/<token>/mend")
def mend(token: str) -> Response:
    opened = _opened(token)
    upload = mending.mended(
        _sent[token][0], opened, asking.text("written"), opened.catalog.find(asking.text("meant"))
    )
    return done(url_for(".show", token=_sent.put([upload]), format=workspace().format_name))


@pages.post("/<token>/save")
def save(token: str) -> Response:
    name = import_new(workspace(), whole(_opened(token)), asking.text("name")).revision.name
    return done(url_for("deck.show", name=name), Message("Saved as {name}.", name=name))


@pages.get("/<token>/export")
def export(token: str) -> Response:
    return exporting.deck_file(whole(_opened(token)))


@pages.get("/<token>/report")
def report(token: str) -> Response:
    ending = asking.one_of(REPORTS, asking.text("kind"))
    return download(REPORTS[ending](check_all(workspace(), _sent[token])), tr("report"), ending.lstrip("."))


def _lists(token: str) -> list[Submission]:
    workspace().regulation()
    return Finder(workspace()).find(_sent[token])


def _position(submissions: Sequence[Submission]) -> int:
    position = asking.number("list") or 0
    return position if position < len(submissions) else abort(404)


def _opened(token: str) -> OpenDeck:
    submissions = _lists(token)
    return submissions[_position(submissions)].open()

"""Check: what is wrong with a list that is not saved, and how it was read."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from flask import Blueprint, abort, request, url_for
from werkzeug import Response

from deckcheck.app import mending
from deckcheck.app.events.checking import Event
from deckcheck.app.exporting import export as export_deck
from deckcheck.app.library.transfer import import_new
from deckcheck.app.opening import whole
from deckcheck.app.sources import Upload
from deckcheck.app.workspace import OpenDeck
from deckcheck.captions import event as event_captions
from deckcheck.core.message import Message, tr
from deckcheck.exports.decks import KINDS
from deckcheck.exports.event import REPORTS
from deckcheck.legality.lists.files import SentBanlist
from deckcheck.legality.sent_format import SentFormat
from deckcheck.web import asking, exporting
from deckcheck.web.answering import done, download, page
from deckcheck.web.asking import workspace
from deckcheck.web.site import Shelf

pages = Blueprint("check", __name__, url_prefix="/check")

_sent = Shelf[Sequence[Upload]](room=40)
_own_lists = Shelf[SentBanlist](room=40)
_own_formats = Shelf[SentFormat](room=40)


@pages.url_defaults
def _keep_the_rules(_endpoint: str, values: dict[str, Any]) -> None:
    if request.blueprint == pages.name:
        for name in ("format", "region", "points", "banlist", "rules"):
            values.setdefault(name, request.args.get(name) or None)


@pages.post("")
def send() -> Response:
    token = _sent.put(asking.uploads())
    return done(url_for(".show", token=token, format=asking.text("format") or None, date=asking.other_day()))


@pages.post("/saved/<name:name>")
def send_saved(name: str) -> Response:
    opened = asking.saved_deck(name)
    typed, _ = export_deck(opened, KINDS["txt"])
    token = _sent.put([Upload(typed, name, name)])
    return done(url_for(".show", token=token, format=opened.format.id, own=1))


@pages.post("/<token>/list")
def use_list(token: str) -> Response:
    upload = asking.uploads()[0]
    kept = _own_lists.put(SentBanlist(str(upload.label), upload.data))
    return done(url_for(".show", token=token, list=asking.number("list"), banlist=kept))


@pages.post("/<token>/format")
def use_format(token: str) -> Response:
    kept = _own_formats.put(
        SentFormat(tuple(SentBanlist(str(each.label), each.data) for each in asking.uploads()))
    )
    return done(url_for(".show", token=token, list=asking.number("list"), rules=kept))


@pages.get("/<token>")
def show(token: str) -> Response:
    event = _event(token, explains=True)
    is_alone = len(event) == 1
    if not is_alone and asking.number("list") is None:
        checked = list(_event(token))
        return page("check/many.html", token=token, checked=checked, captions=event_captions, reports=REPORTS)
    one = event.check(_position(event))
    opened = one.deck and event.open(_position(event))
    return page(
        "check/one.html",
        token=token,
        checked=one,
        opened=opened,
        is_alone=is_alone,
        text=mending.as_text(_sent[token][0]) if is_alone else None,
        suggestions=mending.suggestions(opened) if opened and is_alone else {},
        kinds=exporting.CHOICES,
    )


@pages.post("/<token>/mend")
def mend(token: str) -> Response:
    opened = _opened(token)
    upload = mending.mended(
        _sent[token][0], opened, asking.text("written"), opened.catalog.find(asking.text("meant"))
    )
    return done(url_for(".show", token=_sent.put([upload])))


@pages.post("/<token>/save")
def save(token: str) -> Response:
    name = import_new(workspace(), whole(_opened(token)), asking.text("name")).revision.name
    return done(url_for("deck.show", name=name), Message("Saved as {name}.", name=name))


@pages.route("/<token>/export", methods=["GET", "POST"])
def export(token: str) -> Response:
    return exporting.deck_file(whole(_opened(token)))


@pages.get("/<token>/report")
def report(token: str) -> Response:
    ending = asking.one_of(REPORTS, asking.text("kind"))
    return download(REPORTS[ending](list(_event(token))), tr("report"), ending.lstrip("."))


def _event(token: str, *, explains: bool = False) -> Event:
    own_list, own_format = asking.text("banlist"), asking.text("rules")
    asked = replace(
        workspace(),
        points=asking.number("points"),
        sent_list=_own_lists[own_list] if own_list else None,
        sent_format=_own_formats[own_format] if own_format else None,
    )
    asked.regulation()  # Wrong rules are no deck's fault.
    return Event(asked, _sent[token], explains=explains)


def _position(event: Event) -> int:
    position = asking.number("list") or 0
    return position if position < len(event) else abort(404)


def _opened(token: str) -> OpenDeck:
    event = _event(token)
    return event.open(_position(event))

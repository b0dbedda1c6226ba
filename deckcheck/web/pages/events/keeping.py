"""The list of events, and an event as a whole: its rules, its deadline, its files and its end."""

from dataclasses import replace

from flask import url_for
from werkzeug import Response

from deckcheck.app.desk import events, transfer
from deckcheck.app.desk.desk import open_desk
from deckcheck.app.workspace import Workspace
from deckcheck.captions.desk import standing
from deckcheck.core.language import ENGLISH
from deckcheck.core.message import Message
from deckcheck.exports.desk.reports import REPORTS
from deckcheck.legality.lists.banlist import Region
from deckcheck.legality.lists.files import SentBanlist
from deckcheck.web import asking
from deckcheck.web.answering import done, download, page
from deckcheck.web.asking import workspace
from deckcheck.web.pages.events.frame import EVENT, desk_named, desk_page, pages, part_of

_LOG_A_PAGE = 100


@pages.get("")
def index() -> Response:
    return page("events/index.html", listed=events.list_events(workspace()), standing=standing)


@pages.post("")
def new() -> Response:
    return done(url_for(".queue", name=events.new_event(_rules(), asking.text("name")).name))


@pages.post("/~import")
def import_() -> Response:
    name = transfer.import_event(workspace(), asking.uploads()[0], asking.text("name")).name
    return done(url_for(".queue", name=name), Message("Imported the event {name}.", name=name))


@pages.get(f"{EVENT}/files")
def files(name: str) -> Response:
    return desk_page("files", desk_named(name))


@pages.get(f"{EVENT}/log")
def log(name: str) -> Response:
    desk = desk_named(name)
    return desk_page("log", desk, part=part_of(desk.log[::-1], _LOG_A_PAGE))


@pages.post(f"{EVENT}/rules")
def change(name: str) -> Response:
    settings = events.change_event(
        _rules(), name, asking.text("name"), drops_banlist=asking.is_on("official")
    )
    return done(url_for(".files", name=settings.name), Message("Saved."))


@pages.post(f"{EVENT}/lock")
def lock(name: str) -> Response:
    deadline = "" if asking.is_on("now") else asking.text("deadline")
    return done("", standing.lock_caption(events.lock(workspace(), name, deadline)))


@pages.post(f"{EVENT}/unlock")
def unlock(name: str) -> Response:
    events.unlock(workspace(), name)
    return done("", Message("The lists are open."))


@pages.get(f"{EVENT}/report")
def report(name: str) -> Response:
    ending = asking.one_of(REPORTS, asking.text("kind"))
    desk = open_desk(replace(workspace(), language=ENGLISH) if ending == ".csv" else workspace(), name)
    return download(REPORTS[ending](desk), desk.settings.name, ending.lstrip("."))


@pages.get(f"{EVENT}/export")
def export(name: str) -> Response:
    return download(transfer.export_event(workspace(), name).data, name, "event.json")


@pages.post(f"{EVENT}/delete")
def delete(name: str) -> Response:
    deleted = events.delete_event(workspace(), name)
    return done(url_for(".index"), Message("Deleted {name} for good.", name=deleted.name))


def _rules() -> Workspace:
    day, region = asking.day_in(asking.text("day")), asking.text("region")
    banlist = asking.upload()
    return replace(
        workspace(),
        format_name=asking.text("format") or None,
        day=day or workspace().day,
        is_day_asked=day is not None,
        region=asking.one_of(Region, region) if region else None,
        points=asking.number("points"),
        sent_list=SentBanlist(str(banlist.label), banlist.data) if banlist else None,
    )

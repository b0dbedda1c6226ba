"""The field that a deck expects, and a page on each opponent."""

from collections.abc import Iterator

from flask import Blueprint, abort, request, url_for
from werkzeug import Response

from deckcheck.app.desk.events import list_events
from deckcheck.app.siding.field import read_field, scout
from deckcheck.app.siding.preparing import keep_field, kept_field
from deckcheck.captions.side import field as words
from deckcheck.core.message import Message, Plural
from deckcheck.exports.side.opponents import opponents_page
from deckcheck.web import asking, jobs
from deckcheck.web.answering import Notice, download, page
from deckcheck.web.asking import workspace

pages = Blueprint("field", __name__)


@pages.get("/field")
def show(name: str) -> Response:
    opened = asking.saved_deck(name)
    field = kept_field(workspace(), opened)
    profiles = {each.opponent.name: each for each in scout(opened, field)} if field else {}
    shown = profiles.get(asking.text("opponent")) or next(iter(profiles.values()), None)
    return page(
        "side/field.html",
        opened=opened,
        field=field,
        events=list_events(workspace()),
        profile=shown and words.profile_of(shown),
        words=words,
    )


@pages.post("/field")
def read(name: str) -> Response:
    opened, asked, events = asking.saved_deck(name), workspace(), request.form.getlist("event")
    sources = [] if events else asking.uploads()
    title = Message("Reading the field")

    def work(job: jobs.Job) -> Iterator[Notice]:
        with job.progress(title) as advance:
            field = read_field(asked, opened, sources, events, advance)
        keep_field(asked, opened, field)
        yield Notice(Plural("The field has {count:,} list.", "The field has {count:,} lists.", field.lists))

    back = "side.fifteen.show" if asking.text("then") == "fifteen" else ".show"
    return jobs.start(title, url_for(back, name=name), work)


@pages.get("/opponents.html")
def export(name: str) -> Response:
    opened = asking.saved_deck(name)
    field = kept_field(workspace(), opened) or abort(404)
    return download(opponents_page(opened.deck.name, scout(opened, field)), f"{name}-opponents", "html")

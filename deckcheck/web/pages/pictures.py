"""The pictures of cards: serving those that are stored, and getting those that a deck lacks."""

from collections.abc import Iterator

from flask import Blueprint, send_from_directory, url_for
from werkzeug import Response

from deckcheck.app.sources import Saved
from deckcheck.core.message import Message
from deckcheck.web import jobs
from deckcheck.web.answering import Notice
from deckcheck.web.asking import workspace
from deckcheck.web.site import site

pages = Blueprint("pictures", __name__)


@pages.get("/pictures/<int:passcode>.jpg")
def picture(passcode: int) -> Response:
    path = site().home.pictures.path(passcode).absolute()
    response = send_from_directory(path.parent, path.name)
    response.headers["Cache-Control"] = "private, max-age=2592000, immutable"
    return response


@pages.post("/decks/<name:name>/pictures")
def download(name: str) -> Response:
    from deckcheck.app.updating import get_pictures

    deck, home, mirror = workspace().open(Saved(name)).deck, site().home, site().mirror

    def work(job: jobs.Job) -> Iterator[Notice]:
        for each in get_pictures(home, deck, job.progress, mirror=mirror):
            yield Notice(each.line, "error" if each.is_failure else "note" if each.is_warning else "done")

    return jobs.start(Message("Downloading the pictures"), url_for("deck.show", name=name), work)

"""Settings: the cards and the lists, the user's usual choices, and the way in for a phone."""

from collections.abc import Callable, Iterable, Iterator

from flask import Blueprint, request, url_for
from werkzeug import Response

from deckcheck.app import updating
from deckcheck.app.preferences import load_preferences, save_preference
from deckcheck.core import limits
from deckcheck.core.errors import InputError
from deckcheck.core.message import Message
from deckcheck.updater.bulletin import Bulletin
from deckcheck.web import asking, jobs
from deckcheck.web.answering import Notice, done, page
from deckcheck.web.asking import workspace
from deckcheck.web.site import Shelf, site

pages = Blueprint("settings", __name__, url_prefix="/settings")

_reports = Shelf[list[Bulletin]](room=20)


@pages.get("")
def show() -> Response:
    try:
        installed, lists = updating.installed(workspace()), updating.known_lists(workspace())
        trouble = None
    except InputError as error:  # This is the page that mends it.
        installed, lists, trouble = None, [], error.message
    return page(
        "settings.html",
        installed=installed,
        lists=lists,
        trouble=trouble,
        report=_reports.get(asking.text("report")),
        preferences=load_preferences(site().home.folder),
        link=site().link() if site().key else None,
    )


@pages.post("/update")
def update() -> Response:
    home, mirror = site().home, site().mirror
    back = url_for("home.show") if asking.text("from") == "home" else None
    return _start(lambda job: updating.update(home, job.progress, mirror=mirror), back)


@pages.post("/upload")
def upload() -> Response:
    request.max_content_length = limits.UNPACKED.most
    sent = [(each.filename, each.stream) for each in request.files.getlist("file") if each.filename]
    if not sent:
        raise InputError(Message("Nothing was sent."), Message("Choose a file."))
    home, delivery = site().home, updating.Delivery(sent, asking.text("list"))
    return _start(lambda job: delivery.update(home, job.progress))


@pages.post("/preferences")
def prefer() -> Response:
    key = asking.one_of(("region", "format"), asking.text("choice"))
    if key == "format":
        workspace().vet(asking.text(key))
    save_preference(site().home.folder, key, asking.text(key) or None)
    return done(url_for(".show"), Message("Your choice is saved."))


def _start(run: Callable[[jobs.Job], Iterable[Bulletin]], back: str | None = None) -> Response:
    """It ends on its report, unless all went well and there is a place to go `back` to."""
    report: list[Bulletin] = []

    def work(job: jobs.Job) -> Iterator[Notice]:
        for bulletin in run(job):
            report.append(bulletin)
        if any(each.is_failure for each in report):
            problem = Message("The update is not whole. What could not be read has replaced nothing.")
            yield Notice(problem, "error")
        else:
            job.back = back or job.back
            yield Notice(Message("The update is done."))

    title = Message("Updating the cards and the lists")
    return jobs.start(title, url_for(".show", report=_reports.put(report)), work)

"""Long work, while it runs."""

from flask import Blueprint, url_for
from werkzeug import Response

from deckcheck.web.answering import done, page
from deckcheck.web.jobs import jobs

pages = Blueprint("jobs", __name__, url_prefix="/jobs/<token>")


@pages.get("")
def show(token: str) -> Response:
    job = jobs[token]
    return done(job.back, *job.notices) if job.is_over else page("job.html", job=job, token=token)


@pages.post("/stop")
def stop(token: str) -> Response:
    jobs[token].stop()
    return done(url_for(".show", token=token))

"""Long work, in a thread of its own, with progress that a page can show and a way to stop it."""

import logging
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import copy_context
from threading import Event, Thread

from flask import url_for
from werkzeug import Response

from deckcheck.core.errors import DeckcheckError
from deckcheck.core.message import Message, Prose
from deckcheck.web.answering import Notice, done
from deckcheck.web.site import Shelf


class _Stopped(BaseException):
    """As with Ctrl-C, nothing on its way out may take it for a failure to recover from."""


class Job:
    def __init__(self, title: Message, back: str) -> None:
        self.title = title
        self.back = back
        """Where to go when it is over. The work may change it to the address of its result."""
        self.step: Prose = ""
        self.done = 0
        self.total: int | None = None
        self.notices: list[Notice] = []
        self.is_over = False
        self._must_stop = Event()

    def stop(self) -> None:
        self._must_stop.set()

    @contextmanager
    def progress(self, step: Prose) -> Iterator[Callable[[int, int | None], None]]:
        """As the command line's bar. The work is stopped from within the call that reports it."""

        def advance(done: int, total: int | None) -> None:
            if self._must_stop.is_set():
                raise _Stopped
            self.step, self.done, self.total = step, done, total

        advance(0, None)
        yield advance

    def run(self, work: "Work") -> None:
        try:
            for notice in work(self):
                self.notices.append(notice)
        except _Stopped:
            self.notices.append(Notice(Message("Stopped. What was already finished is kept."), "note"))
        except DeckcheckError as error:
            self.notices.append(Notice(error.message, "error"))
        except Exception:
            logging.getLogger(__name__).exception("%s failed", self.title)
            failure = Message(
                "deckcheck failed unexpectedly. Please report it, with what its window has printed."
            )
            self.notices.append(Notice(failure, "error"))
        finally:
            self.is_over = True


Work = Callable[[Job], Iterable[Notice]]
jobs = Shelf[Job](room=50)


def start(title: Message, back: str, work: Work) -> Response:
    """Answer with the page that shows the job. `work` must have taken all that it needs from the request."""
    job = Job(title, back)
    Thread(target=copy_context().run, args=[job.run, work], daemon=True).start()
    return done(url_for("jobs.show", token=jobs.put(job)))

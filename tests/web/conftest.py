"""A real server on loopback, and a real browser that fails a test on anything that a page should not do."""

import os
import shutil
from threading import Thread

import pytest
from playwright.sync_api import sync_playwright

from deckcheck.app.home import Home
from deckcheck.web.factory import make_app
from deckcheck.web.server import Server
from deckcheck.web.site import Site
from tests.paths import SAMPLES
from tests.web.visitor import Visitor

_QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


@pytest.fixture
def client(home):
    """The app with no socket, for what needs no browser."""
    return make_app(Site(Home(home), ["localhost"])).test_client()


@pytest.fixture
def swordsoul(run):
    """Saved as `Swordsoul`."""
    assert run("deck", "import", SAMPLES / "swordsoul.json").exit_code == 0


@pytest.fixture
def serve(home):
    """Start a server with these settings. The result has `links` and `site`."""
    running = []

    def serve(**settings):
        server = Server("127.0.0.1", 0, **settings)
        running.append((server, Thread(target=server.run, daemon=True)))
        running[-1][1].start()
        return server

    yield serve
    for server, thread in running:
        server.stop()
        thread.join(5)


@pytest.fixture(scope="session")
def browser():
    names = filter(None, [os.environ.get("CHROMIUM"), "chromium", "chromium-browser", "google-chrome"])
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            "no Chromium is installed; CHROMIUM may name one"
        )
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=_QUIET)


@pytest.fixture
def visit(browser, serve):
    """Open a browser on the test's server, or on another. Each call is another person."""
    visitors, usual = [], []

    def visit(server=None, **settings):
        if server is None and not usual:
            usual.append(serve())
        visitors.append(Visitor(browser, (server or usual[0]).site, **settings))
        return visitors[-1]

    yield visit
    assert [fault for each in visitors for fault in each.leave()] == []


_WALKS = [("wide", "en"), ("narrow", "fr")]
"""French is the longer, so it is the one to fit on a phone."""
_MORE_FOR_SCREENSHOTS = [("wide", "fr"), ("narrow", "en")] if os.environ.get("SCREENSHOTS") else []


@pytest.fixture(params=_WALKS + _MORE_FOR_SCREENSHOTS, ids="-".join)
def walker(request, visit):
    """At each size and in each language, in the light and in the dark."""
    size, language = request.param
    return visit(size=size, language=language, is_dark=language == "fr", audits=True)

"""Remake the README's picture: `python docs/screenshot.py CHROMIUM`. It needs the `test` extra."""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

from playwright.sync_api import sync_playwright

from deckcheck.app.library.transfer import import_samples
from deckcheck.app.workspace import Workspace
from deckcheck.web.server import Server

with TemporaryDirectory() as home, sync_playwright() as playwright:
    os.environ["DECKCHECK_HOME"] = (
        home  # The starter index alone, so that no card's text or picture is shown.
    )
    import_samples(Workspace())
    server = Server(port=0)
    Thread(target=server.run, daemon=True).start()
    browser = playwright.chromium.launch(
        executable_path=sys.argv[1], args=["--disable-background-networking"]
    )
    page = browser.new_page(viewport={"width": 1440, "height": 860}, locale="en")
    page.goto(f"{server.links[0]}decks/Swordsoul?date=2026-10-24")
    page.fill("#search", "ghost")
    page.wait_for_selector("#found li")
    page.screenshot(path=Path(__file__).with_name("deck.png"))

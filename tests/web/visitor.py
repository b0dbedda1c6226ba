"""One person in a browser."""

import os
import re
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

SIZES = {"wide": {"width": 1360, "height": 860}, "narrow": {"width": 360, "height": 740}}
_SMALL_TARGETS = """() => [...document.querySelectorAll("button, .button, select, summary, nav a")]
    .filter((each) => each.checkVisibility())
    .filter((each) => Math.min(each.offsetWidth, each.offsetHeight) < 44)
    .map((each) => each.outerHTML.slice(0, 120))"""
_AXE = Axe()

expect.set_options(timeout=20_000)


class Visitor:
    def __init__(self, browser, site, size="wide", language="en", is_dark=False, audits=False):
        self.site, self.size, self.language, self._audits = site, size, language, audits
        self._context = browser.new_context(
            viewport=SIZES[size],
            locale=language,
            color_scheme="dark" if is_dark else "light",
            has_touch=size == "narrow",
            reduced_motion="reduce",
        )
        self.faults = []
        self.expects_refusals = False
        """Chromium logs each 4xx as an error."""
        self.page = self._context.new_page()
        self.page.on("console", self._logged)
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("request", self._requested)

    def open(self, path):
        self.page.goto(f"http://{self.site.hosts[0]}{path}")
        return self.page

    def look(self, name):
        """Judge the page as it stands. With SCREENSHOTS set to a folder, keep a picture of it there."""
        page = self.page
        page.wait_for_load_state()
        expect(page.locator("body[aria-busy]")).to_have_count(0)
        if folder := os.environ.get("SCREENSHOTS"):
            page.screenshot(path=Path(folder, f"{name}-{self.size}-{self.language}.png"), full_page=True)
        assert page.locator("html").get_attribute("lang") == self.language
        assert page.evaluate("document.documentElement.scrollWidth") <= SIZES[self.size]["width"], name
        assert re.findall(r"`deckcheck .*|\s--[a-z]+", page.inner_text("body")) == [], name
        if self.size == "narrow":
            assert page.evaluate(_SMALL_TARGETS) == [], name
        if self._audits:
            found = _AXE.run(page).response["violations"]
            grave = [each for each in found if each["impact"] in ("serious", "critical")]
            assert [(each["id"], each["nodes"][0]["html"]) for each in grave] == [], name

    def leave(self):
        self._context.close()
        return self.faults

    def _logged(self, message):
        is_refusal = "responded with a status of 4" in message.text
        if message.type == "error" and not (is_refusal and self.expects_refusals):
            self.faults.append(message.text)

    def _requested(self, request):
        if not request.url.startswith(f"http://{self.site.hosts[0]}/"):
            self.faults.append(f"a request to {request.url}")

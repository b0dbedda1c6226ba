"""A deck's Side place, as a player goes through it."""

import re

import pytest
from playwright.sync_api import expect

from tests.paths import SAMPLES

pytestmark = [pytest.mark.browser, pytest.mark.usefixtures("swordsoul")]

SIDE = "/decks/Swordsoul/side"


def tap(page, way, name, times=1):
    for _ in range(times):
        page.locator(f".picks.{way} button", has_text=re.compile(name)).click()


def test_the_side_place(walker):
    page = walker.open(f"{SIDE}?matchup=Yummy&going=second")
    tap(page, "in", "Nibiru")
    expect(page.locator("#status .unverified")).to_be_visible()
    page.locator(".picks.out button").first.click()
    expect(page.locator("#status .legal")).to_be_visible()
    page.click("#suggest summary")
    page.click("#suggest form button")
    expect(page.locator("#suggestions strong").first).to_be_visible()
    walker.look("side-plans")

    walker.open(f"{SIDE}/fifteen")
    page.set_input_files("form[action*=field] [type=file]", SAMPLES / "event.csv")
    expect(page.locator(".chosen li").first).to_be_visible()
    page.locator(".values input").last.fill("500")
    page.keyboard.press("Enter")
    expect(page.locator(".chosen strong").first).to_contain_text(
        page.locator(".values strong").last.inner_text()
    )
    walker.look("side-fifteen")

    walker.open(f"{SIDE}/log")
    page.check("[name=matchup][value=Yummy]")
    page.check("[name=going][value=second]")
    page.click("[value=win]")
    expect(page.locator(".record strong")).to_have_text("1-0-0")
    walker.look("side-log")

    for part in ("audit?shares=met", "field", "guide", "drill"):
        walker.open(f"{SIDE}/{part}")
        walker.look(f"side-{part.partition('?')[0]}")
    page.click("#question button.primary")
    expect(page.locator(".marked")).to_be_visible()


def test_quick_taps_are_all_saved_and_a_stale_tab_overwrites_nothing(visit, run):
    visitor = visit()
    page = visitor.open(f"{SIDE}?matchup=Yummy&going=first")
    tap(page, "in", "Nibiru", 2)
    tap(page, "out", "Effect Veiler", 2)
    page.fill("[name=note]", "<b>Wait</b>")
    page.locator("[name=note]").blur()
    expect(page.locator("#status .legal")).to_be_visible()
    expect(page.locator("body[aria-busy]")).to_have_count(0)
    listed = run("side", "list", "Swordsoul", "Yummy").stdout
    assert all(text in listed for text in ("OUT  2 Effect Veiler", "IN   2 Nibiru", "<b>Wait</b>"))

    run("side", "plan", "Swordsoul", "Yummy", "--going", "first", "--out", "veiler", "--in", "nibiru")
    visitor.expects_refusals = True
    tap(page, "in", "Nibiru")
    expect(page.locator(".notice.error")).to_be_visible()
    expect(page.locator("[data-total=in]")).to_have_text("1")
    assert "IN   1 Nibiru" in run("side", "list", "Swordsoul", "Yummy").stdout


def test_the_pocket_guide_needs_no_script_and_no_server(browser, run, tmp_path):
    run("side", "guide", "Swordsoul", "--pocket", "-o", tmp_path / "pocket.html")
    context = browser.new_context(
        viewport={"width": 320, "height": 640}, java_script_enabled=False, offline=True
    )
    page = context.new_page()
    page.goto((tmp_path / "pocket.html").as_uri())
    page.locator(".index a").last.click()
    expect(page.locator("section").last.locator("h2")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    context.close()

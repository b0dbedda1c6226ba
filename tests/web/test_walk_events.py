"""The event desk, as a judge and their players go through it."""

import re

import pytest
from playwright.sync_api import expect

from tests.app.desk.lists import ILLEGAL, MISSPELT
from tests.paths import SAMPLES

pytestmark = pytest.mark.browser


@pytest.mark.parametrize(("size", "language"), [("wide", "en"), ("narrow", "fr")])
def test_a_judge_s_day(visit, size, language):
    walker = visit(size=size, language=language, is_dark=size == "narrow", audits=size == "wide")
    page = walker.open("/events")
    page.on("dialog", lambda dialog: dialog.accept())
    page.fill("#new-event [name=name]", "Cup")
    page.fill("#new-event [name=day]", "2026-10-24")
    walker.look("events")
    page.click("#new-event button")
    page.set_input_files("#add [type=file]", SAMPLES / "event.csv")
    expect(page.locator(".call .unverified.badge")).to_have_count(1)
    walker.look("event-queue")
    page.click(".slip [name=meant]")
    expect(page.locator(".call .unverified.badge")).to_have_count(0)

    page.click(".call:has(.illegal) h2 a")
    page.fill("[name=note]", "Told them")
    page.press("[name=note]", "Enter")
    expect(page.locator("#player")).to_contain_text("Told them")
    walker.look("event-player")

    walker.open("/events/Cup/players/1/table")
    for button in page.locator("[data-tick-all]").all():
        button.click()
    page.locator("[data-step='-1']").first.click()
    page.reload()
    expect(page.locator("[data-total=main]")).to_have_text("39")
    page.click(".tick-bar button")
    expect(page.locator("#outcome.bad li")).to_have_count(1)
    walker.look("event-ticking")
    page.locator("[data-tick]").first.click()
    page.click(".tick-bar button")
    expect(page.locator("#outcome.good")).to_be_visible()

    for place in ("players", "phones", "replies", "table", "metagame", "log", "files"):
        walker.open(f"/events/Cup/{place}")
        walker.look(f"event-{place}")
    page.click("button.danger")
    expect(page).to_have_url(re.compile("/events$"))


def test_a_player_sends_and_mends_a_list_with_the_event_s_key_alone(run, serve, visit):
    run("event", "new", "Cup", "--date", "2026-10-24")
    server = serve(lan=True)
    desk = visit(server).open(f"/events/Cup/phones?key={server.site.key}")
    phone = visit(server, size="narrow", language="fr", audits=True)
    page = phone.page
    page.goto(desk.inner_text("#players-link"))
    page.fill("[name=name]", "Ann")
    page.fill("textarea", MISSPELT)
    phone.look("send")
    page.click("#send button.primary")
    expect(page.locator("h1 .unverified")).to_be_visible()
    phone.look("sent")
    page.click(".slip button")
    expect(page.locator("h1 .legal")).to_be_visible()
    page.click("#mend summary")
    page.fill("textarea", ILLEGAL)
    page.click("#mend button.primary")
    expect(page.locator("h1 .illegal")).to_be_visible()
    assert "3 lists" in run("event", "show", "Cup").stdout

"""Home, Check and Deck, as a new player goes through them."""

import re

import pytest
from playwright.sync_api import expect

from tests.paths import SAMPLES

pytestmark = pytest.mark.browser


def test_a_first_visit_from_a_pasted_list_to_a_saved_deck(walker, run):
    typed = run("convert", SAMPLES / "before-the-october-list.ydk", "-", "--to", "txt").stdout
    page = walker.open("/")
    walker.look("home-empty")
    page.fill("textarea", typed.replace("Effect Veiler", "Efect Vailor"))
    page.click(".hero button.primary")
    expect(page.locator("h1 .illegal")).to_be_visible()
    walker.look("check")

    page.click("button[name=meant]")
    expect(page.locator("button[name=meant]")).to_have_count(0)
    page.fill("input[name=name]", "Mine")
    page.click("form[action*=save] button")
    expect(page.locator("h1")).to_have_text("Mine")
    page.fill("#search", "dragon")
    expect(page.locator("#found li").first).to_be_visible()
    walker.look("deck")

    page.locator("#cards .tiles a").first.click()
    expect(page.locator("#sheet h2")).to_be_visible()
    walker.look("deck-card")
    walker.open("/decks/Mine/files")
    walker.look("deck-files")


def test_the_samples_and_a_whole_event(walker):
    page = walker.open("/")
    page.click("form[action*=samples] button")
    expect(page.locator(".deck-list .legal")).to_have_count(4)
    walker.look("home")
    page.set_input_files(".hero [type=file]", SAMPLES / "event.csv")
    expect(page).to_have_url(re.compile("/check/"))
    walker.look("check-many")
    page.locator(".rows a").last.click()
    expect(page.locator("h1 .legal")).to_be_visible()


def test_cards_are_dragged_and_back_closes_a_sheet(visit):
    page = visit().open("/")
    page.click("[data-open]")
    page.keyboard.type("New one\n")
    expect(page.locator("#in-main")).to_be_visible()
    page.fill("#search", "veiler")
    page.drag_and_drop("#found li a", "#in-main")
    page.drag_and_drop("#in-main .tiles a", "#in-side")
    page.click("#in-side .tiles a")
    page.locator("#sheet [data-key='more side']").click()
    expect(page.locator("#in-side .count")).to_have_text("2")
    page.go_back()
    expect(page.locator("#sheet")).to_be_hidden()
    page.drag_and_drop("#in-side .tiles a", ".finder")
    expect(page.locator("#status strong")).to_have_text("Main 0 · Extra 0 · Side 1")

    page.click("#in-side .tiles a")
    page.click(".sheet-close button")
    page.wait_for_function("() => !history.state")
    page.go_back()
    expect(page.locator(".hero")).to_be_visible()


def test_the_keyboard_is_enough(visit):
    page = visit().open("/")
    page.click("[data-open]")
    page.keyboard.type("New one\n")
    expect(page.locator("h1")).to_have_text("New one")
    page.wait_for_load_state()
    expect(page.locator("#search")).to_be_focused()
    page.locator("#search").blur()
    page.keyboard.press("/")
    page.keyboard.type("veiler\n\n")
    page.keyboard.press("Shift+Enter")
    page.keyboard.type("raigeki\n")
    expect(page.locator("#status")).to_contain_text("Main 3 · Extra 0 · Side 1")
    expect(page.locator("#found .chosen .count")).to_have_text("×1")
    for counts in ("Main 2 · Extra 0 · Side 1", "Main 2 · Extra 0 · Side 0", "Main 1 · Extra 0 · Side 0"):
        page.keyboard.press("Control+z")
        expect(page.locator("#status")).to_contain_text(counts)


@pytest.mark.usefixtures("swordsoul")
def test_a_stale_tab_overwrites_nothing(visit, run):
    first, second = visit(), visit()
    second.expects_refusals = True
    pages = [each.open("/decks/Swordsoul") for each in (first, second)]
    pages[0].get_by_label("Add one Effect Veiler").click()
    expect(pages[0].locator("#status")).to_contain_text("Main 41")
    run("deck", "add", "swordsoul", "Raigeki")

    pages[1].get_by_label("Remove one Effect Veiler").click()
    expect(pages[1].locator(".notice.error")).to_contain_text("is now at revision 3")
    expect(pages[1].locator("#status")).to_contain_text("Main 42")
    pages[1].get_by_label("Remove one Effect Veiler").click()
    expect(pages[1].locator("#status")).to_contain_text("Main 41")


def test_a_day_can_be_typed_and_a_new_problem_moves_no_card(visit, swordsoul):
    page = visit().open("/decks/Swordsoul")
    page.focus("[type=date]")
    page.keyboard.type("10242026\n", delay=100)
    expect(page).to_have_url(re.compile("date=2026-10-24"))
    page.wait_for_load_state()

    more = page.locator("#in-extra .stepper button").last
    more.scroll_into_view_if_needed()
    top = more.bounding_box()["y"]
    more.click()
    expect(page.locator("#status")).to_contain_text("Extra 16")
    assert more.bounding_box()["y"] == pytest.approx(top, abs=2)


def test_a_refusal_keeps_what_was_typed(visit, swordsoul):
    visitor = visit()
    visitor.expects_refusals = True
    page = visitor.open("/decks/Swordsoul/files")
    page.fill("textarea", "ydke://broken")
    page.click("form[action*=import] p button")
    expect(page.locator(".notice.error")).to_be_visible()
    expect(page.locator("textarea")).to_have_value("ydke://broken")


def test_the_language_and_the_theme_are_remembered(visit):
    page = visit().open("/")
    page.click("[data-theme-switch]")
    page.click("button[name=to]")
    expect(page.locator("html")).to_have_attribute("lang", "fr")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")

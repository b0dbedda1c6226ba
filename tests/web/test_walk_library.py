"""Odds, History, Cards and Collection, as a player goes through them."""

import pytest
from playwright.sync_api import expect

from tests.paths import SAMPLES

pytestmark = [pytest.mark.browser, pytest.mark.usefixtures("swordsoul")]


def test_tagging_a_card_and_saving_a_goal_from_chips(walker):
    page = walker.open("/decks/Swordsoul/odds/tags?tag=mine")
    page.locator(".tagging button").first.click()
    expect(page.locator("[aria-pressed=true]")).to_have_count(1)
    walker.look("tags")

    walker.open("/decks/Swordsoul/odds")
    page.click("[data-term=mine]")
    expect(page.locator("#trying")).to_contain_text("33,76" if walker.language == "fr" else "33.76")
    page.locator(".goal summary").first.click()
    walker.look("odds")
    page.fill("input[name=title]", "Mo Ye")
    page.click("[formmethod=post]")
    expect(page.locator(".goal code").last).to_have_text("mine")


def test_labelling_and_restoring_a_revision(walker, run):
    run("deck", "swap", "swordsoul", "2 ash", "Raigeki")
    page = walker.open("/decks/Swordsoul/history")
    expect(page.locator("#history .line")).to_have_count(2)
    page.fill("[name=label]", "Worse")
    page.keyboard.press("Enter")
    expect(page.locator("ol .badge")).to_have_text("Worse")
    walker.look("history")
    page.locator("ol a").last.click()
    page.click("[formaction*=restore]")
    expect(page.locator("#cards")).not_to_contain_text("Raigeki")


def test_looking_up_a_card_and_the_list_of_a_day(walker):
    page = walker.open("/cards")
    page.fill("#search", "pot greed")
    expect(page.locator("#found .tile").first).to_contain_text(
        "Cupidité" if walker.language == "fr" else "Greed"
    )
    walker.look("cards")
    page.locator("#found a").first.click()
    expect(page.locator("#sheet table")).to_contain_text("2005-10-01")
    walker.look("card")
    walker.open("/lists?date=2026-10-19&since=2026-10-18")
    expect(page.locator("#list")).to_contain_text("Hurluberlu" if walker.language == "fr" else "Droll")
    walker.look("list")


def test_importing_a_collection_and_seeing_what_a_deck_lacks(walker):
    page = walker.open("/collection")
    page.set_input_files("[type=file]", SAMPLES / "blue-eyes.ydk")
    expect(page.locator("#owned li").first).to_be_visible()
    page.check("[name=deck]")
    expect(page.locator("#missing li").first).to_contain_text("Mo Ye")
    page.locator("#missing li button").first.click()
    expect(page.locator("#missing .count").first).to_have_text("2")
    walker.look("collection")

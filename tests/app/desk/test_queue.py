"""The queue, the judge's rulings, the replies and the table check."""

import csv
import json
import zipfile
from email import message_from_bytes, policy

import pytest

from deckcheck.app.desk import table
from deckcheck.app.desk.desk import open_desk
from deckcheck.app.workspace import Workspace
from deckcheck.core.deck import Section
from deckcheck.core.schema import validate
from tests.app.desk.lists import ILLEGAL, LEGAL, MISSPELT, typed
from tests.decks import ASH, DARK_MAGICIAN, POT_OF_GREED, padded, ydk
from tests.paths import SAMPLES


@pytest.fixture
def five(cup):
    lists = {"Ann": LEGAL, "Bob": ydk(), "Cy": MISSPELT, "Di": ILLEGAL, "Ed": "none"}
    head = ("Player", "E-mail", "Deck list", "Archetype")
    rows = [
        (name, f"{name.lower()}@example.org", deck, "Pile" * (name < "C")) for name, deck in lists.items()
    ]
    cup("add", cup.form(*rows, head=head))
    return cup


def test_the_queue_has_the_worst_first(five):
    assert five.shown()["queue"] == ["Ed", "Di", "Cy", "Bob"]
    assert "The Side Deck is empty." in five("show", code=2)
    assert "1 Efect Veiler" in five("show", "Cy", code=3)


def test_a_correction_is_judged_logged_and_can_be_taken_back(five, run):
    five("correct", "Cy", "efect veiler", "Effect Veiler")
    assert five.decks()["Cy"]["corrections"] == {"Efect Veiler": "Effect Veiler"}
    assert (five.standing()["Cy"], run("check", "event:Cup/Cy").exit_code) == (("legal", 1), 0)
    five("correct", "Cy", "Efect Veiler", "Pot of Greed")
    assert five.standing()["Cy"] == ("illegal", 1)
    five("correct", "Cy", "Efect Veiler"), five("note", "Cy", "Spoke to them")
    assert five.standing()["Cy"] == ("unverified", 1)
    log = five("log")
    assert all(text in log for text in ("to Effect Veiler.", "Took back", "Note: Spoke to them"))
    assert "No card of Cy's list" in five("correct", "Cy", "Raigeki", "Effect Veiler", code=2)


def test_a_corrected_name_adds_to_the_copies_of_its_card(cup):
    cup.add("Ann.txt", typed("3 Effect Veiler", "1 Efect Veiler"))
    cup("correct", "Ann", "Efect Veiler", "Effect Veiler")
    assert cup.standing() == {"Ann": ("illegal", 1)}


def test_an_accepted_doubt_leaves_the_queue_and_is_never_legal(five):
    five("accept", "Cy"), five("accept", "Bob", "empty-side")
    five("accept", "Di", code=2)
    shown = five.decks()["Cy"]
    assert (shown["verdict"], shown["findings"][0]["accepted"]) == ("unverified", True)
    assert five.shown()["queue"] == ["Ed", "Di"]
    five("accept", "Bob", "--undo")
    five.add("Cy.txt", MISSPELT)
    assert five.shown()["queue"] == ["Ed", "Di", "Cy", "Bob"]


def test_a_list_in_several_languages_is_pointed_out(cup):
    cup.add("Mixed.txt", typed("1 Effect Veiler").replace("1 Dark Magician", "1 Magicien Sombre"))
    cup.add("French.txt", typed("1 Magicien Sombre").replace("1 Dark Magician", "1 Magicien Sombre"))
    assert cup.remarks() == {"Mixed": ["several-languages"]}
    assert "English and French" in cup("show", code=0)


def test_a_player_is_edited_and_removed(five):
    five("edit", "Ann", "--name", "Anna", "--id", "42", "--archetype", "Burn")
    assert (five.decks()["Anna"]["player_id"], five.decks()["Anna"]["archetype"]) == ("42", ["Burn"])
    assert "Anna has that id." in five("edit", "Bob", "--id", "042", code=2)
    five.add("Ann.ydk", ILLEGAL)
    assert five.standing()["Anna"] == ("illegal", 2)
    five("remove", "Anna", 6), five("remove", "Ed")
    assert (five.standing()["Anna"], "Ed" in five.decks()) == (("legal", 1), False)


def test_each_player_gets_a_reply_that_is_theirs_alone(five):
    five("roster", five.file("roster.txt", "Ann\nBob\nCy\nDi\nEd\nFlo <flo@example.org>\n"))
    five("note", "Di", "A secret")
    found = validate(json.loads(five("replies", "--json")), "event-replies")["replies"]
    replies = {each["address"].partition("@")[0]: each["body"] for each in found}
    assert "Your list is legal in TCG on 2026-10-24." in replies["ann"]
    assert "Pot of Greed is Forbidden" in replies["di"]
    assert "Did you mean Effect Veiler" in replies["cy"]
    assert "no list from you" in replies["flo"]
    everything = "".join(replies.values())
    assert [
        text for text in ("secret", "deckcheck", "form.csv", "Ask the player") if text in everything
    ] == []
    assert "Bonjour Di," in five("replies", "Di", "--lang", "fr")


def test_replies_as_files(five):
    (
        five("replies", "--queue", "-o", five.folder / "replies.csv"),
        five("replies", "-o", five.folder / "all.zip"),
    )
    with (five.folder / "replies.csv").open(encoding="utf-8-sig") as file:
        assert [row["Player"] for row in csv.DictReader(file)] == ["Ed", "Di", "Cy", "Bob"]
    mail = message_from_bytes(zipfile.ZipFile(five.folder / "all.zip").read("Di.eml"), policy=policy.default)
    assert (mail["To"], "Pot of Greed" in mail.get_content()) == ("di@example.org", True)


@pytest.mark.parametrize(
    ("presented", "outcome", "code"),
    [
        (LEGAL, "identical", 0),
        (ydk(padded(ASH), side=[DARK_MAGICIAN]), "legally-sided", 0),
        (ILLEGAL, "not-registered", 1),
    ],
)
def test_a_table_check_is_logged(five, presented, outcome, code):
    printed = five.run("event", "verify", "Cup", "Ann", "-", "--json", stdin=presented)
    assert (validate(json.loads(printed.stdout), "side-verify")["outcome"], printed.exit_code) == (
        outcome,
        code,
    )
    assert "Table check" in five("log")


def test_a_draw_prefers_those_who_were_not_checked(five):
    five("verify", "Ann", "-", stdin=LEGAL)
    assert sorted(five("draw", "-n", 3).split()) == ["Bob", "Cy", "Di"]
    assert five("draw", "--seed", 1) == five("draw", "--seed", 1)


def test_cards_are_ticked_off_as_a_judge_sorts_them(cup):
    cup("add", SAMPLES / "swordsoul.ydk", "--player", "Ann")
    workspace = Workspace()
    piles = table.piles_of(table.registered_deck(workspace, "Cup", "Ann").deck)
    order = [
        (["monster", "spell", "trap"].index(card.kind), card.name.lower()) for card in piles[0].registered
    ]
    assert order == sorted(order)
    assert all(card.is_extra_deck_monster for card in piles[1].sideable)
    seen = {pile.section: {str(card.key): count for card, count in pile.registered.items()} for pile in piles}
    assert table.check_ticked(workspace, "Cup", "Ann", seen, {}).outcome == "identical"
    found = table.check_ticked(workspace, "Cup", "Ann", seen, {Section.MAIN: [(str(POT_OF_GREED), 1)]})
    assert [card.name for card in found.unregistered] == ["Pot of Greed"]


def test_the_metagame_goes_by_what_players_gave(five):
    five("edit", "Cy", "--archetype", "pile")
    field = open_desk(Workspace(), "Cup").metagame
    assert [(each.name, len(each.played), each.share) for each in field.archetypes] == [
        ("Pile", 3, 0.75),
        ("", 1, 0.25),
    ]
    ash = field.whole.most_played(Section.SIDE)[0]
    assert (ash.card.passcode, ash.decks, ash.share, ash.average) == (ASH, 2, 0.5, 1)
    assert "75.0%" in five("metagame")
    assert "Pot of Greed" not in five("metagame", "pile")


@pytest.mark.realdata
@pytest.mark.usefixtures("full_catalog")
def test_archetypes_come_from_the_cards(cup):
    cup("add", SAMPLES / "swordsoul.ydk")
    assert cup.decks()["swordsoul"]["archetype"][:2] == ["Swordsoul", "Tenyi"]

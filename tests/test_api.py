"""What `docs/python.md` does not show of the Python API."""

from datetime import date

import pytest

import deckcheck
from tests.paths import SAMPLES

DAY = date(2026, 10, 24)
SWORDSOUL = SAMPLES / "swordsoul.json"


def test_every_public_name_exists():
    assert [getattr(deckcheck, name).__name__ for name in deckcheck.__all__] == deckcheck.__all__


def test_findings_follow_the_language():
    report = deckcheck.open_deck(SAMPLES / "goat-control.ydk", date=DAY, lang="fr").check()
    greed = next(each for each in report.findings if each.cards[0].passcode == 55144522)
    assert (greed.code, greed.cards[0].name) == ("forbidden", "Pot de Cupidité")
    assert "Interdite" in greed.message


@pytest.mark.parametrize("kind", ["ydk", "ydke", "omega", "txt", "csv", "json", "xlsx"])
def test_what_is_written_opens_again(kind):
    deck = deckcheck.open_deck(SWORDSOUL, date=DAY)
    again = deckcheck.open_deck(deck.to_bytes(kind), date=DAY)
    assert (again.main, again.extra, again.side) == (deck.main, deck.extra, deck.side)


def test_a_saved_plan_sides_the_deck(run):
    run("deck", "import", SWORDSOUL)
    run("side", "plan", "swordsoul", "Mirror", "--going", "first", "--out", "2 desires", "--in", "2 nibiru")
    deck = deckcheck.open_deck("swordsoul", date=DAY)
    sided = deck.sided("Mirror", going="first")
    assert sided.main == deck.swapped(["2 desires"], ["2 nibiru"]).main != deck.main


@pytest.mark.parametrize(
    "call",
    [
        lambda deck, _: deck.odds("starter", going="third"),
        lambda deck, _: deck.odds("no such tag"),
        lambda deck, _: deck.sided("Nobody", going="first"),
        lambda deck, _: deck.to_bytes("doc"),
        lambda deck, path: [deck.write(path), deck.write(path)],
        lambda _, path: deckcheck.open_deck(path),
        lambda *_: deckcheck.open_deck(SWORDSOUL, lang="xx"),
        lambda *_: deckcheck.open_deck(b""),
    ],
)
def test_every_refusal_is_one_kind_of_error(call, tmp_path):
    with pytest.raises(deckcheck.DeckcheckError):
        call(deckcheck.open_deck(SWORDSOUL, date=DAY), tmp_path / "deck.ydk")

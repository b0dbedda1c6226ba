"""One deck across the formats, and playing by the rules of Speed Duel, HAT and Tengu."""

import json
from fractions import Fraction

import pytest

from deckcheck.core.schema import validate
from tests.decks import ASH, DARK_MAGICIAN, PLAIN, padded, ydk

TWISTED_PERSONALITY = 300205004
SPEED_DECK = ydk([TWISTED_PERSONALITY, *padded(DARK_MAGICIAN, size=20)])
DAY = ("--date", "2026-10-24")


def test_a_deck_has_a_verdict_in_every_format(run):
    deck = ydk(padded(ASH))
    result = run("formats", "-", *DAY, stdin=deck)
    verdicts = {line.split()[0]: line.split()[1] for line in result.stdout.splitlines()[2:] if line[0] != " "}
    assert {name for name, verdict in verdicts.items() if verdict == "illegal"} == {
        "goat",
        "edison",
        "hat",
        "tengu",
        "speed",
    }
    assert (result.exit_code, verdicts["tcg"], verdicts["genesys"]) == (0, "legal", "legal")
    document = validate(json.loads(run("formats", "-", "--json", *DAY, stdin=deck).stdout), "check")
    assert {each["format"]: each["verdict"] for each in document["decks"]} == verdicts


def test_show_gives_genesys_points_by_card(run):
    shown = run("show", "-", "-f", "genesys", *DAY, stdin=ydk(padded(ASH, ASH))).stdout
    assert "36 of 100 points" in shown
    assert "2 Ash Blossom & Joyous Spring  [2 × 18 = 36 points]" in shown


def test_a_card_on_a_day_when_the_regions_differ(run):
    (card,) = json.loads(run("card", "Linkuriboh", "--date", "2024-04-21", "--json").stdout)["cards"]
    assert card["status"]["tcg"] == "Forbidden in the Americas, Unlimited in Europe"
    assert "--region europe" in run("banlist", "show", "2024-04-21").stderr


def test_the_speed_list_is_shown_by_group(run):
    shown = run("banlist", "show", "2026-07-10", "-f", "speed").stdout
    headings = [line for line in shown.splitlines()[1:] if line and line[0] != " "]
    assert headings == ["Forbidden (1)", "Limited 1 (16)", "Limited 2 (16)", "Limited 3 (24)"]


@pytest.mark.parametrize(
    ("format_name", "deck", "chance"),
    [
        ("speed", SPEED_DECK, Fraction(4, 20)),
        ("hat", ydk(), Fraction(6, 40)),
        ("tengu", ydk(), Fraction(6, 40)),
    ],
)
def test_odds_follow_the_format(run, format_name, deck, chance):
    options = ("-f", format_name, "--goal", '"Dark Magician"', "--going", "first", *DAY)
    assert f"{float(chance):.1%}"[:-1] in run("odds", "-", *options, stdin=deck).stdout


def test_a_speed_duel_has_its_own_life_zones_and_phases(run, tmp_path):
    (tmp_path / "deck.ydk").write_text(SPEED_DECK)
    game = ("goldfish", tmp_path / "deck.ydk", "-f", "speed", "--going", "second", "--seed", 1, *DAY)
    played = run(*game, stdin="battle\npass\nlog\n").stdout
    assert "4000 LP" in played
    assert "Battle" in played
    assert "Main Phase 2" not in played


def test_a_skill_is_never_dealt(run):
    deck = ydk([TWISTED_PERSONALITY, *PLAIN[:4]])
    hands = [run("hand", "-", "-f", "speed", "--seed", seed, *DAY, stdin=deck).stdout for seed in range(5)]
    assert all("Blue-Eyes" in hand and "Twisted" not in hand for hand in hands)

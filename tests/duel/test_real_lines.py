"""First turns with real cards, whose answers were written from the cards' text."""

import json
from collections import Counter

import pytest

from deckcheck.app.playing.dealing import set_up
from deckcheck.app.playing.lines import find_line
from deckcheck.app.playing.sitting import Sitting
from deckcheck.app.sources import File
from deckcheck.app.workspace import Workspace
from deckcheck.duel.state.actions import Verb
from tests.paths import SHARED

pytestmark = [pytest.mark.realdata, pytest.mark.usefixtures("full_catalog")]

FILLER = "Ookazi"
EXPECTED = SHARED / "cases" / "lines" / "expected.json"
LONEFIRE, TYTANNIAL = "Lonefire Blossom", "Tytannial, Princess of Camellias"
ASH, VEILER, IMPERMANENCE = "Ash Blossom & Joyous Spring", "Effect Veiler", "Infinite Impermanence"
DROLL, NIBIRU = "Droll & Lock Bird", "Nibiru, the Primal Being"


def case(name, hand, deck, extra, field, possible=True):
    hand, deck, extra, field = (each.split("; ") if each else [] for each in (hand, deck, extra, field))
    return {
        "name": name,
        "hand": hand,
        "deck": Counter(deck),
        "extra": Counter(extra),
        "field": field,
        "possible": possible,
    }


OTHERS = [
    case(
        "materials-named-on-a-fusion-and-shuffled-from-the-graveyard",
        "Branded Fusion",
        "Fallen of Albaz; Despian Tragedy",
        "Lubellion the Searing Dragon; Mirrorjade the Iceblade Dragon",
        "Mirrorjade the Iceblade Dragon",
    ),
    case(
        "a-ritual-tribute-sees-the-summon",
        "Lo, the Prayers of the Voiceless Voice; Prayers of the Voiceless Voice; "
        "Skull Guardian, Protector of the Voiceless Voice",
        "",
        "",
        "Lo, the Prayers of the Voiceless Voice; Skull Guardian, Protector of the Voiceless Voice",
    ),
    case("one-attacker", "Mathmech Circular", "Mathmech Sigma", "", "Mathmech Circular"),
    case(
        "banished-from-the-field",
        "Rescue Rabbit",
        "Sabersaurus; Sabersaurus",
        "Evolzar Laggia",
        "Evolzar Laggia",
    ),
    case(
        "the-opponent-has-a-deck",
        "Kashtira Fenrir",
        "Kashtira Riseheart; Kashtira Birth",
        "Kashtira Shangri-Ira",
        "Kashtira Shangri-Ira",
    ),
    case(
        "a-summon-that-must-lead-on",
        "Advanced Heraldry Art; Foolish Burial; Foolish Burial",
        "Heraldic Beast Aberconway; Heraldic Beast Basilisk",
        "",
        "Heraldic Beast Aberconway; Heraldic Beast Basilisk",
        False,
    ),
    case(
        "only-the-number-just-banished",
        "Tri-Brigade Kerass; Foolish Burial; Gold Sarcophagus",
        "Ojama Green; Ojama Green",
        "Tri-Brigade Ferrijit the Barren Blossom",
        "Tri-Brigade Ferrijit the Barren Blossom",
        False,
    ),
]


def cases():
    written = json.loads(EXPECTED.read_text(encoding="utf-8")) if EXPECTED.exists() else []
    return {case["name"]: case for case in written + OTHERS}


@pytest.fixture
def played(write):
    def played(case, **options):
        main = [*case["hand"], *(name for name, count in case["deck"].items() for _ in range(count))]
        deck = write(
            "deck.json",
            main=[{"name": name, "count": 1} for name in main] + [{"name": FILLER, "count": 40 - len(main)}],
            extra=[{"name": name, "count": count} for name, count in case["extra"].items()],
        )
        setup = set_up(Workspace("tcg"), File(str(deck)))
        hand = [*case["hand"], *[FILLER] * (5 - len(case["hand"]))]
        goal = " + ".join(f'field("{name}")' for name in case["field"])
        return find_line(setup, goal, 1, hand, **options), hand

    return played


@pytest.mark.parametrize("name", [name for name, case in cases().items() if case["possible"]])
def test_a_possible_line_is_found_and_replays(played, name):
    searched, hand = played(case := cases()[name])
    assert searched.found
    duel = Sitting(searched.setup, 1, searched.commands, hand).table.duel
    assert {piece.card.name for piece in duel.board.players[0].field if piece.face_up} >= set(case["field"])
    assert all(action.verb is not Verb.FREE_MOVE for action in duel.history)


@pytest.mark.parametrize("name", [name for name, case in cases().items() if not case["possible"]])
def test_an_impossible_line_is_not(played, name, monkeypatch):
    monkeypatch.setattr("deckcheck.app.playing.lines.PLAYS_TRIED", 400)
    assert not played(cases()[name])[0].found


@pytest.mark.parametrize(
    ("answer", "threat", "found"),
    [
        ("Ookazi", ASH, False),
        ("Ookazi", VEILER, False),
        ("Ookazi", IMPERMANENCE, False),
        ("Ookazi", DROLL, True),
        ("Monster Reborn", ASH, True),
        ("Called by the Grave", ASH, True),
        ("Called by the Grave", IMPERMANENCE, False),
        ("Crossout Designator", ASH, True),
        ("Crossout Designator", VEILER, False),
    ],
)
def test_a_hand_trap_is_played_through_with_what_answers_it(played, answer, threat, found, monkeypatch):
    monkeypatch.setattr("deckcheck.app.playing.lines.PLAYS_TRIED", 100)
    lonefire = case("", f"{LONEFIRE}; {answer}", f"{TYTANNIAL}; {ASH}", "", TYTANNIAL)
    assert played(lonefire, through=threat)[0].found is found


@pytest.mark.parametrize("threat", [DROLL, NIBIRU])
def test_two_searches_and_six_summons_do_not_survive(played, threat, monkeypatch):
    monkeypatch.setattr("deckcheck.app.playing.lines.PLAYS_TRIED", 100)
    searched, _ = played(cases()["ryzeal-sword-two-xyz"], through=threat)
    assert (searched.found, bool(searched.stopped_at)) == (False, True)

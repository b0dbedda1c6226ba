import json
from random import Random
from unicodedata import normalize

import pytest

from deckcheck.core.card import Card
from deckcheck.core.schema import validate
from deckcheck.legality.formats import Play
from deckcheck.sorciers.engine import Duel, deal
from deckcheck.sorciers.wording import spell_of
from tests.decks import checked, codes
from tests.paths import SAMPLES
from tests.sorciers.test_rules import SPELLS

SAMPLE = SAMPLES / "duels-de-sorciers.csv"
FORMAT = ("-f", "duels-de-sorciers")


def sheet(*rows, fill=10, effects="damage 2"):
    return "\n".join(
        [
            "Name;Quantity;Cost;Rarity;Effects",
            *(f"Spell {chr(65 + at)};2;2;common;{effects}" for at in range(fill)),
            *rows,
        ]
    )


@pytest.mark.parametrize(
    ("deck", "expected"),
    [
        (SAMPLE.read_text(encoding="utf-8"), []),
        (sheet(), []),
        (sheet(fill=9), ["main-size"]),
        (sheet("Éclair;2;1;commune;", "ECLAIR;1;1;rare;"), ["too-many-copies"]),
        (sheet("Pot of Greed;2;1;;", "Pot de Cupidité;2;1;;"), []),
    ],
    ids=["sample", "twenty", "eighteen", "rarity, case and accents", "no Yu-Gi-Oh! names"],
)
def test_the_check(run, deck, expected):
    assert codes(checked(run, deck, *FORMAT)) == expected


@pytest.mark.parametrize("name", ["Piège", "Réserve", "Main", "1984"])
def test_any_name_is_a_spell(run, name):
    typed = "\n".join([*(f"2 Sort {letter}" for letter in "ABCDEFGHIJ"), f"3 {name}"])
    for deck in (sheet(f"{name};3;1;;"), typed):
        report = checked(run, deck, *FORMAT)
        assert (codes(report), report["counts"]["main"]) == (["too-many-copies"], 23)


def test_two_rows_of_one_name_keep_their_own_costs(run):
    run("deck", "import", "-", *FORMAT, stdin=sheet("Feu;1;1;;", "Feu;1;3;;"))
    run("deck", "import", "-", *FORMAT, stdin="Nom;Quantité\nFeu;2")
    shown = run("show", "deck").stdout
    assert "1 Feu  [cost 1]\n    1 Feu  [cost 3]" in shown
    assert "Average cost 2.0" in shown


def test_there_is_no_side_deck(run):
    deck = json.loads(run("convert", SAMPLE, "-", "--to", "json", *FORMAT).stdout)
    assert codes(checked(run, json.dumps(deck | {"side": [{"name": "Autre"}]}))) == ["side-size"]


def test_the_columns_survive_the_library_and_a_workbook(run, tmp_path):
    before = json.loads(run("convert", SAMPLE, "-", "--to", "json", *FORMAT).stdout)
    run("deck", "import", SAMPLE, *FORMAT)
    run("convert", "duels-de-sorciers", tmp_path / "deck.xlsx")
    after = json.loads(run("convert", tmp_path / "deck.xlsx", "-", "--to", "json").stdout)
    assert after["format"] == "duels-de-sorciers"
    assert sorted(after["main"], key=str) == sorted(before["main"], key=str)
    assert before["main"][0]["columns"]["rarity"] == "Commune"


@pytest.mark.parametrize("going", ["first", "second"])
def test_hand_and_goldfish_deal_four_cards_and_draw_one(run, going):
    options = (*FORMAT, "--seed", 3, "--going", going, "--json")
    hand = [card["name"] for card in json.loads(run("hand", SAMPLE, *options).stdout)["hand"]]
    game = validate(json.loads(run("goldfish", SAMPLE, *options, stdin="").stdout), "goldfish")
    player = game["position"]["players"]["Player"]
    assert (len(hand), player["hand"], player["mana"]) == (5, hand, 4)


def test_a_goldfish_is_played_from_a_pipe(run):
    lines = "cast lance\ncast etincelle\nundo\ncast etincelle\ncast trait\npass\n"
    result = run(
        "goldfish",
        SAMPLE,
        *FORMAT,
        "--hand",
        "lance",
        "--hand",
        "etincelle",
        "--hand",
        "trait",
        "--seed",
        1,
        "--json",
        stdin=lines,
    )
    assert "Line 2: Refused: Étincelle (inventé) asks for 1 mana" in result.stderr
    assert json.loads(result.stdout)["position"]["players"]["Goldfish"]["life"] == 7


def test_end_passes_the_defence_too_and_turns_ends_the_game(run):
    options = (*FORMAT, "--hand", "mur", "--seed", 1, "--turns", 2, "--json")
    game = json.loads(run("goldfish", SAMPLE, *options, stdin="end\n").stdout)
    assert (game["position"]["turn"], game["position"]["moment"]) == (3, "attack-phase")
    assert json.loads(run("goldfish", SAMPLE, *options, stdin="end\nend\n").stdout)["actions"] == []


def test_diff_sees_a_changed_column(run, tmp_path):
    (old := tmp_path / "old.csv").write_text(sheet("Éclair;2;1;rare;"), encoding="utf-8")
    new = sheet("ECLAIR;2;3;rare;")
    assert "ECLAIR, cost: 1 → 3" in run("diff", old, "-", *FORMAT, stdin=new).stdout
    report = validate(json.loads(run("diff", old, "-", *FORMAT, "--json", stdin=new).stdout), "diff")
    assert report["details"] == [{"name": "ECLAIR", "column": "cost", "before": "1", "after": "3"}]


def test_a_type_is_a_tag(run):
    odds = json.loads(run("odds", SAMPLE, *FORMAT, "--goal", "soin", "--json").stdout)
    assert odds["results"][0]["probability"] == pytest.approx(1 - (19 * 18) / (24 * 23))
    assert "monster" not in [tag["name"] for tag in odds["openings"][0]["tags"]]


def test_trials_report_each_turn(run):
    result = run("goldfish", "-", *FORMAT, "--trials", 20, "--json", stdin=sheet())
    turns = validate(json.loads(result.stdout), "odds")["turns"]
    # Two spells of 2 damage a turn with 4 and 5 mana, then three.
    assert [(each["castable"], each["unused_mana"], each["opponent_fallen"]) for each in turns] == [
        (1, 0, 0),
        (1, 1, 0),
        (1, 0, 1),
    ]


def test_trials_read_any_accents_and_name_what_they_cannot(run):
    deck = sheet("Brume;2;1;;fait peur", effects=normalize("NFD", "inflige 9 dégâts"))
    result = run("goldfish", "-", *FORMAT, "--trials", 20, "--seed", 1, "--json", stdin=deck)
    assert json.loads(result.stdout)["turns"][0]["opponent_fallen"] == 1
    assert '"fait peur" is not in the vocabulary' in result.stderr


def test_trials_agree_with_the_exact_odds(run):
    deck, options = sheet(), (*FORMAT, "--goal", '"Spell A"', "--going", "first", "--json")
    (exact,) = json.loads(run("odds", "-", *options, stdin=deck).stdout)["results"]
    (played,) = json.loads(
        run("goldfish", "-", *options, "--trials", 2000, "--turns", 1, "--seed", 2, stdin=deck).stdout
    )["results"]
    assert exact["probability"] == pytest.approx(1 - (15 * 14) / (20 * 19))
    assert played["interval"][0] < exact["probability"] < played["interval"][1]


def test_a_format_file_sets_a_variant(run, tmp_path):
    play = {"hand": 3, "variant": {"life": 20, "mana": 5, "max_mana": 5}}
    (tmp_path / "long.json").write_text(
        json.dumps({"version": 1, "name": "Long", "extends": FORMAT[1], "play": play})
    )
    player = json.loads(run("goldfish", SAMPLE, "-f", tmp_path / "long.json", "--json", stdin="").stdout)[
        "position"
    ]["players"]["Player"]
    assert (player["life"], player["mana"], len(player["hand"])) == (20, 5, 4)


def random_duel(seed):
    spells = [
        spell_of(Card(row["name"], columns={key: str(value) for key, value in row.items()}))
        for row in SPELLS
        if row["name"] != "Pact"
    ]
    play = Play(hand=4, variant={"life": 30, "resolution": ["summed", "sequential"][seed % 2]})
    duel, chooser = Duel(deal([spells * 2, spells], ("A", "B"), play, seed)), Random(seed)
    board = duel.board
    while duel.decision:
        duel.play(chooser.choice(duel.legal_actions()))
        piles = [
            pile for each in board.wizards for pile in (each.deck, each.hand, each.in_play, each.graveyard)
        ]
        pieces = [piece for pile in piles for piece in pile] + [
            cast.piece for cast in board.casts if cast.is_spell
        ]
        assert sorted(piece.number for piece in pieces) == list(range(len(board.pieces)))
        assert all(0 <= each.ready <= each.mana <= 10 for each in board.wizards)
        assert all(piece.host in (None, *board.in_play()) for piece in board.in_play())
    return duel


@pytest.mark.parametrize("seed", range(40))
def test_random_duels_lose_no_card_end_and_replay(seed):
    duel = random_duel(seed)
    assert duel.ending is not None
    assert random_duel(seed).board.log == duel.board.log

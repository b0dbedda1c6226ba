"""Cards that were not counted, evidence that disagrees, and lines that may be no card."""

import json

import pytest

from deckcheck.core.schema import validate
from deckcheck.deckfiles.reader import DeckReader
from deckcheck.deckfiles.resolve import Resolver
from tests.deckfiles.helpers import contents, workspace, xlsx
from tests.deckfiles.layouts.decks import FORBIDDEN, LEGAL, TWINS, part
from tests.deckfiles.layouts.forms import ydke
from tests.deckfiles.layouts.typed import ENTRIES, SECTIONS
from tests.decks import POT_OF_GREED, checked, codes, sample
from tests.paths import SHARED

DECK, SHORT = LEGAL[0], TWINS["short"](LEGAL[0])
typed = ENTRIES["3 Name"]


def listed(deck=DECK, sections="plain", before=(), after=()):
    return "\n".join([*before, *SECTIONS[sections](deck, typed), *after])


def rows(deck):
    return [(row.copies, row.name) for row in deck]


@pytest.mark.parametrize(
    ("text", "place"),
    [
        (listed(after=[f"PS: I also have {FORBIDDEN} in there."]), "line 42"),
        (listed(after=["PS: one more Effect Veiler please."]), "line 42"),
        (sample("swordsoul") + f"# {FORBIDDEN}\n", "line 75"),
        (sample("swordsoul") + f"#{POT_OF_GREED}\n", "line 75"),
        (f"{ydke(DECK)} and my {FORBIDDEN} of course", "line 1"),
    ],
    ids=lambda value: "",
)
def test_a_card_that_nothing_explains_is_a_doubt(run, text, place):
    report = checked(run, text)
    assert report["verdict"] == "unverified"
    assert f"({place}) names" in report["findings"][0]["message"]


@pytest.mark.parametrize(
    "text",
    [
        listed(before=[FORBIDDEN]),
        listed(before=[f"Deck name: {FORBIDDEN} Turbo"]),
        listed(after=["Maybeboard", f"1 {FORBIDDEN}"]),
        listed(after=[f"vs Yummy: -1 Effect Veiler, +1 {FORBIDDEN}"]),
        listed(after=[f"It does well against {FORBIDDEN}."]),
        sample("swordsoul") + f"#pickup\n#{POT_OF_GREED}\n",
        ydke(DECK) + FORBIDDEN,
    ],
    ids=lambda value: "",
)
def test_a_card_whose_reason_is_known_is_a_warning(run, text):
    report = checked(run, text)
    assert report["verdict"] == "legal"
    assert [card["name"] for finding in report["findings"] for card in finding["cards"]] == [FORBIDDEN]


def test_a_name_above_its_passcode_is_no_warning(run):
    text = sample("swordsoul").replace("14558127", "# Ash Blossom & Joyous Spring\n14558127")
    assert codes(checked(run, text)) == []


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        (listed(SHORT), "illegal"),
        (listed(SHORT, after=["Thanks,", "Sent from my iPhone"]), "illegal"),
        (listed(SHORT, after=["Oh and add 1 Dark Hole to the main, thanks."]), "unverified"),
        (
            listed(TWINS["forbidden in the side"](DECK), after=[f"Actually, remove the {FORBIDDEN}."]),
            "unverified",
        ),
        (
            listed(TWINS["forbidden in the side"](DECK), after=["I also have a Dark Hole somewhere."]),
            "illegal",
        ),
        (listed().rstrip() + "\nThanks,\nSent from my iPhone", "legal"),
        (sample("swordsoul") + "12345678\n", "illegal"),
    ],
    ids=lambda value: "" if len(value) > 20 else value,
)
def test_an_error_stands_only_if_it_holds_either_way(run, text, verdict):
    assert checked(run, text)["verdict"] == verdict


MAIN, SIDE = typed(part(DECK, "main")), typed(part(DECK, "side"))


@pytest.mark.parametrize(
    ("lines", "verdict", "side"),
    [
        ([*MAIN, "", *SIDE], "legal", 15),
        (["Main Deck (40)", *MAIN, *SIDE], "legal", 15),
        ([*MAIN, "", *SIDE, "1 Dark Hole"], "unverified", 0),
        (["Main (40)", *MAIN, "", *SIDE, "1 Dark Hole"], "illegal", 16),
        (["The side is after the gap.", *typed(part(SHORT, "main")), "", *SIDE], "illegal", 15),
        ([*typed(part(SHORT, "main")), "", *SIDE], "unverified", 0),
        ([*MAIN, "", "I will send my side tomorrow."], "unverified", 0),
        ([*MAIN, "", "No side deck."], "legal", 0),
        ([*MAIN, "Side Deck: none"], "legal", 0),
        ([*MAIN, "Side Deck (15)"], "unverified", 0),
        ([*MAIN, "Side Deck (16)", *SIDE], "unverified", 15),
        ([*MAIN, "Side Deck (14)", *SIDE], "legal", 15),
    ],
    ids=lambda value: "",
)
def test_evidence_must_agree(run, lines, verdict, side):
    report = checked(run, "\n".join(lines))
    assert (report["verdict"], report["counts"]["side"]) == (verdict, side)


def decks_in(run, data):
    decks = json.loads(run("check", "-", "--json", "--date", "2026-10-24", stdin=data).stdout)["decks"]
    return [(deck["name"], deck["verdict"], deck["counts"]["side"]) for deck in decks]


def test_a_small_sheet_beside_a_whole_deck_is_no_player(run):
    sheets = {
        "Swordsoul": rows(part(DECK, "main")),
        "More": rows(part(TWINS["forbidden in the side"](DECK), "side")),
    }
    assert decks_in(run, xlsx(sheets)) == [("deck", "illegal", 15)]


def test_a_word_alone_splits_no_deck(run):
    table = [
        ("Player", "Section", "Qty", "Card"),
        *(("AB"[at % 2], row.section, row.copies, row.name) for at, row in enumerate(DECK)),
    ]
    assert decks_in(run, xlsx(table)) == [("deck", "legal", 15)]


def test_a_player_s_sheet_may_be_named_like_a_section(run):
    assert decks_in(run, xlsx({"Ed": [(line,) for line in MAIN], "Sam": rows(part(SHORT, "main"))})) == [
        ("Ed", "legal", 0),
        ("Sam", "illegal", 0),
    ]


@pytest.mark.parametrize("write", [listed, ydke])
def test_several_players_in_one_text(run, write):
    text = f"Player 1\n{write(DECK)}\n\nPlayer 2\n{write(SHORT)}"
    assert decks_in(run, text) == [("Player 1", "legal", 15), ("Player 2", "illegal", 15)]


def test_a_column_of_counts_for_each_player(run):
    decks = [{(row.section, row.name): row.copies for row in deck} for deck in (SHORT, LEGAL[1])]
    table = [(*key, *(deck.get(key) for deck in decks)) for key in decks[0] | decks[1]]
    assert decks_in(run, xlsx([("Section", "Card", "Sam", "Léa"), *table])) == [
        ("Sam", "illegal", 15),
        ("Léa", "legal", 15),
    ]


def test_an_array_of_players_in_json(run):
    lists = [
        {"name": name, "decklist": {"ydke": ydke(deck)}} for name, deck in (("Sam", DECK), ("Léa", SHORT))
    ]
    assert decks_in(run, json.dumps({"players": lists})) == [("Sam", "legal", 15), ("Léa", "illegal", 15)]


def test_a_blank_answer_for_the_side_deck_is_none(run):
    form = [("Player", "Main Deck", "Side Deck"), ("Sam", "\n".join(MAIN), None)]
    assert decks_in(run, xlsx(form)) == [("Sam", "legal", 0)]


def test_explain_shows_every_line(run):
    text = listed(before=["Hi judge,"], after=["Maybeboard", "1 Dark Hole"])
    result = run("check", "-", "--explain", "--json", "--date", "2026-10-24", stdin=text)
    reading = validate(json.loads(result.stdout), "check")["decks"][0]["reading"]
    assert [each["text"] for each in reading] == list(filter(None, text.split("\n")))
    assert [each["as"] for each in (*reading[:3], *reading[-2:])] == [
        "note",
        "heading",
        "card",
        "heading",
        "aside",
    ]
    assert reading[2]["cards"] == [
        {"passcode": DECK[0].passcode, "name": DECK[0].name, "count": 3, "section": "main", "known": True}
    ]
    shown = " ".join(run("check", "-", "--explain", stdin=text + "\n\x1b[2J!").stdout.split())
    assert f"line 3 3 {DECK[0].name} → Main: 3 × {DECK[0].name}" in shown
    assert "\x1b" not in shown


@pytest.mark.realdata
@pytest.mark.usefixtures("full_catalog")
def test_the_short_way_with_a_plain_ydk_is_the_same_as_the_long():
    catalog = workspace().catalog
    reader, resolver = DeckReader(catalog), Resolver(catalog)
    for path in sorted((SHARED / "data/decks/ydk").rglob("*.ydk"))[::4]:
        if (data := path.read_bytes()).strip():
            short, long = (resolver.resolve(reader.read(each)) for each in (data, data + b"\n# edited\n"))
            assert (contents(short), len(short.notes)) == (contents(long), len(long.notes)), path.name

import base64
import json
import struct
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deckcheck.catalog import Catalog
from deckcheck.core.errors import InputError
from deckcheck.deckfiles.reader import DeckReader
from tests.decks import ASH, DARK_MAGICIAN, LINK_SPIDER, POT_OF_GREED, UTOPIA, checked, codes, padded, ydk

MAIN = padded(DARK_MAGICIAN)
DECK = ydk(MAIN, [UTOPIA], [ASH])
PARTS = "".join(
    base64.b64encode(struct.pack(f"<{len(part)}I", *part)).decode() + "!" for part in (MAIN, [UTOPIA], [ASH])
)


def with_entries(*entries, **members):
    return json.dumps({"version": 1, "main": [*({"passcode": card} for card in MAIN), *entries], **members})


@pytest.mark.parametrize(
    "deck",
    [
        "\ufeff#created by ...\r\n" + DECK.replace("\n", "\r\n").rstrip(),
        DECK.replace("\n", "\r"),
        DECK.replace("\n", " \n\n  "),
        DECK.replace("\n5053103", "\n05053103"),
        DECK.replace(f"{ASH}", f"# Ash Blossom\n{ASH} --hand trap"),
        DECK.replace("!side", "#side"),
        DECK.replace("#main\n", ""),
        DECK.replace("#extra\n", ""),
        DECK + f"#pickup\n#{ASH}\n##a1b2\n###123\n#spare\n${LINK_SPIDER}$\n",
        DECK.encode("utf-16"),
        DECK.encode("utf-16-be"),
        f"ydke://{PARTS}",
        f"ydke://{PARTS[:60]}\n{PARTS[60:]}\n",
        f"ydke://{PARTS}My deck",
        f"https://example.org/member_deck.action#storm-access={quote(PARTS, safe='')}",
        f"https://example.org/deckbuilder/?y={quote(PARTS, safe='')}",
        with_entries(
            extra=[{"name": "number 39 utopia"}], side=[{"name": "Floraison de cendres et joyeux printemps"}]
        ),
    ],
    ids=lambda deck: "",
)
def test_every_quirk_gives_the_same_deck(run, deck):
    report = checked(run, deck)
    assert (report["counts"], report["findings"]) == ({"main": 40, "extra": 1, "side": 1}, [])


@pytest.mark.parametrize("line", ["none", "<<<<<<< HEAD", "123abc", "99999999999"])
def test_a_line_that_is_no_card_is_reported_with_its_place(run, line):
    (finding,) = checked(run, f"{DECK}{line}\n")["findings"]
    assert finding["code"] == "unread-line"
    assert f'"{line}" (line 46)' in finding["message"]


@pytest.mark.parametrize(
    ("deck", "cause"),
    [
        ("", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x01\0", "not text"),
        (f"ydke://{PARTS[:-1]}", "cut short"),
        (f"ydke://{PARTS[4:]}", "Main Deck part"),
        ("1\n" * 600_000, "1 MB"),
        (ydk([ASH] * 10_001), "10,000 cards"),
        (with_entries({"name": "Kuriboh", "count": 999_999_999}), "10,000 cards"),
        (with_entries({"count": 2}), "$.main[40]: an entry needs a name or a passcode"),
        (with_entries({"name": "Kuriboh", "count": "2"}), "$.main[40].count"),
        (with_entries(sied=[]), "sied"),
        (with_entries(format="gaot"), 'Did you mean "goat"'),
        ('{"version": 2, "main": []}', "upgrade deckcheck"),
        ('{"version": 1, "main": [], "main": []}', "twice"),
        ('{"version": 1,\n "main": [}', "line 2"),
        ('{"main": ' + "[" * 5000, "64 nested"),
    ],
    ids=lambda value: "",
)
def test_unreadable_input_names_its_cause(run, deck, cause):
    assert cause in checked(run, deck)["error"]


@pytest.mark.parametrize(
    ("entry", "expected", "advice"),
    [
        (
            {"name": "Pot of Gred"},
            ["unknown-card"],
            "Did you mean Pot of Greed (55144522), which is Forbidden?",
        ),
        ({"name": "Pot of Greed", "passcode": ASH}, ["ambiguous-card"], "which is Ash Blossom"),
        ({"name": "Ash Blosom & Joyous Spring", "passcode": ASH}, ["misspelt-name"], "read by its passcode"),
        ({"name": "Black Luster Soldier"}, ["ambiguous-card"], "Write the passcode"),
        ({"name": "Harpie Lady SB"}, ["unknown-card"], "Did you mean"),
    ],
)
def test_a_doubtful_name_is_never_guessed(run, entry, expected, advice):
    report = checked(run, with_entries(entry))
    assert codes(report) == expected
    assert advice in report["findings"][0]["message"]


def test_a_document_has_its_own_format_unless_one_is_asked_for(run):
    deck = with_entries({"passcode": POT_OF_GREED}, format="goat", name="Mine")
    own = checked(run, deck)
    assert (own["name"], own["format"], own["verdict"]) == ("Mine", "goat", "legal")
    assert codes(checked(run, deck, "-f", "tcg")) == ["forbidden"]


READER = DeckReader(Catalog())
PIECES = [
    "#main",
    "#extra",
    "!side",
    "\n",
    "ydke://",
    "!",
    "AAAAAA==",
    "%",
    "{",
    "}",
    '"main":',
    '"version":1,',
    "[",
    "12",
]


@given(text=st.lists(st.sampled_from(PIECES) | st.text(max_size=4)).map("".join))
def test_any_text_gives_a_deck_or_a_clear_error(text):
    try:
        lines = READER.read(text.encode(errors="replace")).lines
    except InputError:
        return
    assert all(line.copies > 0 for line in lines)

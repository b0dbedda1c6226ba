"""Release days against the other evidence, on invented sets."""

import json

import pytest

from deckcheck.catalog import open_catalog
from deckcheck.catalog.record import write_release
from tests.decks import checked, padded, ydk

JULY, OCTOBER = "2024-07-27", "2024-10-10"
CARD = 70009900


def card(passcode, codes, tcg=None, ocg=None):
    return {
        "id": passcode,
        "name": f"Card {passcode}",
        "type": "Spell Card",
        "frameType": "spell",
        "race": "Normal",
        "card_sets": [{"set_code": code} for code in codes],
        "misc_info": [{"formats": ["TCG", "OCG"], "tcg_date": tcg, "ocg_date": ocg}],
    }


BOOSTER = [
    card(70000000 + 100 * at, [f"TEST-EN{at:03}", f"TEST-JP{at:03}"], OCTOBER, JULY) for at in range(40)
]
MAGAZINE = [card(71000000 + 100 * at, [f"MAGS-EN{at:03}"], f"{1990 + at}-01-01") for at in range(37)]
IN_BOOSTER = ["TEST-EN099", "TEST-JP099"]


@pytest.fixture
def load(run, tmp_path):
    def load(cards, **days):
        sets = [{"set_name": code, "set_code": code, "tcg_date": day} for code, day in days.items()]
        (tmp_path / "cardinfo.json").write_text(json.dumps({"data": [*BOOSTER, *MAGAZINE, *cards]}))
        if sets:
            (tmp_path / "cardsets.json").write_text(json.dumps(sets))
        assert run("update", "--from", tmp_path).exit_code == 0

    return load


@pytest.mark.parametrize(
    ("given", "sets", "expected"),
    [
        pytest.param((IN_BOOSTER, JULY, OCTOBER), {}, [f"tcg={OCTOBER}", f"ocg={JULY}"], id="swapped"),
        pytest.param((IN_BOOSTER,), {}, [f"tcg={OCTOBER}", f"ocg={JULY}"], id="dated by its set-mates"),
        pytest.param((["NEWS-EN001"],), {"NEWS": JULY}, [f"tcg={JULY}"], id="dated by its set"),
        pytest.param(([*IN_BOOSTER, "GIFT-EN001"],), {}, [f"tcg=..{OCTOBER}"], id="also in an undated set"),
        pytest.param((IN_BOOSTER, "2025-01-01"), {}, [f"tcg={OCTOBER}..2025-01-01"], id="after its set"),
        pytest.param((IN_BOOSTER, "2024-03-01"), {}, [f"tcg=2024-03-01..{OCTOBER}"], id="before its set"),
        pytest.param(([*IN_BOOSTER, "GIFT-EN001"], "2024-03-01"), {}, ["tcg=2024-03-01"], id="a promotion"),
        pytest.param((IN_BOOSTER, "2024-10-11"), {}, ["tcg=2024-10-11"], id="a day apart"),
        pytest.param((["MAGS-EN099"],), {"MAGS": "1990-01-01"}, ["tcg=..2026-01-01"], id="in a series"),
        pytest.param(
            (IN_BOOSTER,), {"TEST": "2024-12-01"}, [f"tcg={OCTOBER}..2024-12-01"], id="a disputed set"
        ),
    ],
)
def test_a_release_is_weighed(load, home, given, sets, expected):
    load([card(CARD, *given)], **sets)
    releases = open_catalog(home).by_passcode(CARD).releases
    assert [write_release(pool, releases[pool]) for pool in ("tcg", "ocg")][: len(expected)] == expected


def test_a_disputed_day_is_neither_legal_nor_illegal(run, load):
    load([card(CARD, IN_BOOSTER, "2025-01-01")])
    verdicts = [checked(run, ydk(padded(CARD)), day=day)["verdict"] for day in (JULY, OCTOBER, "2025-01-01")]
    assert verdicts == ["illegal", "unverified", "legal"]


def test_a_pre_release_passcode_counts_with_its_card(run, load):
    load([card(CARD, ["ROTA-JP051"], JULY), card(101206051, [])])
    (finding,) = checked(run, ydk(padded(CARD, CARD, 101206051, 101206051)))["findings"]
    assert (finding["code"], finding["found"]) == ("too-many-copies", 4)


@pytest.mark.parametrize("has_catalog", [False, True])
def test_an_unknown_pre_release_passcode_gets_no_guess(run, load, has_catalog):
    if has_catalog:
        load([card(109000002, [])])
    (finding,) = checked(run, ydk(padded(109000001)))["findings"]
    for message in (finding["message"], run("card", 109000001).stderr):
        assert "109000001 is a pre-release passcode" in message
        assert "Did you mean" not in message

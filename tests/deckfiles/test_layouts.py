"""Whatever the layout, no verdict is wrong, and nearly every deck is read exactly."""

import json
import random

import pytest

from deckcheck.core.errors import InputError
from tests.deckfiles.helpers import workspace
from tests.deckfiles.layouts import LAYOUTS, at_random, drafted
from tests.deckfiles.layouts.decks import FORBIDDEN, LEGAL, TWINS, sizes
from tests.paths import CASES

MISREAD = json.loads((CASES / "misread" / "expected.json").read_text())
EXACT_ENOUGH = 0.9


@pytest.fixture(params=["starter", pytest.param("full", marks=pytest.mark.realdata)])
def check(request):
    """The results of a file, with each catalog. An unreadable one has none."""
    if request.param == "full":
        request.getfixturevalue("full_catalog")
    checker = workspace()

    def check(data):
        try:
            return [
                checker.open_decklist(each.read(), "file", "deck").result()
                for each in checker.reader.lists_in(data)
            ]
        except InputError:
            return []

    return check


def inexact(check, trials):
    """The trials (a layout, a deck and any twin) that are not read exactly. None may be wrong."""
    missed = []
    for family, chosen, number, twin in trials:
        deck, verdict = (TWINS[twin](LEGAL[number]), "illegal") if twin else (LEGAL[number], "legal")
        found = [
            (each.verdict, list(each.counts.values())) for each in check(drafted(deck, family, chosen).data())
        ]
        assert [each for each, _ in found] in ([verdict], ["unverified"]), (family, chosen, number, twin)
        if found != [(verdict, sizes(deck))]:
            missed.append((family, chosen, number, twin))
    return missed


def test_each_layout_is_read_exactly(check):
    trials = [(family, {feature: value}, at % 2, None) for at, (family, feature, value) in enumerate(LAYOUTS)]
    assert len(trials) > 200
    assert inexact(check, trials) == []


def test_each_layout_s_illegal_twins(check):
    twins = list(TWINS)
    trials = [
        (family, {feature: value}, at % 2, twins[(at + shift) % len(twins)])
        for at, (family, feature, value) in enumerate(LAYOUTS)
        for shift in (0, 3)
    ]
    assert len(inexact(check, trials)) <= len(trials) * (1 - EXACT_ENOUGH) / 5


def test_features_combined_at_random(check):
    chance = random.Random(1)
    trials = [(*at_random(chance), at % 2, chance.choice([None, None, *TWINS])) for at in range(150)]
    assert len(inexact(check, trials)) <= len(trials) * (1 - EXACT_ENOUGH)


def test_a_sheet_of_plans_is_no_part_of_the_deck(check):
    plans = {"extras": "a sheet of side plans"}
    printed = {"shape": "ticks", "columns": "a phrase for the count", "file": "pdf with no rules"}
    trials = [
        ("table", plans | printed, 1, None),
        ("table", plans | {"shape": "side by side, an unknown word"}, 0, "sixteen in the side"),
    ]
    assert inexact(check, trials) == []


def with_forbidden_card(draft, chance):
    """As a line or a cell of its own, or after the text of one, anywhere."""
    text = chance.choice(["{}", "1 {}", "{} x1", "also {}", "55144522"]).format(FORBIDDEN)
    sheets = {name: list(items) for name, items in draft.sheets.items()}
    items = chance.choice(list(sheets.values()))
    at = chance.randrange(len(items))
    if chance.random() < 0.3:
        items.insert(
            at + chance.randrange(2),
            text if isinstance(items[at], str) else [*[None] * chance.randrange(4), text],
        )
    elif isinstance(items[at], str):
        items[at] += chance.choice([" ", ", ", " - ", " // "]) + text
    else:
        column = chance.randrange(len(items[at]) + 2)
        row = items[at] = [*items[at], None, None]
        row[column] = (
            text if row[column] is None else f"{row[column]}{chance.choice([' ', ', ', chr(10)])}{text}"
        )
    return draft._replace(sheets=sheets)


def test_a_forbidden_card_anywhere_is_never_passed_in_silence(check):
    chance = random.Random(2)
    for at in range(200):
        family, chosen = at_random(chance)
        results = check(with_forbidden_card(drafted(LEGAL[at % 2], family, chosen), chance).data())
        if results and all(result.verdict == "legal" for result in results):
            warnings = [finding for result in results for finding in result.findings]
            assert any(FORBIDDEN in str(finding.message) for finding in warnings), (at, family, chosen)


@pytest.mark.realdata
@pytest.mark.usefixtures("full_catalog")
@pytest.mark.parametrize("name", [name for name, case in MISREAD.items() if case["about"] == "reading"])
def test_lists_that_were_once_misread(run, name):
    case = MISREAD[name]
    decks = json.loads(run("check", CASES / "misread" / name, "--json", *case["args"]).stdout)["decks"]
    found = [{"verdict": deck["verdict"], "sizes": list(deck["counts"].values())} for deck in decks]
    assert found == case["decks"] or (
        case.get("may_be_unverified") and [deck["verdict"] for deck in decks] == ["unverified"]
    )

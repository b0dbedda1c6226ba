"""Real players' decks, and the cases, against the full catalog."""

import json
from collections import Counter

import pytest

from tests.decks import checked, codes, padded, sample, ydk
from tests.paths import CASES, SHARED

pytestmark = [pytest.mark.realdata, pytest.mark.usefixtures("full_catalog")]

DECKS = SHARED / "data/decks"
EXPECTED = json.loads((CASES / "inputs/expected.json").read_text())


def verdicts(run, *arguments):
    return json.loads(run("check", "--json", *arguments).stdout)["decks"]


@pytest.mark.parametrize("case", EXPECTED["cases"], ids=lambda case: case["file"])
def test_cases(run, case):
    report = checked(run, (CASES / "inputs" / case["file"]).read_bytes(), day=EXPECTED["date"])
    errors = [finding["code"] for finding in report["findings"] if finding["severity"] == "error"]
    assert (report["verdict"], errors, report["counts"]) == (case["verdict"], case["errors"], case["counts"])


def test_every_real_ydk_is_counted_whole(run):
    rows = [line.split("\t") for line in (DECKS / "QUIRKS.tsv").read_text().splitlines()[1:]]
    rows = [row for row in rows if row[0].startswith("ydk/") and (DECKS / row[0]).is_file()]
    reports = verdicts(run, *(DECKS / row[0] for row in rows), "--date", "2026-10-24")
    assert len(reports) > 1200
    assert [sum(report["counts"].values()) for report in reports] == [sum(map(int, row[1:4])) for row in rows]


def test_event_decks_were_legal_until_the_next_list(run):
    decks = sorted(DECKS.glob("ydk/maskdotdev*/*ycs-guatemala-2026*"))
    assert [report["verdict"] for report in verdicts(run, *decks, "--date", "2026-03-01")] == [
        "legal",
        "legal",
    ]
    assert sorted(codes(verdicts(run, decks[0], "--date", "2026-05-18")[0])) == [
        "limited",
        "limited",
        "semi-limited",
    ]


def test_a_mistyped_passcode_is_unverified_with_a_suggestion(run):
    reports = verdicts(run, *DECKS.glob("ydk/circlenline*/mazos/*.ydk"), "-f", "goat")
    messages = Counter(finding["message"] for report in reports for finding in report["findings"])
    advice = "Did you mean Premature Burial (70828912), which is Limited?"
    assert messages[f"Passcode 70828412 is not a known card. {advice}"] == 11


@pytest.mark.parametrize(
    ("card", "format_name", "day", "expected"),
    [
        (10000030, "tcg", "2026-10-24", ["not-in-pool"]),
        (10000030, "ocg", "2026-10-24", []),
        (1122030, "tcg", "2025-07-03", []),
        (1122030, "tcg", "2025-06-01", ["not-in-pool"]),
        (662855, "tcg", "2026-10-24", ["not-playable"]),
        (66661678, "edison", "2026-10-24", ["pool-unknown"]),
        (4904812, "edison", "2026-10-24", ["not-in-pool"]),
    ],
)
def test_pools(run, card, format_name, day, expected):
    assert codes(checked(run, ydk(padded(46986414), side=[card]), "-f", format_name, day=day)) == expected


@pytest.mark.parametrize(
    ("lflist", "format_name", "day"),
    [
        ("0TCG", "tcg", "2026-06-01"),
        ("Traditional", "traditional", "2026-06-01"),
        ("GOAT", "goat", "2026-06-01"),
    ],
)
@pytest.mark.parametrize("deck", ["goat-control", "broken"])
def test_edopro_lists_agree_with_ours(run, lflist, format_name, day, deck):
    options = ("-f", format_name, "--banlist", SHARED / f"data/lflists/{lflist}.lflist.conf")
    assert codes(checked(run, sample(deck), *options, day=day)) == codes(
        checked(run, sample(deck), *options[:2], day=day)
    )

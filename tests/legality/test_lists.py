import json

import pytest

from deckcheck.core.schema import read_json, validate
from deckcheck.legality.formats import shipped_formats
from tests.decks import ASH, ASH_OTHER_ART, DARK_MAGICIAN, PLAIN, POT_OF_GREED, checked, codes, padded, ydk
from tests.paths import ROOT

SPOT_FACTS = [
    line.split("\t") for line in (ROOT / "tests/legality/spot_facts.tsv").read_text().splitlines()[1:]
]


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.write_text(
            content if isinstance(content, str) else json.dumps({"version": 1, "name": "Club"} | content)
        )
        return path

    return write


def value_on(run, format_name, passcode, day):
    shown = validate(
        json.loads(run("banlist", "show", day, "-f", format_name, "--json").stdout), "banlist-view"
    )
    values = {card["passcode"]: card["value"] for card in shown["cards"]}
    return values.get(passcode, 3 if shown["unit"] == "copies" else 0)


@pytest.mark.parametrize("fact", SPOT_FACTS, ids=lambda fact: f"{fact[0]} {fact[2]}")
def test_spot_facts(run, fact):
    format_name, passcode, _, day_before, before, day_of, after = fact
    assert [value_on(run, format_name, int(passcode), day) for day in (day_before, day_of)] == [
        int(before),
        int(after),
    ]


@pytest.mark.parametrize(("folder", "schema"), [("banlists", "banlist"), ("deckcheck/formats", "format")])
def test_shipped_files_follow_their_schema(folder, schema):
    assert {read_json(path, schema)["version"] for path in (ROOT / folder).glob("*.json")} == {1}


def test_every_shipped_format_loads(run):
    assert [
        line.split()[0] for line in run("formats", "--date", "2026-10-24").stdout.splitlines()[2:]
    ] == shipped_formats()


def test_a_day_before_a_format_existed_is_an_error(run):
    result = run("check", "-", "-f", "genesys", "--date", "2025-09-21", stdin=ydk())
    assert result.exit_code == 2
    assert "Genesys begins on 2025-09-22" in result.stderr


def test_points_need_a_points_format(run):
    assert "no points list" in run("check", "-", "--points", 50, stdin=ydk()).stderr


def test_diff_and_history(run):
    diff = run("banlist", "diff", "2026-09-27", "2026-09-28", "--lang", "fr").stdout
    assert "2 changements" in diff
    assert "Maître à Penser" in diff
    history = json.loads(run("banlist", "history", "Change of Heart", "-f", "tcg", "--json").stdout)
    changes = [(each["date"], each["value"]) for each in validate(history, "banlist-history")["changes"]]
    assert changes == [("2002-05-07", 1), ("2005-04-01", 0), ("2022-05-17", 1), ("2026-02-02", 3)]


def test_a_club_list_replaces_the_official_one(run, write):
    banlist = write(
        "club.json", {"changes": [{"forbidden": ["Magicien Sombre"], "limited": [ASH_OTHER_ART]}]}
    )
    report = checked(run, ydk(padded(DARK_MAGICIAN, ASH, ASH, POT_OF_GREED)), "--banlist", banlist)
    assert (codes(report), report["banlist"]) == (["forbidden", "limited"], None)


def test_a_club_list_can_amend_the_official_one(run, write):
    changes = [{"date": "2026-01-01", "unlimited": ["Called by the Grave"], "forbidden": [DARK_MAGICIAN]}]
    banlist = write("club.json", {"extends": "tcg", "changes": changes})
    report = checked(run, ydk(padded(DARK_MAGICIAN, 24224830, 24224830, POT_OF_GREED)), "--banlist", banlist)
    assert [each["cards"][0]["name"] for each in report["findings"]] == ["Dark Magician", "Pot of Greed"]


def test_a_club_list_of_limits_leaves_the_genesys_points_in_force(run, write):
    banlist = write("club.json", {"changes": [{"limited": [ASH]}]})
    report = checked(run, ydk(padded(ASH, ASH)), "-f", "genesys", "--points", 10, "--banlist", banlist)
    assert codes(report) == ["limited", "points"]


def test_a_whitelist_names_every_card_allowed(run, write):
    lines = [
        "#comment",
        "!Cube",
        "$whitelist",
        *(f"{card} 3" for card in PLAIN),
        "504700999 1 --Dark Magician",
    ]
    banlist = write("cube.lflist.conf", "\r\n".join(lines))
    assert codes(checked(run, ydk(), "--banlist", banlist)) == []
    report = checked(run, ydk(padded(DARK_MAGICIAN, DARK_MAGICIAN, ASH)), "--banlist", banlist)
    assert codes(report) == ["limited", "not-in-pool"]


def test_a_club_format_extends_another_and_changes_on_a_day(run, write):
    write("list.json", {"changes": [{"forbidden": [ASH]}]})
    rules = write(
        "club.json",
        {"extends": "tcg", "banlist": "list.json", "changes": [{"date": "2026-06-01", "main": {"min": 41}}]},
    )
    assert codes(checked(run, ydk(padded(ASH)), "-f", rules, day="2026-05-31")) == ["forbidden"]
    assert codes(checked(run, ydk(padded(POT_OF_GREED)), "-f", rules, day="2026-06-01")) == ["main-size"]


@pytest.mark.parametrize(
    ("option", "content", "cause"),
    [
        ("-f", {"extends": "tcg", "main": {"min": "forty"}}, "$.main.min"),
        ("-f", {"extends": "club.json"}, "extends itself"),
        ("-f", {"copies": 3}, "sets no main"),
        ("-f", {"extends": "tcg", "since": "2026-02-30"}, "$.since"),
        ("--banlist", {"changes": [{"forbiden": []}]}, "$.changes[0]"),
        ("--banlist", {"changes": [{"forbidden": ["Pot of Gred"]}]}, "Did you mean Pot of Greed"),
        ("--banlist", {"changes": [{"forbidden": [ASH], "limited": [ASH_OTHER_ART]}]}, "two statuses"),
        ("--banlist", "!Club\n55144522 zero", "line 2"),
        ("--banlist", "", "lists no card"),
    ],
)
def test_a_bad_club_file_names_the_place(run, write, option, content, cause):
    path = write("club.conf" if isinstance(content, str) else "club.json", content)
    result = run("check", "-", option, path, stdin=ydk())
    assert result.exit_code == 2
    assert cause in result.stderr

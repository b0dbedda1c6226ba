"""Decks that topped real events, each on its own day, and the cards whose dates the sources get wrong."""

import csv
import json
import lzma
from collections import Counter
from datetime import date, timedelta
from functools import cache

import pytest

from deckcheck.catalog import open_catalog
from deckcheck.catalog.sources import CATALOGS
from deckcheck.catalog.writing import merge, store
from deckcheck.core.finding import verdict_of
from deckcheck.deckfiles.codes import ydke
from deckcheck.deckfiles.decklist import Decklist
from deckcheck.deckfiles.resolve import Resolver
from deckcheck.legality.formats import load_format
from deckcheck.legality.lists.banlist import Region
from deckcheck.legality.regulation import Regulation
from deckcheck.legality.rules.construction import Judge
from tests.decks import checked, padded, ydk
from tests.paths import CASES, SHARED, TOPS

pytestmark = [pytest.mark.realdata, pytest.mark.usefixtures("catalog")]

EXPECTED = json.loads((CASES / "dates/expected.json").read_text())


def rows(path):
    with lzma.open(path, "rt", encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


@pytest.fixture(scope="module")
def unweighed(real_folder, tmp_path_factory):
    """As the first release stored it: three catalogs, with the days that they give."""
    path = tmp_path_factory.mktemp("unweighed") / "catalog.sqlite"
    snapshots = store.load(real_folder / "home/catalog.sqlite").snapshots
    three = {source: snapshots[source] for source in CATALOGS}
    three["EDOPro"] = three["EDOPro"]._replace(
        records=[each for each in three["EDOPro"].records if each.passcode < 10**8]
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(merge, "weigh", lambda cards, sets: None)
        patch.setattr(store.keeping, "add_to", lambda stored, connection: None)
        store.save(path, three)
    return path


@pytest.fixture(params=["updated", "stored earlier"])
def catalog(request, real_folder, home):
    home.mkdir()
    path = (
        real_folder / "home/catalog.sqlite"
        if request.param == "updated"
        else request.getfixturevalue("unweighed")
    )
    (home / "catalog.sqlite").hardlink_to(path)
    return open_catalog(home)


def test_nearly_every_top_is_legal(catalog, home):
    @cache
    def judge(format_name, day, region):
        rules = load_format(format_name, date.fromisoformat(day))
        return Judge(Regulation(rules, catalog, home, region=Region(region or "americas")))

    resolver = Resolver(catalog)
    verdicts = Counter(
        verdict_of(
            judge(row["format"], row["date"], row["region"]).findings(
                resolver.resolve(Decklist(ydke.read(row["ydke"])))
            )
        )
        for row in rows(TOPS)
        if not (row["format"] == "ocg" and row["date"] >= "2026")
    )
    assert verdicts.total() > 11_000
    assert verdicts["legal"] >= 0.995 * verdicts.total()
    assert verdicts["illegal"] <= 0.001 * verdicts.total()


@pytest.mark.parametrize("file", EXPECTED)
def test_cases(run, file):
    decks = json.loads(run("check", CASES / "dates" / file, "--json", *EXPECTED[file]["args"]).stdout)[
        "decks"
    ]
    assert [{"verdict": each["verdict"], "sizes": [*each["counts"].values()]} for each in decks] == EXPECTED[
        file
    ]["decks"]


@pytest.mark.parametrize(
    ("passcode", "format_name", "day"),
    [
        (46396218, "tcg", "2024-10-09"),  # Rage of the Abyss, with its days swapped
        (46396218, "ocg", "2024-07-26"),
        (48835607, "tcg", "2025-06-12"),  # Monster Mayhem, dated too late
        (70405001, "tcg", "2026-07-01"),  # Chaos Origins, undated
    ],
)
def test_no_correction_lets_a_card_in_early(run, passcode, format_name, day):
    assert checked(run, ydk(padded(), side=[passcode]), "-f", format_name, day=day)["verdict"] == "illegal"


def test_no_card_is_in_master_duel_before_it_came_or_out_of_it_after(catalog):
    wrong = []
    for row in rows(SHARED / "facts/cards/master_duel_first_seen.tsv.xz"):
        earliest, latest = catalog.by_passcode(int(row["passcode"])).releases["master-duel"]
        is_early = str(latest) <= row["ygomaster_absent_on"]
        if is_early or str(max(earliest, date(2022, 1, 1)) - timedelta(7)) > row["ygomaster_present_on"]:
            wrong.append(row["name"])
    assert wrong == []


def test_pre_release_passcodes_lead_to_their_cards(catalog):
    pairs = [
        (int(row["prerelease_id"]), int(row["passcode"]))
        for row in rows(SHARED / "facts/cards/prerelease_ids.tsv.xz")
    ]
    missed = {old for old, new in pairs if catalog.by_passcode(old) != catalog.by_passcode(new)}
    used_twice = {100201001, 100419001, 100419002, 100419033, 100419034}
    assert missed <= {*used_twice, 51033014, 8805661, 101302033}

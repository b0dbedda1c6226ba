import json
from datetime import date, timedelta

import pytest

from deckcheck.app.workspace import Workspace
from tests.catalog.services import EDOPRO, INVENTED, LIST, PRODECK, cdb, prodeck
from tests.decks import POT_OF_GREED, checked, codes, padded, ydk
from tests.paths import SHARED

SALT, SALT_KONAMI_ID = INVENTED[0], INVENTED[0] // 100
DARK_MAGICIAN_KONAMI_ID, POT_OF_GREED_KONAMI_ID, ASH_KONAMI_ID = 4041, 4844, 12950


def serve_list(services, day, changes=None, name="tcg", which="current", like=date(2026, 11, 28)):
    """Serve the shipped list of a day, with changes by Konami id."""
    regulation = Workspace(name, like).regulation()
    cards = {
        regulation.catalog.by_passcode(key).konami_id: value
        for key, value in regulation.lists[0].values.items()
    }
    values = {key: value for key, value in (cards | (changes or {})).items() if key and value is not None}
    services.files[LIST.format(name, which)] = json.dumps({"date": day, "regulation": values}).encode()


@pytest.mark.parametrize(
    ("name", "seen", "through"),
    [
        ("tcg", "2027-01-20", "2027-01-17"),  # A Wednesday: Monday's list may be on its way.
        ("tcg", "2027-01-22", "2027-01-22"),
        ("tcg", "2026-12-08", "2026-12-08"),  # A Tuesday, too soon after the last list.
        ("ocg", "2026-12-25", "2026-12-25"),
        ("ocg", "2027-01-05", "2026-12-31"),
        ("master-duel", "2026-12-10", "2026-12-10"),
        ("master-duel", "2026-12-25", "2026-12-11"),
        ("master-duel", "2027-01-25", "2027-01-05"),
    ],
)
def test_an_unchanged_list_confirms_the_days_on_which_it_cannot_lag(
    run, update, services, name, seen, through
):
    serve_list(services, "2026-10-01", name=name, like=date(2026, 12, 5))
    message = update(date.fromisoformat(seen))[f"current {name} list"].message
    assert message == f"unchanged, and confirmed through {through}"
    days = (through, str(date.fromisoformat(through) + timedelta(1)))
    assert [codes(checked(run, ydk(), "-f", name, day=day)) for day in days] == [[], ["stale-banlist"]]


def test_a_new_list_applies_and_the_gap_before_it_stays_stale(run, update, services):
    serve_list(services, "2027-01-10", {DARK_MAGICIAN_KONAMI_ID: 0, POT_OF_GREED_KONAMI_ID: None})
    assert update()["current tcg list"].message == "new list of 2027-01-10"
    assert codes(checked(run, ydk(), day="2027-01-09")) == ["upcoming-banlist", "stale-banlist"]
    assert codes(checked(run, ydk(), day="2027-01-15")) == ["forbidden"]
    assert codes(checked(run, ydk(padded(POT_OF_GREED)), day="2027-01-15")) == []


def test_the_shipped_history_wins_up_to_its_confirmed_day(run, update, services):
    serve_list(services, "2026-10-19", {DARK_MAGICIAN_KONAMI_ID: 0})
    assert "the feed is behind" in update()["current tcg list"].message
    assert codes(checked(run, ydk(), day="2026-12-15")) == ["stale-banlist"]


def test_an_entry_waits_for_its_card(run, update, services):
    services.files = {EDOPRO: cdb()}
    serve_list(services, "2027-02-01", {SALT_KONAMI_ID: 0}, which="upcoming")
    update()
    assert codes(checked(run, ydk(padded(SALT)), day="2027-02-01")) == ["uncertain-banlist"]
    services.files = {PRODECK: prodeck()}
    update()
    assert codes(checked(run, ydk(padded(SALT)), day="2027-02-01")) == ["forbidden"]


@pytest.mark.parametrize("entries", [{}, {"4844": 1}, {"4844": "one"}, []])
def test_an_emptied_or_malformed_list_is_refused(update, services, home, entries):
    services.files[LIST.format("genesys", "current")] = json.dumps(
        {"date": "2027-01-20", "regulation": entries}
    ).encode()
    assert update()["current genesys list"].is_failure
    assert not list(home.glob("*.lists.json"))


@pytest.mark.parametrize(
    ("like", "message"), [(date(2026, 11, 22), "unchanged"), (date(2026, 10, 5), "the feed is behind")]
)
def test_a_genesys_list_is_not_new_for_having_a_new_date(run, update, services, like, message):
    serve_list(services, "2027-01-20", name="genesys", like=like)
    assert update()["current genesys list"].message.startswith(message)
    assert checked(run, ydk(), "-f", "genesys", day="2027-01-20")["banlist"] == "2026-11-22"


def test_a_genesys_list_nearer_to_an_old_one_is_behind(update, services):
    serve_list(services, "2027-01-20", {ASH_KONAMI_ID: 77}, name="genesys", like=date(2026, 10, 5))
    assert update()["current genesys list"].message.startswith("the feed is behind")
    serve_list(services, "2027-01-20", {ASH_KONAMI_ID: 77}, name="genesys")
    assert update()["current genesys list"].message == "new list of 2027-01-20"


def test_such_a_list_is_passed_over_if_it_is_already_stored(run, services, home):
    serve_list(services, "2026-12-01", {ASH_KONAMI_ID: 77}, name="genesys", like=date(2026, 10, 5))
    stored = json.loads(services.files[LIST.format("genesys", "current")]) | {"seen": "2026-12-01"}
    home.mkdir()
    (home / "genesys.lists.json").write_text(json.dumps({"version": 1, "lists": [stored]}))
    assert checked(run, ydk(), "-f", "genesys", day="2026-12-05")["banlist"] == "2026-11-22"


@pytest.mark.parametrize(
    ("odd", "pot_of_greed"),
    [
        ({"undefined": 1}, []),
        ({"undefined": 0}, ["uncertain-banlist"]),
        ({"Pot of Greed": 0}, ["forbidden"]),
        ({POT_OF_GREED_KONAMI_ID: "Forbidden"}, ["uncertain-banlist"]),
    ],
)
def test_an_odd_entry_costs_only_itself(run, update, services, odd, pot_of_greed):
    serve_list(services, "2027-01-10", {DARK_MAGICIAN_KONAMI_ID: 0, POT_OF_GREED_KONAMI_ID: None} | odd)
    outcomes = update()
    assert outcomes["current tcg list"].message == "new list of 2027-01-10"
    assert f'"{next(iter(odd))}"' in outcomes["Warning: current tcg list"].message
    assert codes(checked(run, ydk(), day="2027-01-15")) == ["forbidden"]
    assert codes(checked(run, ydk(padded(POT_OF_GREED)), day="2027-01-15")) == pot_of_greed


@pytest.mark.realdata
def test_the_real_list_with_an_undefined_key_is_read(run):
    result = run("update", "--from", SHARED / "data/feed/master-duel/2025-10-08.undefined-key.vector.json")
    assert (result.exit_code, '"undefined"' in result.stderr) == (0, True)

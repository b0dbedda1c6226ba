"""What is worked out from the texts: at an update, or later for a catalog that was stored without it."""

import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from deckcheck.cardtext import Role, Start
from deckcheck.catalog import Catalog, Found, open_catalog
from deckcheck.catalog.database import FILE_NAME
from deckcheck.catalog.digest import keeping, making, summaries
from deckcheck.catalog.roles import ROLES
from tests.catalog import quills
from tests.catalog.quills import CALL, ELDER, INKWELL, SCOUT, SIGIL, SWING, WARD
from tests.paths import ROOT, SAMPLES


@pytest.fixture
def released(run, tmp_path, home):
    quills.install_as_released(run, tmp_path, home)


@pytest.fixture
def makings(monkeypatch):
    """One item for each time that the texts were read."""
    done, make = [], making.make
    monkeypatch.setattr(making, "make", lambda *arguments: done.append(make(*arguments)))
    return done


def roles_in(home, passcode=SCOUT, **how):
    catalog = open_catalog(home, **how)
    return catalog.roles(catalog.by_passcode(passcode))


def test_every_role_has_a_label():
    assert set(ROLES) == set(Role)


def test_an_update_keeps_what_the_cards_do(with_quills, home, makings):
    catalog = open_catalog(home, "fr")
    scout, elder, call, ward, sigil = map(catalog.by_passcode, (SCOUT, ELDER, CALL, WARD, SIGIL))
    assert catalog.roles(ward) == {"negate", "quick-from-hand", "handtrap"}
    assert catalog.role_sentences(call) == {"search": catalog.text(call, "en")}
    assert catalog.finds(scout, [elder, call]) == [Found(call, Start.NORMAL_SUMMON, True, True)]
    assert [catalog.understands(card) for card in (call, elder, sigil)] == [True, True, False]
    assert (catalog.text_notes(), makings) == ([], [])


def test_an_archetype_of_any_source_is_kept_but_only_members_are_searched(with_quills, home):
    catalog = open_catalog(home)
    scout, ward, inkwell = map(catalog.by_passcode, (SCOUT, WARD, INKWELL))
    assert [*map(catalog.archetypes, (scout, ward, inkwell))] == [("Quill",), ("Stationery",), ("Quill",)]
    assert catalog.finds(scout, [inkwell]) == []


def test_a_card_of_another_catalog_is_known(with_quills, home):
    assert open_catalog(home).roles(open_catalog(home).by_passcode(SCOUT)) == {"search"}


def test_the_starter_index_has_no_text():
    catalog = Catalog()
    card = catalog.find("Sangan")
    assert (catalog.has_texts, catalog.knows_text(card), catalog.roles(card)) == (False, False, set())
    assert "deckcheck update" in str(catalog.text_notes()[0])


@pytest.mark.parametrize("in_memory", [False, True])
def test_a_released_catalog_is_read_once_and_never_changed(released, home, makings, in_memory):
    before = (home / FILE_NAME).read_bytes()
    assert [roles_in(home, in_memory=in_memory) for _ in range(2)] == [{"search"}] * 2
    assert (len(makings), (home / FILE_NAME).read_bytes()) == (1, before)
    assert "deckcheck update" in str(open_catalog(home).text_notes()[0])


def test_a_released_catalog_gets_its_pendulum_effects_from_another_source(released, home):
    catalog = open_catalog(home)
    assert catalog.role_sentences(catalog.by_passcode(SWING)) == {"search": quills.PENDULUM_EFFECT}


def test_with_no_other_source_they_are_said_to_be_missing(run, tmp_path, home):
    quills.install_as_released(run, tmp_path, home, with_prodeck=False)
    catalog = open_catalog(home)
    assert [catalog.knows_text(catalog.by_passcode(each)) for each in (SCOUT, SWING)] == [True, False]
    assert "Pendulum Effects" in run("search", "--role", "search").stderr


def test_threads_read_the_texts_once(released, home, makings):
    catalog = open_catalog(home)
    scout = catalog.by_passcode(SCOUT)
    with ThreadPoolExecutor(6) as threads:
        found = list(threads.map(lambda code: catalog.in_language(code).roles(scout), ["en", "fr", "de"] * 2))
    assert (found, len(makings)) == ([{"search"}] * 6, 1)


def test_processes_may_read_them_at_once(released, home):
    command = [sys.executable, "-m", "deckcheck", "search", "--role", "negate"]
    processes = [subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE) for _ in range(2)]
    assert [b"Paperwarden" in process.communicate()[0] for process in processes] == [True, True]
    assert not open_catalog(home).must_read_texts


@pytest.mark.parametrize("helper", [summaries._HELPER, "raise SystemExit(1)", "print('noise')"])
def test_a_second_core_changes_nothing_even_if_it_fails(with_quills, home, monkeypatch, helper):
    catalog = open_catalog(home)
    texts = {card: catalog.text(card) for card in map(catalog.by_passcode, (SCOUT, CALL, SWING, WARD, SIGIL))}
    with summaries.summarising(texts) as alone:
        expected = alone()
    monkeypatch.setattr(summaries, "_WORTH_SHARING", 1)
    monkeypatch.setattr(summaries, "_HELPER", helper)
    with summaries.summarising(texts) as shared:
        assert shared() == expected


def test_a_home_that_cannot_be_written_still_answers(released, home, monkeypatch):
    def refuse(*_):
        raise PermissionError

    before = sorted(home.iterdir())
    monkeypatch.setattr(Path, "replace", refuse)
    assert (roles_in(home), sorted(home.iterdir())) == ({"search"}, before)


@pytest.mark.parametrize("kept", [0, 10, 5000])
def test_a_damaged_spare_is_made_again(released, home, kept):
    roles_in(home)
    spare = home / keeping.SPARE
    spare.write_bytes(spare.read_bytes()[:kept])
    assert roles_in(home) == {"search"}


def test_the_spare_of_another_catalog_is_not_used(released, run, tmp_path, home):
    roles_in(home)
    shutil.move(home / keeping.SPARE, tmp_path)
    (home / FILE_NAME).unlink()
    quills.install_as_released(run, tmp_path, home, with_prodeck=False)
    shutil.move(tmp_path / keeping.SPARE, home)
    assert roles_in(home, SWING) == set()


def test_another_parser_reads_them_again(with_quills, home, makings, monkeypatch):
    monkeypatch.setattr(keeping, "parser_version", lambda: "later")
    assert [roles_in(home) for _ in range(2)] == [{"search"}] * 2
    assert len(makings) == 1


def test_an_update_with_nothing_new_still_keeps_a_new_parser_s_reading(update, home, monkeypatch):
    update()
    monkeypatch.setattr(keeping, "parser_version", lambda: "later")
    roles_in(home, 70000100)
    update()
    assert (open_catalog(home).must_read_texts, (home / keeping.SPARE).exists()) == (False, False)


def test_checking_and_naming_cards_read_no_text(released, run, makings):
    assert run("check", SAMPLES / "blue-eyes.ydk", "--date", "2026-10-24").exit_code == 0
    assert "Quill Scout" in run("search", "quil", "scuot").stdout
    assert makings == []

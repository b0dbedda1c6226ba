"""The manual's commands run, and it keeps up with the product."""

import doctest
import re
import shlex
import shutil

import click
import pytest

from deckcheck.cli.main import deckcheck
from deckcheck.core.finding import SEVERITY_OF
from deckcheck.duel.state.rules import Rule as DuelRule
from deckcheck.sorciers.rules import Rule as SorciersRule
from tests.paths import ROOT, SAMPLES

PAGES = {
    path: path.read_text(encoding="utf-8") for path in [*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")]
}
README = PAGES[ROOT / "README.md"]
MANUAL = "\n".join(PAGES.values())
WALKTHROUGHS = [
    "README",
    "README.fr",
    "docs/tournament-day",
    "docs/files",
    "docs/events",
    "docs/fifteen",
    "docs/goldfish",
    "docs/sorciers",
]


@pytest.fixture(autouse=True)
def clone(tmp_path, monkeypatch):
    shutil.copytree(SAMPLES, tmp_path / "sample_decks")
    monkeypatch.chdir(tmp_path)


@pytest.fixture(params=["starter", pytest.param("full", marks=pytest.mark.realdata)])
def any_catalog(request):
    if request.param == "full":
        request.getfixturevalue("full_catalog")


@pytest.mark.usefixtures("any_catalog")
@pytest.mark.parametrize("page", WALKTHROUGHS)
def test_the_commands_of_a_page_run(run, page):
    lines = re.findall(r"^deckcheck (?!is )[^<\n]*$", PAGES[ROOT / f"{page}.md"], re.MULTILINE)
    expected = {line: int(said[1]) if (said := re.search(r"exits with (\d)", line)) else 0 for line in lines}
    assert lines
    assert {line: run(*shlex.split(line, comments=True)[1:]).exit_code for line in lines} == expected


def test_the_readme_s_first_command_finds_a_legal_deck(run):
    arguments = re.search(r"\.venv/bin/deckcheck (.*)", README)[1]
    assert run(*shlex.split(arguments)).stdout.startswith("LEGAL")


def test_the_readme_shows_what_a_check_prints(run):
    arguments, printed = re.search(
        r"^\$ deckcheck (.*?)\n(.*?)```", README, re.MULTILINE | re.DOTALL
    ).groups()
    assert run(*shlex.split(arguments)).stdout == printed


def test_the_examples_of_the_python_api_run():
    outcome = doctest.testfile(str(ROOT / "docs/python.md"), module_relative=False, encoding="utf-8")
    assert (outcome.failed, outcome.attempted > 10) == (0, True)


def commands(group=deckcheck, path=()):
    for name in group.list_commands(None):
        command = group.get_command(None, name)
        if isinstance(command, click.Group):
            yield from commands(command, (*path, name))
        else:
            yield " ".join([*path, name]), command


def test_every_command_and_option_is_in_the_manual():
    missing = [name for name, command in commands() if name not in MANUAL or not command.help]
    options = [each for _, command in commands() for each in command.params if isinstance(each, click.Option)]
    missing += [each.opts for each in options if not any(flag in MANUAL for flag in each.opts)]
    assert missing == []


def test_every_stable_code_is_in_the_manual():
    codes = [*SEVERITY_OF, *(rule.code for rule in (*DuelRule, *SorciersRule))]
    assert [code for code in codes if f"`{code}`" not in MANUAL] == []


def anchors(text):
    headings = re.findall(r"^#+ (.*)", text, re.MULTILINE)
    return {"", *(re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings)}


def test_every_link_leads_somewhere():
    broken = []
    for page, text in PAGES.items():
        for name, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", text):
            target = (page.parent / name).resolve() if name else page
            if not target.exists() or anchor not in anchors(PAGES.get(target, "")):
                broken.append((page.name, name, anchor))
    assert broken == []

"""A form with typos and a large event's workbook, as whole processes, with the catalog in DECKCHECK_HOME.

The decks are those of the .ydk files in the folder given, or else variations on the sample decks.
"""

import csv
import random
import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.event import decks_in, write_folder
from benchmarks.timing import DECKCHECK, ratio, report, run
from deckcheck.app.workspace import Workspace
from deckcheck.core.deck import Section

DAY = ("--date", "2026-06-01")


def typed_lists(decks: Iterator[bytes]) -> Iterator[list[str]]:
    workspace = Workspace()
    for data in decks:
        deck = workspace.open_bytes(data, "deck", "deck").deck
        if deck.size(Section.MAIN) >= 40 and all(card.is_known for card in deck.copies()):
            parts = (
                [str(each.label), *(f"{n} {card}" for card, n in deck.copies(each).items())]
                for each in Section
            )
            yield [line for part in parts for line in part]


def with_typos(lines: list[str], chance: random.Random) -> list[str]:
    changed = list(lines)
    for at in chance.sample([at for at, line in enumerate(lines) if line[0].isdigit()], 2):
        slip = chance.randrange(2, len(lines[at]))
        changed[at] = lines[at][:slip] + chance.choice(["", *"aeiou"]) + lines[at][slip + 1 :]
    return changed


def write_form(path: Path, lists: list[list[str]]) -> None:
    with path.open("w", newline="", encoding="utf-8") as file:
        rows = ((f"Player {number}", "\n".join(lines)) for number, lines in enumerate(lists))
        csv.writer(file).writerows([("Player", "Deck list"), *rows])


def main(folders: list[str]) -> None:
    with TemporaryDirectory() as name:
        clean, typos, event = (Path(name, each) for each in ("clean.csv", "typos.csv", "event"))
        lists, chance = list(islice(typed_lists(decks_in(folders)), 1_000)), random.Random(1)
        write_form(clean, lists)
        write_form(typos, [with_typos(lines, chance) for lines in lists])
        write_folder(event, decks_in(folders), 5_000)

        def check(source: Path, *options: str) -> None:
            run(DECKCHECK, "check", str(source), *DAY, *options)

        report(
            "a form with typos", ratio(lambda: check(typos, "--json"), lambda: check(clean, "--json"), 5), 2
        )
        workbook = ("--report", f"{name}/report.xlsx", "--force")
        report(
            "the workbook of 5,000 decks",
            ratio(lambda: check(event, *workbook), lambda: check(event, "--json"), 5),
            8,
        )


if __name__ == "__main__":
    main(sys.argv[1:])

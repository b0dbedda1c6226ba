"""One check as a whole process, with the catalog in DECKCHECK_HOME. Given catalog files, `update` first."""

import sys
from pathlib import Path

from benchmarks.timing import DECKCHECK, ratio, report, run

DECK = Path(__file__).parent.parent / "sample_decks" / "blue-eyes.ydk"


def main(catalogs: list[str]) -> None:
    if catalogs:
        report(
            "update, memory", run(DECKCHECK, "update", *(f"--from={path}" for path in catalogs)), 600, "MB"
        )
    check = (DECKCHECK, "check", str(DECK), "--date", "2026-10-24")
    figure = ratio(lambda: run(*check), lambda: run(sys.executable, "-c", "import click"), rounds=31)
    report("check of one deck", figure, 2.5)
    report("check of one deck, memory", run(*check), 60, "MB")


if __name__ == "__main__":
    main(sys.argv[1:])

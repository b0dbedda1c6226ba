"""A kept event of 3,000 players, as whole processes, with the catalog in DECKCHECK_HOME.

The decks are those of the .ydk files in the folder given, or else variations on the sample decks.
"""

import os
import shutil
import sys
from itertools import count, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.desk import DAY, typed_lists, write_form
from benchmarks.event import decks_in
from benchmarks.timing import DECKCHECK, deal, ratio, report, run
from deckcheck.core.files import home

PLAYERS = 3_000


def main(folders: list[str]) -> None:
    with TemporaryDirectory() as name:
        form, copy = Path(name, "form.csv"), Path(name, "home")
        write_form(form, list(islice(typed_lists(decks_in(folders)), PLAYERS)))
        if home().is_dir():
            shutil.copytree(home(), copy, ignore=shutil.ignore_patterns("library.sqlite", "pictures"))
        os.environ["DECKCHECK_HOME"] = str(copy)
        run(DECKCHECK, "event", "new", "Large", *DAY)
        run(DECKCHECK, "event", "add", "Large", str(form))
        latecomers, decks = count(), decks_in(folders)

        def add() -> None:
            (path := Path(name, f"Latecomer {next(latecomers)}.ydk")).write_bytes(next(decks))
            run(DECKCHECK, "event", "add", "Large", str(path))

        report("opening it", ratio(lambda: run(DECKCHECK, "event", "show", "Large", "--json"), deal, 5), 4)
        report("adding a list", ratio(add, deal, 5), 4)


if __name__ == "__main__":
    main(sys.argv[1:])

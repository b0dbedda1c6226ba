"""`update` from the catalog files given, as a whole process, against the same with no text read."""

import os
import statistics
import sys
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.timing import report, run

WHOLE = "from deckcheck.cli.main import main; main()"
WITHOUT_TEXT = f"from deckcheck.catalog.digest import keeping; keeping.add_to = lambda *_: None; {WHOLE}"
ROUNDS = 3


def update(program: str, catalogs: list[str]) -> tuple[float, float]:
    """Seconds and MB, in an empty home."""
    with TemporaryDirectory() as home:
        os.environ["DECKCHECK_HOME"] = home
        start = perf_counter()
        memory = run(sys.executable, "-c", program, "update", *(f"--from={path}" for path in catalogs))
        return perf_counter() - start, memory


def main(catalogs: list[str]) -> None:
    if not catalogs:
        sys.exit("Give the files of the three catalogs.")
    rounds = [(update(WHOLE, catalogs), update(WITHOUT_TEXT, catalogs)) for _ in range(ROUNDS)]
    report("update", statistics.median(whole[0] / without[0] for whole, without in rounds), 2)
    report("update, memory", max(whole[1] for whole, _ in rounds), 600, "MB")


if __name__ == "__main__":
    main(sys.argv[1:])

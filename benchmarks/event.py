"""A folder of 10,000 decks and one of 100,000, as whole processes, with the catalog in DECKCHECK_HOME.

The decks are copies of the .ydk files in the folder given, or else variations on the sample decks.
"""

import random
import sys
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.timing import DECKCHECK, ratio, report, run

SAMPLES = Path(__file__).parent.parent / "sample_decks"
READ_ONLY = """
import os, sys
for item in os.scandir(sys.argv[1]):
    with open(item.path, encoding="utf-8-sig") as file:
        [int(line) for line in file if line.strip().isdigit()]
"""


def variations() -> Iterator[bytes]:
    """No two are alike: each has three cards changed for others of the samples."""
    decks = [path.read_bytes().splitlines() for path in sorted(SAMPLES.glob("*.ydk"))]
    cards = [line for deck in decks for line in deck if line.isdigit()]
    chance = random.Random(1)
    for deck in cycle(decks):
        changed = dict(zip(chance.sample(range(2, 40), 3), chance.sample(cards, 3), strict=True))
        yield b"\n".join(changed.get(at, line) for at, line in enumerate(deck))


def decks_in(folders: list[str]) -> Iterator[bytes]:
    real = [path.read_bytes() for folder in folders for path in sorted(Path(folder).rglob("*.ydk"))]
    return cycle(filter(bytes.strip, real)) if real else variations()


def write_folder(folder: Path, decks: Iterator[bytes], count: int) -> None:
    folder.mkdir(exist_ok=True)
    for number, deck in enumerate(islice(decks, count)):
        (folder / f"Player {number}.ydk").write_bytes(deck)


def measure(decks: Iterator[bytes], count: int, rounds: int) -> None:
    with TemporaryDirectory() as folder:
        write_folder(Path(folder), decks, count)
        check = (DECKCHECK, "check", folder, "--json", "--date", "2026-06-01")
        report(f"check of {count:,} decks, memory", run(*check), 300, "MB")
        figure = ratio(lambda: run(*check), lambda: run(sys.executable, "-c", READ_ONLY, folder), rounds)
        report(f"check of {count:,} decks", figure, 5)


def main(folders: list[str]) -> None:
    decks = decks_in(folders)
    measure(decks, 10_000, rounds=11)
    measure(decks, 100_000, rounds=3)


if __name__ == "__main__":
    main(sys.argv[1:])

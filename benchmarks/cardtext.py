"""Reading every text of the catalog in DECKCHECK_HOME, and matching its searches, against dealing."""

import sqlite3
import statistics
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from time import perf_counter

from benchmarks.timing import deal, ratio, report, seconds
from deckcheck.cardtext import Archetypes, Pool, Search, read, roles, searches
from deckcheck.catalog import open_catalog
from deckcheck.catalog.database import FILE_NAME
from deckcheck.core.card import Card
from deckcheck.core.files import home

SLICES = 20
TIMED_IMPORT = """
import time, deckcheck.core.card
start = time.perf_counter()
import deckcheck.cardtext
print(time.perf_counter() - start)"""


def stored_texts(folder: Path) -> dict[Card, str]:
    catalog = open_catalog(folder)
    with closing(sqlite3.connect(f"{(folder / FILE_NAME).as_uri()}?mode=ro", uri=True)) as stored:
        cards = [
            catalog.by_passcode(passcode) for (passcode,) in stored.execute("SELECT passcode FROM passcodes")
        ]
    return {card: catalog.text(card) for card in dict.fromkeys(cards) if card.playable}


def read_all(texts: dict[Card, str]) -> list[Search]:
    """Once, since the parser learns as it goes. Dealing comes between slices, as a machine's speed drifts."""
    found, each_card, dealing = [], [], []
    using = whole = 0
    for part in range(SLICES):
        for card, text in list(texts.items())[part::SLICES]:
            start = perf_counter()
            reading = read(card, text)
            each_card.append((read_at := perf_counter()) - start)
            roles(reading)
            found += searches(reading)
            using += perf_counter() - read_at
            whole += not reading.unread
        dealing.append(seconds(deal))
    baseline = statistics.mean(dealing)
    report(f"reading {len(texts):,} texts", sum(each_card) / baseline, 24)
    report("their roles and searches", using / baseline, 6)
    report("reading one, at the median", statistics.median(each_card) * 1000, 1, "ms")
    print(f"wholly read: {whole / len(texts):.1%}")
    return found


def match_all(texts: dict[Card, str], found: list[Search]) -> None:
    pool = Pool(texts, Archetypes(texts).of)
    for search in found:
        pool.targets(search)


def main() -> None:
    imports = [float(subprocess.check_output([sys.executable, "-c", TIMED_IMPORT])) for _ in range(11)]
    report("importing", statistics.median(imports) * 1000, 30, "ms")
    texts = stored_texts(home())
    found = read_all(texts)
    report(
        f"archetypes, and the targets of {len(found):,} searches",
        ratio(lambda: match_all(texts, found), deal, 3),
        8,
    )


if __name__ == "__main__":
    main()

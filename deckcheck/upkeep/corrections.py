"""For contributors: `python -m deckcheck.upkeep.corrections` writes the shipped tables of corrections."""

import csv
import lzma
from collections.abc import Iterator
from datetime import date
from functools import cache
from pathlib import Path

import click

from deckcheck.catalog import facts, open_catalog
from deckcheck.catalog.database import FILE_NAME
from deckcheck.catalog.rebuild import every_snapshot
from deckcheck.catalog.rebuild.prerelease_table import prerelease_rows
from deckcheck.catalog.rebuild.release_table import Debut, EventDay, Top, release_rows
from deckcheck.catalog.writing import store
from deckcheck.cli.failures import Guarded
from deckcheck.core import files
from deckcheck.deckfiles.codes import ydke
from deckcheck.legality.formats import load_format

_TABLE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command(cls=Guarded)
@click.argument("tops", type=_TABLE)
@click.argument("arrivals", type=_TABLE)
@click.argument("prereleases", type=_TABLE)
def rebuild(tops: Path, arrivals: Path, prereleases: Path) -> None:
    """Write releases.tsv and prerelease.tsv, from the catalog and the evidence in data/README.md."""
    for name, table in tables(files.home(), tops, arrivals, prereleases).items():
        files.write_file(facts.DATA / f"{name}.tsv", table.encode(), force=True)


def tables(home: Path, tops: Path, arrivals: Path, prereleases: Path) -> dict[str, str]:
    snapshots = every_snapshot(home / FILE_NAME)
    pairs = [(int(row["prerelease_id"]), int(row["passcode"])) for row in _rows(prereleases)]
    arrived = {
        int(row["passcode"]): Debut(
            date.fromisoformat(absent) if (absent := row["ygomaster_absent_on"]) else None,
            date.fromisoformat(row["ygomaster_present_on"]),
        )
        for row in _rows(arrivals)
        if row["passcode"]
    }
    made = {
        "prerelease": prerelease_rows(store.merged(snapshots), pairs),
        "releases": release_rows(snapshots, list(_tops(tops, home)), arrived),
    }
    return {name: "".join("\t".join(row) + "\n" for row in rows) for name, rows in made.items()}


def _tops(tops: Path, home: Path) -> Iterator[Top]:
    catalog = open_catalog(home)
    pools = cache(lambda name: load_format(name, date.max).pool)
    for row in _rows(tops):
        cards = (catalog.by_passcode(line.passcode or 0) for line in ydke.read(row["ydke"]))
        passcodes = frozenset(card.passcode for card in cards if card and card.passcode)
        if pool := pools(row["format"]):
            yield Top(EventDay(date.fromisoformat(row["date"]), row["event"]), pool.name, passcodes)


def _rows(path: Path) -> Iterator[dict[str, str]]:
    with (lzma.open if path.suffix == ".xz" else open)(path, "rt", encoding="utf-8") as file:
        yield from csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)


if __name__ == "__main__":
    rebuild()

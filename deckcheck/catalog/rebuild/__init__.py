"""Making the shipped tables in `../data` again. Nothing here runs in a check or an update."""

from pathlib import Path

from deckcheck.catalog.record import Snapshot
from deckcheck.catalog.sources import CATALOGS, SETS
from deckcheck.catalog.writing import store
from deckcheck.core.errors import InputError
from deckcheck.core.message import Advice, Message
from deckcheck.core.phrases import listed


def every_snapshot(catalog: Path) -> dict[str, Snapshot]:
    snapshots = store.load(catalog).snapshots
    if missing := [source for source in (*CATALOGS, SETS) if source not in snapshots]:
        problem = Message("The catalog lacks {sources}.", sources=listed(missing))
        raise InputError(problem, Advice("update-first", "Run `deckcheck update` first."))
    return snapshots

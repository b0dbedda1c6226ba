"""Rebuild the starter index, after an update: `python -m deckcheck.upkeep.starter`."""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from deckcheck.catalog import Catalog, facts
from deckcheck.catalog.database import FILE_NAME
from deckcheck.catalog.rebuild import every_snapshot
from deckcheck.catalog.record import COLUMNS, Record
from deckcheck.catalog.writing import store
from deckcheck.core import files
from deckcheck.core.errors import InputError
from deckcheck.legality.lists.files import number_and_name

_PASSCODE_LINE = re.compile(r"^\d+$", re.MULTILINE)


def starter_table(catalog: Path) -> str:
    """Every card that the project's data names, with what the rules need of it."""
    cards = store.merged(every_snapshot(catalog))
    by_passcode = {passcode: card for card in cards for passcode in card.passcodes}
    by_name = {card.name: card for card in cards if card.playable}
    chosen = {}
    for passcode, name in _mentions():
        # A list may name a card that is newer than every catalog.
        card = by_passcode.get(passcode, Record(passcode, {"en": name})) if passcode else by_name.get(name)
        if card and card.name:
            chosen[card.passcode or 0] = card
    rows = [COLUMNS, *(chosen[passcode].row() for passcode in sorted(chosen))]
    return "".join("\t".join("" if value is None else str(value) for value in row) + "\n" for row in rows)


def lookalikes_table(catalog: Path) -> str:
    """The English and French names that the starter index lacks, and would take for one of its own cards."""
    cards = (card for card in store.merged(every_snapshot(catalog)) if card.playable)
    names = {card.names.get(language, "") for card in cards for language in ("en", "fr")}
    starter = Catalog()
    misleading = (name for name in names if not starter.lookup(name) and len(starter.meant_by(name)) == 1)
    return "".join(f"{name}\n" for name in ("name", *sorted(misleading)))


def _mentions() -> Iterator[tuple[int | None, str]]:
    """The passcodes, and the strings that may be card names."""
    yield from ((passcode, "") for passcode in facts.shared_names())
    samples = files.shipped("sample_decks")
    for path in samples.glob("*.ydk"):
        yield from (
            (int(passcode), "") for passcode in _PASSCODE_LINE.findall(path.read_text(encoding="utf-8"))
        )
    for folder in (files.shipped("banlists"), files.shipped("formats"), files.shipped("duel"), samples):
        for path in folder.rglob("*.json"):
            yield from map(number_and_name, _strings(json.loads(path.read_bytes())))


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | dict):
        for part in [*value, *value.values()] if isinstance(value, dict) else value:
            yield from _strings(part)


if __name__ == "__main__":
    try:
        for name, table in (("starter.tsv", starter_table), ("lookalikes.tsv", lookalikes_table)):
            files.write_file(facts.DATA / name, table(files.home() / FILE_NAME).encode(), force=True)
    except InputError as error:
        sys.exit(str(error))

"""EDOPro's `.cdb` databases and `mappings.json`: every alternate artwork, and pre-release passcodes."""

import sqlite3
from contextlib import closing
from datetime import date
from pathlib import Path
from typing import IO

import ijson

from deckcheck.catalog.database import read_only_uri
from deckcheck.catalog.record import ALWAYS, Record, Snapshot
from deckcheck.catalog.releases import as_of
from deckcheck.catalog.sources import EDOPRO
from deckcheck.catalog.sources.entries import checked, read_each
from deckcheck.core.card import ARTWORK_RANGE, Kind

_KINDS = {0x4000: Kind.TOKEN, 0x8000000: Kind.SKILL, 0x1: Kind.MONSTER, 0x2: Kind.SPELL, 0x4: Kind.TRAP}
_TYPES = {
    0x10: "normal",
    0x20: "effect",
    0x40: "fusion",
    0x80: "ritual",
    0x200: "spirit",
    0x400: "union",
    0x800: "gemini",
    0x1000: "tuner",
    0x2000: "synchro",
    0x10000: "quick-play",
    0x20000: "continuous",
    0x40000: "equip",
    0x80000: "field",
    0x100000: "counter",
    0x200000: "flip",
    0x400000: "toon",
    0x800000: "xyz",
    0x1000000: "pendulum",
    0x4000000: "link",
}
# From the lowest bit up.
_ARROWS = ("bottom-left", "bottom", "bottom-right", "left", "", "right", "top-left", "top", "top-right")
_ATTRIBUTES = ("EARTH", "WATER", "FIRE", "WIND", "LIGHT", "DARK", "DIVINE")
_MONSTER_TYPES = (
    *(
        "Warrior",
        "Spellcaster",
        "Fairy",
        "Fiend",
        "Zombie",
        "Machine",
        "Aqua",
        "Pyro",
        "Rock",
        "Winged Beast",
    ),
    *("Plant", "Insect", "Thunder", "Dragon", "Beast", "Beast-Warrior", "Dinosaur", "Fish", "Sea Serpent"),
    *("Reptile", "Psychic", "Divine-Beast", "Creator God", "Wyrm", "Cyberse", "Illusion"),
)
_OCG, _TCG, _OLD_TEXT, _SPEED_DUEL, _PRERELEASE = 0x1, 0x2, 0x8, 0x40, 0x100
_OTHER_GAMES = 0x4 | 0x10 | 0x20 | 0x200  # anime, video game, custom, Rush Duel


def read(path: Path, taken: date) -> Snapshot:
    with closing(sqlite3.connect(read_only_uri(path.absolute()), uri=True)) as database:
        database.row_factory = sqlite3.Row
        if database.execute("PRAGMA quick_check").fetchone()[0] != "ok":
            raise sqlite3.DatabaseError("the database is damaged")
        rows = database.execute(
            "SELECT datas.*, name, desc FROM datas JOIN texts USING (id) WHERE name != ''"
        )
        return Snapshot(EDOPRO, taken, *read_each(rows, lambda row: checked(_record(row, taken))))


def read_mappings(file: IO[bytes], taken: date) -> Snapshot:
    return Snapshot(EDOPRO, taken, *read_each(ijson.items(file, "mappings.item"), _mapping))


def _mapping(pair: list[int]) -> Record:
    old, new = map(int, pair)
    return checked(Record(old, {}, artwork_of=new))


def _record(row: sqlite3.Row, taken: date) -> Record:
    kind = next((kind for bit, kind in _KINDS.items() if row["type"] & bit), Kind.SKILL)
    scope, alias = row["ot"], row["alias"]
    is_real = not scope & _OTHER_GAMES and bool(alias or not scope & _OLD_TEXT)
    record = Record(
        passcode=row["id"],
        names={"en": row["name"]},
        kind=kind,
        types=frozenset({name for bit, name in _TYPES.items() if row["type"] & bit} or {"normal"}),
        playable=is_real and kind not in (Kind.TOKEN, Kind.SKILL),
        texts={"en": row["desc"] or ""},
        archetype_codes=int(row["setcode"] or 0) if "setcode" in row.keys() else None,  # noqa: SIM118
    )
    if kind is Kind.MONSTER:
        _add_statistics(record, row)
    if kind is Kind.SKILL and scope == _SPEED_DUEL:
        record.releases = {"speed": ALWAYS}
    elif not scope & (_PRERELEASE | _OLD_TEXT):
        record.releases = {
            pool: as_of(taken, is_out=bool(scope & bit)) for pool, bit in (("ocg", _OCG), ("tcg", _TCG))
        }
    # An alias is an artwork, a copy with an older text, or a card whose name is treated as another's.
    if alias and record.playable:
        if scope & _OLD_TEXT or abs(alias - row["id"]) <= ARTWORK_RANGE:
            record.artwork_of = alias
        else:
            record.treated_as = alias
    return record


def _add_statistics(record: Record, row: sqlite3.Row) -> None:
    record.monster_type = next(iter(_named_bits(row["race"], _MONSTER_TYPES)), "")
    record.attribute = next(iter(_named_bits(row["attribute"], _ATTRIBUTES)), "")
    record.level = row["level"] & 0xFF
    record.scale = row["level"] >> 24 & 0xFF if "pendulum" in record.types else None
    record.atk = row["atk"] if row["atk"] >= 0 else None
    if "link" in record.types:
        record.arrows = frozenset(_named_bits(row["def"], _ARROWS))
    elif row["def"] >= 0:
        record.defense = row["def"]


def _named_bits(bits: int, names: tuple[str, ...]) -> list[str]:
    return [name for at, name in enumerate(names) if bits >> at & 1]

"""One card as a source describes it, and the row in which it is stored."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cache
from typing import Any, NamedTuple

from deckcheck.core.card import Card, Kind, Release

ALWAYS = Release(latest=date.min)
NEVER = Release(earliest=date.max)
MONSTER_TYPES = frozenset(
    {"normal", "effect", "ritual", "fusion", "synchro", "xyz", "link", "pendulum"}
    | {"tuner", "flip", "spirit", "union", "gemini", "toon"}
)
TEXT_LANGUAGES = ("en", "fr")
FIRST_UNPRINTED_PASSCODE = 100_000_000

COLUMNS = {
    "passcode": "INTEGER",
    "name": "TEXT",
    "french": "TEXT",
    "artworks": "TEXT",
    "konami_id": "INTEGER",
    "kind": "TEXT",
    "types": "TEXT",
    "monster_type": "TEXT",
    "attribute": "TEXT",
    "level": "INTEGER",
    "atk": "INTEGER",
    "defense": "INTEGER",
    "arrows": "TEXT",
    "playable": "INTEGER",
    "shared_name": "TEXT",
    "releases": "TEXT",
}


@dataclass(slots=True)
class Record:
    passcode: int | None
    names: dict[str, str]
    """By language. Only a record that is an `artwork_of` may lack English."""
    artworks: list[int] = field(default_factory=list)
    """The card's other passcodes."""
    konami_id: int | None = None
    kind: Kind = Kind.UNKNOWN
    types: frozenset[str] = frozenset()
    monster_type: str = ""
    attribute: str = ""
    level: int | None = None
    atk: int | None = None
    defense: int | None = None
    arrows: frozenset[str] = frozenset()
    playable: bool = True
    shared_name: str = ""
    releases: dict[str, Release] = field(default_factory=dict)
    # The rest is not part of a row.
    former_names: list[str] = field(default_factory=list)
    set_codes: list[str] = field(default_factory=list)
    prices: dict[str, float] = field(default_factory=dict)
    texts: dict[str, str] = field(default_factory=dict)
    series: list[str] = field(default_factory=list)
    """The archetypes under which a source files it."""
    archetype_codes: int | None = None
    """EDOPro's `setcode`, in which 0 says that it has no archetype."""
    scale: int | None = None
    artwork_of: int | None = None
    treated_as: int | None = None

    @property
    def name(self) -> str:
        return self.names.get("en", "")

    @property
    def passcodes(self) -> list[int]:
        return [self.passcode, *self.artworks] if self.passcode else self.artworks

    def release_in(self, pool: str) -> Release:
        return self.releases.get(pool, Release())

    def day_in(self, pool: str) -> date | None:
        return self.release_in(pool).day

    def row(self) -> tuple[str | int | None, ...]:
        """The values of `COLUMNS`."""
        return (
            self.passcode,
            self.name,
            self.names.get("fr", ""),
            " ".join(map(str, self.artworks)),
            self.konami_id,
            self.kind.value,
            " ".join(sorted(self.types)),
            self.monster_type,
            self.attribute,
            self.level,
            self.atk,
            self.defense,
            " ".join(sorted(self.arrows)),
            int(self.playable),
            self.shared_name,
            " ".join(write_release(pool, release) for pool, release in sorted(self.releases.items())),
        )

    @classmethod
    def from_row(cls, row: Sequence[Any], **rest: Any) -> "Record":
        card = card_from_row(row)
        _, name, french, artworks, *_ = row
        names = {language: text for language, text in (("en", name), ("fr", french)) if text}
        same = {column: getattr(card, column) for column in list(COLUMNS)[4:]}
        return cls(
            card.passcode, names | rest.pop("names", {}), [*map(int, artworks.split())], **same, **rest
        )


class CardSet(NamedTuple):
    """A TCG product, as YGOPRODeck lists it."""

    code: str
    name: str
    day: date


class Snapshot(NamedTuple):
    """Everything that one source gave."""

    source: str
    taken: date
    """The latest day on which it can have been made."""
    records: list[Record]
    skipped: Sequence[int] = ()
    """The positions in its file of the entries that could not be read. They are not stored."""
    sets: Sequence[CardSet] = ()
    versions: Mapping[str, str] = {}
    """Which version of each download it holds."""

    @property
    def size(self) -> int:
        return len(self.records) + len(self.sets)


def card_from_row(row: Sequence[Any], local_name: str = "") -> Card:
    passcode, name, _, _, konami_id, kind, types, monster_type, attribute, level, atk, defense, *rest = row
    arrows, playable, shared_name, releases = rest
    return Card(
        name=name,
        passcode=passcode,
        kind=Kind(kind),
        types=_words(types),
        monster_type=monster_type,
        attribute=attribute,
        level=level,
        atk=atk,
        defense=defense,
        arrows=_words(arrows),
        konami_id=konami_id,
        playable=bool(playable),
        shared_name=shared_name,
        releases=dict(map(read_release, releases.split())),
        local_name=local_name,
    )


@cache
def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def write_release(pool: str, release: Release) -> str:
    """`tcg=DAY` on that day, `tcg=..DAY` by then, `tcg=DAY..` not before; or `yes`, or `no`."""
    earliest, latest = ("" if day in (date.min, date.max) else day.isoformat() for day in release)
    span = earliest if earliest == latest else f"{earliest}..{latest}"
    return f"{pool}={'yes' if release == ALWAYS else 'no' if release == NEVER else span}"


@cache
def read_release(text: str) -> tuple[str, Release]:
    pool, span = text.split("=")
    if span in ("yes", "no"):
        return pool, ALWAYS if span == "yes" else NEVER
    earliest, latest = span.split("..") if ".." in span else (span, span)
    return pool, Release(
        date.fromisoformat(earliest) if earliest else date.min,
        date.fromisoformat(latest) if latest else date.max,
    )

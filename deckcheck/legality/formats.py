"""Formats: data files that may extend one another, and whose rules may change on a day."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from deckcheck.core.card import Card, Kind
from deckcheck.core.deck import Going, Section
from deckcheck.core.errors import InputError
from deckcheck.core.files import is_file, shipped
from deckcheck.core.message import NOTHING, Advice, Message
from deckcheck.core.phrases import did_you_mean, listed, quoted, sentences
from deckcheck.core.schema import read_json

DEFAULT_FORMAT = "tcg"
LATER_DAY = Advice("later-day", "Choose a later day.")


class Size(NamedTuple):
    """How many cards a section may hold."""

    least: int = 0
    most: int | None = None
    exactly: tuple[int, ...] = ()
    """The only sizes allowed, if there are such."""
    usually: tuple[int, ...] = ()
    """The sizes that earn no warning, if there are such."""


class Pool(NamedTuple):
    """Which cards exist in a format. Cards are written as in a list."""

    name: str
    day: date | None = None
    """The cut-off of a pool that is frozen in time."""
    add: tuple[str | int, ...] = ()
    remove: tuple[str | int, ...] = ()
    disputed: tuple[str | int, ...] = ()


@dataclass(frozen=True)
class Play:
    """The rules of the duel that depend on the format and the day."""

    engine: str = "duel"
    hand: int = 5
    life: int = 8000
    zones: int = 5
    """Monster Zones, and as many Spell & Trap Zones."""
    main_phase_2: bool = True
    first_turn_draw: bool = False
    one_field_spell: bool = False
    """A new Field Spell destroys either player's old one."""
    extra_monster_zones: bool = True
    linked_zones_only: bool = False
    """Every monster from the Extra Deck needs a zone that a Link Monster could take."""
    zero_atk_destroys: bool = False
    """Two Attack Position monsters with 0 ATK destroy each other."""
    ignition_priority: bool = False
    """The turn player may use an Ignition effect before anyone responds to a summon."""
    variant: Mapping[str, Any] = field(default_factory=dict)
    """Settings that only the engine understands."""

    def opening_hand(self, going: Going) -> int:
        """The cards that a player holds on their first turn, after any draw."""
        return self.hand + (going is Going.SECOND or self.first_turn_draw)


@dataclass(frozen=True)
class Format:
    """A format's rules on one day."""

    id: str
    """What `-f` takes: a shipped format's name, or a file's path."""
    name: str
    day: date
    sizes: Mapping[Section, Size]
    copies: int
    play: Play
    cards: str = "catalog"
    """Where cards are looked up: in the `catalog`, or in the `deck` itself."""
    banlist: str | None = None
    """A shipped history's name, or a file's path."""
    banlist_day: date | None = None
    """The day of the list, in a format that is frozen in time."""
    forbidden_copies: int = 0
    points: int | None = None
    pool: Pool | None = None
    banned_types: frozenset[str] = frozenset()
    skill: bool = False
    """Whether a deck has a Skill Card."""
    description: Message = NOTHING

    @property
    def worded_on(self) -> date:
        """Cards are played as they read on this day."""
        return self.banlist_day or self.day

    def plays(self, card: Card) -> bool:
        """Whether a deck can hold a card of its sort."""
        return card.playable or (self.skill and card.kind is Kind.SKILL)


@cache
def shipped_formats() -> Sequence[str]:
    names = (path.stem for path in shipped("formats").glob("*.json"))
    return sorted(names, key=lambda name: (name != DEFAULT_FORMAT, name))


@lru_cache(maxsize=16)
def formats_on(day: date) -> Sequence[Format]:
    """The shipped formats that exist on `day`."""
    existing = (name for name in shipped_formats() if _first_day(_rules_on(name, day, _on_disk)) <= day)
    return [load_format(name, day) for name in existing]


def _on_disk(path: Path) -> Any:
    """The document of a format file. None if that is no file's name."""
    return read_json(path, "format") if path.name.lower().endswith(".json") or is_file(path) else None


def load_format(name: str, day: date, read: Callable[[Path], Any] = _on_disk) -> Format:
    """The rules on `day` of a shipped format, or of the format file at that path."""
    rules = _rules_on(name, day, read)
    if missing := [key for key in ("main", "copies") if key not in rules]:
        problem = Message("the format sets no {keys}.", keys=listed(missing))
        raise InputError(problem, Message('Set it, or add "extends": "tcg".')).at(name)
    if day < (first := _first_day(rules)):
        problem = Message(
            "{format} begins on {first}, after {day}.", format=rules["name"], first=first, day=day
        )
        raise InputError(problem, LATER_DAY)
    return Format(
        id=name.lower() if name.lower() in shipped_formats() else name,
        name=rules["name"],
        day=day,
        sizes={section: _size(name, section, rules.get(section, {})) for section in Section},
        copies=rules["copies"],
        play=Play(**rules.get("play", {})),
        cards=rules.get("cards", "catalog"),
        banlist=rules.get("banlist"),
        banlist_day=_day(rules.get("banlist_date")),
        forbidden_copies=rules.get("forbidden_copies", 0),
        points=rules.get("points"),
        pool=_pool(rules["pool"]) if rules.get("pool") else None,
        banned_types=frozenset(rules.get("banned_types", ())),
        skill=rules.get("skill", False),
        description=Message(rules.get("description", "")),
    )


def _rules_on(
    name: str, day: date, read: Callable[[Path], Any], children: tuple[Path, ...] = (), folder: Path = Path()
) -> dict[str, Any]:
    """The parent's rules on the day, overlaid with the format's own, then with its changes up to the day."""
    path, document = _find(name, folder, read)
    if path.resolve() in children:
        raise InputError(Message("the format extends itself."), Message("Change its `extends`.")).at(path)
    rules: dict[str, Any] = {}
    if parent := document.get("extends"):
        rules = _rules_on(parent, day, read, (*children, path.resolve()), path.parent)
        rules.pop("description", None)
    changes = sorted(document.get("changes", ()), key=lambda change: change["date"])
    for layer in (document, *(change for change in changes if change["date"] <= day.isoformat())):
        rules |= layer | {"play": rules.get("play", {}) | layer.get("play", {})}
        if "." in (layer.get("banlist") or ""):
            rules["banlist"] = str(path.parent / layer["banlist"])
        if "banlist" in layer:
            rules["banlist_date"] = layer.get("banlist_date")
    return rules


def _find(name: str, folder: Path, read: Callable[[Path], Any]) -> tuple[Path, dict[str, Any]]:
    known = shipped_formats()
    if name.lower() in known:
        path = shipped("formats") / f"{name.lower()}.json"
        return path, json.loads(path.read_bytes())
    if document := read(folder / name):
        return folder / name, document
    choices = Message("Use {formats}, or the path of a format file.", formats=", ".join(known))
    problem = Message("There is no format {name}.", name=quoted(name))
    raise InputError(problem, sentences(did_you_mean(name, known), choices))


def _size(name: str, section: Section, size: Mapping[str, Any]) -> Size:
    least, most = size.get("min", 0), size.get("max")
    if most is not None and most < least:
        raise InputError(Message("min is above max."), Message("Swap them.")).at(f"$.{section}").at(name)
    return Size(least, most, tuple(size.get("exactly", ())), tuple(size.get("usually", ())))


def _pool(pool: Mapping[str, Any]) -> Pool:
    add, remove, disputed = (tuple(pool.get(key, ())) for key in ("add", "remove", "disputed"))
    return Pool(pool["name"], _day(pool.get("date")), add, remove, disputed)


def _first_day(rules: Mapping[str, Any]) -> date:
    return _day(rules.get("since")) or date.min


def _day(text: str | None) -> date | None:
    return date.fromisoformat(text) if text else None

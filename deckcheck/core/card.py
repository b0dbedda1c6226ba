"""A card, as the rules see it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from deckcheck.core.text import fold

EXTRA_DECK_TYPES = frozenset({"fusion", "synchro", "xyz", "link"})
LARGEST_PASSCODE = 2**32 - 1
PRERELEASE_PASSCODES = range(100_000_000, 160_000_000)
"""What simulators and sites call a card until its passcode is known. Above lie other games and Skills."""
ARTWORK_RANGE = 10
"""How far an alternate artwork's passcode usually is from the printed one, at most."""


class Kind(StrEnum):
    MONSTER = "monster"
    SPELL = "spell"
    TRAP = "trap"
    TOKEN = "token"
    SKILL = "skill"
    UNKNOWN = "unknown"


class Release(NamedTuple):
    """What is known of the day on which a card entered a pool: it lies from `earliest` to `latest`."""

    earliest: date = date.min
    latest: date = date.max

    @property
    def day(self) -> date | None:
        """The day itself, if it is known."""
        return self.latest if date.min < self.earliest == self.latest < date.max else None

    @property
    def is_out(self) -> bool:
        return self.latest < date.max


@dataclass(frozen=True, slots=True, eq=False)
class Card:
    """All artworks and languages of a card are one `Card`, and compare equal.

    A card that no catalog knows is a `Card` too: its kind is `UNKNOWN`, and it has whatever name and
    passcode were written. `str(card)` is the name to show, in the reader's language.
    """

    name: str = ""
    """In English."""
    passcode: int | None = None
    kind: Kind = Kind.UNKNOWN
    types: frozenset[str] = frozenset()
    """In lower case. Monsters: normal, effect, ritual, fusion, synchro, xyz, link, pendulum, tuner, flip,
    spirit, union, gemini, toon. Spells and Traps: normal, continuous, field, equip, quick-play, ritual,
    counter."""
    monster_type: str = ""
    """`Warrior`, `Winged Beast`."""
    attribute: str = ""
    """`DARK`."""
    level: int | None = None
    """The Level, Rank or Link rating."""
    atk: int | None = None
    """None where the card prints `?`."""
    defense: int | None = None
    arrows: frozenset[str] = frozenset()
    """Link arrows: `top`, `bottom-left`, `right` and so on."""
    konami_id: int | None = None
    playable: bool = True
    shared_name: str = ""
    """The name whose three copies it shares with other cards, if there is one."""
    releases: Mapping[str, Release] = field(default_factory=dict)
    """By pool: tcg, ocg, master-duel, speed, goat, edison."""
    local_name: str = ""
    columns: Mapping[str, str] = field(default_factory=dict)
    """In a game with no card database, what the deck's own sheet says of the card."""
    key: int | str = field(init=False)
    """What makes two cards the same."""

    def __post_init__(self) -> None:
        key = self.passcode or fold(self.name) or self.name or 0
        object.__setattr__(self, "key", key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Card) and self.key == other.key

    def __hash__(self) -> int:
        return hash(self.key)

    def __str__(self) -> str:
        return self.local_name or self.reference

    @property
    def reference(self) -> str:
        """How a file refers to the card: its English name, or else its passcode."""
        return self.name or str(self.passcode)

    @property
    def is_known(self) -> bool:
        return self.kind is not Kind.UNKNOWN

    @property
    def is_prerelease(self) -> bool:
        """Whether it is known only by a pre-release passcode."""
        return (self.passcode or 0) in PRERELEASE_PASSCODES

    @property
    def is_extra_deck_monster(self) -> bool:
        return not EXTRA_DECK_TYPES.isdisjoint(self.types)

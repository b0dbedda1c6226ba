"""What a card is: as printed, or as effects have changed it."""

from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from deckcheck.core.card import Card, Kind
from deckcheck.core.text import fold


class Stat(StrEnum):
    """A value of a card that an effect can read."""

    KIND = "kind"
    NAME = "name"
    MONSTER_TYPE = "monster_type"
    ATTRIBUTE = "attribute"
    LEVEL = "level"
    RANK = "rank"
    LINK = "link"
    SCALE = "scale"
    ATK = "atk"
    DEF = "defense"


class Identity(NamedTuple):
    """What the catalog and a card's text add to its `Card`. Names are folded."""

    archetypes: frozenset[str] | None = None
    """None if only its name can tell."""
    name: str = ""
    """The one that it is always treated as having."""
    mentions: frozenset[str] = frozenset()
    named_materials: frozenset[str] = frozenset()
    """The names and archetypes in its line of materials."""
    scale: int | None = None


@dataclass(frozen=True, eq=False, slots=True)
class Face:
    """Words are folded. A Token is a monster with the type `token`."""

    kind: Kind
    types: frozenset[str]
    name: str
    identity: Identity
    monster_type: str = ""
    attribute: str = ""
    level: int | None = None
    rank: int | None = None
    link: int | None = None
    scale: int | None = None
    atk: int | None = None
    defense: int | None = None

    def belongs_to(self, archetype: str) -> bool:
        known = self.identity.archetypes
        return archetype in (self.name if known is None else known)


def printed_face(card: Card, identity: Identity) -> Face:
    is_token, types = card.kind is Kind.TOKEN, card.types
    return Face(
        kind=Kind.MONSTER if is_token else card.kind,
        types=types | {"token"} if is_token else types,
        name=identity.name or fold(card.name),
        identity=identity,
        monster_type=fold(card.monster_type),
        attribute=fold(card.attribute),
        level=None if "xyz" in types or "link" in types else card.level,
        rank=card.level if "xyz" in types else None,
        link=card.level if "link" in types else None,
        scale=identity.scale,
        atk=card.atk,
        defense=None if "link" in types else card.defense,
    )


@lru_cache(maxsize=1024)
def role_of(face: Face, kind: Kind, card_type: str) -> Face:
    """What a card is as a Pendulum Scale, a Continuous Spell or Trap, or an equip."""
    return Face(kind, frozenset({card_type}), face.name, face.identity, scale=face.scale)

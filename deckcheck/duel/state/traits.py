"""What a description can ask of a card."""

import operator
from collections.abc import Callable
from enum import StrEnum

from deckcheck.duel.state.board import Board, Link, Piece
from deckcheck.duel.state.effects import (
    Amount,
    Condition,
    Range,
    Selector,
    Sight,
    Trait,
    When,
    Who,
    value_of,
)
from deckcheck.duel.state.faces import Face, Stat
from deckcheck.duel.state.selection import face_of, fits, hold, is_awaited, recall, stats
from deckcheck.duel.state.zones import column_of, pointed_zones, points_to
from deckcheck.duel.terms import Place, Position

_MOVING = (Stat.ATK, Stat.DEF)


class Compare(StrEnum):
    EQUAL = "eq"
    DIFFERENT = "ne"
    AT_MOST = "le"
    AT_LEAST = "ge"
    LESS = "lt"
    MORE = "gt"

    def holds(self, number: int, other: int) -> bool:
        return bool(getattr(operator, self)(number, other))


def stat_of(
    board: Board, piece: Piece, stat: Stat, face: Face | None = None, *, original: bool = False
) -> str | int | None:
    """None if the card has no such value."""
    face = piece.printed if original else face or face_of(board, piece)
    value: str | int | None = getattr(face, stat)
    is_current = stat in _MOVING and not original and piece.place is Place.MONSTER_ZONE
    if is_current and not (stat is Stat.DEF and face.link):
        return stats(board, piece)[stat is Stat.DEF]
    return None if value == "" else value


class _OfFace(Trait):
    @property
    def is_of_face(self) -> bool:
        return True


class Has(_OfFace):
    """One of these values. Words are folded."""

    stat: Stat
    values: frozenset[str]

    @property
    def sight(self) -> Sight:
        return Sight.KIND if self.stat is Stat.KIND else Sight.FACE

    def holds(self, board: Board, link: Link, piece: Piece, face: Face) -> bool:
        return getattr(face, self.stat) in self.values


class OfType(_OfFace):
    types: frozenset[str]

    def holds(self, board: Board, link: Link, piece: Piece, face: Face) -> bool:
        return not self.types.isdisjoint(face.types)


class InArchetype(_OfFace):
    archetype: str

    def holds(self, board: Board, link: Link, piece: Piece, face: Face) -> bool:
        return face.belongs_to(self.archetype)


class NameHolds(_OfFace):
    part: str

    def holds(self, board: Board, link: Link, piece: Piece, face: Face) -> bool:
        return self.part in face.name


class Mentions(_OfFace):
    name: str
    as_material: bool = False
    is_archetype: bool = False

    def holds(self, board: Board, link: Link, piece: Piece, face: Face) -> bool:
        names = face.identity.named_materials if self.as_material else face.identity.mentions
        return any(self.name in name for name in names) if self.is_archetype else self.name in names


class Within(Trait):
    stat: Stat
    bounds: Range

    @property
    def is_of_face(self) -> bool:
        return self.stat not in _MOVING

    def holds(self, board: Board, link: Link, piece: Piece, face: Face) -> bool:
        value = stat_of(board, piece, self.stat, face)
        return isinstance(value, int) and self.bounds.holds(value)


class Measures(Trait):
    stat: Stat
    compare: Compare
    amount: Amount

    def holds(self, board: Board, link: Link, piece: Piece, face: Face) -> bool:
        value = stat_of(board, piece, self.stat, face)
        return isinstance(value, int) and self.compare.holds(value, value_of(board, link, self.amount))


class Shares(Trait):
    """The same value as one of the other cards has, or one that none has."""

    stat: Stat
    other: Selector
    same: bool = True
    original: bool = False

    def holds(self, board: Board, link: Link, piece: Piece, face: Face) -> bool:
        own = stat_of(board, piece, self.stat, face, original=self.original)
        others = recall(board, link, self.other)
        values = [stat_of(board, other, self.stat, original=self.original) for other in others]
        return own is not None and (own in values) == self.same


class Even(Trait):
    """Its ATK equals its own DEF."""

    def holds(self, board: Board, link: Link, piece: Piece, face: Face) -> bool:
        atk = stat_of(board, piece, Stat.ATK, face)
        return atk is not None and atk == stat_of(board, piece, Stat.DEF, face)


class Originally(Trait):
    """As it is printed."""

    traits: tuple[Trait, ...]

    def holds(self, board: Board, link: Link, piece: Piece, face: Face) -> bool:
        return all(self._holds(board, link, piece, trait) for trait in self.traits)

    def _holds(self, board: Board, link: Link, piece: Piece, trait: Trait) -> bool:
        if isinstance(trait, Within):
            return trait.bounds.holds(getattr(piece.printed, trait.stat))
        if isinstance(trait, Measures):
            value = getattr(piece.printed, trait.stat)
            return value is not None and trait.compare.holds(value, value_of(board, link, trait.amount))
        return trait.holds(board, link, piece, piece.printed)


class Now(Trait):
    """As it is treated now, within a description of how it is printed."""

    traits: tuple[Trait, ...]

    def holds(self, board: Board, link: Link, piece: Piece, face: Face) -> bool:
        return all(trait.holds(board, link, piece, face) for trait in self.traits)


class Foremost(Trait):
    """No face-up monster of its player's has more of it, or less."""

    stat: Stat
    is_highest: bool = True

    def holds(self, board: Board, link: Link, piece: Piece, face: Face) -> bool:
        values = (stat_of(board, each, self.stat) for each in piece.controller.monsters if each.face_up)
        numbers = [value for value in values if isinstance(value, int)]
        return stat_of(board, piece, self.stat) == (max if self.is_highest else min)(numbers, default=-1)


class AnyOf(Trait):
    options: tuple[tuple[Trait, ...], ...]

    @property
    def sight(self) -> Sight:
        sights = (max((each.sight for each in option), default=Sight.BACK) for option in self.options)
        return min(sights, default=Sight.BACK)

    @property
    def is_of_face(self) -> bool:
        is_even = len({max((each.sight for each in option), default=0) for option in self.options}) == 1
        return is_even and all(each.is_of_face for option in self.options for each in option)

    def holds(self, board: Board, link: Link, piece: Piece, face: Face) -> bool:
        is_hidden = piece.is_on_field and not piece.face_up and self.sight < Sight.FACE
        return any(
            all(
                not (is_hidden and each.sight is Sight.FACE) and each.holds(board, link, piece, face)
                for each in option
            )
            for option in self.options
        )


class Not(Trait):
    traits: tuple[Trait, ...]

    @property
    def sight(self) -> Sight:
        return max(each.sight for each in self.traits)

    @property
    def is_of_face(self) -> bool:
        return all(each.is_of_face for each in self.traits)

    def holds(self, board: Board, link: Link, piece: Piece, face: Face) -> bool:
        return not all(each.holds(board, link, piece, face) for each in self.traits)


class _OfState(Trait):
    @property
    def sight(self) -> Sight:
        return Sight.BACK


class FaceUp(_OfState):
    is_so: bool = True

    @property
    def is_face_up(self) -> bool:
        return self.is_so

    def holds(self, board: Board, link: Link, piece: Piece, face: Face) -> bool:
        return piece.face_up == self.is_so


class InPosition(_OfState):
    positions: frozenset[Position]

    def holds(self, board: Board, link: Link, piece: Piece, face: Face) -> bool:
        return piece.position in self.positions


class Among(_OfState):
    cards: Selector

    def holds(self, board: Board, link: Link, piece: Piece, face: Face) -> bool:
        return piece in recall(board, link, self.cards)


class At(_OfState):
    places: tuple[Place, ...]
    whose: Who = Who.BOTH
    zones: tuple[int, ...] = ()

    def holds(self, board: Board, link: Link, piece: Piece, face: Face) -> bool:
        is_there = piece.place in self.places and piece.controller in link.players(self.whose)
        return is_there and (not self.zones or piece.zone in self.zones)


class Owned(_OfState):
    whose: Who

    def holds(self, board: Board, link: Link, piece: Piece, face: Face) -> bool:
        return piece.owner in link.players(self.whose)


class CameFrom(_OfState):
    places: tuple[Place, ...]

    def holds(self, board: Board, link: Link, piece: Piece, face: Face) -> bool:
        own = [event for event in board.this_turn.events if event.subject and event.subject.piece is piece]
        return any(event.origin in self.places for event in own if event.others == (link.piece,))


class Summoned(_OfState):
    """It came to the field in this way."""

    when: When

    def holds(self, board: Board, link: Link, piece: Piece, face: Face) -> bool:
        return piece.summon is not None and is_awaited(board, link, self.when, piece.summon)


class MovedThisTurn(_OfState):
    """This brought it to where it is."""

    when: When

    def holds(self, board: Board, link: Link, piece: Piece, face: Face) -> bool:
        own = (event for event in board.this_turn.events if event.subject == (piece, piece.moves))
        return any(is_awaited(board, link, self.when, event) for event in own)


class Provided(_OfState):
    """Any card, while these hold."""

    conditions: tuple[Condition, ...]

    def holds(self, board: Board, link: Link, piece: Piece, face: Face) -> bool:
        return hold(board, link, self.conditions)


class Lowest(Trait):
    """Of the face-up monsters on the field."""

    stat: Stat

    def holds(self, board: Board, link: Link, piece: Piece, face: Face) -> bool:
        monsters = (each for player in board.players for each in player.monsters if each.face_up)
        values = (stat_of(board, each, self.stat) for each in monsters)
        own = stat_of(board, piece, self.stat, face)
        return isinstance(own, int) and all(own <= each for each in values if isinstance(each, int))


class UnlikeItsSide(Trait):
    """Its player controls a face-up monster with another value."""

    stat: Stat

    def holds(self, board: Board, link: Link, piece: Piece, face: Face) -> bool:
        values = {stat_of(board, each, self.stat) for each in piece.controller.monsters if each.face_up}
        return bool(values - {stat_of(board, piece, self.stat, face)})


class Summonable(Trait):
    """It can be Normal Summoned."""

    def holds(self, board: Board, link: Link, piece: Piece, face: Face) -> bool:
        has_method = piece.card.is_extra_deck_monster or "ritual" in face.types
        return piece.script.summoning.is_normal_summonable and not has_method


class Declared(Trait):
    stat: Stat

    def holds(self, board: Board, link: Link, piece: Piece, face: Face) -> bool:
        # While the effect is being weighed, anything may yet be declared.
        return link.declared is None or bool(getattr(face, self.stat) == link.declared)


class Relation(StrEnum):
    POINTS_TO = "points-to"
    POINTED_TO_BY = "pointed-to-by"
    LEFT_ZONE_OF = "left-zone-of"
    """The other points to the zone that it has just left."""
    LINKED_TO = "linked-to"
    CO_LINKED_TO = "co-linked-to"
    ATTACHED_TO = "attached-to"
    """As an equip or a material."""
    EQUIPPED_WITH = "equipped-with"
    HOLDS = "holds"
    IN_COLUMN_OF = "in-column-of"
    MENTIONED_ON = "mentioned-on"
    MENTIONS = "mentions"
    NAMED_AS_MATERIAL_ON = "named-as-material-on"
    NAMES_AS_MATERIAL = "names-as-material"


_RELATIONS: dict[Relation, Callable[[Piece, Piece], bool]] = {
    Relation.POINTS_TO: points_to,
    Relation.POINTED_TO_BY: lambda piece, other: points_to(other, piece),
    Relation.LEFT_ZONE_OF: lambda piece, other: (
        piece.owner is other.controller and piece is not other and piece.zone in pointed_zones(other)
    ),
    Relation.LINKED_TO: lambda piece, other: points_to(other, piece) or points_to(piece, other),
    Relation.CO_LINKED_TO: lambda piece, other: points_to(other, piece) and points_to(piece, other),
    Relation.ATTACHED_TO: lambda piece, other: piece.host is other,
    Relation.IN_COLUMN_OF: lambda piece, other: column_of(piece) == column_of(other) is not None,
    Relation.MENTIONED_ON: lambda piece, other: piece.printed.name in other.script.identity.mentions,
    Relation.NAMED_AS_MATERIAL_ON: lambda piece, other: (
        piece.printed.name in other.script.identity.named_materials
    ),
    Relation.NAMES_AS_MATERIAL: lambda piece, other: (
        other.printed.name in piece.script.identity.named_materials
    ),
    Relation.MENTIONS: lambda piece, other: other.printed.name in piece.script.identity.mentions,
}


class Related(Trait):
    relation: Relation
    other: Selector

    @property
    def sight(self) -> Sight:
        return Sight.FACE if self.relation in (Relation.MENTIONED_ON, Relation.MENTIONS) else Sight.BACK

    def holds(self, board: Board, link: Link, piece: Piece, face: Face) -> bool:
        if self.relation is Relation.HOLDS:
            held = board.materials_of(piece)
        elif self.relation is Relation.EQUIPPED_WITH:
            held = [other for other in board.on_field() if other.host is piece]
        else:
            return any(_RELATIONS[self.relation](piece, other) for other in recall(board, link, self.other))
        faces = ((each, (each.printed, each.role or each.printed)) for each in held)
        fitting = (any(fits(board, link, self.other, each, face) for face in both) for each, both in faces)
        return self.other.count.holds(sum(fitting))

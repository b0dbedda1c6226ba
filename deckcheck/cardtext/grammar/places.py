"""Players and places."""

from functools import partial
from typing import Any

from deckcheck.cardtext.grammar.building import AND_OR, items, series
from deckcheck.cardtext.parsing.notation import Rules
from deckcheck.cardtext.pieces import Cards, Is, Place, Player, Related, Relation, Spot, State, Zone


def _places(*, places: tuple[Place, ...]) -> tuple[Place, ...]:
    """In "your hand, Deck, or GY", all three are yours."""
    if len(places) == 1:
        return places
    owned = [places[0]]
    for place in places[1:]:
        owned.append(place if place.whose else place.but(whose=owned[-1].whose))
    return tuple(owned)


def _resting(*, places: tuple[Place, ...]) -> tuple[Place, ...] | None:
    """A card is put, not found, at an end of the Deck or in "its owner's Spell & Trap Zone"."""
    first = places[0]
    is_destination = (first.zone is Zone.DECK and first.spot) or (first.zone, first.whose) == (
        Zone.SPELL_ZONE,
        Player.OWNER,
    )
    return None if is_destination else places


def _controlled(*, player: Player) -> tuple[Place, ...]:
    return (Place(zone=Zone.FIELD, whose=player),)


def _pointed_to(*, mention: Cards, zone: Zone = Zone.MONSTER_ZONE, **fields: Any) -> Place:
    return Place(zone=zone, traits=(Related(relation=Relation.POINTED_TO_BY, other=mention),), **fields)


def _beside(*, mention: Cards, **fields: Any) -> Place:
    return Place(traits=(Related(relation=Relation.ADJACENT_TO, other=mention),), **fields)


_FACE_UP, _FACE_DOWN = (Is(state=State.FACE_UP),), (Is(state=State.FACE_DOWN),)

RULES: Rules = {
    "player": {
        "you": Player.YOU,
        "(your|the) opponent ! 's": Player.OPPONENT,
        "(either|a|any) player ! 's": Player.EITHER,
        "(each|both) player ! 's": Player.BOTH,
        "(its|their|the) owner [of this card] ! 's": Player.OWNER,
        "(its|their|the) controller ! 's of": Player.CONTROLLER,
        "the controller of (this card|that monster|the equipped monster)": Player.CONTROLLER,
        "(this card|that monster) 's controller ! 's": Player.CONTROLLER,
        "the turn player ! 's": Player.TURN_PLAYER,
        "(they|he / she|that player) ! 's": Player.THEY,
    },
    "whose": {
        "your [own]": Player.YOU,
        "(your|a|the) opponent 's": Player.OPPONENT,
        "(either|any) [player 's] | a player 's": Player.EITHER,
        "(each|both) [player 's]": Player.BOTH,
        "(its|their|the) [original] owner 's": Player.OWNER,
        "(its|their|the) controller 's": Player.CONTROLLER,
        "the turn player 's": Player.TURN_PLAYER,
        "their [own|respective] | his / her | that player 's": Player.THEY,
    },
    "zone": {
        "hand": Zone.HAND,
        "[main] deck": Zone.DECK,
        "(extra|fusion) deck": Zone.EXTRA_DECK,
        "gy": Zone.GRAVEYARD,
        "banishment": Zone.BANISHMENT,
        "[side of the] field ! spell": Zone.FIELD,
        "monster [card] zone": Zone.MONSTER_ZONE,
        "main monster zone": Zone.MAIN_MONSTER_ZONE,
        "extra monster zone": Zone.EXTRA_MONSTER_ZONE,
        "spell (and|/) trap [card] zone": Zone.SPELL_ZONE,
        "field [spell|card] zone": Zone.FIELD_ZONE,
        "pendulum zone": Zone.PENDULUM_ZONE,
    },
    "spot": {
        "top": Spot.TOP,
        "bottom": Spot.BOTTOM,
        "top or [the] bottom": Spot.TOP_OR_BOTTOM,
        "center": Spot.CENTER,
        "other|another": Spot.OTHER,
        "unused|unoccupied": Spot.UNUSED,
    },
    "place": {
        "[{whose}|the|a] [{spot}] {zone}": Place,
        "[either] [the] {spot} of ({whose}|the) {zone}": Place,
        "[{whose}|the] face-up {zone}": partial(Place, traits=_FACE_UP),
        "{whose} face-down extra deck": partial(Place, zone=Zone.EXTRA_DECK, traits=_FACE_DOWN),
        "({whose}|the|a) ({zone}|zone) [that] {mention} points to": _pointed_to,
        "{whose} {zone} , adjacent to {mention} or in its column": _beside,
        "{whose} [face-up] banished cards": partial(Place, zone=Zone.BANISHMENT),
        "face-up banished cards": Place(zone=Zone.BANISHMENT, traits=_FACE_UP),
        "{whose} monsters on the field": partial(Place, zone=Zone.MONSTER_ZONE),
        "anywhere on the field": Place(zone=Zone.FIELD),
        "that is [currently] banished": Place(zone=Zone.BANISHMENT),
        "{whose} (possession|control)": partial(Place, zone=Zone.FIELD),
    },
    "places": {series("[face-up] [on|in|from] {+places:place}", AND_OR): _places},
    "location": {
        "[currently] (in|on) {places}": _resting,
        '{player} [currently] (control|controlled) ! a no any only " 1 2 3 4 5': _controlled,
        "[currently] banished ! by this from to": (Place(zone=Zone.BANISHMENT),),
        "face-up on the field": (Place(zone=Zone.FIELD, traits=_FACE_UP),),
    },
    "locations": {f"{series('{+items:location}', AND_OR)} [(or|and/or) from {{+items:places}}]": items},
}

"""The text's players, places and times, as the engine names them."""

from collections.abc import Iterable

from deckcheck.cardtext import pieces as text
from deckcheck.cardtext.pieces import Edge, Phase, Player, Zone
from deckcheck.duel.compiler.strictness import UnreadError, known, require
from deckcheck.duel.state.effects import Who
from deckcheck.duel.state.lasting import Until
from deckcheck.duel.terms import DAMAGE_STEP, FIELD, MAIN_PHASES, Moment, Place

THIS_TURN = text.Period(until=text.During(phases=(Phase.TURN,), nth=0, edge=Edge.END))
PLACES = {
    Zone.HAND: (Place.HAND,),
    Zone.DECK: (Place.DECK,),
    Zone.EXTRA_DECK: (Place.EXTRA_DECK,),
    Zone.GRAVEYARD: (Place.GRAVEYARD,),
    Zone.BANISHMENT: (Place.BANISHED,),
    Zone.FIELD: FIELD,
    Zone.MONSTER_ZONE: (Place.MONSTER_ZONE,),
    Zone.MAIN_MONSTER_ZONE: (Place.MONSTER_ZONE,),
    Zone.EXTRA_MONSTER_ZONE: (Place.MONSTER_ZONE,),
    Zone.SPELL_ZONE: (Place.SPELL_ZONE,),
    Zone.PENDULUM_ZONE: (Place.SPELL_ZONE,),
    Zone.FIELD_ZONE: (Place.FIELD_ZONE,),
}
_SIDES = {Player.YOU: Who.YOU, Player.OPPONENT: Who.OPPONENT, Player.THEY: Who.OPPONENT} | dict.fromkeys(
    (Player.EITHER, Player.BOTH), Who.BOTH
)
_BATTLE_PHASE = (Moment.START_STEP, Moment.BATTLE_STEP, Moment.END_STEP, *sorted(DAMAGE_STEP))
_MOMENTS: dict[Phase, Iterable[Moment]] = {
    Phase.TURN: Moment,
    Phase.DRAW: (Moment.DRAW_PHASE,),
    Phase.STANDBY: (Moment.STANDBY_PHASE,),
    Phase.MAIN: MAIN_PHASES,
    Phase.MAIN_1: (Moment.MAIN_PHASE_1,),
    Phase.MAIN_2: (Moment.MAIN_PHASE_2,),
    Phase.BATTLE: _BATTLE_PHASE,
    Phase.BATTLE_STEP: (Moment.BATTLE_STEP,),
    Phase.DAMAGE_STEP: DAMAGE_STEP,
    Phase.DAMAGE_CALCULATION: (Moment.CALCULATION,),
    Phase.END: (Moment.END_PHASE,),
}
_EDGES = {
    (Phase.BATTLE, Edge.START): Moment.START_STEP,
    (Phase.BATTLE, Edge.END): Moment.END_STEP,
    (Phase.DAMAGE_STEP, Edge.START): Moment.DAMAGE_STEP_START,
    (Phase.DAMAGE_STEP, Edge.END): Moment.DAMAGE_STEP_END,
    (Phase.DAMAGE_CALCULATION, Edge.BEFORE): Moment.BEFORE_CALCULATION,
    (Phase.DAMAGE_CALCULATION, Edge.AFTER): Moment.AFTER_CALCULATION,
    (Phase.MAIN_1, Edge.START): Moment.MAIN_PHASE_1,
    (Phase.TURN, Edge.END): Moment.END_PHASE,
    (Phase.END, Edge.END): Moment.END_PHASE,
}


def side(player: Player | None, usual: Who) -> Who:
    return usual if player is None else known(_SIDES.get(player), "player", player)


def side_of_place(place: text.Place, whose: Player | None = None) -> Who:
    """With no word to say whose, a hidden place is one's own."""
    player = place.whose or whose
    if player in (Player.OWNER, Player.CONTROLLER):
        return Who.BOTH
    return side(player, Who.YOU if place.zone.is_hidden else Who.BOTH)


def places_of(zones: Iterable[Zone]) -> tuple[Place, ...]:
    return tuple(dict.fromkeys(place for zone in zones for place in PLACES[zone]))


def moments(during: text.During) -> list[Moment]:
    if during.edge:
        return [known(_EDGES.get((phase, during.edge)), "edge", phase) for phase in during.phases]
    return [each for phase in during.phases for each in known(_MOMENTS.get(phase), "phase", phase)]


def is_this_turn(period: text.Period | None) -> bool:
    end = period.until if period else None
    return isinstance(end, text.During) and end.phases == (Phase.TURN,) and not end.nth and not end.whose


def _is_from_now(end: text.During) -> bool:
    return end.since is None or any(each.verb is text.Verb.RESOLVE for each in end.since.find(text.Action))


def until(period: text.Period | None) -> Until:
    if period is None or period == text.Period():
        return Until.LEAVES_FIELD
    end = period.until
    if not isinstance(end, text.During) or period.turn_of or not _is_from_now(end):
        raise UnreadError("period")
    phase = end.phases[0]
    if phase is Phase.DUEL:
        return Until.LEAVES_FIELD
    if phase is Phase.DAMAGE_CALCULATION:
        return Until.END_OF_CALCULATION
    require(phase in (Phase.TURN, Phase.END) and (end.nth or 0) <= 1, "period", phase)
    if end.whose is Player.OPPONENT:
        return Until.END_OF_THEIR_TURN
    if end.nth:
        return Until.END_OF_YOUR_NEXT_TURN if end.whose is Player.YOU else Until.END_OF_NEXT_TURN
    return Until.END_OF_TURN

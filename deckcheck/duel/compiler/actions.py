"""One thing that a text says to do, as a step."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from deckcheck.cardtext import pieces as text
from deckcheck.cardtext.pieces import Action, Aspect, Manner, Player, Spot, State, Verb, Which, Zone
from deckcheck.core.card import Kind
from deckcheck.duel.compiler import changes, descriptions, lasting, summons
from deckcheck.duel.compiler.cards import MONSTER, Scope
from deckcheck.duel.compiler.places import moments, side, until
from deckcheck.duel.compiler.strictness import UnreadError, known, only, require
from deckcheck.duel.state import conditions, traits
from deckcheck.duel.state.combat import DamageTaken, SkipsBattle
from deckcheck.duel.state.effects import THIS_CARD, Joint, Pick, Selector, Step, When, Who
from deckcheck.duel.state.faces import Stat
from deckcheck.duel.state.lasting import SkipsPhase, Until, Whenever
from deckcheck.duel.steps import choosing, counters, life, moving, negating, placing
from deckcheck.duel.steps.control import TakeControl
from deckcheck.duel.terms import Moment, Place

_FACE_DOWN, _FACE_UP = text.Is(state=State.FACE_DOWN), text.Is(state=State.FACE_UP)
_ATTRIBUTES = ("dark", "divine", "earth", "fire", "light", "water", "wind")
_LEVELS = tuple(range(1, 13))


def steps_of(scope: Scope, action: Action) -> list[Step]:
    """The caller sees to its joiner, its conditions and whether it is optional."""
    if action.verb is Verb.SUMMON:
        return summons.summon(scope, action)
    if changes.is_of_materials(action):
        return [changes.extra_material(scope, action)]
    made = known(_VERBS.get(action.verb), "verb", action.verb)(scope, action)
    return made if isinstance(made, list) else [made]


def _check(action: Action, *fields: str, manners: Sequence[Manner] = ()) -> Who:
    """Who does it."""
    only(action, "verb", "cards", "player", "manners", *fields)
    require(
        set(action.manners) <= {*manners, Manner.RANDOMLY, Manner.ANY_ORDER}, action.verb, *action.manners
    )
    return side(action.player, Who.YOU)


def _taken(scope: Scope, action: Action, usual: Zone = Zone.FIELD, *, is_own: bool = False) -> Selector:
    """A player who is told to do something does it with their own cards."""
    require(not action.cards or action.cards.aspect is Aspect.CARD, action.verb, "aspect")
    doer = action.player or Player.YOU
    require(doer is not Player.BOTH and doer is not Player.EITHER, action.verb, "each player")
    is_own = is_own or usual.is_hidden or doer is not Player.YOU
    place = text.Place(zone=usual, whose=doer if is_own else None)
    cards = scope.picked(action.cards, action.verb, (place,))
    return replace(cards, pick=Pick.RANDOM) if Manner.RANDOMLY in action.manners else cards


def _move(scope: Scope, action: Action) -> Step:
    """Add, send, return, shuffle and place differ only in where they take a card."""
    zones = {place.zone for place in action.to}
    if action.cards and action.cards.aspect is Aspect.COUNTER:
        return _place_counters(scope, action, action.cards)
    if action.verb is Verb.SHUFFLE and not zones:
        require(not action.cards or not action.cards.count, "shuffle")
        return moving.ShuffleDeck()
    if any(zone.is_on_field for zone in zones) or (action.verb is Verb.PLACE and not zones):
        return _place(scope, action)
    if Manner.EVENING_OUT in action.manners:
        return _even_out(scope, action)
    player = _check(action, "to", "becoming")
    cards = _taken(scope, action)
    if zones == {Zone.EXTRA_DECK} and (_FACE_UP in action.becoming or any(each.traits for each in action.to)):
        return moving.ReturnToDeck(cards, player, to="extra-deck")
    require(not action.becoming and zones, action.verb, "where to")
    if zones == {Zone.GRAVEYARD}:
        return moving.SendToGraveyard(cards, player)
    if Zone.HAND in zones and zones <= {Zone.HAND, Zone.EXTRA_DECK}:
        is_taken = action.to[0].whose is Player.YOU and cards.whose is Who.OPPONENT
        require(
            not is_taken and (action.to[0].whose is not Player.OPPONENT or cards.whose is not Who.YOU),
            "given",
        )
        return moving.AddToHand(cards, player)
    require(zones <= {Zone.DECK, Zone.EXTRA_DECK}, action.verb, *zones)
    spots = {place.spot for place in action.to}
    if Spot.TOP_OR_BOTTOM in spots or len(spots - {None}) > 1:
        return choosing.OneOf(
            options=tuple((moving.ReturnToDeck(cards, to=end),) for end in ("top", "bottom"))
        )
    return moving.ReturnToDeck(cards, player, to=str(next(iter(spots - {None}), "shuffle")))


def _place_counters(scope: Scope, action: Action, cards: text.Cards) -> Step:
    only(action, "verb", "cards", "holder", "amount")
    holder, count = known(action.holder, "counters on what"), known(cards.count, "counters")
    require(count.least == count.most and isinstance(action.amount or 0, int), "counters")
    name, most = scope.counters(cards, holder)[0], action.amount if isinstance(action.amount, int) else None
    holders = scope.picked(holder, Verb.PLACE, (text.Place(zone=Zone.FIELD),))
    return counters.PlaceCounters(holders, name=name, count=scope.amount(count.least), most=most)


def _remove_counters(scope: Scope, action: Action) -> Step:
    only(action, "verb", "cards", "holder")
    cards = known(action.cards, "remove")
    count = known(cards.count, "counters")
    if cards.aspect is not Aspect.COUNTER or not isinstance(count.most, int) or count.least != count.most:
        raise UnreadError("counters")
    name, holders = scope.counters(cards, action.holder)
    return counters.RemoveCounters(name=name, count=count.most, holders=holders)


def _skip(scope: Scope, action: Action) -> Step:
    only(action, "verb", "phase", "player")
    phase = known(action.phase, "skip")
    require(
        phase.nth == 1 and (phase.whose or action.player) is Player.YOU and not scope.is_continuous, "skip"
    )
    if phase.phases == (text.Phase.BATTLE,):
        return SkipsBattle()
    require(phase.phases[0] in (text.Phase.DRAW, text.Phase.STANDBY, text.Phase.MAIN_1), "skip")
    return SkipsPhase(moment=moments(phase)[0])


def _take_control(scope: Scope, action: Action) -> Step:
    require(_check(action, "period") is Who.YOU, "they take control")
    lasts = until(action.period)
    require(lasts in (Until.END_OF_TURN, Until.LEAVES_FIELD), "control until")
    return TakeControl(_taken(scope, action), until=lasts)


def _even_out(scope: Scope, action: Action) -> Step:
    """Shuffle cards back until only so many are left."""
    _check(action, "to", "amount", manners=[Manner.EVENING_OUT])
    require(action.verb is Verb.SHUFFLE, "evening out")
    cards = _taken(scope, action)
    excess = conditions.Formula(scope.amount(action.amount), -1, plus=conditions.NumberOf(cards))
    pick = Pick.RANDOM if Manner.RANDOMLY in action.manners else Pick.CHOICE
    return moving.ReturnToDeck(replace(cards, at_least=excess, at_most=excess, pick=pick))


def _place(scope: Scope, action: Action) -> Step:
    _check(action, "to", "becoming")
    require(not action.player or action.player is Player.YOU, "placed by them")
    require(
        not any(
            each.traits or each.spot not in (None, Spot.OTHER) or each.whose is Player.OPPONENT
            for each in action.to
        ),
        "placed where",
    )
    zones, cards = {place.zone for place in action.to}, _taken(scope, action)
    values = {each.value for each in action.becoming if isinstance(each, text.Has)}
    require(len(values) == len(set(action.becoming) - {_FACE_UP}), "placed as")
    is_owners = any(place.whose is Player.OWNER for place in action.to)
    if zones == {Zone.PENDULUM_ZONE}:
        return placing.PlaceFaceUp(cards, kind=Kind.SPELL, card_type="pendulum")
    require(zones <= {Zone.FIELD, Zone.SPELL_ZONE, Zone.FIELD_ZONE}, "placed in", *zones)
    if not values:
        require(
            action.cards and not any(MONSTER in each.traits for each in action.cards.groups), "placed monster"
        )
        return placing.PlaceFaceUp(cards, on_owners_side=is_owners)
    require("continuous" in values and len(values) == 2, "placed as")
    return placing.PlaceFaceUp(
        cards, kind=Kind.TRAP if "trap" in values else Kind.SPELL, on_owners_side=is_owners
    )


def _banish(scope: Scope, action: Action) -> list[Step]:
    if action.instead:
        return [lasting.redirect(scope, action)]
    player = _check(action, "becoming", "period")
    require(set(action.becoming) <= {_FACE_DOWN, _FACE_UP}, "banished as")
    banish = moving.Banish(_taken(scope, action), player, face_down=_FACE_DOWN in action.becoming)
    if not action.period:
        return [banish]
    end, name = action.period.until, banish.cards.named or banish.cards.referent
    if not isinstance(end, text.During):
        raise UnreadError("banished until")
    require(
        not any(
            zone != "field" for each in (action.cards.groups if action.cards else ()) for zone in each.zones
        ),
        "until",
    )
    back = placing.ReturnToField(Selector(name, places=(Place.BANISHED,)))
    return [banish, replace(delayed(end, (back,)), joined=Joint.IF_YOU_DO)]


def delayed(during: text.During, steps: tuple[Step, ...]) -> Whenever:
    phases = {
        text.Phase.END: Moment.END_PHASE,
        text.Phase.TURN: Moment.END_PHASE,
        text.Phase.STANDBY: Moment.STANDBY_PHASE,
    }
    moment = Moment.END_STEP if during.phases == (text.Phase.BATTLE,) and during.edge == "end" else None
    moment = known(moment or phases.get(during.phases[0]), "delayed to", *during.phases)
    require(not during.since and (during.phases[0] is not text.Phase.TURN or during.edge), "delayed")
    whose, nth = side(during.whose, Who.BOTH), during.nth or 0
    # A player's own next phase is any that has yet to come. "Of the next turn" leaves out this one.
    after = 2 * nth - 1 if nth > 1 else int(bool(nth) and whose is not Who.OPPONENT)
    lasts = (
        Until.LEAVES_FIELD
        if nth or whose is not Who.BOTH or moment is Moment.STANDBY_PHASE
        else Until.END_OF_TURN
    )
    return Whenever(when=(When(moment, player=whose),), steps=steps, once=True, after=after, until=lasts)


def _discard(scope: Scope, action: Action) -> Step:
    player = _check(action, "to")
    return moving.Discard(_taken(scope, action, Zone.HAND), player, to_graveyard=bool(action.to))


def _tribute(scope: Scope, action: Action) -> Step:
    player = _check(action)
    cards = _taken(scope, action, is_own=True)
    return moving.Tribute(cards, player)


def _destroy(scope: Scope, action: Action) -> Step:
    player = _check(action)
    return moving.Destroy(_taken(scope, action), player)


def _draw(scope: Scope, action: Action) -> Step:
    player = _check(action)
    cards = known(action.cards, "draw")
    count = known(cards.count, "draw")
    require(count.least == count.most and not cards.traits, "draw up to")
    return moving.Draw(player=player, count=scope.amount(count.least), named=scope.keep(cards, Verb.DRAW))


def _reveal(scope: Scope, action: Action) -> Step:
    _check(action)
    if action.verb is Verb.EXCAVATE:
        require(action.cards and any(place.spot is Spot.TOP for place in action.cards.places), "excavate")
    return moving.Reveal(_taken(scope, action, Zone.HAND))


def _activate(scope: Scope, action: Action) -> Step:
    """A Field Spell that an effect activates is only placed: nothing is done "when it is activated"."""
    groups = action.cards.groups if action.cards else ()
    if not groups or not all(Zone.DECK in each.zones for each in groups):
        return lasting.early_activation(scope, action)
    _check(action, manners=[Manner.DIRECTLY])
    cards = _taken(scope, action)
    return placing.PlaceFaceUp(replace(cards, traits=(*cards.traits, traits.OfType(frozenset({"field"})))))


def _choose(scope: Scope, action: Action) -> Step:
    if (player := _check(action, "holder")) is not Who.YOU:
        cards = known(action.cards, "they choose")
        require(
            player is Who.OPPONENT and cards.antecedent and cards.count == text.Count(most=1), "they choose"
        )
        among, at_random = Selector(scope.referent(cards)), Manner.RANDOMLY in action.manners
        return choosing.TheyChoose(among, at_random=at_random, named=scope.keep(cards, Verb.CHOOSE))
    if action.holder and action.cards:
        action = action.but(cards=action.cards.but(which=Which.IT, antecedent=action.holder.antecedent))
    return moving.Choose(_taken(scope, action))


def _set(scope: Scope, action: Action) -> Step:
    require(_check(action, "to") is Who.YOU, "they Set")
    require(all(place.whose is not Player.OPPONENT and not place.traits for place in action.to), "Set where")
    groups = action.cards.groups if action.cards else ()
    is_monster = any(
        MONSTER in each.traits or (each.is_this and scope.card.kind is Kind.MONSTER) for each in groups
    )
    require(not is_monster, "Set monster")
    return placing.Set(_taken(scope, action, Zone.HAND))


def _holder(scope: Scope, action: Action) -> Selector:
    own = (text.Place(zone=Zone.MONSTER_ZONE, whose=Player.YOU),)
    return scope.selector(action.holder, own) if action.holder else THIS_CARD


def _equip(scope: Scope, action: Action) -> list[Step]:
    _check(action, "holder", "becoming", "bonus", "amount")
    holder = _holder(scope, action)
    require(action.holder, "equip to what")
    equip = placing.Equip(_taken(scope, action), holder=holder)
    name = equip.cards.named or equip.cards.referent
    if action.amount:
        held = traits.Related(traits.Relation.ATTACHED_TO, holder)
        equips = conditions.NumberOf(Selector(places=(Place.SPELL_ZONE,), traits=(held,)))
        room = conditions.Compares(equips, traits.Compare.LESS, scope.amount(action.amount))
        equip = replace(equip, provided=(room,))
    scope.equipped = name
    return [equip, *changes.bonus(scope, action.bonus, name)] if action.bonus else [equip]


def _attach(scope: Scope, action: Action) -> Step:
    _check(action, "holder", "methods", manners=[Manner.AS_MATERIAL])
    holder = _holder(scope, action)
    return placing.Attach(_taken(scope, action), holder=holder)


def _detach(scope: Scope, action: Action) -> Step:
    _check(action, "holder")
    cards = known(action.cards, "detach")
    require(
        set(cards.traits) <= {text.Is(state=State.MATERIAL), text.Has(stat=text.Stat.TYPE, value="xyz")},
        "detach",
    )
    count = cards.count or text.Count(every=True)
    require(not count.only_ends, "either count")
    least = None if count.every else scope.amount(count.least)
    most = None if count.every else 99 if count.most is None else scope.amount(count.most)
    return placing.Detach(
        holder=_holder(scope, action), least=least, most=most, named=scope.keep(cards, Verb.DETACH)
    )


def _life(scope: Scope, action: Action) -> Step:
    only(action, "verb", "player", "recipient", "amount")
    is_as_much = action.amount == text.Outcome() and scope.event is not None and not scope.named
    amount, who = (
        DamageTaken() if is_as_much else scope.amount(action.amount),
        side(action.recipient or action.player, Who.YOU),
    )
    kinds = {Verb.PAY_LIFE: life.PayLife, Verb.GAIN_LIFE: life.GainLife, Verb.LOSE_LIFE: life.LoseLife}
    require(action.verb is not Verb.PAY_LIFE or who is Who.YOU, "they pay")
    step: Step = kinds.get(action.verb, life.Damage)(player=who, amount=amount)
    return step


def _negate(scope: Scope, action: Action) -> list[Step]:
    only(action, "verb", "cards", "period")
    cards = known(action.cards, "negate")
    aspects = {each.aspect for each in cards.parts or (cards,)}
    if aspects == {Aspect.ATTACK}:
        return [negating.NegateAttack()]
    is_answer = cards.which in (Which.ANSWERED, Which.IT, Which.THAT) and scope.answers and not action.period
    if aspects <= {Aspect.ACTIVATION, Aspect.SUMMON, Aspect.CARD}:
        require(scope.answers, "negate what")
        return [negating.Negate()]
    if is_answer and scope.referent(cards) == "event":
        return [negating.NegateEffect()]
    require(aspects == {Aspect.EFFECT}, "negate", *aspects)
    # The name reaches the card itself too.
    parts = [each for each in cards.all_of if any(isinstance(trait, text.Shares) for trait in each.traits)]
    return [lasting.negation(scope, part, until(action.period)) for part in parts or cards.all_of or (cards,)]


def _turn(scope: Scope, action: Action) -> Step:
    _check(action, "becoming")
    position = summons.position_of(action.becoming)
    require(position or not action.becoming, "turned")
    require(action.verb is Verb.CHANGE_POSITION or position, "flip")
    return placing.ChangePosition(_taken(scope, action, Zone.MONSTER_ZONE), position=position)


def _declare(scope: Scope, action: Action) -> Step:
    only(action, "verb", "stats", "becoming")
    measures = list(action.find(text.Measures))
    levels = [each.amount for each in measures if isinstance(each.amount, int)]
    if action.stats == (text.Stat.LEVEL,) and len(levels) == 2:
        scope.declared, is_either = Stat.LEVEL, measures[0].compare is text.Compare.EQUAL
        between = range(min(levels), max(levels) + 1)
        return choosing.Declare(stat=Stat.LEVEL, values=tuple(levels if is_either else between))
    require(not action.becoming or action.stats == (text.Stat.NAME,), "declare")
    require(len(action.stats) == 1, "declare")
    scope.declared = stat = descriptions.stat_of(action.stats[0])
    values: dict[Stat, tuple[str | int, ...]] = {Stat.ATTRIBUTE: _ATTRIBUTES, Stat.LEVEL: _LEVELS}
    among = Selector(traits=descriptions.traits_of(scope, action.becoming)[0])
    return choosing.Declare(among=among, stat=stat, values=values.get(stat, ()))


_VERBS: dict[Verb, Callable[[Scope, Action], Step | list[Step]]] = {
    **dict.fromkeys((Verb.ADD, Verb.SEND, Verb.RETURN, Verb.SHUFFLE, Verb.PLACE), _move),
    **dict.fromkeys((Verb.PAY_LIFE, Verb.GAIN_LIFE, Verb.LOSE_LIFE, Verb.DAMAGE), _life),
    **dict.fromkeys((Verb.REVEAL, Verb.EXCAVATE, Verb.LOOK), _reveal),
    **dict.fromkeys((Verb.CHANGE_POSITION, Verb.FLIP), _turn),
    Verb.REMOVE: _remove_counters,
    Verb.SKIP: _skip,
    Verb.TAKE_CONTROL: _take_control,
    Verb.ATTACH: _attach,
    Verb.BANISH: _banish,
    Verb.CHOOSE: _choose,
    Verb.DECLARE: _declare,
    Verb.DESTROY: _destroy,
    Verb.DETACH: _detach,
    Verb.DISCARD: _discard,
    Verb.DRAW: _draw,
    Verb.EQUIP: _equip,
    Verb.NEGATE: _negate,
    Verb.SET: _set,
    Verb.TRIBUTE: _tribute,
    Verb.ACTIVATE: _activate,
    Verb.SUBSTITUTE: changes.substitute,
}

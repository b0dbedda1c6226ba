"""Changes, locks and permissions."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from deckcheck.cardtext import pieces as text
from deckcheck.cardtext.pieces import Action, Aspect, Cards, Manner, Method, Player, Shift, Verb, Which, Zone
from deckcheck.core.text import fold
from deckcheck.duel.compiler.cards import MONSTER, Scope
from deckcheck.duel.compiler.places import places_of, side, until
from deckcheck.duel.compiler.strictness import UnreadError, known, only, require
from deckcheck.duel.state import conditions, lasting, traits
from deckcheck.duel.state.combat import AttacksAgain, MustAttack
from deckcheck.duel.state.effects import (
    NO_CARDS,
    THIS_CARD,
    Amount,
    Joint,
    Pick,
    Referent,
    Selector,
    Step,
    When,
    Who,
)
from deckcheck.duel.state.lasting import Forbid, Until
from deckcheck.duel.steps.choosing import OneOf
from deckcheck.duel.steps.summoning import SEVERAL
from deckcheck.duel.terms import Activity, Place, Timing

_FIELD = (text.Place(zone=Zone.FIELD),)
_THIS = Cards(which=Which.THIS)
_FIGURES = {text.Stat.ATK: "atk", text.Stat.DEF: "defense"}
_WORDS = {text.Stat.NAME: "name", text.Stat.MONSTER_TYPE: "monster_type", text.Stat.ATTRIBUTE: "attribute"}
_MATERIAL_METHODS = frozenset({"fusion", "synchro", "xyz", "link", "ritual"})
_PLAIN_LOCKS = {
    Verb.DRAW: Activity.DRAW,
    Verb.BANISH: Activity.BANISH,
    Verb.SET: Activity.SET,
    Verb.CHANGE_POSITION: Activity.CHANGE_POSITION,
}


def _subject(scope: Scope, cards: Cards | None) -> Selector:
    if scope.is_continuous:
        return scope.selector(cards or _THIS, _FIELD)
    return scope.picked(cards or _THIS, None, _FIELD)


def change(scope: Scope, said: text.Change) -> Step:
    if scope.making and scope.is_continuous:
        return replace(
            _counts_as(scope, said.but(cards=_THIS)), methods=scope.making[0], holder=scope.making[1]
        )
    if said.methods:
        return _counts_as(scope, said)
    only(said, "cards", "shift", "stats", "original", "amount", "becoming", "period")
    lasts = until(said.period)
    is_stats = bool(said.stats) and set(said.stats) <= set(_FIGURES)
    amounts = {
        stat: scope.amount(said.amount, stat)
        for stat in said.stats
        if said.amount is not None and stat not in _WORDS
    }
    if scope.equipped and not scope.is_continuous and scope.referent(said.cards or _THIS) == scope.equipped:
        return bonus(scope, said, scope.equipped)[0]
    cards = _subject(scope, said.cards)
    if is_stats:
        is_open = cards.pick is Pick.ALL and not cards.referent and "rest of this turn" in scope.words
        return replace(
            _stats(said, amounts),
            cards=cards,
            until=lasts,
            describes=is_open and "currently" not in scope.words,
        )
    if said.becoming == (text.Declared(),):
        return lasting.ChangeFace(cards, until=lasts, declared=known(scope.declared, "declared"))
    if said.stats == (text.Stat.LEVEL,) and amounts:
        amount = amounts[text.Stat.LEVEL]
        ways = {
            Shift.BECOME: [lasting.ChangeFace(level=amount)],
            Shift.GAIN: [lasting.ChangeFace(levels=amount)],
            Shift.LOSE: [lasting.ChangeFace(levels=_negative(amount))],
        }
        ways[Shift.GAIN_OR_LOSE] = ways[Shift.GAIN] + ways[Shift.LOSE]
        steps = [replace(each, cards=cards, until=lasts) for each in known(ways.get(said.shift), "Level")]
        return steps[0] if len(steps) == 1 else OneOf(options=tuple((each,) for each in steps))
    require(said.shift is Shift.BECOME and said.becoming and said.amount is None, "change", *said.stats)
    return lasting.ChangeFace(cards, until=lasts, **_becoming(said.becoming))


def _negative(amount: Amount) -> Amount:
    return -amount if isinstance(amount, int) else conditions.Formula(amount, -1)


def _stats(said: text.Change, amounts: dict[text.Stat, Amount]) -> lasting.ChangesStats:
    factor = {Shift.DOUBLE: 2, Shift.HALVE: 1 / 2}.get(said.shift)
    fields: dict[str, Any] = {_FIGURES[stat]: factor or amounts.get(stat) for stat in said.stats}
    require(None not in fields.values(), "change of ATK")
    if factor:
        return lasting.ScaleStats(**fields)
    if said.shift is Shift.BECOME:
        return lasting.SetStats(**fields)
    require(said.shift in (Shift.GAIN, Shift.LOSE), "change", said.shift)
    if said.shift is Shift.LOSE:
        fields = {key: _negative(each) for key, each in fields.items()}
    return lasting.Boost(**fields)


def _becoming(becoming: tuple[text.Trait, ...]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for trait in becoming:
        match trait:
            case text.Has(stat=stat, value=value) if stat in _WORDS:
                fields[_WORDS[stat]] = fold(value)
            case text.Has(stat=text.Stat.TYPE, value="tuner"):
                fields["types"] = frozenset({"tuner"})
            case text.Has(stat=text.Stat.TYPE, value="normal"):
                fields |= {"types": frozenset({"normal"}), "not_types": frozenset({"effect"})}
            case text.Not(traits=(text.Has(stat=text.Stat.TYPE, value="tuner"),)):
                fields["not_types"] = frozenset({"tuner"})
            case text.Measures(stat=text.Stat.LEVEL, compare=text.Compare.EQUAL, amount=int(level)):
                fields["level"] = level
            case _:
                require(trait == MONSTER, "becoming", type(trait).__name__)
    return fields


def _counts_as(scope: Scope, said: text.Change) -> lasting.CountsAs:
    only(said, "cards", "shift", "stats", "amount", "becoming", "methods", "holder", "period")
    fields: dict[str, Any] = _becoming(said.becoming) | ({"level": said.amount} if said.amount else {})
    require(
        set(fields) <= {"level", "types", "not_types"} and isinstance(fields.get("level", 0), int),
        "counts as",
    )
    cards = said.cards or _THIS
    if cards.count and isinstance(cards.count.most, int):
        fields["most"] = cards.count.most
    holder = scope.maybe(said.holder)
    methods = frozenset(said.methods)
    return lasting.CountsAs(
        _subject(scope, cards), until=until(said.period), methods=methods, holder=holder, **fields
    )


def extra_material(scope: Scope, action: Action) -> Step:
    """ "You can also use this card in your hand as material"."""
    only(action, "verb", "cards", "manners", "methods", "holder", "period", "player")
    require(Manner.AS_MATERIAL in action.manners and action.cards, "use")
    cards = known(action.cards, "use")
    methods, holder, beside = scope.making or (frozenset(action.methods), None, None)
    require(methods and (scope.is_continuous or action.period), "use for what")
    selector = scope.selector(cards)
    require(selector.places or selector.referent, "use from where")
    return lasting.ExtraMaterial(
        selector,
        until=until(action.period),
        describes=not selector.referent,
        methods=methods,
        holder=holder or (scope.maybe(action.holder)),
        beside=beside,
        most=selector.count.most,
    )


def substitute(scope: Scope, action: Action) -> Step:
    require(scope.is_continuous and action.is_of_this, "substitute")
    is_tuner = (
        action.holder is not None and text.Has(stat=text.Stat.TYPE, value="tuner") in action.holder.traits
    )
    at = traits.At((Place.HAND, Place.MONSTER_ZONE, Place.GRAVEYARD))
    return lasting.CountsAs(
        replace(THIS_CARD, traits=(at,)),
        methods=frozenset({"synchro" if is_tuner else "fusion"}),
        any_name=True,
    )


def bonus(scope: Scope, said: text.Change, equip: str) -> list[Step]:
    """What an equipped card gives its monster, for as long as it is there."""
    scope.is_continuous, was_continuous = True, scope.is_continuous
    step = change(scope, said.but(cards=_THIS))
    scope.is_continuous = was_continuous
    equipped = Selector(equip, traits=(traits.At((Place.SPELL_ZONE,)),))
    holding = traits.Related(traits.Relation.EQUIPPED_WITH, Selector(traits=(traits.Among(equipped),)))
    cards, stays = Selector(places=(Place.MONSTER_ZONE,), traits=(holding,)), conditions.Exists(equipped)
    return [replace(step, cards=cards, joined=Joint.IF_YOU_DO, describes=True, lasts_while=(stays,))]  # type: ignore[call-arg]


def negation(scope: Scope, cards: Cards, lasts: Until) -> Step:
    plain = cards.but(aspect=Aspect.CARD)
    named = [each for each in plain.traits if isinstance(each, text.Shares) and each.stat is text.Stat.NAME]
    if named:
        other = named[0].other or Cards(which=Which.THAT)
        described = plain.but(
            traits=tuple(each.but(other=other) if each in named else each for each in plain.traits)
        )
        return lasting.NegateEffects(scope.selector(described), until=lasts, describes=True)
    if scope.is_continuous or any(isinstance(each, text.Shares) for each in plain.traits):
        return lasting.NegateEffects(scope.selector(plain, _FIELD), until=lasts, describes=True)
    picked = scope.picked(plain, Verb.NEGATE, _FIELD)
    return lasting.NegateEffects(replace(picked, traits=(*picked.traits, traits.FaceUp())), until=lasts)


def redirect(scope: Scope, action: Action) -> Step:
    """ "Any card sent to the GY is banished instead"."""
    only(action, "verb", "cards", "instead", "period")
    cards = known(action.cards, "instead")
    sent = [each for each in cards.traits if isinstance(each, text.Underwent)]
    require(len(sent) == 1 and sent[0].actions[0].verb is Verb.SEND, "instead")
    way = sent[0].actions[0]
    only(way, "verb", "to", "cards")
    described = cards.but(traits=tuple(each for each in cards.traits if each not in sent), count=None)
    origins = places_of(way.cards.zones) if way.cards else ()
    owner = side(way.to[0].whose, Who.BOTH) if way.to else Who.BOTH
    selector = replace(scope.selector(described), places=origins, whose=owner)
    return lasting.Redirect(selector, until=until(action.period), describes=True)


def scaled_damage(scope: Scope, damage: Action, times: float, period: text.Period | None) -> Step:
    only(damage, "verb", "player", "recipient", "manners", "by")
    how = {"battle" if each is Manner.BY_BATTLE else "effect" for each in damage.manners}
    by = damage.by
    if by and by.aspect is not Aspect.CARD:
        how.add("battle" if by.aspect is Aspect.BATTLE else "effect")
    cards = scope.selector(by.but(aspect=Aspect.CARD)) if by else NO_CARDS
    victim = side(damage.recipient or damage.player, Who.BOTH)
    return lasting.ScaleDamage(
        cards, victim, until=until(period), describes=bool(by), times=times, how=frozenset(how)
    )


def unaffected(scope: Scope, said: text.Unaffected) -> Step:
    only(said, "cards", "by", "period")
    by = said.by.but(
        aspect=Aspect.CARD,
        traits=tuple(each for each in said.by.traits if not isinstance(each, text.Underwent)),
    )
    activators = {action.player for each in said.by.find(text.Underwent) for action in each.actions}
    player = Who.OPPONENT if Player.OPPONENT in activators else Who.BOTH
    other = scope.selector(by)
    return Forbid(
        _subject(scope, said.cards), player, what=Activity.AFFECT, other=other, until=until(said.period)
    )


def locks(scope: Scope, lock: text.Lock, lasts: Until) -> list[Step]:
    steps: list[Step] = []
    for action in lock.actions:
        if action.verb is Verb.DAMAGE:
            steps.append(replace(scaled_damage(scope, action, 0, None), until=lasts))  # type: ignore[call-arg]
        else:
            steps += [replace(each, until=lasts, joined=Joint.ALSO) for each in _forbidden(scope, action)]
    return steps


def _binding(scope: Scope, cards: Cards | None, what: Activity, player: Who, **more: Any) -> Forbid:
    if cards is None:
        return Forbid(player=player, what=what, **more)
    named = [each for each in cards.traits if isinstance(each, text.Shares) and each.other is None]
    that = Cards(which=Which.THAT)
    cards = cards.but(traits=tuple(each.but(other=that) if each in named else each for each in cards.traits))
    selector = scope.selector(cards.but(aspect=Aspect.CARD))
    require(not selector.together, "lock")
    if (
        not selector.referent
        and not selector.places
        and not selector.parts
        and set(cards.traits) <= {MONSTER}
    ):
        is_summon = what in (Activity.SPECIAL_SUMMON, Activity.NORMAL_SUMMON)
        if not cards.whose and not cards.one_of and (is_summon or not cards.traits):
            return Forbid(player=player, what=what, **more)
    is_hidden = all(place.zone.is_hidden and not place.whose for place in cards.places)
    selector = replace(
        selector, pick=Pick.ALL, whose=Who.BOTH if cards.places and is_hidden else selector.whose
    )
    return Forbid(selector, player, what=what, describes=not selector.referent, **more)


def _forbidden(scope: Scope, action: Action) -> Iterator[Forbid]:
    verb, cards, by = action.verb, action.cards, action.by
    player = side(action.player, Who.BOTH)
    if verb is Verb.SUMMON and action.manners == (Manner.AT_ONCE,):
        only(action, "verb", "cards", "player", "methods", "manners")
        require(cards and cards.count and cards.count.least == 2 and cards.traits == (MONSTER,), "at once")
        yield Forbid(player=player, what=Activity.SPECIAL_SUMMON, how=frozenset({SEVERAL}))
    elif verb is Verb.SUMMON:
        is_own = by is not None and by.which is Which.IMPLIED
        only(action, "verb", "cards", "player", "methods", *["by"] * is_own)
        yield from _summon_locks(scope, action, Who.YOU if is_own else player)
    elif verb is Verb.ACTIVATE:
        if by and cards and cards.which is Which.IT:
            action, cards = action.but(by=None), by.but(aspect=Aspect.EFFECT)
        only(action, "verb", "cards", "player", "answering")
        require(not action.answering or action.answering.which is Which.THIS, "in response to")
        for each in (cards.parts if cards else ()) or (cards,):
            is_card = each is not None and each.aspect is Aspect.CARD and not each.which
            how = frozenset({"card"} if is_card else ())
            yield _binding(scope, each, Activity.ACTIVATE, player, how=how, answering=bool(action.answering))
    elif verb is Verb.ATTACK or (verb is Verb.DECLARE and cards and cards.aspect is Aspect.ATTACK):
        only(action, "verb", "by", "player", "manners", *["cards"] * (verb is Verb.DECLARE))
        require(set(action.manners) <= {Manner.DIRECTLY}, "attack lock")
        yield _binding(
            scope, by, Activity.ATTACK, player, how=frozenset({"direct"} if action.manners else ())
        )
    elif verb in (Verb.DESTROY, Verb.TARGET):
        only(action, "verb", "cards", "player", "by", "manners")
        require(set(action.manners) <= {Manner.BY_BATTLE, Manner.BY_EFFECT}, "protection")
        yield from _protections(scope, action, player)
    elif verb in (Verb.USE, Verb.TRIBUTE):
        yield from _material_locks(scope, action, player)
    elif verb is Verb.ADD:
        only(action, "verb", "cards", "player", "to", "manners")
        yield _binding(scope, cards, Activity.ADD_TO_HAND, player)
        if (
            cards
            and Zone.DECK in cards.zones
            and not cards.traits
            and Manner.NOT_BY_DRAWING not in action.manners
        ):
            yield Forbid(player=player, what=Activity.DRAW)
    elif verb is Verb.CONDUCT and action.phase and action.phase.phases == (text.Phase.BATTLE,):
        yield Forbid(player=side(action.player, Who.YOU), what=Activity.BATTLE)
    else:
        only(action, "verb", "cards", "player", *["by"] * (verb is Verb.DRAW))
        yield _binding(scope, cards, known(_PLAIN_LOCKS.get(verb), "lock", verb), player)


def _summon_locks(scope: Scope, action: Action, player: Who) -> Iterator[Forbid]:
    methods = set(action.methods) or {Method.NORMAL, Method.SPECIAL}
    require(methods.isdisjoint((Method.TRIBUTE, Method.GEMINI)), "lock on Tribute Summons")
    if Method.NORMAL in methods:
        yield _binding(scope, action.cards, Activity.NORMAL_SUMMON, player)
    if Method.SET in methods:
        yield _binding(scope, action.cards or Cards(traits=(MONSTER,)), Activity.SET, player)
    if Method.FLIP in methods:
        hidden = Selector(traits=(traits.FaceUp(is_so=False),))
        yield Forbid(hidden, player, what=Activity.CHANGE_POSITION, describes=True)
    if special := methods - {Method.NORMAL, Method.SET, Method.FLIP}:
        how = frozenset(() if Method.SPECIAL in special else special)
        yield _binding(scope, action.cards, Activity.SPECIAL_SUMMON, player, how=how)


def _protections(scope: Scope, action: Action, player: Who) -> Iterator[Forbid]:
    what = Activity.DESTROY if action.verb is Verb.DESTROY else Activity.TARGET
    causes = (action.by.parts or (action.by,)) if action.by else ()
    if not causes:
        how = frozenset("battle" if each is Manner.BY_BATTLE else "effect" for each in action.manners)
        yield _binding(
            scope, action.cards, what, player, how=how if what is Activity.DESTROY else frozenset()
        )
    for by in causes:
        if by.aspect is Aspect.BATTLE or Manner.BY_BATTLE in action.manners:
            require(not by.traits, "battle with")
            yield _binding(scope, action.cards, what, Who.BOTH, how=frozenset({"battle"}))
        else:
            yield _binding(
                scope, action.cards, what, player, other=scope.selector(by.but(aspect=Aspect.CARD))
            )


def _material_locks(scope: Scope, action: Action, player: Who) -> Iterator[Forbid]:
    only(action, "verb", "cards", "player", "manners", "methods", "unless", "holder")
    what = Activity.TRIBUTE if action.verb is Verb.TRIBUTE else Activity.USE_AS_MATERIAL
    require(what is Activity.TRIBUTE or Manner.AS_MATERIAL in action.manners, "cannot be used")
    how = frozenset(action.methods) or (
        _MATERIAL_METHODS - {"ritual"} if action.verb is Verb.USE else frozenset()
    )
    allowed = action.unless
    if allowed is None:
        other = scope.maybe(action.holder)
        yield _binding(scope, action.cards, what, player, how=how, other=other)
        return
    only(allowed, "verb", "methods", "holder", "cards")
    ways = frozenset(allowed.methods)
    if ways and not how <= ways:
        yield _binding(scope, action.cards, what, player, how=how, not_how=ways)
    if monster := allowed.holder or allowed.cards:
        other = Selector(traits=(traits.Not(scope.selector(monster).traits),))
        yield _binding(scope, action.cards, what, player, how=ways or how, other=other)


def one_attacker(action: Action, lasts: lasting.Until) -> Step:
    """Once a monster has attacked, no other can."""
    only(action, "verb", "by", "player")
    require(action.by == Cards(traits=(MONSTER,), count=text.Count(most=1)), "only attack")
    others = Selector(traits=(traits.Not((traits.Among(Selector(Referent.TRIGGER)),)),))
    barred = Forbid(others, what=Activity.ATTACK, describes=True)
    return lasting.Whenever(
        when=(When(Timing.ATTACK, player=Who.YOU),), steps=(barred,), once=True, until=lasts
    )


def must_attack(scope: Scope, action: Action, lasts: lasting.Until) -> Step:
    only(action, "verb", "by", "manners")
    require(set(action.manners) <= {Manner.IF_ABLE}, "must attack")
    return MustAttack(_subject(scope, action.by), until=lasts)


def permits(scope: Scope, permit: text.Permit) -> Iterator[Step]:
    for action in permit.actions:
        if action.verb is Verb.ACTIVATE and action.cards and action.cards.which and not action.paying:
            require(not scope.is_continuous, "may activate")
            yield lasting.MayActivate(scope.selector(action.cards.but(traits=(), places=())))
        elif action.verb is Verb.USE and action.manners == (Manner.ENTIRE_TRIBUTE,) and action.is_of_this:
            methods, holder, _ = known(scope.making, "entire Tribute")
            yield lasting.CountsAs(THIS_CARD, methods=methods, holder=holder, is_whole=True)
        elif action.verb is Verb.USE:
            yield extra_material(scope, action.but(period=permit.period))
        elif action.verb is Verb.ATTACK and not action.holder and not action.cards:
            only(action, "verb", "by", "manners", "amount")
            is_second = action.amount == 2 or (
                action.amount in (None, 1) and Manner.ADDITIONAL in action.manners
            )
            require(is_second and Manner.DIRECTLY not in action.manners, "attacks")
            yield AttacksAgain(_subject(scope, action.by), until=until(permit.period))
        else:
            raise UnreadError("permit", action.verb)

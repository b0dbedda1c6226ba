"""Which clauses cannot matter in their owner's turn, against an empty field."""

from deckcheck.cardtext import pieces as text
from deckcheck.cardtext.pieces import Action, Aspect, Cards, Manner, Player, Relation, State, Verb, Zone

_THEM = (Player.OPPONENT, Player.THEY)
_NEVER_EMPTY = (Zone.HAND, Zone.DECK)
_FIGHTING = (text.Is(state=State.BATTLING), text.Is(state=State.ATTACKED))
_DONE_TO_ONE = (Verb.NEGATE, Verb.SWITCH_CONTROL)
_OF_BATTLES = {Manner.FOR_ATTACK, Manner.PIERCING, Manner.ONCE_EACH}


def is_idle(effect: text.Effect) -> bool:
    if any(map(never_holds, effect.conditions)) or any(
        _are_absent(each.cards) for each in effect.targets[:1]
    ):
        return True
    steps = [step for step in effect.steps if not isinstance(step, text.Limit | text.Reminder)]
    inner = [each for bullet in effect.bullets for each in bullet.effects]
    if inner and all(
        isinstance(step, Action) and step.verb in (Verb.APPLY, Verb.GAIN_EFFECTS) for step in steps
    ):
        return all(map(is_idle, inner))
    if effect.kind.is_activated and steps and isinstance(steps[0], Action) and _are_absent(steps[0].cards):
        others = [
            step for step in steps if isinstance(step, Action) and step.joiner in ("or", "also", "after_that")
        ]
        return all(map(is_idle_step, others))
    # An effect that does nothing may still be used for its cost.
    is_free = not effect.cost or not effect.kind.is_activated
    return bool(steps) and all(map(is_idle_step, steps)) and is_free


def is_idle_step(step: text.Step) -> bool:
    if any(map(never_holds, step.when)):
        return True
    match step:
        case text.Lock(actions=actions) if all(each.verb in _DONE_TO_ONE for each in actions):
            return True
        case text.Permit(actions=actions) if all(each.manners == (Manner.DIRECTLY,) for each in actions):
            return True
        case text.Modal(actions=actions):
            return all(map(_never_happens, actions))
        case text.Unaffected(by=by):
            return _are_absent(by) or _are_absent(step.cards)
        case text.DamageChange(damage=damage):
            return _never_happens(damage)
        case Action():
            if step.verb in (Verb.TAKE_CONTROL, Verb.REDIRECT):
                return True
            needs = (step.cards, step.holder, step.by)
            return any(map(_are_absent, needs)) or not _OF_BATTLES.isdisjoint(step.manners)
    return _are_absent(step.cards)


def never_holds(condition: text.Condition) -> bool:
    match condition:
        case text.Happens(actions=actions) | text.Happened(actions=actions):
            is_denied = any(
                each.cards and each.cards.count and each.cards.count.most == 0 for each in actions
            )
            return not is_denied and all(map(_never_happens, actions))
        case text.During(whose=whose, since=since):
            return whose is Player.OPPONENT or (since is not None and never_holds(since))
        case text.Exists(cards=cards):
            return not (cards.count and not cards.count.least) and _are_absent(cards)
        case text.Fits(cards=cards, traits=traits):
            return bool(cards.which and _are_absent(cards)) or _are_absent(Cards(traits=traits))
        case text.Compares(amount=text.Number(cards=cards), compare="more"):
            return _are_absent(cards)
        case text.Either(options=options):
            return all(any(map(never_holds, option)) for option in options)
    return False


def _never_happens(action: Action) -> bool:
    verb, by = action.verb, action.by
    if verb is Verb.DAMAGE:
        victim = action.recipient or action.player
        is_battle = Manner.BY_BATTLE in action.manners or (by is not None and by.aspect is Aspect.BATTLE)
        return (is_battle and victim is Player.YOU) or _are_absent(by) or _are_absent(action.holder)
    if action.player in _THEM or not _OF_BATTLES.isdisjoint(action.manners):
        return True
    if verb is Verb.DESTROY and (Manner.BY_BATTLE in action.manners or _is_battle(by)):
        return True
    if verb in (Verb.ATTACK, Verb.BATTLE) and (action.cards or action.holder):
        return True
    is_given = verb is Verb.SUMMON and bool(action.to) and all(place.whose in _THEM for place in action.to)
    return is_given or any(map(_are_absent, (action.cards, by, action.holder)))


def _is_battle(by: Cards | None) -> bool:
    return by is not None and all(
        each.aspect is Aspect.BATTLE or _are_absent(each) for each in by.one_of or [by]
    )


def _are_absent(cards: Cards | None) -> bool:
    if cards is None:
        return False
    if cards.one_of:
        return all(each.aspect is Aspect.BATTLE or _are_absent(each) for each in cards.one_of)
    if cards.all_of:
        return any(map(_are_absent, cards.all_of))
    if cards.antecedent and not cards.places:
        return _are_absent(cards.antecedent)
    if any(map(_needs_an_opponent, cards.traits)):
        return True
    if not cards.places:
        return cards.whose in _THEM
    return all(
        (place.whose or cards.whose) in _THEM and place.zone not in _NEVER_EMPTY for place in cards.places
    )


def _needs_an_opponent(trait: text.Trait) -> bool:
    match trait:
        case text.Underwent(actions=actions):
            return all(map(_never_happens, actions))
        case text.Related(relation=relation, other=other):
            return relation is Relation.BATTLES or (relation is not Relation.HOLDS and _are_absent(other))
        case text.Including(cards=cards):
            return _are_absent(cards)
        case text.Owned(player=player):
            return player in _THEM
    return trait in _FIGHTING

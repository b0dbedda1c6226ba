"""Which effects a limit sentence binds."""

from deckcheck.cardtext.pieces import Change, Effect, EffectKind, Happens, Limit, Lock, Scope, Unaffected

_NEVER_COUNTED = (EffectKind.LIMIT, EffectKind.RESTRICTION, EffectKind.IDENTITY)


def bound(effects: list[Effect]) -> list[Effect]:
    """The effects of one text box, each with the limits that count it."""
    for at, effect in enumerate(effects):
        for limit in effect.steps:
            if isinstance(limit, Limit):
                for each in _counted(limit, effects, at):
                    effects[each] = _limited(effects[each], limit, is_own=each == at)
    return effects


def _counted(limit: Limit, effects: list[Effect], at: int) -> list[int]:
    if effects[at].kind is not EffectKind.LIMIT:
        return [at]
    used = [n for n, effect in enumerate(effects) if _is_used(effect)]
    before, after = [n for n in used if n < at], [n for n in used if n > at]
    match limit.scope:
        case Scope.THIS_EFFECT:
            last = [n for n in range(at) if effects[n].kind not in _NEVER_COUNTED][-1:]
            if last and before and _only_describes(effects[last[0]]):
                return before[-1:]
            return last or after
        case Scope.PREVIOUS_EFFECT:
            # It follows "this effect" in one sentence, or else stands for it.
            return before[-1:] if effects[at].steps[0] is limit else before[-2:-1]
        case Scope.EACH_FOLLOWING | Scope.ALL_FOLLOWING:
            return after
        case Scope.EACH_PRECEDING:
            return before
        case Scope.EACH_EFFECT | Scope.ALL_EFFECTS:
            return used
        case Scope.ACTIVATION:
            return [n for n in used if effects[n].kind is EffectKind.ACTIVATION]
        case Scope.PROCEDURE:
            return [n for n in range(at) if effects[n].kind is EffectKind.PROCEDURE][-1:]
        case Scope.SUMMON:
            return []


def _is_used(effect: Effect) -> bool:
    """It is activated, or is a replacement that its player chooses to apply."""
    return effect.kind.is_activated or (effect.optional and effect.kind is EffectKind.CONTINUOUS)


def _only_describes(effect: Effect) -> bool:
    """It says what comes of the effect before it, as "the equipped monster gains 500 ATK" does."""
    is_plain = not (_is_used(effect) or effect.bullets or any(effect.find(Happens)))
    return is_plain and all(isinstance(step, Change | Lock | Unaffected) for step in effect.steps)


def _limited(effect: Effect, limit: Limit, *, is_own: bool) -> Effect:
    """A limit on each effect, inside the sentence that offers them, counts each bullet."""
    if is_own and effect.bullets and limit.scope is not Scope.THIS_EFFECT:
        bullets = tuple(
            bullet.but(effects=tuple(_limited(each, limit, is_own=False) for each in bullet.effects))
            for bullet in effect.bullets
        )
        return effect.but(bullets=bullets)
    return effect.but(limits=(*effect.limits, limit))

"""What a card is good for, in the players' words."""

from collections.abc import Callable, Iterator
from enum import StrEnum
from functools import cache
from pathlib import Path

from deckcheck.cardtext.pieces import Effect, EffectKind, Limit, Method, Player, Reading, Span, Verb, Zone
from deckcheck.cardtext.uses import tactics
from deckcheck.cardtext.uses.doings import Doing, doings, usable_effects
from deckcheck.cardtext.uses.searches import is_search
from deckcheck.core.card import Kind


class Role(StrEnum):
    SEARCH = "search"
    DRAW = "draw"
    SUMMON_FROM_DECK = "summon-from-deck"
    SELF_SUMMON = "self-summon"
    SEND_FROM_DECK = "send-from-deck"
    NEGATE = "negate"
    QUICK_FROM_HAND = "quick-from-hand"
    REMOVAL = "removal"
    ONCE = "once"
    HANDTRAP = "handtrap"
    BREAKER = "breaker"


def roles(reading: Reading) -> dict[Role, Span]:
    """Each role of the card, with the first sentence that gives it."""
    found: dict[Role, Span] = {}
    for role, span in _evidence(reading):
        found.setdefault(role, span)
    for role, has_it in _exceptions().get(reading.card.name, ()):
        if not has_it:
            found.pop(role, None)
        elif used := [effect for effect in reading.effects if effect.kind is not EffectKind.IDENTITY]:
            found.setdefault(role, used[0].span)
    return {role: reading.sentence(found[role]) for role in Role if role in found}


def _evidence(reading: Reading) -> Iterator[tuple[Role, Span]]:
    done = [*doings(reading)]
    for doing in done:
        for role, holds in _BY_VERB.get(doing.action.verb, ()):
            if holds(doing):
                yield role, doing.step.span
        if tactics.breaks_board(reading, doing):
            yield Role.BREAKER, doing.step.span
    for effect, parent in usable_effects(reading):
        yield from ((Role.ONCE, step.span) for step in effect.steps if isinstance(step, Limit) and step.name)
        if Zone.HAND in effect.used_from and _is_quick(reading, effect):
            yield Role.QUICK_FROM_HAND, effect.span
        if not parent and tactics.is_hand_trap(reading, effect, done):
            yield Role.HANDTRAP, effect.span


def _is_quick(reading: Reading, effect: Effect) -> bool:
    if reading.card.kind is Kind.TRAP:
        return effect.kind is EffectKind.PROCEDURE
    return effect.may_be_quick


def _summons_from_deck(doing: Doing) -> bool:
    return Method.NORMAL not in doing.action.methods and bool(doing.chosen_from_deck())


def _summons_itself(doing: Doing) -> bool:
    action = doing.action
    if Method.SPECIAL not in action.methods or {place.whose for place in action.to} == {Player.OPPONENT}:
        return False
    return any(
        cards.is_this and Zone.HAND in (cards.zones or doing.effect.used_from) for cards in doing.objects
    )


def _sends_from_deck(doing: Doing) -> bool:
    return doing.goes_to(Zone.GRAVEYARD) and bool(doing.chosen_from_deck())


_BY_VERB: dict[Verb, tuple[tuple[Role, Callable[[Doing], bool]], ...]] = {
    **dict.fromkeys(tactics.REMOVING, ((Role.REMOVAL, tactics.removes),)),
    Verb.ADD: ((Role.SEARCH, is_search),),
    Verb.DRAW: ((Role.DRAW, lambda doing: doing.is_yours),),
    Verb.NEGATE: ((Role.NEGATE, tactics.negates),),
    Verb.SEND: ((Role.SEND_FROM_DECK, _sends_from_deck), (Role.REMOVAL, tactics.removes)),
    Verb.SUMMON: ((Role.SUMMON_FROM_DECK, _summons_from_deck), (Role.SELF_SUMMON, _summons_itself)),
}


@cache
def _exceptions() -> dict[str, list[tuple[Role, bool]]]:
    """By name, and model-labelled: where players' use of `handtrap` and `breaker` differs from the rules."""
    _, *rows = Path(__file__).with_name("role_exceptions.tsv").read_text(encoding="utf-8").splitlines()
    exceptions: dict[str, list[tuple[Role, bool]]] = {}
    for name, role, has_it in (row.split("\t") for row in rows):
        exceptions.setdefault(name, []).append((Role(role), has_it == "yes"))
    return exceptions

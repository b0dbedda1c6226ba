"""Which steps must be possible for an effect to be activated."""

from collections.abc import Sequence
from dataclasses import replace

from deckcheck.duel.state.effects import Joint, Pick, Referent, Selector, Step, Who
from deckcheck.duel.state.lasting import Lasting
from deckcheck.duel.steps import choosing, moving, placing, summoning
from deckcheck.duel.terms import Place

_DECKS = frozenset({Place.DECK, Place.EXTRA_DECK})
_FED_BY: dict[Place, tuple[type[Step], ...]] = {
    Place.HAND: (moving.AddToHand, moving.Draw, choosing.ByHand),
    Place.GRAVEYARD: (
        *(moving.SendToGraveyard, moving.Discard, moving.Destroy, moving.Tribute),
        *(placing.Detach, summoning.SummonWith, choosing.ByHand),
    ),
}


def with_needs(steps: Sequence[Step], cost: Sequence[Step] = ()) -> tuple[Step, ...]:
    """An effect needs its first step to be possible, and any that those before cannot make so."""
    marked: list[Step] = []
    is_sure = True
    for step in steps:
        is_sure = is_sure or step.joined in (Joint.ALSO, Joint.AFTER_THAT)
        is_sure = is_sure and not (step.optional or step.only_if or step.joined is Joint.OTHERWISE)
        is_first = all(isinstance(each, Lasting) and not each.needed for each in marked)
        is_needed = is_sure and (
            is_first or (step.joined is not Joint.ALSO and _stands_apart(step, marked, cost))
        )
        if is_sure and marked and step.joined is not Joint.ALSO:
            marked[-1] = _leading(marked[-1], step)
        marked.append(replace(step, needed=is_needed and (step.picks or not isinstance(step, Lasting))))
    return tuple(marked)


def _stands_apart(step: Step, before: Sequence[Step], cost: Sequence[Step]) -> bool:
    """What comes before it cannot give it the cards that it needs."""
    groups = step.cards.parts or (step.cards,)
    if type(step) in (summoning.SpecialSummon, summoning.SummonTokens):
        is_moved = any(
            each.moves_cards and each.cards.referent == step.cards.referent != "" for each in before
        )
        if not step.picks or all(
            each.referent == Referent.SELF or "target" in each.referent for each in groups
        ):
            return not is_moved
    if any(isinstance(each, moving.ReturnToDeck) and each.cards.referent != Referent.SELF for each in before):
        return False
    is_fetched = not isinstance(step, summoning.SummonWith) and step.cards.pick is not Pick.ALL
    earlier = [each for first in (*cost, *before) for each in first.find(Step)]
    unfed = {
        *_DECKS,
        *(place for place, kinds in _FED_BY.items() if not any(isinstance(each, kinds) for each in earlier)),
    }
    places = unfed if step.player is Who.YOU and step.cards.whose is Who.YOU else _DECKS
    is_searched = all(not each.referent and each.places and places.issuperset(each.places) for each in groups)
    return isinstance(step, moving.Draw) or (is_fetched and is_searched)


def _leading(step: Step, later: Step) -> Step:
    """Cards are picked so that the next step, which is described by them, can be taken."""
    if isinstance(step, choosing.OneOf) and all(len(option) == 1 for option in step.options):
        return replace(step, options=tuple((_leading(option[0], later),) for option in step.options))
    name = step.cards.named
    if not name or step.cards.pick is not Pick.CHOICE or step.cards.parts or isinstance(later, Lasting):
        return step
    is_meant = any(cards.referent == name for cards in later.find(Selector))
    is_described = name in later.referents and later.cards.referent != name and not later.cards.is_settled
    is_summoned = isinstance(step, summoning.SpecialSummon | summoning.SummonWith)
    if (is_described and not is_summoned) or (is_meant and isinstance(step, moving.Choose | moving.Reveal)):
        return replace(step, leads_to=later)
    return step

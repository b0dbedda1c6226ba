"""The side plans that give a goal its best chance."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from itertools import islice
from typing import NamedTuple

from deckcheck.core.card import Card
from deckcheck.core.deck import Deck
from deckcheck.legality.rules.skills import dealt
from deckcheck.odds.chance import Chance
from deckcheck.odds.counting import sampled_chance
from deckcheck.odds.goals import Goal
from deckcheck.odds.shapes import Shapes, TooLargeError
from deckcheck.siding.suggest.exhaustive import best_plans, count_plans
from deckcheck.siding.suggest.local import ExactScorer, SampledScorer, good_plans
from deckcheck.siding.suggest.swaps import Bounds, Scored, Shift, Swaps, link_changes

MOST_SUGGESTIONS = 5
_MOST_LINK_CHANGES = 200


class Suggestion(NamedTuple):
    cards_out: Mapping[Card, int]
    cards_in: Mapping[Card, int]
    chance: Chance


class Shortlist(NamedTuple):
    before: Chance
    suggestions: tuple[Suggestion, ...]
    """Best first. Each beats `before`, and none is a better one with more swaps added."""
    is_exhaustive: bool
    most_swaps: int
    plans: int
    """How many plans there are that the goal can tell apart."""
    alike_out: tuple[tuple[Card, ...], ...]
    """Groups of cards of which any may leave in place of another."""
    alike_in: tuple[tuple[Card, ...], ...]


def suggest_plans(
    deck: Deck,
    goal: Goal,
    hand_size: int,
    max_swaps: int,
    keep: Collection[Card] = (),
    spared: Collection[Card] = (),
) -> Shortlist:
    """What a `reach` stands for changes with its links, so each change of them has a search of its own."""
    bounds = Bounds(max_swaps, keep, spared, goal.links)
    shortlist = _steady_shortlist(deck, goal.dealt_from(dealt(deck)), hand_size, bounds)
    changes = list(islice(link_changes(deck, bounds), _MOST_LINK_CHANGES + 1))
    if len(changes) > _MOST_LINK_CHANGES:
        shortlist = shortlist._replace(is_exhaustive=False)
    for changing in changes[:_MOST_LINK_CHANGES] if shortlist.before.trials is None else ():
        gauge = goal.dealt_from(dealt(deck).keys() ^ changing).gauge(hand_size)
        swaps = Swaps(deck, gauge, bounds, changing)
        try:
            plans = best_plans(Shapes(gauge, swaps.piles, swaps.size_ranges, hand_size), swaps)
        except TooLargeError:
            shortlist = shortlist._replace(is_exhaustive=False, plans=shortlist.plans + count_plans(swaps))
        else:
            shortlist = _merged(
                shortlist, _exact_shortlist(shortlist.before, plans, swaps, is_exhaustive=True)
            )
    return shortlist


def _steady_shortlist(deck: Deck, goal: Goal, hand_size: int, bounds: Bounds) -> Shortlist:
    gauge = goal.gauge(hand_size)
    swaps = Swaps(deck, gauge, bounds)
    try:
        shapes = Shapes(gauge, swaps.piles, swaps.size_ranges, hand_size)
    except TooLargeError:
        return _sampled_shortlist(deck, goal, hand_size, swaps)
    try:
        plans, is_exhaustive = best_plans(shapes, swaps), True
    except TooLargeError:
        plans, is_exhaustive = good_plans(ExactScorer(shapes), swaps), False
    return _exact_shortlist(
        Chance(shapes.probability(swaps.sizes)), plans, swaps, is_exhaustive=is_exhaustive
    )


def _exact_shortlist(
    before: Chance, plans: Iterable[Scored], swaps: Swaps, *, is_exhaustive: bool
) -> Shortlist:
    suggestions = [
        Suggestion(swaps.cards_out(shift), swaps.cards_in(shift), Chance(min(probability, 1.0)))
        for probability, shift in _distinct(plans, Scored(before.probability, swaps.no_shift))
    ]
    return _shortlist(before, suggestions, swaps, is_exhaustive=is_exhaustive)


def _merged(one: Shortlist, other: Shortlist) -> Shortlist:
    """Cards that are alike in one search may not be in the other, so they are those of the best plan's."""

    def rank(each: Suggestion) -> tuple[float, int]:
        return Scored(each.chance.probability, tuple(each.cards_in.values())).rank[:2]

    def moves(each: Suggestion) -> Counter[tuple[Card, int]]:
        return Counter(
            {
                (card, way): copies
                for way in (0, 1)
                for card, copies in (each.cards_out, each.cards_in)[way].items()
            }
        )

    chosen: list[Suggestion] = []
    for each in sorted(one.suggestions + other.suggestions, key=rank):
        if not any(moves(better) <= moves(each) for better in chosen):
            chosen.append(each)
    leader = other if chosen and chosen[0] in other.suggestions else one
    return leader._replace(
        suggestions=tuple(chosen[:MOST_SUGGESTIONS]),
        is_exhaustive=one.is_exhaustive and other.is_exhaustive,
        most_swaps=max(one.most_swaps, other.most_swaps),
        plans=one.plans + other.plans,
    )


def _sampled_shortlist(deck: Deck, goal: Goal, hand_size: int, swaps: Swaps) -> Shortlist:
    """The finalists are dealt afresh: the sample that chose them would flatter them."""
    main = dealt(deck)
    plans = good_plans(SampledScorer(goal.gauge(hand_size), swaps, hand_size), swaps)
    before = sampled_chance(goal, main, hand_size)
    suggestions = []
    for _, shift in _distinct(plans, next(plan for plan in plans if plan.shift == swaps.no_shift)):
        cards_out, cards_in = swaps.cards_out(shift), swaps.cards_in(shift)
        chance = sampled_chance(goal, main - Counter(cards_out) + Counter(cards_in), hand_size)
        if chance.probability > before.probability:
            suggestions.append(Suggestion(cards_out, cards_in, chance))
    suggestions.sort(key=lambda suggestion: -suggestion.chance.probability)
    return _shortlist(before, suggestions, swaps, is_exhaustive=not (swaps.most or goal.links))


def _distinct(plans: Iterable[Scored], as_registered: Scored) -> list[Scored]:
    chosen: list[Scored] = []
    for plan in sorted(plans, key=lambda plan: plan.rank):
        if plan.rank >= as_registered.rank or len(chosen) == MOST_SUGGESTIONS:
            break
        if not any(_contains(plan.shift, better.shift) for better in chosen):
            chosen.append(plan)
    return chosen


def _contains(shift: Shift, part: Shift) -> bool:
    return all(min(0, whole) <= gain <= max(0, whole) for whole, gain in zip(shift, part, strict=True))


def _shortlist(
    before: Chance, suggestions: list[Suggestion], swaps: Swaps, *, is_exhaustive: bool
) -> Shortlist:
    def alike(available: Counter[Card], moved: set[Card]) -> tuple[tuple[Card, ...], ...]:
        groups = (tuple(card for card in pile.cards if card in available) for pile in swaps.piles)
        return tuple(group for group in groups if len(group) > 1 and not moved.isdisjoint(group))

    alike_out = alike(swaps.may_leave, {card for each in suggestions for card in each.cards_out})
    alike_in = alike(swaps.may_enter, {card for each in suggestions for card in each.cards_in})
    plans = count_plans(swaps)
    return Shortlist(before, tuple(suggestions), is_exhaustive, swaps.most, plans, alike_out, alike_in)

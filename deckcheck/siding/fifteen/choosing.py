"""The best Side Deck, with what each of its cards adds and the nearest that missed."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from deckcheck.core.card import Card
from deckcheck.core.errors import InputError
from deckcheck.core.message import Message, Plural
from deckcheck.core.phrases import either, sentences
from deckcheck.siding.fifteen.room import Room
from deckcheck.siding.fifteen.wishes import Wish, Wishes

_MOST_MISSES = 6
_NEGLIGIBLE = 1e-12


class ChosenCard(NamedTuple):
    card: Card
    copies: int
    adds: float
    """What the score would lose without any of them."""
    enters: list[Wish]
    is_kept: bool


class Miss(NamedTuple):
    """One more copy of a card, in the place where it would cost the score least."""

    card: Card
    replaces: Card | None = None
    """None if no single swap leaves room for it."""
    loses: float = math.inf


class Choice(NamedTuple):
    side: Counter[Card]
    score: float
    is_proved: bool
    picks: list[ChosenCard]
    """Those that add most first."""
    misses: list[Miss]
    free: int
    """Places that no candidate would put to use."""
    barred: Mapping[Card, Message]


def choose(wishes: Wishes, room: Room, kept: Counter[Card]) -> Choice:
    from deckcheck.siding.fifteen.solver import solve

    _vet_kept(room, kept)
    if (solution := solve(wishes, room, kept)) is None:
        problem = Message("These cards make no Side Deck of an allowed size ({sizes}).", sizes=_sizes(room))
        raise InputError(problem, Message("Add candidates, or keep fewer cards."))
    side = _without_idle_copies(solution.side, wishes, room, kept)
    score = wishes.score(side)
    entering = [(wish, wishes.entering(wish, side)) for wish in wishes.columns]
    picks = [
        ChosenCard(
            card,
            copies,
            score - wishes.score(side - Counter({card: copies})),
            [wish for wish, cards in entering if card in cards],
            card in kept,
        )
        for card, copies in side.items()
    ]
    picks.sort(key=lambda pick: -pick.adds)
    misses = sorted(_misses(side, wishes, room, kept), key=lambda miss: miss.loses)[:_MOST_MISSES]
    ordered = Counter({pick.card: pick.copies for pick in picks})
    free = room.sizes[-1] - side.total()
    return Choice(ordered, score, solution.is_proved, picks, misses, free, room.barred)


def _vet_kept(room: Room, kept: Counter[Card]) -> None:
    fewer = Message("Keep fewer cards.")
    for card, copies in kept.items():
        if card in room.barred:
            raise InputError(sentences(Message("{card} cannot be kept.", card=card), room.barred[card]))
        if copies > room.most[card]:
            problem: Message = Plural(
                "There is room for only {count} copy of {card}.",
                "There is room for only {count} copies of {card}.",
                room.most[card],
                card=card,
            )
            raise InputError(problem, fewer)
    if not room.holds(kept):
        raise InputError(Message("Together, the cards to keep are over a limit of the format."), fewer)
    if kept.total() > (most := max(room.sizes, default=0)):
        problem = Message("The Side Deck holds {most}, and you keep {count}.", most=most, count=kept.total())
        raise InputError(problem, fewer)


def _sizes(room: Room) -> Message:
    if len(room.sizes) <= 3:
        return either(room.sizes)
    return Message("{least} to {most}", least=room.sizes[0], most=room.sizes[-1])


def _without_idle_copies(
    side: Counter[Card], wishes: Wishes, room: Room, kept: Counter[Card]
) -> Counter[Card]:
    least = wishes.score(side) * (1 - _NEGLIGIBLE)
    for card in reversed(list((side - kept).elements())):
        fewer = side - Counter([card])
        if fewer.total() in room.sizes and wishes.score(fewer) >= least:
            side = fewer
    return side


def _misses(side: Counter[Card], wishes: Wishes, room: Room, kept: Counter[Card]) -> Iterator[Miss]:

    score, best = wishes.score(side), dict[Card, Miss]()
    open_to = [card for card in wishes.candidates if side[card] < room.most.get(card, 0)]
    for leaving in side - kept:
        rest = side - Counter([leaving])
        lost, gains = score - wishes.score(rest), _gains(rest, wishes)
        for card in open_to:
            loses = max(lost - gains.get(card, 0), 0)
            is_nearer = card != leaving and card in gains and (card not in best or loses < best[card].loses)
            if is_nearer and room.holds(rest + Counter([card])):
                best[card] = Miss(card, leaving, loses)
    yield from best.values()
    gains = _gains(side, wishes) if side else {}
    yield from (Miss(card) for card in open_to if card in gains and card not in best)


def _gains(side: Counter[Card], wishes: Wishes) -> dict[Card, float]:
    """What one more copy would add, for the cards of which it would add something."""
    gains: dict[Card, float] = {}
    for contest in wishes.contests:
        bar = contest.to_beat(side)
        for card, value in contest.values.items():
            if value <= bar:
                break
            gains[card] = gains.get(card, 0) + contest.weight * (value - bar)
    return gains

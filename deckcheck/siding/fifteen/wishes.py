"""What each candidate is worth in each matchup, and the score that this gives a Side Deck."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from deckcheck.core.card import Card
from deckcheck.core.deck import Going
from deckcheck.core.errors import InputError
from deckcheck.core.message import Message, Prose
from deckcheck.siding.plans import matchup_key

MOST_WISHES, MOST_CANDIDATES = 200, 1000
LARGEST_NUMBER = 1_000_000_000


@dataclass(frozen=True)
class Wish:
    """One matchup and turn order."""

    matchup: str
    going: Going
    share: float
    """In any unit: only its part of the total counts."""
    slots: int
    """How many cards can leave."""
    values: Mapping[Card, float]
    """Of one copy."""
    extra_slots: int | None = None
    """If given, Extra Deck monsters take these slots and no others."""
    reasons: Mapping[Card, Prose] = field(default_factory=dict, compare=False)
    """For the values that are estimates."""

    @property
    def title(self) -> Message:
        return Message("{matchup}, going {going}", matchup=self.matchup, going=self.going.label)


class Contest(NamedTuple):
    """Some slots, and the cards that are worth one of them, the best first."""

    weight: float
    slots: int
    values: Mapping[Card, float]

    def winners(self, side: Mapping[Card, int]) -> Counter[Card]:
        taken, left = Counter[Card](), self.slots
        for card in sorted(side, key=lambda card: -self.values.get(card, 0)):
            if card in self.values and (copies := min(side[card], left)):
                taken[card] = copies
                left -= copies
        return taken

    def score(self, side: Mapping[Card, int]) -> float:
        return self.weight * sum(self.values[card] * copies for card, copies in self.winners(side).items())

    def to_beat(self, side: Mapping[Card, int]) -> float:
        """The value that one more copy would displace."""
        taken = self.winners(side)
        return min(map(self.values.__getitem__, taken)) if taken.total() == self.slots else 0


class Wishes:
    def __init__(self, columns: Sequence[Wish]) -> None:
        self.columns = tuple(columns)
        self.candidates = list(dict.fromkeys(card for wish in columns for card in wish.values))
        self._total = sum(wish.share for wish in columns)
        self._vet()
        self.contests = [contest for wish in columns for contest in self._contests(wish) if contest.weight]

    def score(self, side: Mapping[Card, int]) -> float:
        """The mean, by share, of what each matchup's best copies are worth."""
        return sum(contest.score(side) for contest in self.contests)

    def entering(self, wish: Wish, side: Mapping[Card, int]) -> Counter[Card]:
        return sum((contest.winners(side) for contest in self._contests(wish)), Counter[Card]())

    def _contests(self, wish: Wish) -> Iterator[Contest]:
        ranked = sorted(wish.values.items(), key=lambda item: -item[1])
        for slots, is_extra in ((wish.slots, False), (wish.extra_slots, True)):
            values = {
                card: value
                for card, value in ranked
                if value > 0 and is_extra == (wish.extra_slots is not None and card.is_extra_deck_monster)
            }
            if slots and values:
                yield Contest(wish.share / self._total, slots, values)

    def _vet(self) -> None:
        if len(self.columns) > MOST_WISHES or len(self.candidates) > MOST_CANDIDATES:
            problem = Message(
                "the limit is {matchups} matchups and {cards:,} cards.",
                matchups=MOST_WISHES,
                cards=MOST_CANDIDATES,
            )
            raise InputError(problem, Message("Remove the least likely."))
        if not self._total:
            raise InputError(Message("no matchup has a share."), Message("Give one a share above 0."))
        seen = set()
        for wish in self.columns:
            if (key := (matchup_key(wish.matchup), wish.going)) in seen:
                raise InputError(Message("{matchup} is given twice.", matchup=wish.title), Message("Keep one."))
            seen.add(key)

"""What each candidate is worth in each matchup, and the score that this gives a Side Deck."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from deckcheck.core.card import Card
from deckcheck.core.deck import Going
from deckcheck.core.errors import InputError
from deckcheck.core.message import Message, Prose
from deckcheck.siding.plans import matchup_key

MOST_WISHES, MOST_CANDIDATES = 200, 1000
USUAL_SLOTS = 6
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


def paired(ours: Iterable[str], theirs: Iterable[str]) -> dict[str, str]:
    """Names of the same matchups. `Tenpai` goes with `Tenpai Dragon`, if neither could mean another."""
    left, right = ({matchup_key(name): name for name in names} for names in (ours, theirs))
    same = {left.pop(key): right.pop(key) for key in left.keys() & right.keys()}
    near = [(one, other) for one in left for other in right if one in other or other in one]
    uses = Counter(key for pair in near for key in pair)
    return same | {left[one]: right[other] for one, other in near if uses[one] == uses[other] == 1}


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
    def __init__(self, columns: Sequence[Wish], doubts: Sequence[Message] = ()) -> None:
        self.columns = tuple(columns)
        self.doubts = doubts
        """On how their file was read."""
        self.candidates = list(dict.fromkeys(card for wish in columns for card in wish.values))
        self._total = sum(wish.share for wish in columns)
        self._vet()
        self.contests = [contest for wish in columns for contest in self._contests(wish) if contest.weight]

    def of(self, matchup: str) -> list[Wish]:
        return [wish for wish in self.columns if matchup_key(wish.matchup) == matchup_key(matchup)]

    def shares(self) -> dict[str, float]:
        """By matchup, as parts of 1."""
        shares: dict[str, float] = {}
        for wish in self.columns:
            name = self.of(wish.matchup)[0].matchup
            shares[name] = shares.get(name, 0) + wish.share / self._total
        return shares

    def score(self, side: Mapping[Card, int]) -> float:
        """The mean, by share, of what each matchup's best copies are worth."""
        return sum(contest.score(side) for contest in self.contests)

    def entering(self, wish: Wish, side: Mapping[Card, int]) -> Counter[Card]:
        return sum((contest.winners(side) for contest in self._contests(wish)), Counter[Card]())

    def with_shares(self, shares: Mapping[str, float]) -> "Wishes":
        """`shares` are parts of 1. A matchup that is new starts from the mean of the others."""
        own = paired(shares, dict.fromkeys(wish.matchup for wish in self.columns))
        known = {own[name]: share for name, share in shares.items() if name in own}
        orders = Counter(wish.matchup for wish in self.columns)
        columns = [
            replace(wish, share=round(100 * known.get(wish.matchup, 0) / orders[wish.matchup], 2))
            for wish in self.columns
        ]
        columns += [
            self.mean(name, going, round(50 * share, 2))
            for name, share in shares.items()
            if name not in own
            for going in Going
        ]
        return Wishes(sorted(columns, key=lambda wish: -wish.share))

    def mean(self, matchup: str, going: Going, share: float) -> Wish:
        """For a matchup of which nothing is known."""
        alike = [wish for wish in self.columns if wish.going is going] or self.columns
        values = {
            card: round(sum(wish.values.get(card, 0) for wish in alike) / len(alike), 1)
            for card in self.candidates
        }
        return Wish(matchup, going, share, alike[0].slots, values, alike[0].extra_slots)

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
                raise InputError(
                    Message("{matchup} is given twice.", matchup=wish.title), Message("Keep one.")
                )
            seen.add(key)

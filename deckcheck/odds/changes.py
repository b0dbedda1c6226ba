"""What a side plan does to the deck's saved goals."""

from contextlib import suppress
from typing import NamedTuple

from deckcheck.core.deck import Deck, Going
from deckcheck.core.errors import InputError
from deckcheck.core.message import Message
from deckcheck.legality.formats import Play
from deckcheck.odds.chance import Chance
from deckcheck.odds.counting import chance_of, hand_size_of
from deckcheck.odds.goals import find_goal
from deckcheck.odds.reach import main_and_side
from deckcheck.odds.unread import UnreadCards, unread_among


class GoalChange(NamedTuple):
    goal: str
    """The goal's name."""
    before: Chance
    after: Chance

    @property
    def points(self) -> float:
        """Percentage points gained; negative if the plan costs the goal."""
        return 100 * (self.after.probability - self.before.probability)


def goal_changes(deck: Deck, sided: Deck, play: Play, going: Going) -> list[GoalChange]:
    """One for each saved goal, but for those that `broken_goals` reports."""
    hand_size = hand_size_of(deck, play, going)
    changes = []
    for name in deck.goals:
        with suppress(InputError):
            goal = find_goal(deck, name)
            before, after = (chance_of(goal, each, hand_size) for each in (deck, sided))
            changes.append(GoalChange(name, before, after))
    return changes


def unread_for_goals(deck: Deck) -> UnreadCards:
    """What the odds of the saved goals may leave out, before or after siding."""
    for name in deck.goals:
        with suppress(InputError):
            if find_goal(deck, name).reads_text:
                return unread_among(main_and_side(deck), deck)
    return UnreadCards()


def broken_goals(deck: Deck) -> list[Message]:
    """What is wrong with each saved goal that cannot be read, as after an edit removed a card it names."""
    problems = []
    for name in deck.goals:
        try:
            find_goal(deck, name, played=True)
        except InputError as error:
            problems.append(error.message)
    return problems

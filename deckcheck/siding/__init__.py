"""Side-decking: plans, the rules that they follow, their audit, and suggestions."""

from deckcheck.core.deck import Deck, Going
from deckcheck.core.errors import InputError, RuleError
from deckcheck.core.message import Advice, Message
from deckcheck.core.phrases import lines
from deckcheck.siding.plans import find_plan
from deckcheck.siding.rules import apply_plan

__all__ = ["sided"]


class StalePlanError(InputError):
    """Its problem runs over several lines, so the fix has a line of its own."""

    @property
    def message(self) -> Message:
        return lines([self.problem, self.fix])


def sided(deck: Deck, matchup: str, going: Going) -> Deck:
    """The deck after its plan. A plan that is missing, or stale, is an `InputError`."""
    try:
        return apply_plan(deck, find_plan(deck, matchup, going))
    except RuleError as error:
        fix = Advice("plan-again", "Write it again with `deckcheck side plan`.")
        raise StalePlanError(error.message, fix) from error

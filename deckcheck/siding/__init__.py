"""Side-decking: plans, the rules that they follow, their audit, and suggestions."""

from deckcheck.core.deck import Deck, Going
from deckcheck.core.errors import InputError, RuleError
from deckcheck.siding.plans import find_plan
from deckcheck.siding.rules import apply_plan

__all__ = ["sided"]


def sided(deck: Deck, matchup: str, going: Going) -> Deck:
    """The deck after its plan. A plan that is missing, or stale, is an `InputError`."""
    try:
        return apply_plan(deck, find_plan(deck, matchup, going))
    except RuleError as error:
        raise InputError(f"{error}\nWrite it again with `deckcheck side plan`.") from error

"""The drill: asking a deck's plans, and keeping the marks."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from deckcheck.app.siding.notebook import notebook_of
from deckcheck.app.siding.plans import plan_of, plans_named
from deckcheck.app.workspace import OpenDeck, Workspace
from deckcheck.core.deck import Going, Plan
from deckcheck.core.errors import InputError
from deckcheck.core.message import Advice, Message
from deckcheck.core.phrases import did_you_mean, quoted
from deckcheck.siding.drill import DrillMark, Marked, Progress, fingerprint, mark, next_plan, progress_of
from deckcheck.siding.plans import by_matchup, matchup_key, matchups_fitting, title_of
from deckcheck.siding.record import matchups_met
from deckcheck.siding.rules import problems_of
from deckcheck.siding.swap import Swap


class Drill(NamedTuple):
    question: Plan
    progress: Sequence[Progress]
    notes: Sequence[Message]


def drill(
    workspace: Workspace,
    opened: OpenDeck,
    matchup: str | None = None,
    going: Going | None = None,
    shares: Mapping[str, float] | None = None,
) -> Drill:
    """With no `shares`, the matchups of the match log weigh as often as they were met."""
    deck = opened.deck
    groups = by_matchup(plans_named(deck, matchup, going)).values()
    plans = [plan for group in groups for plan in group if going in (None, plan.going)]
    stale = [plan for plan in plans if problems_of(deck, plan)]
    if len(stale) == len(plans):
        problem = Message("{deck} has no plan to learn.", deck=deck.name)
        fix = Advice("make-plan", "`deckcheck side plan` makes one.")
        raise InputError(problem, Message("Mend the stale ones.") if stale else fix)
    with notebook_of(workspace, opened) as notebook:
        progress = progress_of([plan for plan in plans if plan not in stale], notebook.marks())
        shares = shares or {each.matchup: each.share for each in matchups_met(notebook.rounds())}
    weights = {
        matchup_key(name): share for text, share in shares.items() for name in matchups_fitting(deck, text)
    }
    notes = [Message("the plan for {plan}, is stale.", plan=title_of(plan)) for plan in stale]
    return Drill(next_plan(progress, weights), progress, notes)


def typed_answer(opened: OpenDeck, plan: Plan, leaving: Sequence[str], entering: Sequence[str]) -> Swap:
    given = plan_of(opened, plan.matchup, plan.going, leaving, entering)
    held = opened.deck.copies()
    for card in (*given.cards_out, *given.cards_in):
        if card not in held:
            problem = Message("The deck has no {card}.", card=quoted(card))
            raise InputError(problem, did_you_mean(str(card), map(str, held)))
    return Swap(given.cards_out, given.cards_in)


def answer(workspace: Workspace, opened: OpenDeck, plan: Plan, given: Swap) -> Marked:
    marked = mark(plan, given)
    with notebook_of(workspace, opened, writes=True) as notebook:
        notebook.add_mark(DrillMark(fingerprint(plan), marked.is_right))
    return marked

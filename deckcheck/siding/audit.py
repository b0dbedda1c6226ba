"""What is wrong with a deck's plans, taken together. Each check is a small generator of remarks."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from deckcheck.core.card import Card
from deckcheck.core.deck import Going, Section
from deckcheck.core.text import counted, did_you_mean, listed, quoted
from deckcheck.odds.changes import broken_goals
from deckcheck.siding.guide import Guide, gain_of
from deckcheck.siding.plans import by_matchup, matchup_key, repeated, title_of
from deckcheck.siding.shares import spread_over

_MOST_POINTS = 5
"""What a plan may cost a goal, in percentage points, without a warning."""


class Remark(NamedTuple):
    code: str
    message: str
    matchups: tuple[str, ...] = ()
    card: Card | None = None
    share: float | None = None
    """The part of the field that it concerns, where shares were given."""


class Audit:
    def __init__(self, guide: Guide, shares: dict[str, float]) -> None:
        self.guide = guide
        self.matchups = by_matchup(guide.deck.plans)
        self.is_weighed = bool(shares)
        self.weights = spread_over(self.matchups, shares)
        """With no shares, every matchup weighs the same."""

    def remarks(self) -> list[Remark]:
        """By kind; within a kind, the largest part of the field first."""
        return [
            each for check in _CHECKS for each in sorted(check(self), key=lambda each: -(each.share or 0))
        ]

    def share_of(self, matchups: Iterable[str]) -> float | None:
        return sum(self.weights[matchup] for matchup in matchups) if self.is_weighed else None

    def moving(self, card: Card, sign: int) -> tuple[str, ...]:
        """The matchups with a plan that sides the card in (1) or out (-1)."""
        groups = self.matchups.items()
        return tuple(name for name, plans in groups if any(sign * gain_of(plan, card) > 0 for plan in plans))

    def about(self, matchup: str, code: str, message: str) -> Remark:
        name = next(name for name in self.weights if matchup_key(name) == matchup_key(matchup))
        return Remark(code, message, (name,), share=self.share_of([name]))


def stale_plans(audit: Audit) -> Iterator[Remark]:
    for plan, problems, _ in audit.guide.reviews:
        if problems:
            yield audit.about(plan.matchup, "stale-plan", f"{title_of(plan)}: {' '.join(problems)}")
    for plan in repeated(audit.guide.deck.plans):
        yield audit.about(plan.matchup, "stale-plan", f"{title_of(plan)}: there are several plans. Keep one.")


def missing_plans(audit: Audit) -> Iterator[Remark]:
    for name in audit.weights:
        planned = {plan.going for plan in audit.matchups.get(name, ())}
        if missing := [going for going in Going if going not in planned]:
            near = "" if planned else did_you_mean(name, audit.matchups)
            yield audit.about(
                name, "missing-plan", f"{name} has no plan for going {listed(missing, 'or')}.{near}"
            )


def unused_side_cards(audit: Audit) -> Iterator[Remark]:
    deck = audit.guide.deck
    for card, held in deck.copies(Section.SIDE).items():
        most = max((gain_of(plan, card) for plan in deck.plans), default=0)
        matchups = audit.moving(card, 1)
        if not matchups:
            yield Remark("unused-side-card", f"{held} {card}: no plan sides it in.", card=card)
        elif audit.share_of(matchups) == 0:
            message = f"{held} {card}: it only comes in against {listed(matchups)}."
            yield Remark("unused-side-card", message, matchups, card, 0)
        elif most < held:
            message = f"{held - most} of the {held} {card}: no plan sides in more than {most}."
            yield Remark("unused-side-card", message, card=card)


def often_out(audit: Audit) -> Iterator[Remark]:
    """Most of the matchups that have plans, when there are several."""
    planned = sum(audit.weights[name] for name in audit.matchups)
    deck = audit.guide.deck
    for card in deck.copies(Section.MAIN) if len(audit.matchups) > 1 else ():
        matchups = audit.moving(card, -1)
        if round(2 * sum(audit.weights[name] for name in matchups) - planned, 9) > 0:
            orders = {plan.going for plan in deck.plans if gain_of(plan, card) < 0}
            only = f", only going {orders.pop()}" if len(orders) == 1 else ""
            where = f"{len(matchups)} of {counted(len(audit.matchups), 'matchup')}{only} ({listed(matchups)})"
            message = f"{card} leaves in {where}. It may belong in the Side Deck."
            yield Remark("often-out", message, matchups, card, audit.share_of(matchups))


def costly_plans(audit: Audit) -> Iterator[Remark]:
    for plan, _, changes in audit.guide.reviews:
        for change in changes:
            if round(change.points, 9) < -_MOST_POINTS:
                odds = f"{change.before.probability:.2%} to {change.after.probability:.2%}"
                message = (
                    f"{title_of(plan)}: {quoted(change.goal)} loses {-change.points:.2f} points, from {odds}."
                )
                yield audit.about(plan.matchup, "costly-plan", message)


def unreadable_goals(audit: Audit) -> Iterator[Remark]:
    for problem in broken_goals(audit.guide.deck):
        yield Remark("broken-goal", problem)


_CHECKS = (stale_plans, missing_plans, unused_side_cards, often_out, costly_plans, unreadable_goals)

"""What is wrong with a deck's plans, taken together. Each check is a small generator of remarks."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from deckcheck.core.card import Card
from deckcheck.core.deck import Going, Section
from deckcheck.core.message import NOTHING, Message
from deckcheck.core.phrases import did_you_mean, either, listed, located, quoted, sentences
from deckcheck.legality.rules.skills import dealt
from deckcheck.odds.changes import broken_goals
from deckcheck.odds.reach import main_and_side
from deckcheck.odds.terms import Terms
from deckcheck.odds.unread import UnreadCards, unread_among
from deckcheck.siding.guide import Guide, gain_of
from deckcheck.siding.plans import by_matchup, matchup_key, repeated, title_of
from deckcheck.siding.rules import apply_plan
from deckcheck.siding.shares import spread_over

ROLE_CODES = ("empty-search", "fewer-answers")
_FEWEST_ANSWERS_LOST = 2
_MOST_POINTS = 5
"""What a plan may cost a goal, in percentage points, without a warning."""


class Remark(NamedTuple):
    code: str
    message: Message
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

    def unread(self) -> UnreadCards:
        deck = self.guide.deck
        if deck.plans and deck.catalog and deck.catalog.has_texts:
            return unread_among(main_and_side(deck), deck)
        return UnreadCards()

    def share_of(self, matchups: Iterable[str]) -> float | None:
        return sum(self.weights[matchup] for matchup in matchups) if self.is_weighed else None

    def moving(self, card: Card, sign: int) -> tuple[str, ...]:
        """The matchups with a plan that sides the card in (1) or out (-1)."""
        groups = self.matchups.items()
        return tuple(name for name, plans in groups if any(sign * gain_of(plan, card) > 0 for plan in plans))

    def about(self, matchup: str, code: str, message: Message, card: Card | None = None) -> Remark:
        name = next(name for name in self.weights if matchup_key(name) == matchup_key(matchup))
        return Remark(code, message, (name,), card, self.share_of([name]))


def stale_plans(audit: Audit) -> Iterator[Remark]:
    for plan, problems, _ in audit.guide.reviews:
        if problems:
            yield audit.about(plan.matchup, "stale-plan", located(title_of(plan), sentences(*problems)))
    for plan in repeated(audit.guide.deck.plans):
        problem = located(title_of(plan), Message("there are several plans."))
        yield audit.about(plan.matchup, "stale-plan", sentences(problem, Message("Keep one.")))


def missing_plans(audit: Audit) -> Iterator[Remark]:
    for name in audit.weights:
        planned = {plan.going for plan in audit.matchups.get(name, ())}
        if missing := [going.label for going in Going if going not in planned]:
            near = NOTHING if planned else did_you_mean(name, audit.matchups)
            problem = Message("{matchup} has no plan for going {going}.", matchup=name, going=either(missing))
            yield audit.about(name, "missing-plan", sentences(problem, near))


def unused_side_cards(audit: Audit) -> Iterator[Remark]:
    deck = audit.guide.deck
    for card, held in deck.copies(Section.SIDE).items():
        most = max((gain_of(plan, card) for plan in deck.plans), default=0)
        matchups = audit.moving(card, 1)
        if not matchups:
            message = Message("{held} {card}: no plan sides it in.", held=held, card=card)
            yield Remark("unused-side-card", message, card=card)
        elif audit.share_of(matchups) == 0:
            message = Message(
                "{held} {card}: it only comes in against {matchups}.",
                held=held,
                card=card,
                matchups=listed(matchups),
            )
            yield Remark("unused-side-card", message, matchups, card, 0)
        elif most < held:
            message = Message(
                "{unused} of the {held} {card}: no plan sides in more than {most}.",
                unused=held - most,
                held=held,
                card=card,
                most=most,
            )
            yield Remark("unused-side-card", message, card=card)


def often_out(audit: Audit) -> Iterator[Remark]:
    """Most of the matchups that have plans, when there are several."""
    planned = sum(audit.weights[name] for name in audit.matchups)
    deck = audit.guide.deck
    for card in deck.copies(Section.MAIN) if len(audit.matchups) > 1 else ():
        matchups = audit.moving(card, -1)
        if round(2 * sum(audit.weights[name] for name in matchups) - planned, 9) > 0:
            orders = {plan.going for plan in deck.plans if gain_of(plan, card) < 0}
            values = {
                "card": card,
                "some": len(matchups),
                "all": len(audit.matchups),
                "names": listed(matchups),
            }
            problem = (
                Message(
                    "{card} leaves in {some} of {all} matchups, only going {going} ({names}).",
                    going=orders.pop().label,
                    **values,
                )
                if len(orders) == 1
                else Message("{card} leaves in {some} of {all} matchups ({names}).", **values)
            )
            message = sentences(problem, Message("It may belong in the Side Deck."))
            yield Remark("often-out", message, matchups, card, audit.share_of(matchups))


def costly_plans(audit: Audit) -> Iterator[Remark]:
    for plan, _, changes in audit.guide.reviews:
        for change in changes:
            if round(change.points, 9) < -_MOST_POINTS:
                problem = Message(
                    "{goal} loses {points:.2f} points, from {before:.2%} to {after:.2%}.",
                    goal=quoted(change.goal),
                    points=-change.points,
                    before=change.before.probability,
                    after=change.after.probability,
                )
                yield audit.about(plan.matchup, "costly-plan", located(title_of(plan), problem))


def unreadable_goals(audit: Audit) -> Iterator[Remark]:
    for problem in broken_goals(audit.guide.deck):
        yield Remark("broken-goal", problem)


def empty_searches(audit: Audit) -> Iterator[Remark]:
    """A searcher that finds nothing in the registered deck either is no plan's fault."""
    deck = audit.guide.deck
    if not (catalog := deck.catalog):
        return
    before = dealt(deck)
    for plan in (review.plan for review in audit.guide.reviews if not review.problems):
        after = dealt(apply_plan(deck, plan))
        for card in after:
            targets = {found.target for found in catalog.finds(card, before + after)}
            # The copy that searches is no longer in the Deck.
            could, can = (any(main[each] > (each == card) for each in targets) for main in (before, after))
            roles = catalog.roles(card)
            comes_to_search = card not in before and "search" in roles and "handtrap" not in roles
            if not can and (could or comes_to_search):
                problem = Message("{card} has nothing left to search for.", card=card)
                yield audit.about(plan.matchup, "empty-search", located(title_of(plan), problem), card)


def fewer_answers(audit: Audit) -> Iterator[Remark]:
    """Going second, a hand needs a hand trap or a board breaker, whatever the goals."""
    deck, terms = audit.guide.deck, Terms(audit.guide.deck)
    plans = [plan for plan, problems, _ in audit.guide.reviews if plan.going is Going.SECOND and not problems]
    answers = terms.having("handtrap") | terms.having("breaker") if plans and terms.has_texts else ()
    for plan in plans:
        before, after = (
            sum(dealt(each)[card] for card in answers) for each in (deck, apply_plan(deck, plan))
        )
        if before - after >= _FEWEST_ANSWERS_LOST:
            problem = Message(
                "hand traps and board breakers go from {before} to {after}.", before=before, after=after
            )
            yield audit.about(plan.matchup, "fewer-answers", located(title_of(plan), problem))


_CHECKS = (
    *(stale_plans, missing_plans, unused_side_cards, often_out, costly_plans, unreadable_goals),
    *(empty_searches, fewer_answers),
)

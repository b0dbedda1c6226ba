"""Telling what "it" and "that monster" stand for."""

from collections.abc import Iterable

from deckcheck.cardtext.grammar.building import THAT, THIS
from deckcheck.cardtext.pieces import (
    Action,
    Aspect,
    Cards,
    Condition,
    Fits,
    Happened,
    Happens,
    Is,
    Joiner,
    Modal,
    State,
    Step,
    Underwent,
    Verb,
    Which,
)
from deckcheck.cardtext.reading.kinds import flattened

_POINTING = frozenset(
    {Which.THAT, Which.IMPLIED, Which.TARGET, Which.FIRST, Which.SECOND, Which.REST, Which.ANSWERED}
)


class Antecedents:
    """The cards that an effect has named so far, each with the verb that it last underwent."""

    def __init__(self, conditions: Iterable[Condition], outer: "Antecedents | None" = None) -> None:
        self._named: list[tuple[Cards, Verb | None]] = [*outer._named] if outer else []
        self._targets: list[Cards] = [*outer._targets] if outer else []
        self._answered: Cards | None = outer and outer._answered
        for condition in flattened(conditions):
            if isinstance(condition, Happens | Happened):
                action = condition.actions[0]
                self._name(action.by, None)
                self._name(action.cards, action.verb)
                if isinstance(condition, Happens) and not self._answered:
                    self._answered = action.by if action.verb is Verb.ATTACK else action.cards
            elif isinstance(condition, Fits) and not self._named:
                self._name(condition.cards, None)

    def resolved(self, steps: list[Step]) -> tuple[Step, ...]:
        done = []
        for step, following in zip(steps, [*steps[1:], None], strict=False):
            if _lacks_object(step) and following and following.joiner is Joiner.OR:
                step = step.but(cards=following.cards)
            elif _lacks_object(step) and isinstance(step, Action) and not step.using and done:
                step = step.but(cards=THAT)
            if isinstance(step, Modal):
                done.append(step.but(actions=tuple(self._step(each, names=False) for each in step.actions)))
            else:
                done.append(self._step(step, names=True))
        return tuple(done)

    def _step(self, step: Step, *, names: bool) -> Step:
        if step.cards and (cards := self._pointed(step.cards)):
            step = step.but(cards=cards)
        if isinstance(step, Action):
            if step.by and (by := self._pointed(step.by)):
                step = step.but(by=by)
            if step.holder and (holder := self._pointed(step.holder)):
                step = step.but(holder=holder)
            if names and not (step.cards and step.cards.antecedent and step.cards.count):
                self._name(step.holder if step.verb in (Verb.DETACH, Verb.REMOVE) else step.cards, step.verb)
            if names and step.verb is Verb.TARGET and step.cards:
                self._targets += step.cards.all_of or [step.cards]
        return step

    def _name(self, cards: Cards | None, verb: Verb | None) -> None:
        if cards and cards.aspect not in (Aspect.COUNTER, Aspect.BATTLE) and cards.which is not Which.LISTED:
            self._named.append((cards.antecedent or cards, verb))

    def _pointed(self, cards: Cards) -> Cards | None:
        """The cards with their antecedents, if they point at any."""
        if parts := cards.all_of or cards.one_of:
            pointed = tuple([self._pointed(part) or part for part in parts])
            return cards.but(**{"all_of" if cards.all_of else "one_of": pointed})
        if cards.which not in _POINTING:
            return None
        antecedent = self._antecedent(cards)
        return antecedent and cards.but(antecedent=antecedent)

    def _antecedent(self, cards: Cards) -> Cards | None:
        if cards.which is Which.ANSWERED or cards.aspect is Aspect.ACTIVATION:
            return self._answered
        if self._targets and cards.which in (Which.FIRST, Which.SECOND):
            return self._targets[0 if cards.which is Which.FIRST else -1]
        if self._targets and cards.which is Which.TARGET:
            return self._targets[0] if len(self._targets) == 1 else Cards(all_of=tuple(self._targets))
        if not cards.traits:
            return self._named[-1][0] if self._named else None if cards.which is Which.REST else THIS
        for trait in cards.traits:
            if isinstance(trait, Underwent):
                return next(
                    (named for named, verb in self._named[::-1] if verb is trait.actions[0].verb), None
                )
            if isinstance(trait, Is) and trait.state in (State.EQUIPPED, State.ATTACKING):
                return None
        if cards.count and cards.which is Which.THAT and cards.places:
            return None
        # "That monster" is the target rather than a card that paid for the effect, and never this card.
        others = [(named, verb) for named, verb in self._named if named.which is not Which.THIS]
        if cards.whose:
            others = [(named, verb) for named, verb in others if named.whose or named.places]
            return next(
                (each for each in self._targets if each.places and each.places[0].whose is cards.whose), None
            ) or (others[0][0] if others and not self._targets else None)
        if len(self._targets) == 1 and not (self._answered and others[-1][1] is Verb.NEGATE):
            return self._targets[0]
        return others[-1][0] if others else None


def _lacks_object(step: Step) -> bool:
    """As the first verb of "add to your hand or Set 1 Trap" does."""
    return (
        isinstance(step, Action)
        and step.cards is None
        and step.verb in (Verb.ADD, Verb.SUMMON, Verb.SET, Verb.SEND, Verb.BANISH, Verb.DESTROY)
    )

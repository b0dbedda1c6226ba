"""Telling what "it" and "that monster" stand for, and what a step leaves unsaid."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from deckcheck.cardtext.grammar.building import IT, THIS
from deckcheck.cardtext.pieces import (
    Action,
    Aspect,
    Cards,
    Compare,
    Condition,
    Fits,
    Happened,
    Happens,
    Has,
    Is,
    Joiner,
    Measures,
    Modal,
    Player,
    Related,
    Relation,
    Stat,
    State,
    Step,
    Underwent,
    Verb,
    Which,
    flattened,
)

_TRANSITIVE = frozenset({Verb.ADD, Verb.BANISH, Verb.DESTROY, Verb.SEND, Verb.SET, Verb.SHUFFLE, Verb.SUMMON})
_SHOWN = frozenset({Verb.EXCAVATE, Verb.REVEAL})
_EQUIPPED_MONSTER = Cards(
    which=Which.THAT, traits=(Is(state=State.EQUIPPED), Has(stat=Stat.KIND, value="monster"))
)


class _Named(NamedTuple):
    cards: Cards
    verb: Verb | None = None
    is_cost: bool = False


class Antecedents:
    """The cards that an effect has named so far. A bullet's begin with those of the `outer` effect."""

    def __init__(self, conditions: Iterable[Condition], outer: "Antecedents | None" = None) -> None:
        self._named: list[_Named] = [*outer._named] if outer else []
        self._targets: list[Cards] = [*outer._targets] if outer else []
        self._answered: Cards | None = outer._answered if outer else None
        for condition in flattened(conditions):
            if isinstance(condition, Happens | Happened):
                self._note_event(condition)
            elif isinstance(condition, Fits) and not self._named:
                if any(each.relation is Relation.EQUIPPED_TO for each in condition.find(Related)):
                    self._name(_EQUIPPED_MONSTER)
                self._name(condition.cards)

    def _note_event(self, event: Happens | Happened) -> None:
        action, cards = event.actions[0], event.actions[0].cards
        if cards and action.destination and not (isinstance(event, Happens) and event.would):
            cards = cards.but(places=action.destination)
        self._name(action.by)
        if cards and not (action.by and cards.which is Which.IT):
            self._name(cards, action.verb)
        if isinstance(event, Happens) and not self._answered:
            is_doer = action.verb is Verb.ATTACK or (cards and cards.which is Which.IT)
            self._answered = action.by if is_doer else cards

    def resolved(self, steps: Sequence[Step], *, are_costs: bool = False) -> tuple[Step, ...]:
        done: list[Step] = []
        for step, following in zip(steps, [*steps[1:], None], strict=False):
            if isinstance(step, Action) and step.verb in _TRANSITIVE:
                step = _completed(step, done[-1] if done else None, following)
            if isinstance(step, Action) and step.verb is Verb.CHOOSE:
                step = _located(step, steps[len(done) + 1 :])
            step = self._resolved(step)
            if isinstance(step, Action):
                self._note_step(step, are_costs)
            else:
                self._note_subject(step)
            done.append(step)
        return tuple(done)

    def _resolved(self, step: Step) -> Step:
        if isinstance(step, Modal):
            return step.but(actions=tuple([self._resolved(action) for action in step.actions]))
        for field in ("cards", "by", "holder") if isinstance(step, Action) else ("cards",):
            if (cards := getattr(step, field)) and (pointed := self._pointed(cards)):
                step = step.but(**{field: pointed})
        return step

    def _note_step(self, step: Action, is_cost: bool) -> None:
        cards = step.holder if step.verb in (Verb.DETACH, Verb.REMOVE) else step.cards
        if cards and step.verb is Verb.TARGET:
            self._targets += cards.all_of or [cards]
            self._named.append(_Named(cards, step.verb))
        elif cards and not cards.is_part:
            self._name(cards.antecedent or cards, step.verb, is_cost)

    def _note_subject(self, step: Step) -> None:
        subject = step.actions[0] if isinstance(step, Modal) else step
        is_active = isinstance(subject, Action) and (subject.player or subject.verb is Verb.ATTACK)
        cards = subject.by if isinstance(subject, Action) and is_active else subject.cards
        self._name(cards and (cards.antecedent or cards))

    def _name(self, cards: Cards | None, verb: Verb | None = None, is_cost: bool = False) -> None:
        if cards and cards.aspect not in (Aspect.COUNTER, Aspect.BATTLE) and cards.which is not Which.LISTED:
            self._named.append(_Named(cards, verb, is_cost))

    def _pointed(self, cards: Cards) -> Cards | None:
        """The cards with their antecedents, if they point at any."""
        if cards.parts:
            return cards.with_parts([self._pointed(part) or part for part in cards.parts])
        antecedent = self._antecedent(cards)
        return antecedent and cards.but(antecedent=antecedent)

    def _antecedent(self, cards: Cards) -> Cards | None:
        which, targets = cards.which, self._targets
        if _is_mentioned(cards):
            return None
        if which is None:
            return None if cards.places else self._by_verb(cards, _SHOWN)
        if which is Which.ANSWERED or (which is Which.IT and cards.aspect is Aspect.ACTIVATION):
            return self._answered
        if which in (Which.IT, Which.IMPLIED, Which.REST):
            return self._named[-1].cards if self._named else None if which is Which.REST else THIS
        if targets and which in (Which.FIRST, Which.SECOND):
            return targets[0 if which is Which.FIRST else -1]
        if targets and which is Which.TARGET:
            return targets[0] if len(targets) == 1 else Cards(all_of=tuple(targets))
        return self._that(cards) if which is Which.THAT else None

    def _by_verb(self, cards: Cards, verbs: Iterable[Verb] = Verb) -> Cards | None:
        """What "the revealed monster" stands for."""
        for trait in cards.traits:
            if isinstance(trait, Underwent) and (verb := trait.actions[0].verb) in verbs:
                return next((named.cards for named in self._named[::-1] if named.verb is verb), None)
        return None

    def _that(self, cards: Cards) -> Cards | None:
        """Never this card; a target before anything else, and a card that paid the cost last of all."""
        for trait in cards.traits:
            if isinstance(trait, Underwent):
                return self._by_verb(cards)
            if isinstance(trait, Measures) and trait.compare in (Compare.HIGHEST, Compare.LOWEST):
                return None
            if isinstance(trait, Is) and trait.state in (State.EQUIPPED, State.ATTACKING):
                return None
        latest = self._named[::-1]
        negated = [named.cards for named in latest[:1] if named.verb is Verb.NEGATE]
        others = [named.cards for named in sorted(latest, key=lambda named: named.is_cost)]
        targets = (
            [Cards(all_of=tuple(self._targets))]
            if len(self._targets) > 1 and not cards.whose
            else self._targets
        )
        return next((each for each in (*negated, *targets, *others) if _may_be(each, cards)), None)


def _is_mentioned(cards: Cards) -> bool:
    """ "The materials mentioned on it" are described, and were not named before."""
    return any(isinstance(each, Related) and each.relation is Relation.MENTIONED_ON for each in cards.traits)


def _located(choice: Action, later: Sequence[Step]) -> Action:
    """In "choose 1 monster mentioned on it, and add that monster from your Deck", the place comes late."""
    places = [each.cards.places for each in later if each.cards and each.cards.which is Which.THAT]
    if not (choice.cards and _is_mentioned(choice.cards) and places) or choice.cards.places:
        return choice
    return choice.but(cards=choice.cards.but(places=places[0], which=None))


def _completed(action: Action, before: Step | None, after: Step | None) -> Action:
    """With what it leaves to its neighbours to say."""
    if not action.cards:
        # "Add to your hand or Set 1 Trap", and "choose 1 card to banish".
        if after and after.joiner is Joiner.OR:
            return action.but(cards=after.cards)
        return action.but(cards=IT) if before and not action.using else action
    if not (action.instead and isinstance(before, Action) and before.verb is action.verb and before.cards):
        return action
    # "Add 1 Tuner from your Deck to your hand, or you can add 1 Dragon monster instead".
    is_unplaced = not (action.cards.which or action.cards.parts or action.cards.places)
    cards = action.cards.but(places=before.cards.groups[-1].places) if is_unplaced else action.cards
    return action.but(cards=cards, to=action.to or before.to)


def _may_be(named: Cards, that: Cards) -> bool:
    if named.which is Which.THIS:
        return False
    if that.whose and named.places and all(place.whose is Player.YOU for place in named.places):
        return False
    zones = {place.zone.is_on_field or place.zone for place in named.places}
    return (
        not zones
        or not that.places
        or any((place.zone.is_on_field or place.zone) in zones for place in that.places)
    )

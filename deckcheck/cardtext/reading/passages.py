"""Which sentences make one effect, and which of their parts are its conditions, its cost and its steps."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import groupby

from deckcheck.cardtext.pieces import (
    Action,
    Condition,
    Cue,
    EffectKind,
    Happens,
    Joiner,
    Limit,
    Manner,
    Method,
    Often,
    Only,
    Permit,
    Quickens,
    Reminder,
    Requires,
    Span,
    Step,
    Verb,
    Which,
)
from deckcheck.cardtext.reading.kinds import standing_kind
from deckcheck.cardtext.reading.sentences import Sentence

_PRONOUNS = frozenset({"it", "its", "they", "their", "that", "those", "these"})
_REFERS_BACK = (
    *("this effect", "this way", "that monster", "that card", "that target", "those"),
    *("after this card resolve", "phase of this turn", "this end phase"),
    *("the chosen", "the revealed", "the added", "the summoned", "the targeted", "the excavated"),
)


@dataclass(slots=True)
class Passage:
    """One effect, as its sentences come."""

    opening: Sentence
    standing: EffectKind | None
    """Its kind, if it is a rule about the card."""
    end: int = 0
    is_activation: bool = False
    """It says how this card, or this effect, is activated."""
    conditions: list[Condition] = field(default_factory=list)
    cost: list[Step] = field(default_factory=list)
    """With the targeting."""
    steps: list[Step] = field(default_factory=list)
    unread: list[Span] = field(default_factory=list)
    bullets: list[list[Sentence]] = field(default_factory=list)

    def add(self, sentence: Sentence) -> None:
        self.end = sentence.span.end
        self.unread += sentence.unread
        if (summon := self.ritual_summon) and sentence.steps and sentence.says("you must"):
            tribute, *rest = sentence.steps
            if isinstance(tribute, Action):
                self.steps = [summon.but(by=None, paying=(tribute,), span=self.opening.span), *rest]
                return
        if self.steps and sentence.steps:
            first, *rest = sentence.steps
            joiner = first.joiner or (Joiner.THEN if isinstance(first, Action) else Joiner.ALSO)
            self.steps += [first.but(joiner=joiner, when=sentence.conditions + first.when), *rest]
            return
        self.conditions += sentence.conditions
        paid = 0 if self.standing or sentence.line.semicolon else _paid(sentence)
        self.steps = sentence.steps[paid:]
        if paid and self.steps:
            self.steps[0] = self.steps[0].but(joiner=None)
        for step in (*sentence.cost, *sentence.steps[:paid]):
            self._pay(step)

    @property
    def ritual_summon(self) -> Action | None:
        """What the card "is used to Ritual Summon", while the Tributes have yet to be said."""
        only = self.steps[0] if len(self.steps) == 1 else None
        action = only.actions[0] if isinstance(only, Permit) else None
        return action if action and action.methods == (Method.RITUAL,) else None

    @property
    def is_optional(self) -> bool:
        opening = self.opening
        return opening.optional or any(step.optional for step in (opening.cost or opening.steps)[:1])

    @property
    def how_often(self) -> list[Often]:
        return [each for each in self.conditions if isinstance(each, Often)]

    def _pay(self, step: Step) -> None:
        if activation := _own_activation(step):
            self.is_activation = True
            self.conditions += step.when
            self.cost += [payment.but(span=step.span) for payment in activation.paying]
        elif isinstance(step, Limit):
            self.steps.append(step)
        else:
            self.is_activation |= _pays_for_this(step)
            self.cost.append(step)

    def add_bullet(self, sentences: list[Sentence]) -> None:
        self.end = sentences[-1].span.end
        self.unread += [span for sentence in sentences for span in sentence.unread]
        self.bullets.append(sentences)


def _own_activation(step: Step) -> Action | None:
    action = step.actions[0] if isinstance(step, Only) else step
    if isinstance(action, Action) and action.verb is Verb.ACTIVATE:
        return action if not action.cards or action.cards.which is Which.THIS else None
    return None


def _pays_for_this(step: Step) -> bool:
    by = step.by if isinstance(step, Action) and Manner.AS_COST in step.manners else None
    return by is not None and by.which is Which.THIS


def _paid(sentence: Sentence) -> int:
    """How many of its steps are done on activation, though no semicolon says so."""
    steps = sentence.steps
    if steps and not sentence.is_punctuated and (_own_activation(steps[0]) or _pays_for_this(steps[-1])):
        return len(steps)
    paid = next((at for at, step in enumerate(steps) if step.joiner is Joiner.TO), 0)
    if sentence.is_punctuated or (paid and is_doing(steps[paid - 1], Verb.CHOOSE)):
        paid = 0
    while paid < len(steps) and _selects(steps[paid]):
        paid += 1
    return paid


def _selects(step: Step) -> bool:
    """Before 2011, to select a card was to target it, unless it was hidden."""
    groups = step.cards.groups if step.cards else ()
    return is_doing(step, Verb.TARGET) and not any(zone.is_hidden for cards in groups for zone in cards.zones)


def is_doing(step: Step, verb: Verb) -> bool:
    return isinstance(step, Action) and step.verb is verb


def acts(steps: Iterable[Step]) -> bool:
    """They do something once, rather than for as long as the card is there."""
    lasting = {Manner.PIERCING, Manner.ADDITIONAL}
    return any(
        isinstance(step, Action) and not step.instead and lasting.isdisjoint(step.manners) for step in steps
    )


@dataclass(frozen=True, slots=True)
class Gatherer:
    is_one_shot: bool
    """The card is a Spell or Trap that leaves the field once it has resolved."""
    is_modern: bool
    """Its text has colons or semicolons, so a sentence with neither starts no Chain."""

    def passages(self, sentences: Iterable[Sentence]) -> list[Passage]:
        passages: list[Passage] = []
        for bullet, group in groupby(sentences, lambda sentence: sentence.line.bullet):
            # Bullets that follow a limit are the card's own effects.
            if bullet is not None and passages and (lead := _announcing(passages)):
                lead.add_bullet([*group])
            else:
                self.gather(group, passages)
        return passages

    def gather(self, sentences: Iterable[Sentence], passages: list[Passage]) -> list[Passage]:
        for sentence in sentences:
            standing = standing_kind(sentence)
            last = next((each for each in passages[::-1] if each.standing is not EffectKind.LIMIT), None)
            if not (last and self._continues(last, sentence, standing)):
                passages.append(last := Passage(sentence, standing))
            last.add(sentence)
        return passages

    def _continues(self, last: Passage, sentence: Sentence, standing: EffectKind | None) -> bool:
        if standing:
            return standing is EffectKind.RESTRICTION and sentence.says("this effect") and not last.standing
        if not last.steps and not last.bullets:
            is_complete = not self.is_one_shot and last.opening.says(
                "activate this card by paying", "activate by paying"
            )
            return (
                sentence.line.colon is None
                and not is_complete
                and (self.is_one_shot or bool(last.cost) or acts(sentence.steps))
            )
        if sentence.is_punctuated or not sentence.steps or last.standing is EffectKind.IDENTITY:
            return False
        first = sentence.steps[0]
        if sentence.words[0] == "a" and sentence.says("gain this effect", "gain the following"):
            return False
        if sentence.words[:3] == ["if", "you", "would"] and not sentence.says("this turn", "this way"):
            return False
        if first.joiner or sentence.line.is_aside or isinstance(first, Quickens | Reminder | Requires):
            return True
        return self._follows_on(last, sentence, first)

    def _follows_on(self, last: Passage, sentence: Sentence, first: Step) -> bool:
        """With no joiner to say so."""
        if any(isinstance(each, Happens) and each.would for each in sentence.conditions):
            return sentence.says("this turn", "this way")
        if sentence.says("while this card is equipped to a monster ,"):
            return False
        if self.is_one_shot:
            is_apart = sentence.conditions and sentence.says("this card is", "this card from your gy")
            return not last.standing and not is_apart
        if not self.is_modern and not sentence.conditions and not first.optional and acts(sentence.steps):
            return not last.standing
        events = [each for each in sentence.conditions if isinstance(each, Happens)]
        is_own_event = any(
            last.standing or (each.cue is Cue.AFTER and each.actions[0].verb is Verb.SUMMON)
            for each in events
        )
        if sentence.words[0] in _PRONOUNS or (first.period and first.period.until and not is_own_event):
            return True
        return sentence.says(*_REFERS_BACK) and not sentence.says("this card battle", "by battle")


def _announcing(passages: list[Passage]) -> Passage | None:
    """The effect that bullets belong to. A limit on "this effect" may stand between them."""
    for passage in passages[::-1]:
        if passage.standing is not EffectKind.LIMIT:
            return None if passage.opening.line.bullet else passage
        if passage.opening.says("following", "these"):
            return None
    return None

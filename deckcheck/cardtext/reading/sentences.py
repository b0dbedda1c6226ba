"""One sentence: `conditions: cost; steps`. What cannot be read is marked, and reading goes on after it."""

from dataclasses import dataclass, field
from typing import Any

from deckcheck.cardtext.grammar import GRAMMAR
from deckcheck.cardtext.parsing.parser import GAP_OPENERS, Parser
from deckcheck.cardtext.parsing.tokens import Tokens
from deckcheck.cardtext.pieces import (
    Action,
    Cards,
    Change,
    Condition,
    Formula,
    Joiner,
    Label,
    Player,
    Span,
    Step,
    Unread,
    Verb,
)
from deckcheck.cardtext.reading.layout import Line

_LIMIT_OPENS = ["you", "can", "only"]
"""A short cut for the commonest sentence of all."""
_OPENS_CONDITION = frozenset({"if", "when", "while", "during", "once", "each", "at", "after"})
_ALONGSIDE = (Joiner.AND, Joiner.ALSO)
_JOINING = frozenset({",", "and", "then", "also", "or"})
_RESUME_AT = frozenset({",", "and", "then", "to", "also", "or", "but", ";", ":"})


@dataclass(slots=True)
class Sentence:
    line: Line
    span: Span
    words: list[str]
    conditions: tuple[Condition, ...] = ()
    optional: bool = False
    cost: list[Step] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    unread: list[Span] = field(default_factory=list)

    @property
    def is_punctuated(self) -> bool:
        """Since 2011, a colon or a semicolon marks an effect that is activated."""
        return self.line.colon is not None or self.line.semicolon is not None

    def says(self, *phrases: str) -> bool:
        said = f" {' '.join(self.words)} "
        return any(f" {phrase} " in said for phrase in phrases)


class SentenceReader:
    def __init__(self, text: str, box: Span) -> None:
        self.tokens = Tokens(text, box)
        self._words = self.tokens.words
        self._strict = Parser(GRAMMAR, self.tokens)
        self._lenient = Parser(GRAMMAR, self.tokens, lenient=True)

    def whole(self, rule: str, start: int, end: int) -> Any:
        """What the rule makes of exactly these words, if anything."""
        value, at = self._strict.match(rule, start, end)
        return value if at == end else None

    def read(self, line: Line) -> Sentence:
        span = self.tokens.span(line.start, line.end + (self._words[line.end] == "."))
        sentence = Sentence(line, span, self._words[line.start : line.end])
        if sentence.words[:3] == _LIMIT_OPENS and (limit := self.whole("limit", line.start, line.end)):
            sentence.steps = [limit.but(span=span)]
            return sentence
        if line.is_aside and (reminder := self.whole("reminder", line.start, line.end)):
            sentence.steps = [reminder.but(span=span)]
            return sentence
        if line.start - 1 == line.bullet and (cards := self._described(line)):
            sentence.conditions = (Label(cards=cards, span=span),)
            return sentence
        if line.colon is not None:
            at = line.start if line.label is None else self._before_colon(sentence, line.start, line.label)
            at = self._before_colon(sentence, at, line.colon)
        else:
            at = self._opening(sentence, line.start, line.semicolon or line.end)
        if line.semicolon is not None:
            sentence.cost = self._steps(sentence, at, line.semicolon)
            at = line.semicolon + 1
        sentence.steps = self._steps(sentence, at, line.end)
        return sentence

    def _described(self, line: Line) -> Cards | None:
        """A bullet may be only an item in a list of cards."""
        is_item = self._words[line.end] != "." and line.colon is None and line.semicolon is None
        return self.whole("cards", line.start, line.end) if is_item else None

    def _before_colon(self, sentence: Sentence, start: int, colon: int) -> int:
        rule = "label" if start - 1 == sentence.line.bullet else "preamble"
        fields, at = self._strict.match(rule, start, colon)
        if fields:
            sentence.conditions += self._placed(fields.get("when", ()), start, at)
            sentence.optional = "optional" in fields
        if at < colon:
            sentence.conditions += (self._unread(sentence, at, colon), *self._salvaged(at + 1, colon))
        return colon + 1

    def _salvaged(self, start: int, end: int) -> tuple[Condition, ...]:
        """The conditions that follow an unread one: "(Quick Effect)" still tells the Spell Speed."""
        for at in range(start, end):
            first = at + (self._words[at] == ",")
            if self._words[at] in (",", "<") and (fields := self.whole("preamble", first, end)):
                return self._placed(fields.get("when", ()), first, end)
        return ()

    def _opening(self, sentence: Sentence, start: int, end: int) -> int:
        """The conditions that a comma sets off."""
        if self._words[start] not in _OPENS_CONDITION or self._strict.match("joiner", start, end)[0]:
            return start
        conditions, at = self._strict.match("conditions", start, end)
        is_set_off = conditions and self._words[at] == "," and self._strict.match("step", at + 1, end)[0]
        comma = next((comma for comma in range(at, end) if self._words[comma] == ","), None)
        if comma is None or (not is_set_off and self._strict.match("step", start, end)[0]):
            return start
        sentence.conditions = self._placed(conditions or (), start, at)
        if comma > at:
            sentence.conditions += (self._unread(sentence, at, comma),)
        return comma + 1

    def _steps(self, sentence: Sentence, at: int, end: int) -> list[Step]:
        steps, at = self._furthest(sentence, at, end)
        while at < end:
            resumed, more, after = self._resume(sentence, at, end)
            steps += [self._unread(sentence, at, resumed), *more]
            at = after
        return steps

    def _resume(self, sentence: Sentence, start: int, end: int) -> tuple[int, list[Step], int]:
        """The next place from which steps can be read, the steps, and their end."""
        for at in range(start + 1, end):
            word = self._words[at]
            if word in _RESUME_AT or self._words[at : at + 2] == ["you", "can"]:
                steps, after = self._furthest(sentence, at + (word in (";", ":")), end)
                if steps:
                    return at, steps, after
        return end, [], end

    def _furthest(self, sentence: Sentence, start: int, end: int) -> tuple[list[Step], int]:
        steps, at = self._run(self._strict, start, end)
        if not GAP_OPENERS.isdisjoint(self._words[at : min(end, at + 2) if steps else end]):
            loosely, further = self._run(self._lenient, start, end)
            if further > at:
                sentence.unread += [step.span for step in loosely if any(step.find(Unread))]
                return loosely, further
        return steps, at

    def _run(self, parser: Parser, at: int, end: int) -> tuple[list[Step], int]:
        steps: list[Step] = []
        led = at
        while at < end:
            step, after = parser.match("joined step" if steps else "first step", at, end)
            if not step:
                break
            step = step.but(span=self.tokens.span(at + (self._words[at] == ","), after))
            if steps:
                step = self._with_lead(self._with_subject(step, steps[-1], at), steps[-1], led, end)
            if not steps or step.period is not steps[-1].period:
                led = at
            steps.append(step)
            at = after
        return steps, at

    def _with_lead(self, step: Step, last: Step, led: int, end: int) -> Step:
        """In "this turn, A, also B", B lasts as long as A. `led` is the word at which A begins."""
        if step.joiner not in _ALONGSIDE or not (last.period or isinstance(last, Change)):
            return step
        lead = self._strict.match("lead", self._strict.match("joiner", led, end)[1], end)[0] or {}
        if "each" in lead and isinstance(step, Change):
            return step.but(amount=Formula(of=lead["each"], times=step.amount or 1))
        lasts = not isinstance(step, Action) or step.verb is Verb.NEGATE
        return step.but(period=last.period) if "period" in lead and lasts and not step.period else step

    def _with_subject(self, step: Step, last: Step, at: int) -> Step:
        """In "your opponent draws 1 card, then discards 1", only the verb's ending says who discards."""
        if isinstance(step, Action) and isinstance(last, Action) and last.player and not step.player:
            at = next(verb for verb in range(at, len(self._words)) if self._words[verb] not in _JOINING)
            if last.player is not Player.YOU and (
                last.player is Player.THEY or self.tokens.written[at].rstrip().endswith("s")
            ):
                return step.but(player=last.player)
        return step

    def _placed(self, conditions: tuple[Condition, ...], start: int, end: int) -> tuple[Condition, ...]:
        span = self.tokens.span(start, end)
        return tuple([condition.but(span=span) for condition in conditions])

    def _unread(self, sentence: Sentence, start: int, end: int) -> Unread:
        sentence.unread.append(self.tokens.span(start, end))
        return Unread(span=sentence.unread[-1])

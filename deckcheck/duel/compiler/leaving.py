"""What can be left to the player without making a line false."""

import re
from collections.abc import Iterator, Sequence

from deckcheck.cardtext import pieces as text
from deckcheck.cardtext.pieces import Action, EffectKind, Joiner, Verb, Which
from deckcheck.duel.compiler.rewording import Left

_OPENS_A_CHOICE = re.compile(r"(?:, )?(?:then,? |and if you do, )you can\b")
_DEMANDS = re.compile(
    r"you cannot|you can only|must|per turn|(?<!can )\balso\b(?! (?:shuffle|send|place) the re)|\. [^(]"
)
_OF_BATTLES = re.compile(
    r"destroyed by (?:that )?battle(?! or)|(?:unaffected|(?:cannot be )?destroyed) by (?:your|an) opponent's"
    r"|your opponent cannot \w+ |(?:cannot|must) (?:declare an )?attack|cannot be destroyed by battle(?! or)"
)
_CLAUSE_BREAKS = re.compile(r"\. |, also |\n● ")
_ASIDE = re.compile(
    r"^(?:if it does|once per opponent's turn|if [^,]* (?:attacks|battles)\b[^,]*,)"
    r"|(?:^|, )your opponent (?:cannot|must|takes) (?!.*\b(?:you|neither)\b)"
    r"|^unaffected by your opponent's"
    r"|cannot be (?:destroyed,? |or |banished, )*by your opponent's card effects$"
    r"|^(?:this card )?can (?:attack|make [^,]*attacks?)|it can activate the \w+ effect listed"
    r"|neither player takes any battle damage|its control cannot switch$|cannot be negated$"
    r"|^this card's original atk/def|is also [^.]*-attribute$|^you can (?!.*\b(?:only|cannot|must)\b)"
)
"""Clauses about battles or the opponent, and those that only allow."""
_OF_A_TURN = re.compile(
    r"summon(?!ed)|be (?:\w+ )?summoned|activat(?!ed)|be activated|be used|tribut|banish|negate|\bsen[dt]\b"
    r"|return|shuffle|destroy|unaffected|target|level|\brank|scale|name|treated|become|only control"
    r"|control only|only be|draw|\badd|\bset\b|zone|discard|\bpay|skip|apply(?! (?:its|their) def)|\bplace"
    r"|\bgive|effects|using this|cannot|must|neither"
)
_LEAVE = re.compile(r"\bcan (?:also |be (?:treated|used) |treat )")
_EITHER_WAY = re.compile(
    r"must (?:first )?be either (?:fusion|synchro|xyz|link|ritual) summoned, or [^.]*\.$"
)
_OF_ITS_SUMMON = re.compile(r"(?:this card )?requires |if you \w+ summon this card, [^.]*must")
_FORBIDS = re.compile(r"\b(?:must|unless|you cannot|you can only)\b")
_OF_ITS_ATTACKS = re.compile(r"(?:this card )?cannot attack [^,.]*\.$")
_MAY_REPLACE = re.compile(r"if [^.]* would [^.]*, you can [^.,]* instead[^.,]*\.$")
_ONLY_GIVES = re.compile(r"[^:;●]* gains? (?:this|these|the following) effects?\.\s*●")
_LIMITS = re.compile(r"cannot|must|only|neither|unless|instead")


def variants(said: text.Effect, card_text: str) -> Iterator[tuple[text.Effect, text.Span]]:
    """The effect less some clauses: those that can be declined, that wait, or that only battles need."""
    yield from _without_bullets(said)
    steps = said.steps
    for at in reversed(range(1, len(steps))):
        first, words = steps[at], steps[at].span.of(card_text).lower()
        later = tuple(each for each in first.when if isinstance(each, text.During) and _is_later(each))
        is_declined = first.optional or (isinstance(first, text.Unread) and _OPENS_A_CHOICE.match(words))
        is_sure = isinstance(first, Action | text.Change) and not is_declined
        provided = first.when if is_sure and _are_states(first.when) else ()
        end = _end_of_run(steps, at)
        span = text.Span(first.span.start, steps[end - 1].span.end)
        is_whole = first.joiner in (Joiner.ALSO, Joiner.THEN, Joiner.IF_YOU_DO) or words.startswith(", also")
        owns_bullets = bool(said.bullets) and any(
            isinstance(each, Action) and each.verb is Verb.APPLY for each in steps[at:end]
        )
        unread = [each for each in said.unread if not span.start <= each.start < span.end]
        unread = [each for each in unread if not (owns_bullets and each.start >= said.bullets[0].span.start)]
        run = span.of(card_text).lower().removeprefix(", ").removeprefix("also")
        if (
            not (later or provided or is_declined or (is_whole and _is_beside_the_point(run)))
            or unread
            or _DEMANDS.search(run)
            or not all(map(_stands_alone, steps[end:]))
        ):
            continue
        joiner = first.joiner or Joiner.THEN
        left = Left(joiner=joiner, when=later or provided, optional=not (later or provided), span=span)
        bullets = () if owns_bullets else said.bullets
        yield said.but(steps=(*steps[:at], left, *steps[end:]), bullets=bullets, unread=()), span


def _without_bullets(said: text.Effect) -> Iterator[tuple[text.Effect, text.Span]]:
    """With one bullet of those that it applies left to the player. A line that comes to it stops."""
    applies = any(isinstance(each, Action) and each.verb is Verb.APPLY for each in said.steps)
    for bullet in said.bullets if applies and len(said.bullets) > 1 else ():
        span = bullet.span
        if all(span.start <= each.start < span.end for each in said.unread):
            left = bullet.but(effects=(text.Effect(kind=said.kind, steps=(Left(),)),))
            bullets = tuple(left if each is bullet else each for each in said.bullets)
            yield said.but(bullets=bullets, unread=()), span


def _are_states(said: Sequence[text.Condition]) -> bool:
    return all(isinstance(each, text.Exists | text.Fits | text.Compares | text.Happened) for each in said)


def _is_beside_the_point(words: str) -> bool:
    """They speak only of battles, ATK, Life Points and the opponent."""
    clauses = (each for each in _CLAUSE_BREAKS.split(words.rstrip(".")) if not _ASIDE.search(each))
    return not any(_OF_A_TURN.search(_OF_BATTLES.sub("", each)) for each in clauses)


def _is_later(during: text.During) -> bool:
    return during.phases in ((text.Phase.END,), (text.Phase.STANDBY,))


def _end_of_run(steps: Sequence[text.Step], at: int) -> int:
    """Of the steps that hang on this one."""
    apart = (end for end in range(at + 1, len(steps)) if _stands_alone(steps[end]))
    return next(apart, len(steps))


def _stands_alone(step: text.Step) -> bool:
    refers = any(each.which not in (None, Which.THIS) for each in step.find(text.Cards))
    return isinstance(step, text.Reminder | text.Limit) or (step.joiner is Joiner.ALSO and not refers)


def keeps_its_method(said: text.Effect, card_text: str) -> bool:
    """Whatever else it says, the monster can be summoned in the usual way for its kind."""
    return bool(_EITHER_WAY.match(said.span.of(card_text).lower()))


def is_of_its_summon(said: text.Effect, card_text: str) -> bool:
    """However it was read, it is worded as a condition on playing the card."""
    return bool(_OF_ITS_SUMMON.match(said.span.of(card_text).lower()))


def may_bind(said: text.Effect, card_text: str) -> bool:
    """Whether leaving it out could allow what the card forbids, or spare its player what it demands."""
    if is_of_its_summon(said, card_text):
        return True
    if said.kind.is_activated:
        is_later = any(isinstance(each, text.During) and each.nth for each in said.conditions)
        is_forced = said.kind is EffectKind.TRIGGER and not (said.optional or is_later)
        return is_forced and not _is_a_gift(said, card_text)
    if keeps_its_method(said, card_text):
        return False
    if said.kind is EffectKind.PROCEDURE:
        return any(isinstance(step, text.Must | text.Only | text.Unread) for step in said.steps[:1])
    if said.kind is EffectKind.CONTINUOUS:
        is_substitute = any(
            each.verb in (Verb.USE, Verb.SUBSTITUTE)
            for one in said.conditions
            for each in one.find(text.Action)
        )
        is_substitute = is_substitute and not _FORBIDS.search(said.span.of(card_text).lower())
        return not said.optional and not is_substitute and not _is_a_gift(said, card_text)
    return not _OF_ITS_ATTACKS.match(said.span.of(card_text).lower())


def _is_a_gift(said: text.Effect, card_text: str) -> bool:
    def is_harmless(step: text.Step) -> bool:
        if any(isinstance(each, text.During) and each.nth for each in step.when):
            return True
        if isinstance(step, text.Change):
            return step.optional or (bool(step.stats) and set(step.stats) <= {text.Stat.ATK, text.Stat.DEF})
        if isinstance(step, text.Action):
            is_counter = step.cards is not None and step.cards.aspect is text.Aspect.COUNTER
            return is_counter or step.verb in (Verb.GAIN_LIFE, Verb.DAMAGE, Verb.GAIN_EFFECTS)
        if isinstance(step, text.Lock | text.Must | text.Only):
            return all(each.verb in (Verb.ATTACK, Verb.DAMAGE, Verb.NEGATE) for each in step.actions)
        return isinstance(step, text.Permit | text.DamageChange | text.Limit | text.Reminder)

    words = said.span.of(card_text).lower()
    if (
        _is_beside_the_point(words)
        or _MAY_REPLACE.match(words)
        or (_LEAVE.search(words) and not _LIMITS.search(words))
    ):
        return True
    inner = [each for bullet in said.bullets for each in bullet.effects]
    only_gives = bool(inner and _ONLY_GIVES.match(words)) or all(map(is_harmless, said.steps))
    return only_gives and not any(may_bind(each, card_text) for each in inner)

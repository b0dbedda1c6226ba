"""How a text is laid out: Pendulum Effects, the materials line, sentences and bullets."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from deckcheck.cardtext.parsing.tokens import BULLET, NEW_LINE
from deckcheck.cardtext.pieces import Span
from deckcheck.core.card import Card, Kind

_HEADING = re.compile(r"(?:-{4,}\s*)?\[ ?(Pendulum Effect|Monster Effect|Flavor Text) ?\]\s*(?:-n/a-\s*)?")
_RULES_WORDS = re.compile(r"[Tt]his (?:face-up )?card|[Yy]ou (?:can|control)\b|your opponent|\bATK\b")
_HAVE_EFFECTS = frozenset({"effect", "ritual", "flip", "spirit", "union", "gemini", "toon"})
_MODERN = re.compile(r";|(?<!FLIP): |GY|LP")
_BREAKS = frozenset({".", NEW_LINE, BULLET, "<", ">", ":", ";"})
_PAYING = frozenset({"banish", "discard", "reveal", "send", "target"})
"""A colon after a cost is a misprinted semicolon."""


class Box(NamedTuple):
    """One of a card's text boxes."""

    span: Span
    is_pendulum: bool = False


class Line(NamedTuple):
    """The words of one sentence, with no full stop, and where its colon and semicolon are."""

    start: int
    end: int
    colon: int | None = None
    semicolon: int | None = None
    bullet: int | None = None
    """Which bullet it is in, by the word at which that begins."""
    is_aside: bool = False
    """All of it is in brackets."""
    label: int | None = None
    """The colon after a bullet's label, if the bullet has one of its own too."""


def with_pendulum_effect(text: str, pendulum_effect: str) -> str:
    """Both of a Pendulum Monster's boxes as one text, as YGOPRODeck and EDOPro give them."""
    return f"[ Pendulum Effect ]\n{pendulum_effect}\n[ Monster Effect ]\n{text}" if pendulum_effect else text


def pendulum_effect(card: Card, text: str) -> str:
    """Of a text that has both boxes."""
    return next((box.span.of(text).strip() for box in boxes(card, text) if box.is_pendulum), "")


def boxes(card: Card, text: str) -> Iterator[Box]:
    """Those that hold effects. What a Normal Monster says of itself is only flavour."""
    headings = list(_HEADING.finditer(text)) if "[" in text else []
    starts = [(found.end(), found[1] == "Pendulum Effect") for found in headings] or [(0, False)]
    ends = [*(found.start() for found in headings[1:]), len(text)]
    for (start, is_pendulum), end in zip(starts, ends, strict=True):
        if is_pendulum or not is_flavour(card, text[start:end]):
            yield Box(Span(start, end), is_pendulum)
        elif aside := re.search(r"\(This card[^)]* treated as [^)]*\)", text[start:end]):
            yield Box(Span(start + aside.start(), start + aside.end()))


def is_modern(card: Card, text: str) -> bool:
    """It is worded as cards have been since 2011."""
    return not card.types.isdisjoint({"xyz", "pendulum", "link"}) or bool(_MODERN.search(text))


def is_flavour(card: Card, text: str) -> bool:
    has_rules = card.is_extra_deck_monster or not card.types.isdisjoint(_HAVE_EFFECTS)
    # A catalog may leave "effect" out of a type line, and "normal" too.
    has_rules = has_rules or ("normal" not in card.types and bool(_RULES_WORDS.search(text)))
    return card.kind is Kind.TOKEN or (card.kind is Kind.MONSTER and not has_rules)


def lines(words: list[str], start: int) -> Iterator[Line]:
    """The sentences from this word on."""
    marks: dict[str, int] = {}
    bullet, depth = None, 0
    last = len(words) - 1
    for at in [*(at for at in range(start, last) if words[at] in _BREAKS), last]:
        word = words[at]
        if word in ("<", ">"):
            depth = max(depth + (1 if word == "<" else -1), 0)
            if word == ">" and not depth and words[at - 1] == "." and words[start] == "<":
                yield from _asides(words, start + 1, at, bullet)
                start = at + 1
        elif word == ":" and words[at - 1] in ("either", "or"):
            # A Union monster's two choices are bullets in all but their marks.
            if words[at - 1] == "either":
                yield Line(start, at, at, None, bullet)
            else:
                yield Line(start, at - 1 - (words[at - 2] == ","), None, marks.get(";"), bullet)
            start, marks, bullet = at + 1, {}, at
        elif word == ";" or (word == ":" and words[at + 1] not in (NEW_LINE, BULLET)):
            if not depth and word == ":" and [*marks] == [":"] and start - 1 == bullet:
                marks |= {"label": marks[":"], ":": at}
            elif not depth:
                is_misprinted = words[start : start + 2] == ["you", "can"] and words[start + 2] in _PAYING
                marks.setdefault(
                    ";" if ";" in marks or (is_misprinted and words[at - 1] != ">") else word, at
                )
        elif word not in (".", ":") or not depth:
            if at > start:
                yield Line(start, at, marks.get(":"), marks.get(";"), bullet, label=marks.get("label"))
            start, marks, depth = at + 1, {}, 0
            is_within = word in (".", ":") and not (bullet and words[bullet] == ":")
            bullet = bullet if is_within else at if word == BULLET else None


def _asides(words: list[str], start: int, end: int, bullet: int | None) -> Iterator[Line]:
    for at in range(start, end):
        if words[at] == ".":
            if at > start:
                yield Line(start, at, bullet=bullet, is_aside=True)
            start = at + 1

"""Messages made of other messages and of users' text: lists, quotations, places."""

from collections.abc import Iterable
from typing import Any

from deckcheck.core.message import NOTHING, Message, Plural, Prose, Word, shown
from deckcheck.core.text import fold


class Joined(Message):
    """Parts with a separator between them. Empty ones are left out."""

    __slots__ = ()
    texts = ()

    def __init__(self, separator: Prose, parts: Iterable[Any]) -> None:
        super().__init__("", separator=separator, parts=tuple(parts))

    def worded(self, language: str | None = None) -> str:
        separator = shown(self.values["separator"], "", language)
        return separator.join(filter(None, [shown(part, "", language) for part in self.values["parts"]]))

    def __bool__(self) -> bool:
        return any(part != "" and part != NOTHING for part in self.values["parts"])


class Capitalized(Message):
    """A phrase that begins a sentence."""

    __slots__ = ()
    texts = ()

    def __init__(self, phrase: Prose) -> None:
        super().__init__("{phrase}", phrase=phrase)

    def worded(self, language: str | None = None) -> str:
        text = shown(self.values["phrase"], "", language)
        return text[:1].upper() + text[1:]


def verbatim(text: object) -> Message:
    """Text that no language changes: a user's own, or what another program said."""
    return Joined("", [text])


def sentences(*parts: Prose | None) -> Message:
    """One after the other, without those that are empty."""
    return Joined(" ", filter(None, parts))


def lines(parts: Iterable[Prose], indent: int = 0) -> Message:
    """One a line. Those after the first are indented."""
    return Joined("\n" + " " * indent, parts)


def series(items: Iterable[object]) -> Message:
    """`a; b; c`, since card names hold commas."""
    return Joined(Word("between items that hold commas", "; "), items)


def listed(items: Iterable[object]) -> Message:
    """`a, b and c`."""
    *rest, last = list(items) or [""]
    return Message("{items} and {last}", items=Joined(", ", rest), last=last) if rest else verbatim(last)


def either(items: Iterable[object]) -> Message:
    """`a, b or c`."""
    *rest, last = list(items) or [""]
    return Message("{items} or {last}", items=Joined(", ", rest), last=last) if rest else verbatim(last)


def quoted(text: object, longest: int = 80) -> Message:
    """A user's text inside a message."""
    text = str(text)
    return Word("quotation", '"{text}"', text=text if len(text) <= longest else f"{text[:longest]}…")


def located(place: object, problem: Prose) -> Message:
    """`deck.ydk: line 4: not a passcode.`"""
    return Word("a place and its problem", "{place}: {problem}", place=place, problem=problem)


def card_count(count: int) -> Message:
    return Plural("{count:,} card", "{count:,} cards", count)


def copy_count(count: int) -> Message:
    return Plural("{count:,} copy", "{count:,} copies", count)


def copies_of(card: object, count: int) -> Message:
    """`2 Effect Veiler`."""
    return Joined(" ", [count, card])


def did_you_mean(word: str, choices: Iterable[str]) -> Message:
    """A sentence that offers the nearest choices; empty if none is near."""
    from rapidfuzz import fuzz, process

    near = process.extract(word, list(choices), scorer=fuzz.ratio, processor=fold, limit=3, score_cutoff=60)
    return offer(quoted(choice) for choice, _, _ in near)


def offer(choices: Iterable[object]) -> Message:
    """`Did you mean a or b?` Empty with no choice."""
    return Message("Did you mean {choices}?", choices=named) if (named := either(choices)) else NOTHING

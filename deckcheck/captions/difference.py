"""The difference between two decks, in words."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from deckcheck.core.deck import Section
from deckcheck.core.difference import Change, Revised
from deckcheck.core.message import Message, Word
from deckcheck.core.phrases import Joined, located, series

NO_DIFFERENCE = Message("No difference: both hold the same cards in the same sections.")


def by_section(changes: Sequence[Change]) -> Iterator[tuple[Section, list[Change]]]:
    return ((section, list(group)) for section, group in groupby(changes, lambda change: change.section))


def change_caption(change: Change) -> str:
    """`-1 Raigeki`."""
    return f"{change.copies:+} {change.card}"


def changes_caption(changes: Sequence[Change]) -> Message:
    """`Main: -1 Raigeki, +1 Dark Hole; Side: +2 Kuriboh`."""
    return series(
        located(section.short, Joined(", ", map(change_caption, here)))
        for section, here in by_section(changes)
    )


def balance_caption(changes: Sequence[Change]) -> Message:
    out = -sum(change.copies for change in changes if change.copies < 0)
    into = sum(change.copies for change in changes if change.copies > 0)
    return Word("copies", "{out} out, {into} in", out=out, into=into)


def detail_caption(detail: Revised) -> Message:
    card, column, before, after = detail
    none = Word("a card's detail", "none")
    return Message(
        "{card}, {column}: {before} → {after}",
        card=card,
        column=column,
        before=before or none,
        after=after or none,
    )

"""The formats' rules side by side."""

from deckcheck.core.deck import Section
from deckcheck.core.message import Message, Prose, Word
from deckcheck.core.phrases import either
from deckcheck.legality.formats import Size
from deckcheck.legality.regulation import Regulation

RULES_HEADERS = (
    Message("Format"),
    *(section.short for section in Section),
    Message("Copies"),
    Message("List"),
    Word("a format", "About"),
)


def rules_row(regulation: Regulation) -> list[Prose]:
    rules, day = regulation.format, regulation.banlist_day
    return [
        rules.id,
        *(size_caption(rules.sizes[section]) for section in Section),
        str(rules.copies),
        str(day) if day else Word("a list", "none"),
        rules.description,
    ]


def size_caption(size: Size) -> Prose:
    if size.exactly:
        return either(size.exactly)
    if size.most is None:
        return f"{size.least}+" if size.least else Word("a section's size", "any")
    return f"{size.least}–{size.most}" if size.most else Word("a section's size", "none")

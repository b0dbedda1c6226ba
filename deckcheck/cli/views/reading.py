"""How each line or cell of a list was read, for the terminal and as JSON."""

from collections.abc import Sequence
from typing import Any

from click import style

from deckcheck.core.deck import Section
from deckcheck.core.text import printable
from deckcheck.deckfiles.decklist import Explained, Use

_USES = {
    Use.COUNT: "count",
    Use.HEADING: "heading",
    Use.TOTAL: "total",
    Use.TITLE: "title",
    Use.PLAYER: "player's detail",
    Use.DETAIL: "card's detail",
    Use.NOTE: "note",
    Use.ASIDE: "not in the deck",
    Use.PLAN: "side plan",
    Use.TRAILER: "added by a program",
    Use.REPEAT: "the list again",
    Use.QUOTED: "quoted from an earlier message",
    Use.HIDDEN: "hidden or struck through",
    Use.UNREAD: "NOT READ",
}
_COLOURS = {Use.UNREAD: "yellow", Use.HIDDEN: "cyan", Use.ASIDE: "cyan"}
_WIDEST = 44


def reading_report(reading: Sequence[Explained], player: str = "") -> str:
    """The player's own text, beside what it was taken for."""
    texts = [printable(each.text.replace("\t", " ")) for each in reading]
    places = [printable(each.place) for each in reading]
    left, middle = (min(max(map(len, column), default=0), _WIDEST) for column in (places, texts))
    lines = [style(printable(f"{player}: how it was read") if player else "How it was read", bold=True)]
    for each, place, text in zip(reading, places, texts, strict=True):
        first, *others = _meanings(each)
        lines.append(f"  {style(place.ljust(left), dim=True)}  {text.ljust(middle)}  → {first}")
        lines += [f"{' ' * (left + middle + 6)}→ {meaning}" for meaning in others]
    return "\n".join(lines)


def reading_json(reading: Sequence[Explained]) -> list[dict[str, Any]]:
    return [
        {
            "place": str(each.place),
            "text": each.text,
            "as": each.use.value,
            "cards": [
                {
                    "passcode": entry.card.passcode,
                    "name": entry.card.local_name or entry.card.name or None,
                    "count": entry.copies,
                    "section": section.value,
                    "known": entry.card.is_known,
                }
                for section, entry in each.cards
            ],
        }
        for each in reading
    ]


def _meanings(each: Explained) -> list[str]:
    cards = [
        _card(section, entry.copies, printable(str(entry.card)), is_known=entry.card.is_known)
        for section, entry in each.cards
    ]
    if each.use is Use.CARD:
        return cards
    return [*cards, style(_USES[each.use], fg=_COLOURS.get(each.use), dim=each.use not in _COLOURS)]


def _card(section: Section, copies: int, name: str, *, is_known: bool) -> str:
    text = f"{section.capitalize()}: {copies} × {name}"
    return text if is_known else style(f"{text} (unknown)", fg="yellow")

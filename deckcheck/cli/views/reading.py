"""How each line or cell of a list was read, for the terminal."""

from collections.abc import Sequence

from click import style

from deckcheck.captions.reading import USE_LABELS, card_read, reading_title
from deckcheck.core.message import Prose
from deckcheck.core.text import printable
from deckcheck.deckfiles.decklist import Explained, Use

_COLOURS = {Use.UNREAD: "yellow", Use.HIDDEN: "cyan", Use.ASIDE: "cyan"}
_WIDEST = 44


def reading_report(reading: Sequence[Explained], player: Prose = "") -> str:
    """The player's own text, beside what it was taken for."""
    texts = [printable(each.text.replace("\t", " ")) for each in reading]
    places = [printable(each.place) for each in reading]
    left, middle = (min(max(map(len, column), default=0), _WIDEST) for column in (places, texts))
    lines = [style(printable(reading_title(player)), bold=True)]
    for each, place, text in zip(reading, places, texts, strict=True):
        first, *others = _meanings(each)
        lines.append(f"  {style(place.ljust(left), dim=True)}  {text.ljust(middle)}  → {first}")
        lines += [f"{' ' * (left + middle + 6)}→ {meaning}" for meaning in others]
    return "\n".join(lines)


def _meanings(each: Explained) -> list[str]:
    cards = [
        style(printable(card_read(section, entry)), fg=None if entry.card.is_known else "yellow")
        for section, entry in each.cards
    ]
    if each.use is Use.CARD:
        return cards
    return [
        *cards,
        style(USE_LABELS[each.use].worded(), fg=_COLOURS.get(each.use), dim=each.use not in _COLOURS),
    ]

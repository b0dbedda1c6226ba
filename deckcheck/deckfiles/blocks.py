"""Finding the Side Deck of a list that has no headings, only blank lines."""

from collections.abc import Sequence

from deckcheck.card import Card
from deckcheck.catalog import Catalog
from deckcheck.deck import Section
from deckcheck.deckfiles.decklist import Line
from deckcheck.deckfiles.resolve import Resolver
from deckcheck.finding import Finding
from deckcheck.text import counted

_USUAL_MAIN = 40
_USUAL_SIDE = 15
_FIX = 'Write "Side Deck" above them if they are, and "Main Deck" at the top of the list if they are not.'


def find_side_deck(
    lines: list[Line], gaps: Sequence[int], catalog: Catalog
) -> tuple[list[Line], list[Finding]]:
    """`gaps` numbers the lines that follow a blank one. The player is told of any choice made."""
    resolver = Resolver(catalog)
    cards = [resolver.identify(line)[0] for line in lines]
    start = _after_extra_deck(cards, gaps)
    if start is None:
        start = gaps[-1]
        main = [
            line.copies * (not card.is_extra_deck_monster) for line, card in zip(lines, cards, strict=True)
        ]
        could_be_side = (
            sum(line.copies for line in lines[start:]) <= _USUAL_SIDE
            and sum(main) > _USUAL_MAIN
            and _repeats_a_kind(cards[:start], cards[start:])
        )
        if not could_be_side:
            return lines, []
        if sum(main[:start]) < _USUAL_MAIN:
            message = f"{_these(lines[start:])} follow a blank line, and may be the Side Deck. {_FIX}"
            return lines, [Finding("unread-line", message)]
    side = [line._replace(section=Section.SIDE) for line in lines[start:]]
    message = f"{_these(side)} have no heading, and were read as the Side Deck. {_FIX}"
    return lines[:start] + side, [Finding("assumed-side", message)]


def _after_extra_deck(cards: Sequence[Card], gaps: Sequence[int]) -> int | None:
    """Main Deck cards that come after the Extra Deck can only be sided."""
    for start in [gap for gap in gaps if cards[gap - 1].is_extra_deck_monster][:_USUAL_MAIN]:
        block = cards[start : next((gap for gap in gaps if gap > start), None)]
        is_last_part = len(cards) - start <= 2 * _USUAL_SIDE and start >= _USUAL_MAIN / 3
        if is_last_part and _repeats_a_kind(cards[:start], block):
            return start
    return None


def _repeats_a_kind(before: Sequence[Card], block: Sequence[Card]) -> bool:
    """False for the Traps, or the Extra Deck, of a list in order of type."""
    earlier, here = (
        {card.kind for card in cards if card.is_known and not card.is_extra_deck_monster}
        for cards in (before, block)
    )
    is_of_catalog = any(card.types for card in block)
    return is_of_catalog and not here.isdisjoint(earlier)


def _these(lines: Sequence[Line]) -> str:
    return f"The last {counted(sum(line.copies for line in lines), 'card')} (from {lines[0].place})"

"""Lists with several counts a card: `Name 2/1`, for the Main Deck and the Side, or owned and played."""

import re
from collections.abc import Sequence

from deckcheck.core.deck import Section
from deckcheck.core.message import Message
from deckcheck.deckfiles.ledger.claims import Ledger, Query, cited
from deckcheck.deckfiles.outline.division import MOST_IN_A_SIDE
from deckcheck.deckfiles.outline.items import Headed, Item, Listed
from deckcheck.deckfiles.wording.words import Group

_MORE_COUNTS = re.compile(r"\W*(?:([0-3])\W+)?([0-3])\W*")
"""Of two, the first is the Extra Deck's."""


def with_second_counts(items: Sequence[Item], ledger: Ledger) -> Sequence[Item]:
    """They are read as the Side Deck's, or as the deck's own, by what they add up to."""
    more = {
        cell: (int(found[1] or 0), int(found[2]))
        for text, cell in ledger.remarks
        if (found := _MORE_COUNTS.fullmatch(text))
    }
    cards = [item for item in items if isinstance(item, Listed)] if more else []
    paired = {item: more[item.cell] for item in cards if item.is_counted and item.cell in more}
    are_added = all("+" in text for text, cell in ledger.remarks if cell in more)
    if len({item.cell for item in paired}) != len(paired) or not (are_added or len(paired) >= len(cards) / 2):
        return items
    total = sum(last for _, last in paired.values())
    if not total or (
        total > MOST_IN_A_SIDE and len({*paired.values()}) == 1
    ):  # `1/3` is one of three allowed.
        return items
    problem = Message("{text} has more than one count.", text=cited(next(iter(paired)).cell))
    query = Query(
        problem, Message("Write one count for each card, under Main Deck, Extra Deck and Side Deck.")
    )
    if total > MOST_IN_A_SIDE:
        is_last = ledger.takes_other_way("counts", query)
        return [
            item.with_count(paired[item][1])
            if is_last and isinstance(item, Listed) and item in paired
            else item
            for item in items
        ]
    has_side = any(isinstance(item, Headed) and item.starts is Group.SIDE for item in items)
    is_settled = any(not item.line.copies and paired[item][1] for item in paired)
    if has_side or (not is_settled and ledger.takes_other_way("counts", query, "assumed-side")):
        return items
    ledger.remarks = [(text, cell) for text, cell in ledger.remarks if cell not in more]
    return [
        part
        for item in items
        for part in (_shared(item, *paired[item]) if isinstance(item, Listed) and item in paired else [item])
    ]


def _shared(item: Listed, extra: int, side: int) -> list[Item]:
    sided = item._replace(line=item.line._replace(copies=side, section=Section.SIDE))
    return [each for each in (item.with_count(item.line.copies + extra), sided) if each.line.copies] or [item]

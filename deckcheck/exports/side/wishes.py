"""Wishes as a workbook to edit, or as their JSON document."""

import json
from collections.abc import Callable, Sequence
from typing import NamedTuple

from deckcheck.captions.side.field import FIELD_HEADERS
from deckcheck.captions.side.fifteen import ESTIMATES, HOW_TO_EDIT
from deckcheck.catalog import Catalog
from deckcheck.core.card import Card
from deckcheck.core.message import Advice, Message, Word
from deckcheck.deckfiles.sheets.plans import GOING, MATCHUP
from deckcheck.exports.spreadsheets import Colour, SheetTable, Value, workbook_bytes
from deckcheck.siding.field.opponents import Opponent
from deckcheck.siding.fifteen.document import EXTRA_SLOTS, SHARE, SLOTS, to_document
from deckcheck.siding.fifteen.wishes import Wishes


class WishList(NamedTuple):
    wishes: Wishes
    catalog: Catalog
    opponents: Sequence[Opponent] = ()


def wishes_workbook(wish_list: WishList) -> bytes:
    wishes, catalog, opponents = wish_list
    columns = wishes.columns
    top: list[list[Value]] = [
        [GOING, *(wish.going.label for wish in columns)],
        [SHARE, *(wish.share for wish in columns)],
        [SLOTS, *(wish.slots for wish in columns)],
        [EXTRA_SLOTS, *(wish.extra_slots for wish in columns)],
    ]
    rows: list[list[Value]] = [
        [_label(card, catalog), *(wish.values.get(card) or None for wish in columns)]
        for card in wishes.candidates
    ]
    reasons: list[list[Value]] = [
        [str(card), wish.matchup, wish.going.label, wish.values[card], wish.reasons[card]]
        for card in wishes.candidates
        for wish in columns
        if card in wish.reasons
    ]
    headers = [Message("Card"), MATCHUP, GOING, Message("Estimate"), Message("Reason")]
    field: list[list[Value]] = [[each.name, each.lists, each.share] for each in opponents]
    about = (
        ESTIMATES,
        *HOW_TO_EDIT,
        Advice("build-side", "Then import this workbook, and build the Side Deck."),
    )
    tables = [
        SheetTable(
            Word("sheet", "Wishes"),
            [MATCHUP, *(wish.matchup for wish in columns)],
            top + rows,
            colours=dict.fromkeys(range(len(top)), Colour.GREY),
            frozen="B6",
            widest=14,
        ),
        SheetTable(Word("sheet", "Reasons"), headers, reasons, filtered=len(headers), widest=110),
        SheetTable(Word("of a tournament", "Field"), FIELD_HEADERS, field, number_formats={2: "0.0%"}),
        SheetTable(Message("Read me"), [Word("sheet", "Wishes")], [[line] for line in about]),
    ]
    return workbook_bytes(table for table in tables if table.rows)


def wishes_document(wish_list: WishList) -> bytes:
    document = to_document(wish_list.wishes, wish_list.catalog)
    return f"{json.dumps(document, indent=2, ensure_ascii=False)}\n".encode()


def _label(card: Card, catalog: Catalog) -> str:
    return str(card) if catalog.lookup(str(card)) == (card,) else f"{card} [{card.passcode}]"


WRITERS: dict[str, Callable[[WishList], bytes]] = {".xlsx": wishes_workbook, ".json": wishes_document}

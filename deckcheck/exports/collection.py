"""The collection, and the cards still needed, as files."""

from collections import Counter
from collections.abc import Callable

from deckcheck.app.library.collection import Missing
from deckcheck.captions.collection import buy_list
from deckcheck.captions.prices import SHOPS
from deckcheck.core.card import Card
from deckcheck.core.language import Voice, speaking
from deckcheck.core.message import tr
from deckcheck.core.text import printable
from deckcheck.exports.spreadsheets import SheetTable, Value, csv_bytes, workbook_bytes

_MOST_IN_A_DECK = 3
_PASSCODE = "00000000"


def _missing_sheet(missing: Missing) -> SheetTable:
    prices = [
        header
        for name, sign in SHOPS.values()
        for header in (
            tr("{shop} each ({sign})", shop=name, sign=sign),
            tr("{shop} total ({sign})", shop=name, sign=sign),
        )
    ]
    rows: list[list[Value]] = [
        [
            need.missing,
            str(need.card),
            need.card.passcode,
            need.needed,
            need.owned,
            *(
                round(need.prices[shop] * copies, 2) if shop in need.prices else None
                for shop in SHOPS
                for copies in (1, need.missing)
            ),
            ", ".join(need.decks),
            str(missing.priced_on) if need.prices and missing.priced_on else None,
        ]
        for need in missing.needs
    ]
    headers = [tr("Missing"), tr("Name"), tr("Passcode"), tr("Needed"), tr("Owned"), *prices]
    headers += [tr("Needed for"), tr("Prices of")]
    formats = {2: _PASSCODE} | dict.fromkeys(range(5, 5 + len(prices)), "0.00")
    return SheetTable(tr("Missing"), headers, rows, number_formats=formats, filtered=len(headers))


def _owned_sheet(owned: Counter[Card]) -> SheetTable:
    headers = [tr("Quantity"), tr("Name"), tr("Passcode")]
    rows: list[list[Value]] = [
        [copies, card.local_name or card.name, card.passcode] for card, copies in owned.items()
    ]
    return SheetTable(tr("Collection"), headers, rows, number_formats={2: _PASSCODE}, filtered=len(headers))


def _csv(make: Callable[[], SheetTable]) -> bytes:
    with speaking(Voice()):
        sheet = make()
        return csv_bytes(list(map(str, sheet.headers)), sheet.rows)


def _whitelist(owned: Counter[Card]) -> bytes:
    """With it, EDOPro's deck editor allows only the copies that are owned."""
    lines = (
        f"{card.passcode:08} {min(copies, _MOST_IN_A_DECK)} --{printable(card.name)}\n"
        for card, copies in owned.items()
        if card.passcode
    )
    return "".join(["#[My collection]\n!My collection\n$whitelist\n", *lines]).encode()


MISSING_FILES: dict[str, Callable[[Missing], bytes]] = {
    ".xlsx": lambda missing: workbook_bytes([_missing_sheet(missing)]),
    ".csv": lambda missing: _csv(lambda: _missing_sheet(missing)),
    ".txt": lambda missing: buy_list(missing).encode(),
}
COLLECTION_FILES: dict[str, Callable[[Counter[Card]], bytes]] = {
    ".xlsx": lambda owned: workbook_bytes([_owned_sheet(owned)]),
    ".csv": lambda owned: _csv(lambda: _owned_sheet(owned)),
    ".conf": _whitelist,
}

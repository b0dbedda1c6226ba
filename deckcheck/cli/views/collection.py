"""The collection, and the cards still needed: as a table, a spreadsheet, a buy list or JSON."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from deckcheck.cli.tables import table
from deckcheck.core.card import Card
from deckcheck.core.text import counted, fold, printable
from deckcheck.exports.spreadsheets import Table, Value, csv_bytes, workbook_bytes
from deckcheck.library.collection import Need

VERSION = 1
_SHOPS = {"cardmarket": ("Cardmarket", "€"), "tcgplayer": ("TCGplayer", "$")}


def collection_text(owned: Counter[Card]) -> str:
    cards = sorted(owned, key=lambda card: fold(str(card)))
    lines = (
        f"{owned[card]:>4} {printable(str(card))}{'' if card.is_known else ' (unknown)'}" for card in cards
    )
    return "\n".join(
        [*lines, f"\n{counted(owned.total(), 'copy', 'copies')} of {counted(len(owned), 'card')}."]
    )


def missing_text(needs: Sequence[Need], *, names_decks: bool) -> str:
    shops = [shop for shop in _SHOPS if any(shop in need.prices for need in needs)]
    headers = ["Missing", "Card", "Needed", "Owned", *(f"{_SHOPS[shop][0]}, each" for shop in shops)]
    rows = [
        [
            need.missing,
            need.card,
            need.needed,
            need.owned,
            *(_price(shop, need.prices[shop]) if shop in need.prices else "" for shop in shops),
            *([", ".join(need.decks)] if names_decks else []),
        ]
        for need in needs
    ]
    grid = table([*headers, "Decks"] if names_decks else headers, rows, right={0, *range(2, len(headers))})
    copies = counted(sum(need.missing for need in needs), "copy", "copies")
    return "\n".join(
        [
            grid,
            f"\nMissing: {copies} of {counted(len(needs), 'card')}.",
            *(_total(shop, needs) for shop in shops),
        ]
    )


def buy_list(needs: Sequence[Need]) -> str:
    """`3 Name`, as the shops' mass entry takes it. They cannot look up a bare passcode."""
    return "".join(f"{need.missing} {printable(str(need.card))}\n" for need in needs if need.card.name)


def missing_json(needs: Sequence[Need]) -> dict[str, Any]:
    """The document of `collection-missing.schema.json`."""
    cards = [
        {
            "name": need.card.local_name or need.card.name or None,
            "passcode": need.card.passcode,
            "needed": need.needed,
            "owned": need.owned,
            "missing": need.missing,
            "prices": dict(need.prices),
            "decks": need.decks,
        }
        for need in needs
    ]
    return {"version": VERSION, "cards": cards}


def _price(shop: str, amount: float) -> str:
    return f"{_SHOPS[shop][1]}{amount:,.2f}"


def _total(shop: str, needs: Sequence[Need]) -> str:
    total = sum(need.missing * need.prices.get(shop, 0) for need in needs)
    unpriced = sum(shop not in need.prices for need in needs)
    without = f", without {counted(unpriced, 'card')} that it has no price for" if unpriced else ""
    return f"About {_price(shop, total)} at {_SHOPS[shop][0]}{without}."


def _sheet(needs: Sequence[Need]) -> Table:
    prices = [f"{name} {what} ({sign})" for name, sign in _SHOPS.values() for what in ("each", "total")]
    rows: list[list[Value]] = [
        [
            need.missing,
            str(need.card),
            need.card.passcode,
            need.needed,
            need.owned,
            *(
                round(need.prices[shop] * copies, 2) if shop in need.prices else None
                for shop in _SHOPS
                for copies in (1, need.missing)
            ),
            ", ".join(need.decks),
        ]
        for need in needs
    ]
    headers = ["Missing", "Name", "Passcode", "Needed", "Owned", *prices, "Needed for"]
    formats = {2: "00000000"} | dict.fromkeys(range(5, 5 + len(prices)), "0.00")
    return Table("Missing", headers, rows, number_formats=formats, filtered=len(headers))


def _csv(needs: Sequence[Need]) -> bytes:
    sheet = _sheet(needs)
    return csv_bytes(list(map(str, sheet.headers)), sheet.rows)


WRITERS: dict[str, Callable[[Sequence[Need]], bytes]] = {
    ".xlsx": lambda needs: workbook_bytes([_sheet(needs)]),
    ".csv": _csv,
    ".txt": lambda needs: buy_list(needs).encode(),
}

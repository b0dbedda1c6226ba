"""The collection, and the cards still needed, for the terminal."""

from collections import Counter

from deckcheck.app.library.collection import Missing
from deckcheck.captions.collection import missing_lines, size_of
from deckcheck.captions.prices import SHOPS
from deckcheck.cli.tables import table
from deckcheck.core.card import Card
from deckcheck.core.message import Message, tr
from deckcheck.core.text import printable


def collection_text(owned: Counter[Card]) -> str:
    lines = (
        f"{copies:>4} {printable(card if card.is_known else Message('{card} (unknown)', card=card))}"
        for card, copies in owned.items()
    )
    return "\n".join([*lines, f"\n{printable(size_of(owned))}."])


def missing_text(missing: Missing, *, names_decks: bool) -> str:
    if not missing.needs:
        return tr("You own every card.")
    shops = {key: shop for key, shop in SHOPS.items() if any(key in need.prices for need in missing.needs)}
    headers = [tr("Missing"), tr("Card"), tr("Needed"), tr("Owned")]
    headers += [tr("{shop}, each", shop=shop.name) for shop in shops.values()]
    rows = [
        [
            need.missing,
            need.card,
            need.needed,
            need.owned,
            *(shop.price(need.prices[key]) if key in need.prices else "" for key, shop in shops.items()),
            *([", ".join(need.decks)] if names_decks else []),
        ]
        for need in missing.needs
    ]
    grid = table(
        [*headers, tr("Decks")] if names_decks else headers, rows, right={0, *range(2, len(headers))}
    )
    return "\n".join([grid, "", *map(printable, missing_lines(missing))])

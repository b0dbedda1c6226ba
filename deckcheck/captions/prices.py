"""Prices, by shop."""

from collections.abc import Iterator, Mapping
from datetime import date
from typing import NamedTuple

from deckcheck.core.card import Card
from deckcheck.core.message import Message, Plural, Word


class Shop(NamedTuple):
    name: str
    sign: str

    def price(self, amount: float) -> Message:
        return Word("a price", "{sign}{amount:,.2f}", sign=self.sign, amount=amount)


SHOPS = {"cardmarket": Shop("Cardmarket", "€"), "tcgplayer": Shop("TCGplayer", "$")}


def cost_lines(
    copies: Mapping[Card, int], prices: Mapping[Card, Mapping[str, float]], day: date | None
) -> Iterator[Message]:
    """What the cards come to at each shop that prices any, and when that was."""
    for key, shop in SHOPS.items():
        priced = [count * prices[card][key] for card, count in copies.items() if key in prices[card]]
        total, unpriced = shop.price(sum(priced)), len(copies) - len(priced)
        if priced and unpriced:
            yield Plural(
                "About {total} at {shop}, without {count:,} card that it has no price for.",
                "About {total} at {shop}, without {count:,} cards that it has no price for.",
                unpriced,
                total=total,
                shop=shop.name,
            )
        elif priced:
            yield Message("About {total} at {shop}.", total=total, shop=shop.name)
    if day:
        yield Message("Prices are those of {day}.", day=day)

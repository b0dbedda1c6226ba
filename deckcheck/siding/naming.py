"""Finding a deck's card from as little of its name as a player in a hurry types."""

import re
from collections.abc import Collection, Iterable, Iterator
from itertools import accumulate

from deckcheck.catalog import Catalog
from deckcheck.catalog.index import as_passcode
from deckcheck.core.card import Card
from deckcheck.core.deck import Deck
from deckcheck.core.errors import InputError
from deckcheck.core.text import fold, listed, printable, quoted

_COUNT_FIRST = re.compile(r"(\d{1,18})(?:\s*[x×]\s+|[x×]|\s+)(\S.*)", re.IGNORECASE)
_COUNT_LAST = re.compile(r"(.*\S)\s(?:[x×]\s*)(\d{1,18})", re.IGNORECASE)
_NEXT_ITEM = re.compile(r"[,;] ?(?=\d+x? )")
_WORD = re.compile(r"[^\W_]+")


class DeckNames:
    def __init__(self, deck: Deck, catalog: Catalog) -> None:
        self._catalog = catalog
        self._passcodes = {
            entry.passcode: entry.card for entry in deck.entries() if entry.passcode is not None
        }
        self._shown = {card: {card.name, card.local_name} - {""} for card in deck.copies()}
        self._translated = {card: set(catalog.names_of(card).values()) for card in self._shown}

    def exactly(self, text: str) -> list[Card]:
        """The deck's cards with this whole name in any language, or this passcode or set code."""
        if not (text := text.strip()):
            return []
        if known := [card for card in self._catalog.lookup(text) if card in self._shown]:
            return known
        if (passcode := as_passcode(text)) in self._passcodes:
            return [self._passcodes[passcode]]
        return [
            card
            for card in self._shown
            if card.name and (fold(text) or text) == (fold(card.name) or card.name)
        ]

    def find(self, text: str, likely: Collection[Card] = ()) -> Card | None:
        """The one card that `text` names or is part of. `likely` cards win a tie with the others."""
        cards = next(filter(None, self._readings(text)), [])
        cards = [card for card in cards if card in likely] or cards
        if len(cards) > 1:
            choices = listed((quoted(str(card)) for card in cards), "or")
            raise InputError(f"{quoted(text)} could be {choices}. Type more of the name.")
        return cards[0] if cards else None

    def copies(self, items: Iterable[str], likely: Collection[Card]) -> dict[Card, int]:
        """Read `2 ash`, `2x ash`, `ash x2` and `ash`. The rules will report a card that the deck lacks."""
        copies: dict[Card, int] = {}
        problems = []
        for text in (part for item in items for part in self._parts(" ".join(item.split()))):
            try:
                count, name = self._counted(text)
                card = self.find(name, likely) or next(
                    iter(self._catalog.lookup(name)), Card(printable(name))
                )
                copies[card] = copies.get(card, 0) + count
            except InputError as error:
                problems.append(str(error))
        if problems:
            raise InputError("\n".join(problems))
        return copies

    def _readings(self, text: str) -> Iterator[list[Card]]:
        """Best first: `ash` is Ash Blossom, even beside Ashuna."""
        yield self.exactly(text)
        # "Dark Magician" is another card, not a part of Dark Magician Girl; but "storm" is what players say.
        is_other_card = len(_words(text)) > 1 and self._catalog.lookup(text)
        if (part := fold(text)) and not is_other_card:
            for names in (self._shown, self._translated):
                for fits in (_is_whole_words, _starts_a_word):
                    yield [card for card in names if any(fits(part, name) for name in names[card])]
            yield [card for card, names in self._shown.items() if any(part in fold(name) for name in names)]
            words = _words(text)
            yield [
                card
                for card, names in self._shown.items()
                if any(_start_words(words, name) for name in names)
            ]

    def _parts(self, item: str) -> list[str]:
        return [item] if self.exactly(item) else _NEXT_ITEM.split(item)

    def _counted(self, text: str) -> tuple[int, str]:
        count, name = "1", text
        if not self._starts_a_name(text):
            if first := _COUNT_FIRST.fullmatch(text):
                count, name = first.groups()
            elif last := _COUNT_LAST.fullmatch(text):
                name, count = last.groups()
        is_bare_count = name.isdecimal() and len(name) < 3 and not self.exactly(name)
        if not name or not int(count) or is_bare_count or re.match(r"[-+−]\d", name):
            raise InputError(
                f'{quoted(text)} is not a number of copies and a card. Write it like "2 Ash Blossom".'
            )
        return int(count), name

    def _starts_a_name(self, text: str) -> bool:
        """`7 Colored Fish` is one card, not seven."""
        words = _words(text)
        names = (name for names in self._shown.values() for name in names)
        return bool(self.exactly(text)) or any(_words(name)[: len(words)] == words for name in names)


def _words(name: str) -> list[str]:
    return [fold(word) for word in _WORD.findall(name)]


def _starts_a_word(part: str, name: str) -> bool:
    words = _words(name)
    return any("".join(words[at:]).startswith(part) for at in range(len(words)))


def _is_whole_words(part: str, name: str) -> bool:
    words = _words(name)
    return any(part in accumulate(words[at:]) for at in range(len(words)))


def _start_words(parts: list[str], name: str) -> bool:
    """`inf imperm` for Infinite Impermanence."""
    words = iter(_words(name))
    return all(any(word.startswith(part) for word in words) for part in parts)

"""Finding a deck's card from as little of its name as a player in a hurry types."""

import re
from collections.abc import Collection, Iterable, Iterator
from itertools import accumulate

from deckcheck.catalog import Catalog
from deckcheck.catalog.index import as_passcode
from deckcheck.core.card import Card
from deckcheck.core.deck import Deck
from deckcheck.core.errors import InputError
from deckcheck.core.message import Message
from deckcheck.core.phrases import either, lines, quoted
from deckcheck.core.text import fold, printable
from deckcheck.siding.items import count_and_name, split_items

_SEPARATOR = re.compile("[,;]")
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

    def with_words(self, text: str) -> list[Card]:
        """The deck's cards of which `text` is one or more whole words of the name, in any language."""
        part = fold(text)
        return [
            card
            for card, names in self._shown.items()
            if part and any(_is_whole_words(part, name) for name in names | self._translated[card])
        ]

    def find(self, text: str, likely: Collection[Card] = ()) -> Card | None:
        """The one card that `text` names or is part of. `likely` cards win a tie with the others."""
        cards = self._fitting(text)
        cards = [card for card in cards if card in likely] or cards
        if len(cards) > 1:
            raise too_vague(text, cards)
        return cards[0] if cards else None

    def copies(self, items: Iterable[str], likely: Collection[Card]) -> dict[Card, int]:
        """Read items such as `2 ash, belle`. The rules will report a card that the deck lacks."""
        copies: dict[Card, int] = {}
        problems = []
        for text in (part for item in items for part in split_items(item, self._is_one_name)):
            try:
                count, name = count_and_name(text, self._starts_a_name)
                card = self.find(name, likely) or next(
                    iter(self._catalog.lookup(name)), Card(printable(name))
                )
                copies[card] = copies.get(card, 0) + count
            except InputError as error:
                problems.append(error.message)
        if problems:
            raise InputError(lines(problems))
        return copies

    def _fitting(self, text: str) -> list[Card]:
        return next(filter(None, self._readings(text)), [])

    def _readings(self, text: str) -> Iterator[list[Card]]:
        """Best first: `ash` is Ash Blossom, even beside Ashuna."""
        yield self.exactly(text)
        # "Dark Magician" is another card, not a part of Dark Magician Girl; but "storm" is what players say.
        is_other_card = len(_words(text)) > 1 and self._catalog.is_whole_name(text)
        if (part := fold(text)) and not is_other_card:
            for names in (self._shown, self._translated):
                for fits in (_is_whole_words, _starts_a_word):
                    yield [card for card in names if any(fits(part, name) for name in names[card])]
            yield [card for card, names in self._shown.items() if any(part in fold(name) for name in names)]
            words = _words(text)
            yield [
                card
                for card, names in self._shown.items()
                if any(_start_words(words, _words(name)) for name in names)
            ]
            if not _SEPARATOR.search(text):
                yield [
                    card
                    for card, names in self._shown.items()
                    if any(_start_words(sorted(words), sorted(_words(name))) for name in names)
                ]

    def _is_one_name(self, text: str) -> bool:
        """`ecclesia, albaz` is two cards if the deck has both, though a third has both words in its name."""
        if self.exactly(text) or self._catalog.lookup(text):
            return True
        cards = self._fitting(text)
        names = (name for card in cards for name in self._shown[card] | self._translated[card])
        if not cards or any(map(_SEPARATOR.search, names)):
            return bool(cards)
        alone = [set(self._fitting(piece)) for piece in _SEPARATOR.split(text)]
        return not all(alone) or set(cards) in alone

    def _starts_a_name(self, text: str) -> bool:
        """`7 colored` is one card, not seven; but `7` is only a number."""
        words = _words(text)
        names = (name for names in self._shown.values() for name in names)
        return bool(self.exactly(text)) or (
            not text.isdecimal() and any(_words(name)[: len(words)] == words for name in names)
        )


def too_vague(text: str, candidates: Iterable[object]) -> InputError:
    problem = Message(
        "{text} could be {choices}.", text=quoted(text), choices=either(map(quoted, candidates))
    )
    return InputError(problem, Message("Type more of the name."))


def _words(name: str) -> list[str]:
    return [fold(word) for word in _WORD.findall(name)]


def _starts_a_word(part: str, name: str) -> bool:
    words = _words(name)
    return any("".join(words[at:]).startswith(part) for at in range(len(words)))


def _is_whole_words(part: str, name: str) -> bool:
    words = _words(name)
    return any(part in accumulate(words[at:]) for at in range(len(words)))


def _start_words(parts: list[str], name: list[str]) -> bool:
    """`inf imperm` for Infinite Impermanence."""
    words = iter(name)
    return all(any(word.startswith(part) for word in words) for part in parts)

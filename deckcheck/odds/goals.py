"""Goals: what a player calls a good hand, read against the cards and tags of one deck."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from deckcheck.core.card import Card
from deckcheck.core.deck import Deck
from deckcheck.core.errors import InputError
from deckcheck.core.message import Advice, Message
from deckcheck.core.phrases import did_you_mean, lines, listed, offer, quoted
from deckcheck.core.text import fold
from deckcheck.odds.conditions import Cards, Condition
from deckcheck.odds.gauge import Gauge
from deckcheck.odds.syntax import Token, is_tag, parse, renamed

__all__ = ["ONCE", "Goal", "Terms", "find_goal", "in_english", "is_tag", "parse_goal"]

ONCE = "once"
_MOST_HINTS = 12
_LONGEST_SHOWN = 80


@dataclass(frozen=True, eq=False)
class Goal:
    """It holds for the deck that it was read against, however that deck is sided. Threads may share it."""

    name: str
    """A saved goal's name, or else its text."""
    text: str
    condition: Condition
    once: Cards
    """The cards that fill one slot at most, however many copies are held."""
    _gauges: dict[int, Gauge] = field(default_factory=dict, init=False, repr=False)

    def is_met(self, seen: Iterable[Card], left_in_deck: Iterable[Card]) -> bool:
        """`seen` has one item a copy. `left_in_deck` is read only by a goal that uses `in_deck`."""
        hand = list(seen)
        gauge = self.gauge(len(hand))
        return gauge.is_met(gauge.tally(hand, left_in_deck))

    def gauge(self, most_cards: int) -> Gauge:
        if (gauge := self._gauges.get(most_cards)) is None:
            gauge = self._gauges[most_cards] = Gauge(self.condition, self.once, most_cards)
        return gauge


def find_goal(deck: Deck, name_or_text: str) -> Goal:
    """The deck's saved goal of that name, or else the goal that the text states."""
    for name in (name_or_text, *deck.goals):
        if name in deck.goals and name.casefold() == name_or_text.casefold():
            return parse_goal(deck, deck.goals[name], name)
    try:
        return parse_goal(deck, name_or_text)
    except InputError as error:
        if near := did_you_mean(name_or_text, deck.goals):
            problem = lines([error.message, Message("No saved goal has that name either.")])
            raise InputError(problem, near) from error
        raise


def parse_goal(deck: Deck, text: str, name: str = "") -> Goal:
    terms = Terms(deck)
    try:
        condition = parse(text, terms.cards_of)
    except InputError as error:
        shown = quoted(name) if name else f"`{text[:_LONGEST_SHOWN]}{'…' * (len(text) > _LONGEST_SHOWN)}`"
        raise error.at(Message("Goal {goal}", goal=shown)) from error
    return Goal(name or text, text, condition, terms.tagged(ONCE))


def in_english(deck: Deck, text: str) -> str:
    """The goal with English card names, so that once saved it reads the same in any language."""
    terms = Terms(deck)

    def translated(name: str) -> str | None:
        english = [card.name for card in terms.by_other_name(name)]
        return english[0] if len(english) == 1 and not _is_alike(name, english[0]) else None

    return renamed(text, translated)


class Terms:
    """The tags and the card names of a deck, in all three sections."""

    def __init__(self, deck: Deck) -> None:
        self._cards = list(deck.copies())
        self._cards_named = deck.cards_named
        self._spellings: dict[str, str] = {}
        tagged = defaultdict(set)
        for card in self._cards:
            for tag in sorted(deck.tags_of(card)):
                tagged[self._spellings.setdefault(_key(tag), tag)].add(card)
        self.tags = {tag: frozenset(tagged[tag]) for tag in sorted(tagged)}
        """Under each tag's first spelling: `hand-trap` on one card and `Handtrap` on another are one tag."""

    def tagged(self, tag: str) -> Cards:
        return self.tags[self._spellings[_key(tag)]] if _key(tag) in self._spellings else frozenset()

    def named(self, name: str) -> Cards:
        """By English name or passcode, or else by the name shown."""
        cards = self._by_reference(name)
        return cards or frozenset(card for card in self._cards if _is_alike(name, card.local_name))

    def by_other_name(self, name: str) -> Cards:
        """What quoted text means if it is no English name or passcode, and is not read as a tag."""
        if self._by_reference(name.strip()):
            return frozenset()
        if (shown := self.named(name)) or self.tagged(name):
            return shown
        return frozenset(self._cards).intersection(self._cards_named(name))

    def cards_of(self, term: Token) -> Cards:
        text = term.text
        if term.kind == "name":
            # Quotes also let a goal use a tag that holds spaces.
            cards = self.named(text) or self.tagged(text) or self.by_other_name(text)
            problem = Message("no card in the deck is named {name}.", name=quoted(text))
        else:
            cards = self.tagged(text)
            problem = Message("no card in the deck is tagged {tag}.", tag=quoted(text))
        if not cards:
            raise term.error(problem, self.hint(text))
        return cards

    def hint(self, word: str) -> Message:
        """What may have been meant by a word that matches nothing."""
        choices = [*self.tags, *map(str, self._cards)]
        if holding := [quoted(choice) for choice in choices if fold(word) and fold(word) in fold(choice)]:
            return offer(holding[:3])
        if near := did_you_mean(word, choices):
            return near
        if self.tags:
            tags = listed(list(self.tags)[:_MOST_HINTS])
            return Message("Its tags include {tags}; a card's name goes in quotes.", tags=tags)
        return Advice("tag-cards", "Tag cards with `deckcheck deck tag`, or put a card's name in quotes.")

    def _by_reference(self, name: str) -> Cards:
        return frozenset(
            card for card in self._cards if _is_alike(name, card.name) or name == str(card.passcode)
        )


def _key(word: str) -> str:
    return fold(word) or word


def _is_alike(written: str, known: str) -> bool:
    return bool(known) and _key(written) == _key(known)

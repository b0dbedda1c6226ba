"""What the words of a goal stand for in one deck: its tags, its cards' names and their roles."""

from collections import defaultdict

from deckcheck.catalog.roles import ROLES, role_meant
from deckcheck.core.deck import Deck
from deckcheck.core.message import Advice, Message
from deckcheck.core.phrases import did_you_mean, listed, offer, quoted
from deckcheck.core.text import fold
from deckcheck.odds.conditions import Cards
from deckcheck.odds.syntax import Token

ONCE = "once"
_ROLES = {fold(role): role for role in ROLES}
_MOST_HINTS = 12


class Terms:
    """In all three sections. The cards' text is only consulted for a role."""

    def __init__(self, deck: Deck) -> None:
        self._cards = list(deck.copies())
        self._catalog = deck.catalog
        self._own = {_key(tag) for card in self._cards for tag in deck.tags.get(card, ())}
        self._spellings: dict[str, str] = {}
        tagged = defaultdict(set)
        for card in self._cards:
            common = (tag for tag in deck.common_tags.get(card, ()) if _key(tag) not in self._own)
            for tag in sorted(deck.tags_of(card).union(common)):
                tagged[self._spellings.setdefault(_key(tag), tag)].add(card)
        self.tags = {tag: frozenset(tagged[tag]) for tag in sorted(tagged)}
        """Under each tag's first spelling: `hand-trap` on one card and `Handtrap` on another are one tag."""

    @property
    def has_texts(self) -> bool:
        return bool(self._catalog and self._catalog.has_texts)

    def tagged(self, tag: str) -> Cards:
        return self.tags[self._spellings[_key(tag)]] if _key(tag) in self._spellings else frozenset()

    def role_named(self, word: str) -> str | None:
        """None too if the deck has its own tag of that name, which replaces the role."""
        return None if _key(word) in self._own else _ROLES.get(_key(word))

    def having(self, word: str) -> Cards:
        """The cards with that tag or that role."""
        if not (self._catalog and (role := self.role_named(word))):
            return self.tagged(word)
        return self.tagged(word).union(card for card in self._cards if role in self._catalog.roles(card))

    def named(self, name: str) -> Cards:
        """By English name or passcode, or else by the name shown."""
        cards = self._by_reference(name)
        return cards or frozenset(card for card in self._cards if is_alike(name, card.local_name))

    def by_other_name(self, name: str) -> Cards:
        """What quoted text means if it is no English name or passcode, and is not read as a tag."""
        if self._by_reference(name.strip()):
            return frozenset()
        if (shown := self.named(name)) or self.tagged(name) or not self._catalog:
            return shown
        return frozenset(self._cards).intersection(self._catalog.cards_named(name))

    def meaning(self, term: Token) -> tuple[Cards, str | None]:
        """Its cards; and the role that it is, if it is one. Only a role may have no card."""
        text = term.text
        # Quotes also let a goal use a tag that holds spaces.
        if term.kind == "name" and (cards := self.named(text) or self.by_other_name(text)):
            return cards, None
        role = self.role_named(text)
        if (cards := self.having(text)) or (role and self.has_texts):
            return cards, role
        if role:
            problem = Message(
                "no card in the deck is tagged {tag}, and the role of that name needs the cards' text, "
                "which is not installed.",
                tag=quoted(text),
            )
            raise term.error(problem, Advice("texts-or-tags", "Run `deckcheck update`, or tag the cards."))
        if term.kind == "name":
            raise term.error(
                Message("no card in the deck is named {name}.", name=quoted(text)), self.hint(text)
            )
        raise term.error(Message("no card in the deck is tagged {tag}.", tag=quoted(text)), self.hint(text))

    def hint(self, word: str) -> Message:
        """What may have been meant by a word that matches nothing."""
        if self.has_texts and (role := role_meant(word)):
            return offer([quoted(role)])
        choices = [
            *self.tags,
            *map(str, self._cards),
            *filter(self.role_named, ROLES if self.has_texts else ()),
        ]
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
            card for card in self._cards if is_alike(name, card.name) or name == str(card.passcode)
        )


def _key(word: str) -> str:
    return fold(word) or word


def is_alike(written: str, known: str) -> bool:
    return bool(known) and _key(written) == _key(known)

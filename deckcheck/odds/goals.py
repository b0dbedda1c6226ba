"""Goals: what a player calls a good hand, read against the cards and tags of one deck."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property

from deckcheck.catalog.texts import GET_TEXTS
from deckcheck.core.card import Card
from deckcheck.core.deck import Deck
from deckcheck.core.errors import InputError
from deckcheck.core.message import Advice, Message
from deckcheck.core.phrases import did_you_mean, either, lines, quoted
from deckcheck.legality.rules.skills import dealt
from deckcheck.odds.conditions import Cards, Condition
from deckcheck.odds.gauge import Gauge
from deckcheck.odds.reach import Searches
from deckcheck.odds.spots import GoalPlace, Placed
from deckcheck.odds.syntax import Token, is_tag, needs_play, parse, renamed
from deckcheck.odds.terms import ONCE, Terms, is_alike

__all__ = ["Goal", "find_goal", "hand_goals", "in_english", "is_tag", "parse_goal"]

_LONGEST_SHOWN = 80


@dataclass(frozen=True, eq=False)
class Goal:
    """For the deck that it was read against; `dealt_from` follows its siding. Threads may share it."""

    name: str
    """A saved goal's name, or else its text."""
    text: str
    condition: Condition
    once: Cards
    """The cards that fill one slot at most, however many copies are held."""
    has_once_by_role: bool = False
    """Some of those have no such tag."""
    reads_text: bool = False
    """It has a role or a `reach`."""
    absent_roles: tuple[str, ...] = ()
    """Those of its roles that no card of the deck has."""
    links: Cards = frozenset()
    """The cards that a `reach` may fetch, and so only can while the Main Deck holds a copy."""
    _condition_for: Callable[[Collection[Card]], Condition] | None = field(default=None, repr=False)
    _gauges: dict[int, Gauge] = field(default_factory=dict, init=False, repr=False)

    def dealt_from(self, main: Collection[Card]) -> "Goal":
        """The same goal, for the Main Deck that holds these cards."""
        if not (self.links and self._condition_for):
            return self
        return replace(self, condition=self._condition_for(main))

    def is_met(self, seen: Iterable[Card], left_in_deck: Iterable[Card]) -> bool:
        """`seen` has one item a copy. `left_in_deck` is read only by a goal that uses `in_deck`."""
        hand = list(seen)
        gauge = self.gauge(len(hand))
        return gauge.is_met(gauge.tally(hand, left_in_deck))

    def gauge(self, most_cards: int) -> Gauge:
        if (gauge := self._gauges.get(most_cards)) is None:
            gauge = self._gauges[most_cards] = Gauge(self.condition, self.once, most_cards)
        return gauge


def hand_goals(deck: Deck) -> list[str]:
    """The names of the saved goals that have odds."""
    return [name for name, text in deck.goals.items() if not needs_play(text)]


def find_goal(deck: Deck, name_or_text: str, *, played: bool = False) -> Goal:
    """The deck's saved goal of that name, or else the goal that the text states."""
    for name in (name_or_text, *deck.goals):
        if name in deck.goals and name.casefold() == name_or_text.casefold():
            return parse_goal(deck, deck.goals[name], name, played=played)
    try:
        return parse_goal(deck, name_or_text, played=played)
    except InputError as error:
        if near := did_you_mean(name_or_text, deck.goals):
            problem = lines([error.message, Message("No saved goal has that name either.")])
            raise InputError(problem, near) from error
        raise


def parse_goal(deck: Deck, text: str, name: str = "", *, played: bool = False) -> Goal:
    """Only a goal that is `played` for can say where a card ends up."""
    reading = _Reading(deck, text)
    try:
        if not played and needs_play(text):
            raise InputError(
                Message("`field` and `graveyard` have no exact odds, since the hand must be played."),
                Advice("play-for-goal", "Search for a line, or run trials."),
            )
        condition = reading.condition_for(dealt(deck))
        if not reading.has_cards:
            problem = Message(
                "no card in the deck has the role {role}.", role=either(map(quoted, sorted(reading.roles)))
            )
            raise InputError(problem, Message("If one should, give it that tag."))
    except InputError as error:
        shown = quoted(name) if name else f"`{text[:_LONGEST_SHOWN]}{'…' * (len(text) > _LONGEST_SHOWN)}`"
        raise error.at(Message("Goal {goal}", goal=shown)) from error
    # A goal of tags and names alone has the same odds whatever the catalog knows.
    tagged = reading.terms.tagged(ONCE)
    once = reading.terms.having(ONCE) if reading.roles - {ONCE} else tagged
    return Goal(
        name or text,
        text,
        condition,
        once,
        has_once_by_role=once != tagged,
        reads_text=bool(reading.roles) or reading.has_reach,
        absent_roles=tuple(role for role in sorted(reading.roles) if not reading.terms.having(role)),
        links=reading.links(),
        _condition_for=reading.condition_for,
    )


def in_english(deck: Deck, text: str) -> str:
    """The goal with English card names, so that once saved it reads the same in any language."""
    terms = Terms(deck)

    def translated(name: str) -> str | None:
        english = [card.name for card in terms.by_other_name(name)]
        return english[0] if len(english) == 1 and not is_alike(name, english[0]) else None

    return renamed(text, translated)


class _Reading:
    """A goal's text against one deck. It notes what the goal turns out to rest on."""

    def __init__(self, deck: Deck, text: str) -> None:
        self._deck = deck
        self._text = text
        self.terms = Terms(deck)
        self.roles: set[str] = set()
        self.has_reach = False
        self.has_cards = False

    def condition_for(self, main: Collection[Card]) -> Condition:
        def reach(wanted: Cards, word: Token) -> Cards:
            if not self.terms.has_texts:
                raise word.error(Message("`reach` needs the cards' text, which is not installed."), GET_TEXTS)
            self.has_reach = True
            return self._searches.reaching(wanted, main)

        return parse(self._text, self._cards_of, reach)

    def links(self) -> Cards:
        links: set[Card] = set()

        def reach(wanted: Cards, _: Token) -> Cards:
            links.update(self._searches.links(wanted))
            return self._searches.reaching(wanted, self._deck.copies())

        if self.has_reach:
            parse(self._text, self._cards_of, reach)
        return frozenset(links)

    def _cards_of(self, term: Token, spot: GoalPlace | None) -> Cards:
        cards, role = self.terms.meaning(term)
        self.has_cards |= bool(cards)
        if role:
            self.roles.add(role)
        if spot is GoalPlace.FIELD and role == "negate":
            spot = GoalPlace.NEGATING
        return frozenset(Placed(card=card, spot=spot) for card in cards) if spot else cards

    @cached_property
    def _searches(self) -> Searches:
        return Searches(self._deck)

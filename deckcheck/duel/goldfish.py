"""A goldfish: a duel against an opponent who only draws and passes."""

from collections.abc import Iterable, Sequence
from random import Random

from deckcheck.core.card import Card
from deckcheck.core.deck import Deck, Going, Section
from deckcheck.core.message import Word
from deckcheck.duel.flow.engine import Duel, Duelist, deal
from deckcheck.duel.scripts import Scripts
from deckcheck.duel.state.board import Asked
from deckcheck.duel.state.script import Script
from deckcheck.duel.terms import BLANK
from deckcheck.legality.formats import Play
from deckcheck.legality.rules.skills import dealt

_PLAYER, _OPPONENT = Word("a player's name", "Player"), Word("a player's name", "Opponent")
BLANK_CARD = (BLANK, Script())
_CARDS_TO_MILL = 30


class Goldfish:
    """One deck, ready to be played any number of times. Its player is player 0."""

    def __init__(
        self, deck: Deck, play: Play, going: Going, scripts: Scripts, threat: Card | None = None
    ) -> None:
        """The opponent holds `threat`, for a line to be played through."""
        self.play = play
        self.threat = _scripted([threat] if threat else [], scripts)
        self.going = going
        self.main, self.extra = (
            _scripted(dealt(deck, part).elements(), scripts) for part in (Section.MAIN, Section.EXTRA)
        )
        # Every card slows a search, so the opponent has a full Deck only if something digs into it.
        is_milled = any(script.digs_into_their_deck for _, script in self.main + self.extra)
        self._their_spare_cards = _CARDS_TO_MILL * is_milled

    def start(
        self,
        seed: int,
        turns: int | None = None,
        hand: Sequence[Card] = (),
        asked: Asked = Asked.WHEN_ABLE,
        *,
        rewinds: bool = True,
        with_blanks: bool = False,
    ) -> Duel:
        """A duel of that many of the player's own turns, in which `hand` is dealt first."""
        missing = self.play.opening_hand(self.going) - len(hand) if with_blanks else 0
        # The opponent never runs out of cards first.
        drawn = self.play.hand + (turns or len(self.main)) + 1
        blanks = [BLANK_CARD] * (drawn + self._their_spare_cards - len(self.threat))
        seats = (
            Duelist(
                _PLAYER, self.main + [BLANK_CARD] * missing, self.extra, asked, [*hand, *[BLANK] * missing]
            ),
            Duelist(_OPPONENT, self.threat + blanks, (), Asked.NEVER, [card for card, _ in self.threat]),
        )
        board = deal(seats, self.play, seed, first=int(self.going is Going.SECOND))
        board.last_turn = turns and 2 * turns - (self.going is Going.FIRST)
        return Duel(board, rewinds=rewinds)

    def shuffled(self, seed: int) -> list[Card]:
        """The Main Deck as `start` shuffles it, from the top."""
        cards = [card for card, _ in self.main]
        Random(seed).shuffle(cards)
        return cards[::-1]

    def opening_hand(self, seed: int) -> list[Card]:
        """The hand on the player's first turn, after any draw."""
        return self.shuffled(seed)[: self.play.opening_hand(self.going)]

    def own_turn(self, duel: Duel) -> int:
        """How many of the player's own turns have begun."""
        return (duel.board.turn + (self.going is Going.FIRST)) // 2


def _scripted(cards: Iterable[Card], scripts: Scripts) -> list[tuple[Card, Script]]:
    """In an order of their own, so that a seed deals the same hand however the list was sorted."""
    completed = sorted(map(scripts.completed, cards), key=lambda card: (card.passcode or 0, card.name))
    return [(card, scripts.script_of(card)) for card in completed]

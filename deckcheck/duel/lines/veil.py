"""Hiding the order of the Deck from the search.

Blanks lie on top of the Deck however it is shuffled, so whatever is drawn, milled or excavated is a blank.
Each might have been any card: a line can count on a card only while the Deck has more copies than that.
"""

from collections import Counter
from collections.abc import Iterator, MutableSequence
from contextlib import contextmanager
from itertools import dropwhile
from random import Random
from typing import Any, NoReturn

from deckcheck.duel.flow.engine import Checkpoint, Duel
from deckcheck.duel.goldfish import BLANK_CARD
from deckcheck.duel.lines.answers import AstrayError, is_at_rest
from deckcheck.duel.lines.telling import PLAY
from deckcheck.duel.mechanics.free_moves import ByHand
from deckcheck.duel.state.actions import Action
from deckcheck.duel.state.board import Asked, Piece, Tracked
from deckcheck.duel.state.snapshots import save
from deckcheck.duel.terms import BLANK, Place, Timing
from deckcheck.duel.wording import describe

_BLANKS = 13


class _NoChance(Random):
    def shuffle(self, pieces: MutableSequence[Any], /) -> None:
        pieces[:] = sorted(pieces, key=lambda piece: (piece.card is BLANK, piece.number))

    def random(self) -> NoReturn:
        raise AstrayError

    def getrandbits(self, bits: int, /) -> NoReturn:
        raise AstrayError

    def getstate(self) -> tuple[Any, ...]:
        return ()

    def setstate(self, state: tuple[Any, ...]) -> None:
        """It has none."""


class Veiled:
    """A duel in which `play` refuses, with `AstrayError`, whatever rests on luck or on unread text."""

    def __init__(self, duel: Duel) -> None:
        self.duel = duel
        self.board = board = duel.board
        self.player, self.opponent = board.players
        self._real_size = len(self.player.deck)
        self._blanks = board.add_all([BLANK_CARD] * _BLANKS, self.player, Place.DECK)
        self._unplayable = [piece for piece in board.pieces if not piece.script.is_playable]
        self._last = [piece for piece in board.pieces if piece.script.is_last]
        board.random, board.last_turn = _NoChance(), board.turn
        board.random.shuffle(self.player.deck)
        duel.restore(Checkpoint(save(board), False, (), 0))

    @property
    def unseen(self) -> int:
        """How many cards have left the top of the Deck."""
        return sum([piece.moves > 0 for piece in self._blanks])

    def play(self, action: Action) -> None:
        deck, unseen = self.player.deck.copy(), self.unseen
        if is_at_rest(self.duel.decision):
            if _face_up(self._last):
                raise AstrayError
            self.board.tell(PLAY, describe(self.board, action))
        self.duel.play(action, is_legal=True)
        ending = self.duel.ending
        if isinstance(self.duel.decision, ByHand) or (ending and ending.reason != "turn-limit"):
            raise AstrayError
        if _face_up(self._unplayable) or any(map(self._was_played_past, _face_up(self._last))):
            raise AstrayError
        if (self.duel.decision is None or is_at_rest(self.duel.decision)) and self._has_fallen_short():
            raise AstrayError
        if (unseen_now := self.unseen) and not self._were_there(deck, action, unseen, unseen_now):
            raise AstrayError

    def _has_fallen_short(self) -> bool:
        """Left alone, an effect that could not do all that it must was not one to activate."""
        used = [each.by for each in self.board.this_turn.events if Timing.ACTIVATED in each.timings]
        if not any(link and link.fell_short and not link.effect.is_mandatory for link in used):
            return False
        return all(link and link.player is self.player for link in used)

    def _was_played_past(self, piece: Piece) -> bool:
        """Whether anything has happened since it came, but for its summon and the end of that Chain."""
        if piece.place is not Place.MONSTER_ZONE:
            return True
        events = self.board.this_turn.events
        since = dropwhile(lambda event: event.subject != Tracked.of(piece), events)
        return any(
            Timing.ACTIVATED in event.timings
            or (
                Timing.MOVED in event.timings
                and event.how != ("rule",)
                and event.subject != Tracked.of(piece)
            )
            for event in since
        )

    def _were_there(self, deck: list[Piece], action: Action, unseen: int, unseen_now: int) -> bool:
        """Whether the cards just taken from the Deck were sure to be in it."""
        if unseen_now >= _BLANKS or unseen_now > self._real_size:
            return False
        taken = [piece for piece in deck if piece.place is not Place.DECK and piece.card is not BLANK]
        left = Counter(piece.card for piece in self.player.deck) if taken else Counter()
        return all(
            left[piece.card] >= (unseen if piece.number in action.chosen else unseen_now) for piece in taken
        )


def _face_up(pieces: list[Piece]) -> list[Piece]:
    return [piece for piece in pieces if piece.face_up and piece.is_on_field]


def ask(duel: Duel, player: Asked, opponent: Asked = Asked.NEVER) -> None:
    duel.board.players[0].asked, duel.board.players[1].asked = player, opponent


@contextmanager
def veiled(duel: Duel) -> Iterator[Veiled]:
    """The duel is at rest, and is left as it was found."""
    ask(duel, Asked.NOT_TO_RESPOND)
    saved = duel.snapshot()
    try:
        yield Veiled(duel)
    finally:
        ask(duel, Asked.NOT_TO_RESPOND)
        duel.restore(saved)

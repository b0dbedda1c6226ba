"""A duel in progress: the one door through which actions enter."""

from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

from deckcheck.core.card import Card
from deckcheck.core.message import NOTHING, Message, Prose
from deckcheck.duel.flow.priority import Priority
from deckcheck.duel.flow.turns import play_duel
from deckcheck.duel.mechanics import moves
from deckcheck.duel.mechanics.endings import DuelEnded, end
from deckcheck.duel.state.actions import Action, Verb
from deckcheck.duel.state.board import Asked, Board, Ending, Player
from deckcheck.duel.state.decisions import Decision
from deckcheck.duel.state.rules import IllegalActionError, Refusal, Rule
from deckcheck.duel.state.script import Script
from deckcheck.duel.state.snapshots import SavedBoard, key_of, put_back, save
from deckcheck.duel.terms import Place
from deckcheck.legality.formats import Play


class Duelist(NamedTuple):
    """A player and their cards, before the duel."""

    name: Prose
    main: Sequence[tuple[Card, Script]]
    extra: Sequence[tuple[Card, Script]] = ()
    asked: Asked = Asked.WHEN_ABLE
    on_top: Sequence[Card] = ()
    """Cards of the Main Deck that are dealt first."""


def deal(seats: tuple[Duelist, Duelist], play: Play, seed: int, first: int = 0) -> Board:
    """Shuffle the Decks and deal the opening hands."""
    one, other = (Player(number, seat.name, seat.asked) for number, seat in enumerate(seats))
    board = Board(play, seed, (one, other), first)
    for player, seat in zip(board.players, seats, strict=True):
        board.add_all(seat.main, player, Place.DECK)
        board.add_all(seat.extra, player, Place.EXTRA_DECK)
        moves.shuffle(board, player)
        for depth, card in enumerate(seat.on_top):
            below = player.deck[: len(player.deck) - depth]
            piece = next(piece for piece in below if piece.card == card)
            player.deck.remove(piece)
            player.deck.insert(len(player.deck) - depth, piece)
        moves.draw(board, player, min(play.hand, len(player.deck)))
    return board


class Checkpoint(NamedTuple):
    """A point of a duel: its last rest, or its start, and what was played since."""

    saved: SavedBoard
    is_start: bool
    history: tuple[Action, ...]
    since: int
    """How many actions of the history had been played when the board was saved."""


class Duel:
    """The same board and the same actions always give the same duel."""

    def __init__(self, board: Board, *, rewinds: bool = True) -> None:
        """One that never `rewinds` is quicker, and has no snapshot."""
        self.board = board
        self.history: list[Action] = []
        self.decision: Decision | None = None
        """What the duel is waiting for; None once it is over."""
        self.ending: Ending | None = None
        self._last = Checkpoint(save(board), True, (), 0) if rewinds else None
        self._flow = play_duel(board)
        self._resume(None)

    @property
    def is_at_rest(self) -> bool:
        """The turn player is free to act, with no Chain."""
        return isinstance(self.decision, Priority) and self.decision.is_rest

    def snapshot(self) -> Checkpoint:
        """Any point can be kept. One at rest is restored with no replay."""
        self._save_at_rest()
        assert self._last
        return self._last._replace(history=tuple(self.history))

    def restore(self, snapshot: Checkpoint) -> None:
        """Go back, or forward, to a snapshot of this duel. Its pieces stay the same objects."""
        put_back(self.board, snapshot.saved)
        self._last, self.ending = snapshot, None
        self.history = list(snapshot.history)
        self._flow = play_duel(self.board, is_resumed=not snapshot.is_start)
        self._resume(None)
        for action in snapshot.history[snapshot.since :]:
            self._resume(action)

    def key(self) -> Hashable:
        """At rest, equal keys offer the same play."""
        return key_of(self.board)

    def _save_at_rest(self) -> None:
        last, played = self._last, len(self.history)
        if last and self.is_at_rest and (last.since != played or last.is_start):
            self._last = Checkpoint(save(self.board), False, (), played)

    def legal_actions(self) -> list[Action]:
        """Surrender is always legal too, and so are free moves for a player with priority."""
        return list(self.decision.actions()) if self.decision else []

    def refusal(self, action: Action) -> Refusal | None:
        decision = self.decision
        if decision is None:
            return Refusal(Rule.DUEL_OVER, self.ending.text if self.ending else NOTHING)
        numbers = (action.card or 0, action.target or 0, *action.chosen)
        if action.player not in (0, 1) or min(numbers) < 0 or max(numbers) >= max(len(self.board.pieces), 1):
            return Refusal(Rule.INVALID_CHOICE, Message("This duel has no such player or card."))
        if action.verb is Verb.SURRENDER:
            return None
        if action.player == decision.player.number:
            return decision.refusal(action)
        if isinstance(decision, Priority):
            return Refusal(Rule.PRIORITY, Message("{player} has priority.", player=decision.player.name))
        return decision.pending()

    def likeliest(self, readings: Iterable[Action]) -> Action:
        """Of the actions that a card's name may mean, the first legal one, or else the nearest to legal."""

        def distance(action: Action) -> tuple[bool, bool]:
            refusal = self.refusal(action)
            return refusal is not None, refusal is not None and refusal.rule is Rule.WRONG_PLACE

        return min(readings, key=distance)

    def play(self, action: Action, *, is_legal: bool = False) -> None:
        """Take the action, or raise `IllegalActionError` and change nothing. A listed one `is_legal`."""
        if not is_legal and (refusal := self.refusal(action)):
            raise IllegalActionError(refusal)
        self._save_at_rest()
        self.history.append(action)
        self._resume(action)

    def _resume(self, action: Action | None) -> None:
        try:
            if action is None:
                self.decision = next(self._flow)
            elif action.verb is Verb.SURRENDER:
                loser = self.board.players[action.player]
                end(loser.opponent, "surrender", Message("{player} surrenders", player=loser.name))
            else:
                self.decision = self._flow.send(action)
        except DuelEnded as ended:
            self.decision, self.ending = None, ended.ending
            self.board.tell("end", ended.ending.text)

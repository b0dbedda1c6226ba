"""What an effect can require of the board, and the numbers that it can read off it."""

from deckcheck.core.message import Message
from deckcheck.duel.state.board import Board, Link
from deckcheck.duel.state.effects import SOME, Amount, Condition, Figure, Range, Selector, When, Who, value_of
from deckcheck.duel.state.faces import Stat
from deckcheck.duel.state.selection import hold, is_awaited, recall, select
from deckcheck.duel.state.traits import Compare, stat_of
from deckcheck.duel.terms import Moment, Place, Timing


class Exists(Condition):
    """As many of the cards as their `count` says."""

    cards: Selector

    def holds(self, board: Board, link: Link) -> bool:
        return self.cards.count.holds(len(select(board, link, self.cards)))


class Were(Condition):
    """One of the cards that the effect refers back to fits, wherever it is now."""

    cards: Selector

    def holds(self, board: Board, link: Link) -> bool:
        return self.cards.count.holds(len(recall(board, link, self.cards)))


class TurnOf(Condition):
    player: Who

    def holds(self, board: Board, link: Link) -> bool:
        return board.turn_player in link.players(self.player)


class During(Condition):
    is_about_time = True

    moments: frozenset[Moment]

    def holds(self, board: Board, link: Link) -> bool:
        return board.moment in self.moments


class FirstAction(Condition):
    def holds(self, board: Board, link: Link) -> bool:
        return not board.has_acted

    def failure(self, link: Link) -> Message:
        return Message("{card} must be the first action of the phase.", card=link.piece.name)


class Battling(Condition):
    def holds(self, board: Board, link: Link) -> bool:
        return board.battle is not None and link.piece in board.battle.monsters


class Happened(Condition):
    """This turn."""

    when: tuple[When, ...]
    times: Range = SOME

    def holds(self, board: Board, link: Link) -> bool:
        events = board.this_turn.events
        return self.times.holds(
            sum(any(is_awaited(board, link, when, event) for when in self.when) for event in events)
        )


class WasUsed(Condition):
    """Another effect of this copy was activated this turn, and not negated."""

    def holds(self, board: Board, link: Link) -> bool:
        used = (event.by for event in board.this_turn.events if Timing.ACTIVATED in event.timings)
        own = (by for by in used if by and by.piece is link.piece and by.effect is not link.effect)
        return any(not (by.is_negated or by.was_muted) for by in own)


class AtOnce(Condition):
    """So many of these events are among the last things to happen."""

    when: When
    times: int

    def holds(self, board: Board, link: Link) -> bool:
        return sum(is_awaited(board, link, self.when, event) for event in board.latest) >= self.times


class ActivatedFrom(Condition):
    places: tuple[Place, ...]

    def holds(self, board: Board, link: Link) -> bool:
        return link.origin in self.places


class Compares(Condition):
    amount: Amount
    compare: Compare
    other: Amount

    def holds(self, board: Board, link: Link) -> bool:
        return self.compare.holds(value_of(board, link, self.amount), value_of(board, link, self.other))


class Either(Condition):
    options: tuple[tuple[Condition, ...], ...]

    def holds(self, board: Board, link: Link) -> bool:
        return any(hold(board, link, option) for option in self.options)


class Unless(Condition):
    conditions: tuple[Condition, ...]

    def holds(self, board: Board, link: Link) -> bool:
        return not hold(board, link, self.conditions)


class NumberOf(Figure):
    cards: Selector
    different: Stat | None = None

    def value(self, board: Board, link: Link) -> int:
        pieces = recall(board, link, self.cards)
        if self.different is None:
            return len(pieces)
        seen = (piece for piece in pieces if piece.face_up or not piece.is_on_field)
        return len({stat_of(board, piece, self.different) for piece in seen} - {None})


class TotalOf(Figure):
    """A monster that one of the effect's steps took off the field has the ATK that it had there."""

    stat: Stat
    cards: Selector
    original: bool = False

    def value(self, board: Board, link: Link) -> int:
        last = link.last_atk if link.last_atk and self.stat is Stat.ATK and not self.original else {}
        values = (
            last[piece]
            if piece in last and not piece.is_on_field
            else stat_of(board, piece, self.stat, original=self.original or piece.place is Place.SPELL_ZONE)
            for piece in recall(board, link, self.cards)
        )
        return sum(value for value in values if isinstance(value, int))


class CountersOn(Figure):
    name: str
    cards: Selector

    def value(self, board: Board, link: Link) -> int:
        return sum(piece.counters.count(self.name) for piece in select(board, link, self.cards))


class LifeOf(Figure):
    player: Who = Who.YOU

    def value(self, board: Board, link: Link) -> int:
        return sum(player.life for player in link.players(self.player))


class TimesThisTurn(Figure):
    when: tuple[When, ...]

    def value(self, board: Board, link: Link) -> int:
        events = board.this_turn.events
        return sum(any(is_awaited(board, link, when, event) for when in self.when) for event in events)


class TurnsOnField(Figure):
    """Those that have ended since this card arrived."""

    def value(self, board: Board, link: Link) -> int:
        return board.turn - link.piece.placed_on


class DeclaredNumber(Figure):
    def value(self, board: Board, link: Link) -> int:
        return link.declared if isinstance(link.declared, int) else 0


class Extreme(Figure):
    among: tuple[Figure, ...]
    is_highest: bool

    def value(self, board: Board, link: Link) -> int:
        return (max if self.is_highest else min)(each.value(board, link) for each in self.among)


class Formula(Figure):
    """`of` × `times` ÷ `over` + `plus`."""

    of: Amount
    times: Amount = 1
    over: int = 1
    plus: Amount = 0

    def value(self, board: Board, link: Link) -> int:
        of, times, plus = (value_of(board, link, each) for each in (self.of, self.times, self.plus))
        return of * times // self.over + plus

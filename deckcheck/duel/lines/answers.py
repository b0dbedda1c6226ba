"""A line is what its player answers to each decision. It names cards, so it fits any hand that has them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from deckcheck.duel.flow.engine import Duel
from deckcheck.duel.flow.priority import Priority
from deckcheck.duel.flow.turns import FREE_TO_ACT
from deckcheck.duel.state.actions import Action, Verb
from deckcheck.duel.state.board import Board, Piece
from deckcheck.duel.state.decisions import CardChoice, Decision, OptionChoice
from deckcheck.duel.terms import BLANK, Place

_MOST_SELECTIONS = 200
_MOST_IMPROVISED = 200


class AstrayError(Exception):
    """The line cannot be played here, or not without luck."""


class Meant(NamedTuple):
    card: int | str
    place: Place
    player: int
    details: tuple[object, ...]
    """What tells copies apart. A line makes do with another copy if it must."""

    @classmethod
    def of(cls, piece: Piece) -> "Meant":
        zone = piece.zone if piece.is_on_field else piece.host.zone if piece.host else None
        details = zone, piece.face_up, piece.was_summoned_properly
        return cls(piece.card.key, piece.place, piece.controller.number, details)


class Answer(NamedTuple):
    question: tuple[object, ...]
    """Empty where the player is at rest, and so begins a play."""
    action: Action
    """With no card."""
    cards: tuple[Meant, ...] = ()

    @classmethod
    def of(cls, decision: Decision, action: Action) -> "Answer":
        numbers = action.chosen if action.card is None else (action.card,)
        cards = tuple(Meant.of(decision.board.pieces[number]) for number in numbers)
        return cls(_question(decision), action._replace(card=None, chosen=()), cards)


Line = tuple[Answer, ...]


def is_at_rest(decision: Decision | None) -> bool:
    """Whether the player is free to begin a play."""
    if not isinstance(decision, Priority) or decision.player.number:
        return False
    return decision.is_open and decision.board.moment in FREE_TO_ACT


def plays_of(line: Line) -> list[Line]:
    starts = [at for at, answer in enumerate(line) if not at or not answer.question]
    return [line[start:end] for start, end in zip(starts, [*starts[1:], len(line)], strict=False)]


def following(duel: Duel, line: Line) -> Iterator[Action]:
    """The actions that play the line, each to be taken before the next is asked for.

    Another hand raises other questions: those that the line does not answer are given the least harm.
    """
    left, improvised = list(line), 0
    while (decision := duel.decision) is not None:
        if is_at_rest(decision):
            while left and left[0].question:
                del left[0]
            if not left:
                return
        action = _next_answer(decision, left)
        if action is None:
            if is_at_rest(decision) or (improvised := improvised + 1) > _MOST_IMPROVISED:
                raise AstrayError
            action = _harmless(decision, left)
        yield action


def _question(decision: Decision) -> tuple[object, ...]:
    board = decision.board
    if is_at_rest(decision):
        return ()
    if isinstance(decision, CardChoice | OptionChoice):
        return type(decision).__name__, decision.purpose, board.acting and board.acting.piece.card.key
    last = board.chain[-1].piece.card.key if board.chain else None
    return type(decision).__name__, decision.player.number, board.moment, board.window, last


def _next_answer(decision: Decision, left: list[Answer]) -> Action | None:
    """Takes it from `left`, with those before it in the same play, whose questions never came."""
    question = _question(decision)
    for at, answer in enumerate(left):
        if answer.question == question and (action := _taken(decision, answer)):
            del left[: at + 1]
            return action
        if not answer.question or (answer.action.verb is Verb.ACTIVATE and isinstance(decision, Priority)):
            break
    return None


def _taken(decision: Decision, answer: Answer) -> Action | None:
    if isinstance(decision, CardChoice):
        chosen: list[Piece] = []
        for meant in answer.cards:
            copies = _copies([piece for piece in decision.candidates if piece not in chosen], meant)
            if not copies:
                return None
            chosen.append(copies[0])
        actions = [decision.choosing(chosen)]
    elif answer.cards:
        meant = answer.cards[0]
        pile = decision.board.players[meant.player].piles[meant.place]
        actions = [answer.action._replace(card=piece.number) for piece in _copies(pile, meant)]
    else:
        actions = [answer.action]
    return next((action for action in actions if not decision.refusal(action)), None)


def _copies(pieces: Sequence[Piece], meant: Meant) -> list[Piece]:
    named = (piece for piece in pieces if piece.card.key == meant.card)
    copies = [piece for piece in named if Meant.of(piece)[:3] == meant[:3]]
    return sorted(copies, key=lambda piece: Meant.of(piece) != meant)


def _harmless(decision: Decision, left: Sequence[Answer]) -> Action:
    if not isinstance(decision, CardChoice):
        passing = Action(Verb.PASS, decision.player.number)
        return next(decision.actions()) if decision.refusal(passing) else passing
    # The rest of the play may name a card that was only spare, in the hand that the line was found for.
    later = (answer for answer in left if answer.question != _question(decision) or answer is not left[0])
    needed = Counter(meant.card for answer in later for meant in answer.cards if meant.card != BLANK.key)
    selections = islice(decision.selections(), _MOST_SELECTIONS)
    least = min(selections, key=lambda pieces: _harm(decision.board, pieces, needed), default=None)
    if least is None:
        raise AstrayError
    return decision.choosing(least)


def _harm(board: Board, pieces: Sequence[Piece], needed: Counter[int | str]) -> tuple[int, int]:
    """A card with triggers would raise yet more questions."""
    return (
        sum(1 + piece.is_on_field for piece in pieces if needed[piece.card.key] or piece.is_on_field),
        sum(1 + len(piece.script.own_triggers) for piece in pieces),
    )

"""Noting the triggers, and the delayed effects, that an event meets."""

from itertools import dropwhile

from deckcheck.duel.state.board import Board, Link, Piece, Tracked, Trigger
from deckcheck.duel.state.effects import Effect, Referent, When
from deckcheck.duel.state.lasting import Whenever
from deckcheck.duel.state.selection import applying, is_awaited
from deckcheck.duel.terms import Moment, Place, Timing

_UNSEEN = (Place.DECK, Place.HAND, Place.EXTRA_DECK)


def happen(board: Board, trigger: Trigger) -> None:
    board.latest.append(trigger)
    board.this_turn.events += (trigger,)
    if trigger.subject:
        for effect in trigger.subject.piece.script.own_triggers:
            _meet(board, trigger.subject.piece, effect, trigger)
        if trigger.destination is Place.HAND and board.chain:
            _catch_up(board, trigger.subject.piece)
    if board.standing:
        for timing in trigger.timings:
            for piece, effect, _ in board.standing.get(timing, ()):
                _meet(board, piece, effect, trigger)
    if Whenever in board.in_force or Whenever in board.standing:
        for force, step in applying(board, Whenever):
            is_due = all((step, force.link.piece) != (each.step, each.link.piece) for each, _ in board.due)
            is_due = is_due and board.turn >= step.after
            if is_due and any(is_awaited(board, force.link, when, trigger) for when in step.when):
                board.due.append((force, trigger))


def _catch_up(board: Board, piece: Piece) -> None:
    """The hand is private, so a card that comes to it answers what happened earlier in the same Chain."""
    effects = [each for each in piece.script.watching if Place.HAND in each.places]
    events = board.this_turn.events[:-1] if effects else ()
    for event in dropwhile(lambda event: event.by is not board.chain[0], events):
        for effect in effects if not event.subject or event.subject.piece is not piece else ():
            _meet(board, piece, effect, event)


def happen_to(board: Board, piece: Piece, timing: Timing, *how: str) -> None:
    happen(board, Trigger((timing,), piece.controller, Tracked.of(piece), how))


def start_of(board: Board, moment: Moment) -> Trigger:
    return Trigger((moment,), board.turn_player)


def _meet(board: Board, piece: Piece, effect: Effect, trigger: Trigger) -> None:
    if piece.place not in effect.places or not (piece.face_up or piece.place in _UNSEEN):
        return
    if piece.place is Place.EXTRA_DECK and not piece.face_up and effect.text:
        return
    link = Link.of(piece, effect, trigger)
    if not any(is_awaited(board, link, when, trigger) and _sees(board, link, when) for when in effect.when):
        return
    for met in board.triggered:
        if met.source == link.source and met.effect is effect:
            if trigger is not met.trigger:
                met.more_triggers += (trigger,)
            return
    board.triggered.append(link)


def _sees(board: Board, link: Link, when: When) -> bool:
    """A card sees what befalls others only if it was already there, and was not a material for them."""
    piece, trigger = link.piece, link.trigger
    if not trigger or not trigger.subject or (when.card and when.card.referent == Referent.SELF):
        return True
    if trigger.subject.piece is piece:
        return not (when.card or link.effect.text) or Timing.MOVED not in trigger.timings
    came_too = (
        piece.place is not Place.HAND
        and Timing.MOVED in trigger.timings
        and any(event.subject == link.source and Timing.MOVED in event.timings for event in board.latest)
    )
    # The Tributes for a Ritual Summon are in the Graveyard before the monster comes.
    was_material = (
        Timing.SUMMONED in trigger.timings and piece in trigger.others and "ritual" not in trigger.how
    )
    return not (piece.is_pending or came_too or was_material)

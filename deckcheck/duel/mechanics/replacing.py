"""What a card does instead of being destroyed, or instead of going to the Graveyard once it is."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from deckcheck.core.message import Message, Word
from deckcheck.duel.mechanics.limits import limit_refusal, spend
from deckcheck.duel.mechanics.resolution import is_feasible, resolve_steps
from deckcheck.duel.mechanics.triggers import happen
from deckcheck.duel.state.board import Board, Link, Piece, Tracked, Trigger
from deckcheck.duel.state.decisions import Flow, OptionChoice, Purpose
from deckcheck.duel.state.effects import Step
from deckcheck.duel.state.lasting import Lasting
from deckcheck.duel.state.selection import applying, binds
from deckcheck.duel.terms import Timing

_INSTEAD = ("instead",)
_NO_OR_YES = {"no": Word("answer", "No"), "yes": Word("answer", "Yes")}


class Instead(Lasting):
    """Its steps, to which the doomed card is the `event`, take the place of a destruction."""

    steps: tuple[Step, ...] = ()
    saves: bool = False
    """The card does not count as destroyed."""
    how: frozenset[str] = frozenset()
    """Only by `battle`, or by `effect`."""
    first_time: bool = False
    """It takes the place of one destruction of each card in a turn."""


def is_replacing(link: Link) -> bool:
    """What is destroyed in another card's place cannot be saved in turn."""
    return link.trigger is not None and link.trigger.how == _INSTEAD


def replace_destruction(
    board: Board, piece: Piece, doomed: Sequence[Piece], saves: Collection[bool] = (True, False)
) -> Flow[bool]:
    """Whether something else happened. None of the `doomed`, which go with it, can take its place."""
    for force, step in applying(board, Instead):
        if step.saves not in saves or not binds(board, force, piece):
            continue
        cause, use = (
            "effect" if board.acting else "battle",
            (f"instead {force.link.piece.number}", board.turn),
        )
        if (step.how and cause not in step.how) or use in piece.uses:
            continue
        event = Trigger((Timing.DESTROYED,), piece.controller, Tracked.of(piece), _INSTEAD)
        link = replace(force.link, trigger=event, more_triggers=(), kept={}, spent=tuple(doomed))
        if not step.first_time and limit_refusal(board, link):
            continue
        if all(is_feasible(board, link, first) for first in step.steps[:1]) and (
            not step.optional or (yield from _agrees(board, link))
        ):
            was_marked, origin, piece.is_marked = piece.is_marked, piece.place, False
            if step.first_time:
                piece.uses += (use,)
                board.tell("effect", Message("{card} is not destroyed this time.", card=piece.name))
            else:
                spend(board, link)
            yield from resolve_steps(board, link, step.steps)
            if not step.saves:
                foes = tuple(board.battle.monsters) if board.battle and was_marked else ()
                happen(
                    board, event._replace(subject=Tracked.of(piece), how=(cause,), origin=origin, others=foes)
                )
            return True
    return False


def _agrees(board: Board, link: Link) -> Flow[bool]:
    prompt = Message("choose whether {card} does something else instead", card=link.piece.name)
    return (yield from OptionChoice(board, link.player, prompt, Purpose.INSTEAD, _NO_OR_YES).ask()) == "yes"

"""Negating the activation or the summon to which an effect responded."""

from deckcheck.core.message import Message
from deckcheck.duel.scripts.effects import EffectType, Once
from deckcheck.duel.state.board import Board, Link, Lock, Window


def use_of(link: Link) -> object:
    """What an effect with a limit on its uses spends. The modes of one card's activation share it."""
    effect = link.effect
    which = effect.type if effect.type is EffectType.ACTIVATION else effect
    return (link.source, which) if effect.once is Once.PER_COPY else (link.player, link.piece.card, which)


def locks_of(link: Link) -> list[Lock]:
    return [Lock(link.player, activity, link.piece) for activity in link.effect.forgo]


def negate(board: Board) -> bool:
    """Negate the link below the one that is resolving, or else the summon."""
    if len(board.chain) > 1:
        return _negate_activation(board, board.chain[-2])
    if board.window is not Window.SUMMONING:
        return False
    summoned = [trigger.subject for trigger in board.responding_to]
    monsters = [seen.piece for seen in summoned if seen and seen.is_current]
    for monster in monsters:
        board.tell("negate", Message("The summon of {monster} is negated.", monster=monster.name))
    board.is_summon_negated = bool(monsters)
    return bool(monsters)


def _negate_activation(board: Board, link: Link) -> bool:
    if link.is_negated:
        return False
    link.is_negated = True
    board.tell(
        "negate", Message("The activation of {card} is negated. Its cost stays paid.", card=link.piece.name)
    )
    # A card whose activation is negated does not count as activated. A monster's effect was still used.
    if link.effect.type is EffectType.ACTIVATION and use_of(link) in board.this_turn.uses:
        board.this_turn.uses.remove(use_of(link))
    for lock in locks_of(link):
        board.this_turn.locks.remove(lock)
    return True

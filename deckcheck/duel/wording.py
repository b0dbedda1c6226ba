"""Actions in words."""

from deckcheck.core.text import listed
from deckcheck.duel.mechanics.materials import tributes_needed
from deckcheck.duel.mechanics.plays import method_of
from deckcheck.duel.mechanics.timing import damage_step_ground, spell_speed
from deckcheck.duel.scripts.effects import EffectType
from deckcheck.duel.state.actions import Action, Verb
from deckcheck.duel.state.board import Board, Link, Piece
from deckcheck.duel.terms import DAMAGE_STEP


def describe(board: Board, action: Action) -> str:
    """As an order: `Enter the Battle Phase`."""
    if action.verb is Verb.CHOOSE:
        return (
            f"Choose {action.option or listed(board.pieces[number] for number in action.chosen) or 'no card'}"
        )
    if action.verb is Verb.FREE_MOVE:
        what = (action.amount or "") if action.card is None else board.pieces[action.card]
        return f"Free move: {action.option} {what}".rstrip()
    if action.card is None:
        return "Enter the Battle Phase" if action.verb is Verb.BATTLE else action.verb.title()
    piece = board.pieces[action.card]
    if action.verb is Verb.ACTIVATE:
        return _activation(piece, action.effect)
    if action.verb is Verb.ATTACK:
        return f"Attack {'directly' if action.target is None else board.pieces[action.target]} with {piece}"
    wordings = {
        Verb.SUMMON: f"{'Tribute' if tributes_needed(piece) else 'Normal'} Summon {piece}",
        Verb.SPECIAL_SUMMON: f"{(method_of(piece) or 'special').title()} Summon {piece}",
        Verb.FLIP_SUMMON: f"Flip Summon {piece}",
        Verb.CHANGE_POSITION: f"Change {piece} to {'Attack' if piece.defending else 'Defense'} Position",
    }
    return wordings.get(action.verb, f"Set {piece}")


def _activation(piece: Piece, index: int) -> str:
    effects = piece.script.activated
    if index >= len(effects):
        return f"Activate {piece}"
    what = piece if effects[index].type is EffectType.ACTIVATION else f"the effect of {piece}"
    label = effects[index].label or (f"effect {index + 1}" if len(effects) > 1 else "")
    return f"Activate {what} ({label})" if label else f"Activate {what}"


def grounds_for(board: Board, action: Action) -> str:
    """Why a legal activation is allowed at this moment."""
    if action.verb is not Verb.ACTIVATE or action.card is None:
        return ""
    piece = board.pieces[action.card]
    link = Link.of(piece, piece.script.activated[action.effect])
    grounds = (
        "Its trigger was met"
        if link.effect.is_triggered
        else f"Spell Speed {spell_speed(piece, link.effect)}"
    )
    if board.chain and not link.effect.is_triggered:
        last = board.chain[-1]
        grounds += f", in response to Spell Speed {spell_speed(last.piece, last.effect)}"
    if board.moment in DAMAGE_STEP:
        grounds += f". The Damage Step allows it because {damage_step_ground(link)}"
    if piece.is_by_hand:
        grounds += ". It has no script, so its own conditions were not checked"
    return f"{grounds}."

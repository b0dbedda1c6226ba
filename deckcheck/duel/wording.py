"""Cards and actions in words."""

from collections.abc import Iterable

from deckcheck.core.message import NOTHING, Message, Word
from deckcheck.core.phrases import Joined, copies_of, sentences, series, verbatim
from deckcheck.duel.mechanics.materials import tributes_needed
from deckcheck.duel.mechanics.plays import method_of
from deckcheck.duel.mechanics.summons import METHOD_LABELS
from deckcheck.duel.mechanics.timing import damage_step_ground, spell_speed
from deckcheck.duel.state.actions import Action, Verb
from deckcheck.duel.state.board import Board, Link, Piece, names_of
from deckcheck.duel.state.decisions import CardChoice, Purpose
from deckcheck.duel.state.effects import EffectType
from deckcheck.duel.terms import DAMAGE_STEP, Name, Position

PASS = Word("action", "Pass")

_OPTIONS = {
    "yes": Word("option", "yes"),
    "no": Word("option", "no"),
    "pay": Word("option", "pay"),
    "destroy": Word("option", "destroy"),
    "attack": Word("option", "attack"),
    "defense": Word("option", "defense"),
}
_WITH_NO_CARD = {
    Verb.BATTLE: Message("Enter the Battle Phase"),
    Verb.SURRENDER: Word("action", "Surrender"),
    Verb.PASS: PASS,
}


def marked(piece: Piece) -> Message:
    """The name, with a star if the effect is left to the player."""
    return Joined("", [piece.name, "*" if piece.is_by_hand else ""])


def tallied(pieces: Iterable[Piece]) -> Message:
    """Each name once, after its number of copies if there are several."""
    copies: dict[object, list[Piece]] = {}
    for piece in pieces:
        copies.setdefault(piece.card, []).append(piece)
    return series(
        copies_of(marked(one), len(others) + 1) if others else marked(one) for one, *others in copies.values()
    )


def describe(board: Board, action: Action, name: Name | None = None) -> Message:
    """As an order: `Enter the Battle Phase`. `name` is what to call the action's card, if not its own."""
    if action.verb is Verb.CHOOSE:
        return Message(
            "Choose {choice}", choice=_OPTIONS.get(action.option, action.option) or _chosen(board, action)
        )
    piece = None if action.card is None else board.pieces[action.card]
    if action.verb is Verb.FREE_MOVE:
        move = Joined(" ", [action.option, piece.name if piece else action.amount or ""])
        return Message("Free move: {move}", move=move)
    if piece is None:
        return _WITH_NO_CARD.get(action.verb) or verbatim(action.verb.title())
    card = name or piece.name
    if action.verb is Verb.ACTIVATE:
        return _activation(piece, card, action.effect)
    if action.verb is not Verb.ATTACK:
        return _main_phase_play(action.verb, piece, card)
    if action.target is None:
        return Message("Attack directly with {card}", card=card)
    return Message("Attack {target} with {card}", target=board.pieces[action.target].name, card=card)


def _main_phase_play(verb: Verb, piece: Piece, card: Name) -> Message:
    match verb:
        case Verb.SUMMON if tributes_needed(piece):
            return Message("Tribute Summon {card}", card=card)
        case Verb.SUMMON:
            return Message("Normal Summon {card}", card=card)
        case Verb.SPECIAL_SUMMON if method := method_of(piece):
            return Message("{method} Summon {card}", method=METHOD_LABELS[method], card=card)
        case Verb.SPECIAL_SUMMON if piece.role:
            return Message("Pendulum Summon")
        case Verb.SPECIAL_SUMMON:
            return Message("Special Summon {card}", card=card)
        case Verb.FLIP_SUMMON:
            return Message("Flip Summon {card}", card=card)
        case Verb.CHANGE_POSITION:
            position = Position.ATTACK if piece.defending else Position.DEFENSE
            return Message("Change {card} to {position}", card=card, position=position.label)
    return Message("Set {card}", card=card)


def _activation(piece: Piece, card: Name, index: int) -> Message:
    effects = piece.script.activated
    if index >= len(effects):
        return Message("Activate {card}", card=card)
    what = (
        card if effects[index].type is EffectType.ACTIVATION else Message("the effect of {card}", card=card)
    )
    if not effects[index].label and len(effects) == 1:
        return Message("Activate {card}", card=what)
    label = Message(effects[index].label) or Message("effect {number}", number=index + 1)
    if effects[index].text and effects[index].steps:
        label = Message("{effect}: {do}", effect=label, do=effects[index].steps[0].label)
    return Message("Activate {card} ({effect})", card=what, effect=label)


def answer_text(choice: CardChoice, action: Action) -> Message:
    """The cards that come with an action, in brackets."""
    cards = _chosen(choice.board, action)
    if choice.purpose is Purpose.COST:
        return Message("(cost: {cards})", cards=cards)
    return (
        Message("(targets: {cards})", cards=cards)
        if choice.purpose is Purpose.TARGETS
        else Message("(materials: {cards})", cards=cards)
    )


def _chosen(board: Board, action: Action) -> Message:
    return names_of(board.pieces[number] for number in action.chosen) or Message("no card")


def grounds_for(board: Board, action: Action) -> Message:
    """Why a legal activation is allowed at this moment."""
    if action.verb is not Verb.ACTIVATE or action.card is None:
        return NOTHING
    piece = board.pieces[action.card]
    link = Link.of(piece, piece.script.activated[action.effect])
    speed = spell_speed(piece, link.effect)
    if link.effect.is_triggered:
        timing = Message("Its trigger was met.")
    elif board.chain:
        last = spell_speed(board.chain[-1].piece, board.chain[-1].effect)
        timing = Message("Spell Speed {speed}, in response to Spell Speed {last}.", speed=speed, last=last)
    else:
        timing = Message("Spell Speed {speed}.", speed=speed)
    ground = damage_step_ground(link) if board.moment in DAMAGE_STEP else None
    caveat = Message("It has no script, so its own conditions were not checked.")
    return sentences(timing, ground.value if ground else None, caveat if piece.is_by_hand else None)

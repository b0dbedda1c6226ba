"""The resolution phase: summed in the traditional game, and in casting order in the tournament variant."""

from deckcheck.core.message import Message
from deckcheck.sorciers import moves
from deckcheck.sorciers.board import Board, Cast, Piece, Wizard
from deckcheck.sorciers.moves import Flow
from deckcheck.sorciers.spells import Does, Effect, SpellType

_ORDER = list(Does)


def resolve(board: Board) -> Flow:
    casts = _not_countered(board)
    # A shield can only be cast after the damage that it is for, so shields stand before anything resolves.
    for wizard in board.wizards:
        shields = (cast.ability.total(Does.SHIELD) for cast in casts if cast.piece.owner is wizard)
        wizard.shield = wizard.passive(Does.SHIELD) + sum(shields)
    is_summed = board.variant.resolution == "summed"
    for batch in [casts] if is_summed else [[cast] for cast in casts]:
        effects = [(cast, _powered(cast, effect)) for cast in batch for effect in cast.ability.effects]
        for cast in batch:
            board.tell(Message("Resolving {spell}.", spell=cast.name))
        for cast, effect in (
            sorted(effects, key=lambda each: _ORDER.index(each[1].does)) if is_summed else effects
        ):
            yield from _apply(board, cast, effect)
            if not is_summed:
                _count_the_fallen(board)
        for cast in batch:
            _finish(board, cast)
        _count_the_fallen(board)


def _not_countered(board: Board) -> list[Cast]:
    for cast in board.casts:
        if isinstance(cast.target, Cast):
            cast.target.is_countered = True
            board.tell(Message("{card} counters {spell}.", card=cast.piece.name, spell=cast.target.name))
    for cast in [cast for cast in board.casts if cast.is_countered]:
        board.casts.remove(cast)
        cast.piece.owner.graveyard.append(cast.piece)
    return list(board.casts)


def _powered(cast: Cast, effect: Effect) -> Effect:
    """A permanent's power adds to its owner's spells, and an enchantment's to its permanent's abilities."""
    if effect.does is not Does.DAMAGE:
        return effect
    return effect._replace(
        amount=effect.amount + cast.piece.owner.power(None if cast.is_spell else cast.piece)
    )


def _apply(board: Board, cast: Cast, effect: Effect) -> Flow:
    caster, amount = cast.piece.owner, effect.amount
    opponent = board.opponent(caster)
    match effect.does:
        case Does.DRAW:
            yield from moves.draw(board, caster, amount)
        case Does.DISCARD:
            yield from moves.discard(board, opponent, amount)
        case Does.GAIN_MANA:
            moves.gain_mana(board, caster, amount)
            board.tell(Message("{wizard} now has {mana} mana.", wizard=caster.name, mana=caster.mana))
        case Does.DESTROY_MANA:
            moves.lose_mana(board, opponent, amount, is_sacrifice=False)
        case Does.SACRIFICE_MANA:
            moves.lose_mana(board, caster, amount, is_sacrifice=True)
        case Does.DESTROY_PERMANENT | Does.DESTROY_ENCHANTMENT if isinstance(cast.target, Piece):
            moves.destroy(board, cast.target)
        case Does.SUFFER | Does.SACRIFICE_LIFE:
            _LIFE_MOVES[effect.does](board, caster, amount)
        case Does.DAMAGE | Does.DESTROY_LIFE | Does.HEAL | Does.GAIN_LIFE:
            side = caster if effect.does in (Does.HEAL, Does.GAIN_LIFE) else opponent
            if living := _aimed_at(cast, side):
                _LIFE_MOVES[effect.does](board, living, amount)


_LIFE_MOVES = {
    Does.DAMAGE: moves.damage,
    Does.SUFFER: moves.damage,
    Does.DESTROY_LIFE: moves.lose_life,
    Does.SACRIFICE_LIFE: moves.lose_life,
    Does.HEAL: moves.heal,
    Does.GAIN_LIFE: moves.gain_life,
}


def _aimed_at(cast: Cast, side: Wizard) -> Wizard | Piece | None:
    """The target if it is a permanent of that side, or else the wizard. Nothing, if the target has gone."""
    target = cast.target
    if isinstance(target, Piece) and target.owner is side and target.spell.is_permanent:
        return target if target in side.in_play else None
    return side


def _finish(board: Board, cast: Cast) -> None:
    board.casts.remove(cast)
    if not cast.is_spell:
        return
    piece = cast.piece
    host = (
        cast.target if piece.spell.type is SpellType.ENCHANTMENT and isinstance(cast.target, Piece) else None
    )
    if piece.spell.is_permanent or host in board.in_play():
        piece.life, piece.wounds, piece.host, piece.used = piece.spell.life, 0, host, set()
        piece.owner.in_play.append(piece)
        board.tell(
            Message("{card} attaches to {host}.", card=piece.name, host=host.name)
            if host
            else Message("{card} enters play with {life} life.", card=piece.name, life=piece.life)
        )
    else:
        piece.owner.graveyard.append(piece)


def _count_the_fallen(board: Board) -> None:
    for piece in board.in_play():
        if piece.life <= 0:
            moves.destroy(board, piece)
    moves.check_defeat(board, *board.wizards)

"""What an effect spends as it is used, and what a negation gives back."""

from deckcheck.core.message import Message
from deckcheck.duel.state.board import Board, Done, InForce, Link, Piece, Player, Window
from deckcheck.duel.state.limits import Limit, Once
from deckcheck.duel.state.rules import Refusal, Rule
from deckcheck.duel.state.selection import forbids
from deckcheck.duel.terms import Activity, Place, Timing

_PER_COPY = (Once.PER_COPY, Once.WHILE_FACE_UP, Once.IN_TWO_TURNS)


def did(
    board: Board,
    player: Player,
    activity: Activity,
    piece: Piece | None = None,
    *how: str,
    origin: Place | None = None,
) -> None:
    board.this_turn.done += (Done(player, activity, piece, origin or (piece.place if piece else None), how),)


def _use(board: Board, link: Link, limit: Limit) -> tuple[str, int]:
    if limit.once in _PER_COPY:
        return limit.key, 0 if limit.once is Once.WHILE_FACE_UP else board.turn
    return f"{'' if limit.spans_cards else link.piece.card.key} {limit.key}", link.player.number


def is_spent(board: Board, link: Link, limit: Limit) -> bool:
    if limit.once is Once.PER_CHAIN:
        return any(
            other.piece.card == link.piece.card and limit in other.effect.limits for other in board.chain
        )
    if limit.once is Once.IN_TWO_TURNS:
        return (limit.key, board.turn - 1) in link.piece.uses
    uses = board.uses if limit.once is Once.PER_DUEL else board.this_turn.uses
    return (link.piece.uses if limit.once in _PER_COPY else uses).count(
        _use(board, link, limit)
    ) >= limit.times


def limit_refusal(board: Board, link: Link) -> Refusal | None:
    for lock in link.effect.forgo:
        force = InForce(link, lock)
        for done in board.this_turn.done:
            if done.activity is lock.what and forbids(
                board, force, done.player, done.piece, done.how, origin=done.origin
            ):
                reason = Message(
                    "{card} forbids {player} to {do} this turn, which they already did.",
                    card=link.piece.name,
                    player=link.player.name,
                    do=lock.what.label,
                )
                return Refusal(Rule.FORBIDDEN_BY_EFFECT, reason)
    for limit in link.effect.limits:
        if is_spent(board, link, limit):
            reason = Message(
                "{card} was already used ({limit}).", card=link.piece.name, limit=limit.once.label
            )
            return Refusal(Rule.ONCE_PER_TURN, reason)
    return None


def spend(board: Board, link: Link) -> None:
    for limit in link.effect.limits:
        count_use(board, link, limit)
    for lock in link.effect.forgo:
        board.put_in_force(InForce(link, lock, None, board.turn))


def count_use(board: Board, link: Link, limit: Limit) -> None:
    use = _use(board, link, limit)
    if limit.once in _PER_COPY:
        link.piece.uses += (use,)
    elif limit.once is Once.PER_DUEL:
        board.uses += (use,)
    elif limit.once is Once.PER_TURN:
        board.this_turn.uses += (use,)


def negate(board: Board) -> bool:
    """Negate the link below the one that is resolving, or else the summon."""
    if len(board.chain) > 1:
        return _negate_activation(board, board.chain[-2])
    if board.window is not Window.SUMMONING:
        return False
    summoned = [trigger.subject for trigger in board.responding_to if Timing.SUMMONING in trigger.timings]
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
    uses = list(board.this_turn.uses)
    for limit in link.effect.limits:
        if limit.is_on_activations and _use(board, link, limit) in uses:
            uses.remove(_use(board, link, limit))
    board.this_turn.uses = tuple(uses)
    board.keep_in_force(lambda force: force.link is not link)
    return True

"""Response windows, and the building and resolving of chains."""

from deckcheck.core.message import Message
from deckcheck.duel.flow.priority import Priority, TriggerChoice, link_of
from deckcheck.duel.mechanics import moves
from deckcheck.duel.mechanics.activation import (
    activate,
    activation_refusal,
    release_hidden_targets,
    use_refusal,
)
from deckcheck.duel.mechanics.endings import check_win_conditions, end
from deckcheck.duel.mechanics.free_moves import make_free_move
from deckcheck.duel.mechanics.resolution import resolve_due, resolve_steps
from deckcheck.duel.mechanics.upholding import uphold
from deckcheck.duel.state.actions import Action, Verb
from deckcheck.duel.state.board import Asked, Board, Link, Piece, Player, Window
from deckcheck.duel.state.decisions import Flow, decide
from deckcheck.duel.state.effects import EffectType
from deckcheck.duel.state.lasting import Remains
from deckcheck.duel.state.rules import Refusal, Rule
from deckcheck.duel.state.selection import affecting, is_muted, is_name_negated
from deckcheck.duel.terms import Place

RESPONDS = (Asked.ALWAYS, Asked.WHEN_ABLE)
_RESPOND_OR_PASS = Message("respond or pass")
_MOST_CHAINS_IN_A_ROW = 200
_STAYS_ON_THE_FIELD = frozenset({"continuous", "field", "equip"})


def settle(board: Board, window: Window = Window.RESPONSE) -> Flow[None]:
    """Let the players respond to what has just happened, chain after chain, until both pass on nothing."""
    for _ in range(_MOST_CHAINS_IN_A_ROW):
        if not (yield from one_chain(board, window)) and not board.triggered:
            return
        window = Window.RESPONSE
    end(None, "endless-loop", Message("effects keep triggering one another"))


def one_chain(board: Board, window: Window) -> Flow[bool]:
    """Open a window, and resolve the chain that it gets. False if it gets none."""
    if window is not Window.SUMMONING:
        yield from _without_a_chain(board)
    board.window, board.responding_to = window, tuple(board.latest)
    if board.triggered and window is not Window.SUMMONING:
        yield from _chain_triggers(board)
    return (yield from finish_chain(board))


def _without_a_chain(board: Board) -> Flow[None]:
    if board.due:
        yield from resolve_due(board)
    yield from uphold(board)


def finish_chain(board: Board) -> Flow[bool]:
    """Pass priority back and forth until both players pass in a row, then resolve."""
    player = board.chain[-1].player.opponent if board.chain else board.turn_player
    passes = 0
    while passes < 2:
        if not passes and board.chain and EffectType.QUICK in board.standing:
            yield from _chain_forced_effects(board)
            player = board.chain[-1].player.opponent
        passes += 1
        if player.asked in RESPONDS and (yield from offer_priority(board, player, closes=passes == 2)):
            passes = 0
        player = player.opponent
    if not board.chain:
        moves.move_on(board)
        return False
    yield from _resolve_chain(board)
    return True


def offer_priority(board: Board, player: Player, *, closes: bool) -> Flow[bool]:
    """Whether the player activated something."""
    while True:
        action = yield from decide(Priority(board, player, _RESPOND_OR_PASS, closes))
        if action.verb is Verb.PASS:
            return False
        if action.verb is Verb.ACTIVATE:
            yield from activate(board, link_of(board, action))
            return True
        yield from free_move(board, player, action)


def free_move(board: Board, player: Player, action: Action) -> Flow[None]:
    yield from make_free_move(board, player, action)
    check_win_conditions(board)


def _chain_triggers(board: Board) -> Flow[None]:
    """The turn player's mandatory triggers, the opponent's, then each one's optional triggers."""
    met = [link for link in board.triggered if link.source.is_current and not _has_missed_timing(board, link)]
    board.triggered = []
    for are_mandatory in (True, False):
        for player in (board.turn_player, board.turn_player.opponent):
            own = [
                link for link in met if link.player is player and bool(link.effect.optional) != are_mandatory
            ]
            while own := [link for link in own if _is_usable(board, link)]:
                decision = TriggerChoice(
                    board, player, Message("choose a trigger to activate"), own, are_mandatory
                )
                action = yield from decide(decision)
                if action.verb is Verb.PASS:
                    for link in own:
                        board.tell(
                            "decline",
                            Message(
                                "{player} does not use the effect of {card}.",
                                player=player.name,
                                card=link.piece.name,
                            ),
                        )
                    break
                chosen = next(link for link in own if decision.activating(link) == action)
                own = [link for link in own if not _is_same_choice(link, chosen)]
                yield from activate(board, chosen)


def _chain_forced_effects(board: Board) -> Flow[None]:
    """Mandatory Quick Effects answer the last link before anyone has priority, each once in a Chain."""
    for player in (board.turn_player, board.turn_player.opponent):
        for piece, effect, _ in board.standing[EffectType.QUICK]:
            link = Link.of(piece, effect)
            is_chained = any(each.piece is piece and each.effect is effect for each in board.chain)
            if link.player is player and not is_chained and not activation_refusal(board, link):
                prompt = Message("choose a trigger to activate")
                yield from decide(TriggerChoice(board, player, prompt, [link], are_mandatory=True))
                yield from activate(board, link)


def _is_same_choice(link: Link, chosen: Link) -> bool:
    is_alternative = link.piece is chosen.piece and link.effect.choice == chosen.effect.choice != ""
    return link is chosen or is_alternative


def _has_missed_timing(board: Board, link: Link) -> bool:
    is_when = link.effect.optional == "when" and link.effect.type is EffectType.TRIGGER
    if not is_when or any(each in board.responding_to for each in (link.trigger, *link.more_triggers)):
        return False
    reason = Message(
        "{card} misses its timing: something else happened after its event.", card=link.piece.name
    )
    board.lapsed[link.piece] = Refusal(Rule.MISSED_TIMING, reason)
    board.tell("missed-timing", reason)
    return True


def _is_usable(board: Board, link: Link) -> bool:
    piece = link.piece
    if not link.source.is_current or (piece.is_on_field and not piece.face_up):
        return False
    if refusal := use_refusal(board, link):
        board.lapsed[piece] = refusal
    return refusal is None


def _resolve_chain(board: Board) -> Flow[None]:
    links = list(board.chain)
    while board.chain:
        yield from _resolve(board, board.chain[-1])
        board.chain.pop()
        yield from _without_a_chain(board)
        check_win_conditions(board)
    for link in links:
        if link.effect.type is EffectType.ACTIVATION and link.source.is_current and not _stays(board, link):
            link.piece.is_pending = link.is_negated
            moves.send(board, link.piece, "rule")


def _stays(board: Board, link: Link) -> bool:
    piece = link.piece
    if link.is_negated or ("equip" in piece.card.types and piece.host is None):
        return False
    return (
        piece.host is not None
        or piece.role is not None
        or any(affecting(board, Remains, piece))
        or not _STAYS_ON_THE_FIELD.isdisjoint(piece.card.types)
    )


def _resolve(board: Board, link: Link) -> Flow[None]:
    piece, number = link.piece, len(board.chain)
    if link.is_negated:
        board.tell(
            "resolve",
            Message(
                "Chain Link {number}: {card} was negated, and does nothing.", number=number, card=piece.name
            ),
        )
        return
    moves.move_on(board)
    is_card = link.effect.type is EffectType.ACTIVATION
    if not link.source.is_current and _must_stay(link):
        board.tell(
            "resolve",
            Message(
                "Chain Link {number}: {card} has left the field, and does nothing.",
                number=number,
                card=piece.name,
            ),
        )
        return
    # A card that negates its own kind is not in force until it has resolved.
    is_negated = (
        link.was_muted or (link.source.is_current and is_muted(board, piece)) or is_name_negated(board, piece)
    )
    if is_negated:
        board.tell(
            "resolve",
            Message(
                "Chain Link {number}: {card} resolves without effect: its effects are negated.",
                number=number,
                card=piece.name,
            ),
        )
    else:
        board.tell(
            "resolve", Message("Chain Link {number}: {card} resolves.", number=number, card=piece.name)
        )
    if is_card and link.source.is_current:
        _come_into_force(board, link, piece)
    if not is_negated:
        release_hidden_targets(link)
        yield from resolve_steps(board, link, link.effect.steps)


def _must_stay(link: Link) -> bool:
    """A card that stays on the field does nothing once it has left, unless that was its own cost."""
    if link.effect.type is EffectType.ACTIVATION:
        return not _STAYS_ON_THE_FIELD.isdisjoint(link.piece.card.types)
    return (
        link.origin in (Place.SPELL_ZONE, Place.FIELD_ZONE)
        and "self" not in link.kept
        and bool(link.effect.text)
    )


def _come_into_force(board: Board, link: Link, piece: Piece) -> None:
    piece.is_pending, piece.applies_since = False, len(board.log)
    if "equip" in piece.card.types and link.effect.targets:
        monsters = (seen.piece for seen in link.targets if seen.is_current and seen.piece.face_up)
        piece.host = next((monster for monster in monsters if monster.place is Place.MONSTER_ZONE), None)
    if piece.place is Place.FIELD_ZONE and board.play.one_field_spell:
        moves.clear_field_zone(board, [old for old in link.player.opponent.field_spells if old.face_up])

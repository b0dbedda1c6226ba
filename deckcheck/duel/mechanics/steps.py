"""Carrying out the steps of a script, as a cost or as an effect."""

from collections.abc import Callable

from deckcheck.core.message import Message, Word
from deckcheck.core.phrases import listed
from deckcheck.duel.mechanics import moves, summons
from deckcheck.duel.mechanics.endings import end, gain_life, inflict, pay_life
from deckcheck.duel.mechanics.free_moves import resolve_by_hand
from deckcheck.duel.mechanics.moves import Sent
from deckcheck.duel.mechanics.negation import negate
from deckcheck.duel.scripts.effects import Do, Joint, Pick, Range, Selector, Step
from deckcheck.duel.state.board import Board, Boost, Countdown, Link, Lock, Piece, names_of
from deckcheck.duel.state.decisions import CardChoice, Flow, OptionChoice, Purpose, how_many
from deckcheck.duel.state.selection import forbidder, players_on, points, select, stats
from deckcheck.duel.state.zones import spell_zone
from deckcheck.duel.terms import Activity, Place, Position

SUMMON_METHODS = {Do.FUSION_SUMMON: "fusion", Do.RITUAL_SUMMON: "ritual"}
_YES_OR_NO = {"yes": Word("answer", "Yes"), "no": Word("answer", "No")}


def pay_costs(board: Board, link: Link) -> Flow[None]:
    for step in link.effect.cost:
        yield from _carry_out(board, link, step, Purpose.COST)


def resolve_steps(board: Board, link: Link) -> Flow[None]:
    succeeded = True
    for index, step in enumerate(link.effect.steps):
        if not succeeded and step.joined is not Joint.ALSO:
            continue
        if step.optional and not (is_feasible(board, link, step) and (yield from _agrees(board, link, step))):
            succeeded = False
            continue
        if index and step.joined is Joint.THEN:
            moves.move_on(board)
        succeeded = yield from _carry_out(board, link, step, Purpose.EFFECT)


def _agrees(board: Board, link: Link, step: Step) -> Flow[bool]:
    prompt = Message("choose whether to {do} with {card}", do=step.do.label, card=link.piece.name)
    return (yield from OptionChoice(board, link.player, prompt, Purpose.EFFECT, _YES_OR_NO).ask()) == "yes"


def is_feasible(board: Board, link: Link, step: Step, purpose: Purpose = Purpose.EFFECT) -> bool:
    if step.do is Do.PAY_LIFE:
        return link.player.life >= points(board, link, step.amount)
    return (
        not step.cards or len(_candidates(board, link, step, step.cards, purpose)) >= step.cards.count.least
    )


def can_act_on(board: Board, link: Link, step: Step, piece: Piece) -> bool:
    if step.do is Do.SPECIAL_SUMMON:
        return summons.can_be_special_summoned(board, link.player, piece)
    if step.do in SUMMON_METHODS:
        return summons.can_be_made(board, link.player, piece, SUMMON_METHODS[step.do])
    return step.do is not Do.SET or spell_zone(board, link.player, piece.card) is not None


def _candidates(board: Board, link: Link, step: Step, cards: Selector, purpose: Purpose) -> list[Piece]:
    pieces = select(board, link, cards)
    if purpose is Purpose.COST:
        # A card does not pay for itself, unless its cost says so.
        if not cards.referent and link.piece in pieces:
            pieces.remove(link.piece)
        is_mandatory = link.effect.is_triggered and not link.effect.optional
        return pieces if is_mandatory else [piece for piece in pieces if not piece.is_marked]
    return [piece for piece in pieces if can_act_on(board, link, step, piece)]


def _pick(board: Board, link: Link, step: Step, cards: Selector, purpose: Purpose) -> Flow[list[Piece]]:
    pieces = _candidates(board, link, step, cards, purpose)
    if cards.referent or cards.pick is Pick.ALL:
        return pieces
    if cards.pick is Pick.TOP:
        return pieces[: -cards.count.least - 1 : -1]
    if cards.pick is Pick.RANDOM:
        return board.random.sample(pieces, min(cards.count.least, len(pieces)))
    prompt = Message(
        "choose {cards} for {card} ({do})",
        cards=how_many(cards.count, len(pieces)),
        card=link.piece.name,
        do=step.do.label,
    )
    return (yield from CardChoice(board, link.player, prompt, purpose, pieces, cards.count).ask())


def _carry_out(board: Board, link: Link, step: Step, purpose: Purpose) -> Flow[bool]:
    """Whether the step did anything."""
    if step.do is Do.EXCAVATE:
        return (yield from _excavate(board, link, step))
    if step.do is Do.BY_HAND:
        yield from resolve_by_hand(board, link)
        return True
    if step.do in _ON_THE_DUEL:
        return _ON_THE_DUEL[step.do](board, link, step)
    if step.cards is None:
        return False
    pieces = yield from _pick(board, link, step, step.cards, purpose)
    searched = [
        piece.owner for piece in pieces if piece.place is Place.DECK and step.cards.pick is not Pick.TOP
    ]
    done = []
    for piece in pieces:
        if piece.place is Place.MONSTER_ZONE:
            link.last_atk[piece] = stats(board, piece)[0]
        if step.do in _ON_A_CARD:
            is_done = _ON_A_CARD[step.do](board, link, step, piece, purpose.value)
        else:
            is_done = yield from _summon(board, link, step, piece)
        if is_done:
            done.append(piece)
    link.previous = tuple(done)
    for player in dict.fromkeys(searched):
        moves.shuffle(board, player)
    return bool(done)


def _summon(board: Board, link: Link, step: Step, monster: Piece) -> Flow[bool]:
    if not can_act_on(board, link, step, monster):
        return False
    if method := SUMMON_METHODS.get(step.do):
        yield from summons.make(board, link.player, monster, method)
        summons.succeed(board, monster, "special", method)
        return True
    yield from summons.special_summon(board, link.player, monster, step.position)
    summons.succeed(board, monster, "special")
    if step.bound and link.source.is_current and link.piece.is_on_field:
        link.piece.host = monster
    return True


def _excavate(board: Board, link: Link, step: Step) -> Flow[bool]:
    player = link.player
    pieces = moves.top_of_deck(player, step.count)
    if len(pieces) < step.count:
        return False
    board.tell(
        "excavate", Message("{player} excavates {cards}.", player=player.name, cards=names_of(pieces)), pieces
    )
    prompt = Message("choose the card to keep with {card}", card=link.piece.name)
    [kept] = yield from CardChoice(board, player, prompt, Purpose.EFFECT, pieces, Range(1, 1)).ask()
    moves.add_to_hand(board, kept)
    link.previous = (kept,)
    if step.to == "shuffle":
        moves.shuffle(board, player)
    elif step.to == "bottom":
        moves.put_at_bottom(player, [piece for piece in pieces if piece is not kept])
    return True


def _draw(board: Board, link: Link, step: Step) -> bool:
    players = [
        player
        for player in players_on(step.player, link.player)
        if not forbidder(board, player, Activity.DRAW)
    ]
    for player in players:
        board.this_turn.activities.append((player, Activity.DRAW))
        moves.draw(board, player, step.count)
    return bool(players)


def _pay_life(board: Board, link: Link, step: Step) -> bool:
    pay_life(board, link.player, points(board, link, step.amount))
    return True


def _gain_life(board: Board, link: Link, step: Step) -> bool:
    amount = points(board, link, step.amount)
    for player in players_on(step.player, link.player):
        gain_life(board, player, amount)
    return amount > 0


def _damage(board: Board, link: Link, step: Step) -> bool:
    if amount := points(board, link, step.amount):
        inflict(board, players_on(step.player, link.player), amount)
    return amount > 0


def _halve_damage(board: Board, link: Link, step: Step) -> bool:
    for player in players_on(step.player, link.player):
        board.this_turn.halved.append(player)
        board.tell(
            "effect", Message("{player} takes half damage for the rest of the turn.", player=player.name)
        )
    return True


def _prevent_battle_damage(board: Board, link: Link, step: Step) -> bool:
    if board.battle:
        board.battle.spared += players_on(step.player, link.player)
    return board.battle is not None


def _negate_attack(board: Board, link: Link, step: Step) -> bool:
    battle = board.battle
    if not battle or not battle.goes_on:
        return False
    battle.is_negated = True
    board.tell("negate", Message("The attack of {attacker} is negated.", attacker=battle.attacker.piece.name))
    return True


def _forbid(board: Board, link: Link, step: Step) -> bool:
    pieces = select(board, link, step.cards) if step.cards else []
    if step.what is None or (step.cards and not pieces):
        return False
    cards, do = {piece.card: piece for piece in pieces}, step.what.label
    for player in players_on(step.player, link.player):
        board.this_turn.locks.append(Lock(player, step.what, link.piece, tuple(cards)))
        if cards:
            text = Message(
                "{player} cannot {do} {cards} for the rest of the turn.",
                player=player.name,
                do=do,
                cards=names_of(cards.values()),
            )
        else:
            text = Message("{player} cannot {do} for the rest of the turn.", player=player.name, do=do)
        board.tell("effect", text, pieces)
    return True


def _win(board: Board, link: Link, step: Step) -> bool:
    if not step.turns:
        end(link.player, "card-effect", Message("{card} has resolved", card=link.piece.name))
    last_turn = board.turn + step.turns - 1
    board.countdowns.append(Countdown(last_turn, link.player, link.piece))
    board.tell(
        "effect",
        Message("{player} will win at the end of turn {turn}.", player=link.player.name, turn=last_turn),
    )
    return True


def _boost(board: Board, link: Link, step: Step, piece: Piece, how: str) -> bool:
    if piece.place is not Place.MONSTER_ZONE or not piece.face_up:
        return False
    piece.boosts += (Boost(step.atk, step.defense, step.until),)
    changes = [
        f"{change:+} {figure}" for change, figure in ((step.atk, "ATK"), (step.defense, "DEF")) if change
    ]
    board.tell(
        "effect",
        Message("{card} has {changes}.", card=piece.name, changes=listed(changes))
        if changes
        else Message("{card} has the same ATK.", card=piece.name),
    )
    return True


def _negate_effects(board: Board, link: Link, step: Step, piece: Piece, how: str) -> bool:
    if not piece.is_on_field or not piece.face_up:
        return False
    piece.negated_on = board.turn
    board.tell(
        "negate", Message("The effects of {card} are negated for the rest of the turn.", card=piece.name)
    )
    return True


def _change_position(board: Board, link: Link, step: Step, piece: Piece, how: str) -> bool:
    return moves.change_position(board, piece, step.position or Position.DEFENSE, quietly=step.quietly)


_ON_THE_DUEL: dict[Do, Callable[[Board, Link, Step], bool]] = {
    Do.DRAW: _draw,
    Do.PAY_LIFE: _pay_life,
    Do.GAIN_LIFE: _gain_life,
    Do.DAMAGE: _damage,
    Do.HALVE_DAMAGE: _halve_damage,
    Do.PREVENT_BATTLE_DAMAGE: _prevent_battle_damage,
    Do.NEGATE: lambda board, link, step: negate(board),
    Do.NEGATE_ATTACK: _negate_attack,
    Do.FORBID: _forbid,
    Do.WIN: _win,
}
_ON_A_CARD: dict[Do, Callable[[Board, Link, Step, Piece, str], bool]] = {
    Do.ADD_TO_HAND: lambda board, link, step, piece, how: moves.add_to_hand(board, piece),
    Do.RETURN_TO_DECK: lambda board, link, step, piece, how: moves.return_to_deck(board, piece, step.to),
    Do.DISCARD: lambda board, link, step, piece, how: moves.send(board, piece, how, way=Sent.DISCARDED),
    Do.TRIBUTE: lambda board, link, step, piece, how: moves.send(board, piece, how, way=Sent.TRIBUTED),
    Do.SEND_TO_GRAVEYARD: lambda board, link, step, piece, how: moves.send(board, piece, how),
    Do.DESTROY: lambda board, link, step, piece, how: moves.destroy(board, piece, how),
    Do.BANISH: lambda board, link, step, piece, how: moves.banish(board, piece, face_down=step.face_down),
    Do.SET: lambda board, link, step, piece, how: moves.set_spell(board, piece, link.player),
    Do.CHANGE_POSITION: _change_position,
    Do.BOOST: _boost,
    Do.NEGATE_EFFECTS: _negate_effects,
}

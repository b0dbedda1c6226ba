"""An attack, from its declaration to the end of the Damage Step."""

from deckcheck.core.message import Message
from deckcheck.core.phrases import Joined
from deckcheck.duel.flow.chains import one_chain, settle
from deckcheck.duel.flow.priority import Replay, card_of, target_of
from deckcheck.duel.mechanics import moves
from deckcheck.duel.mechanics.attacks import manner_of
from deckcheck.duel.mechanics.endings import inflict
from deckcheck.duel.mechanics.limits import did
from deckcheck.duel.mechanics.materials import unique_refusal
from deckcheck.duel.mechanics.replacing import replace_destruction
from deckcheck.duel.mechanics.triggers import happen, happen_to, start_of
from deckcheck.duel.state.actions import Action, Verb
from deckcheck.duel.state.board import Battle, Board, Piece, Player, Tracked, Trigger, Window
from deckcheck.duel.state.combat import Part
from deckcheck.duel.state.decisions import Flow, decide
from deckcheck.duel.state.lasting import Until, Whenever
from deckcheck.duel.state.selection import forbidder, stats
from deckcheck.duel.terms import Activity, Moment, Position, Timing

_ANNOUNCEMENTS = {moment: Joined("", [moment.label, "."]) for moment in Moment}


def enter(board: Board, moment: Moment) -> None:
    """Start a phase or a step."""
    _announce(board, moment)
    if moment is Moment.END_STEP:
        _expire(board, Until.END_OF_BATTLE_PHASE)
    is_awaited = moment in board.standing or Whenever in board.standing or board.in_force
    if is_awaited or moment is Moment.START_STEP:
        happen(board, start_of(board, moment))


def _announce(board: Board, moment: Moment) -> None:
    board.moment, board.has_acted = moment, False
    board.tell("moment", _ANNOUNCEMENTS[moment])
    moves.move_on(board)


def _expire(board: Board, until: Until) -> None:
    board.keep_in_force(lambda force: force.step.until is not until)


def attack(board: Board, action: Action) -> Flow[None]:
    player = board.turn_player
    battle = yield from _declare(board, action)
    while battle.goes_on and battle.lineup_changes != player.opponent.lineup_changes:
        attacker = battle.attacker.piece
        board.battle, board.window = None, Window.OPEN
        board.tell(
            "replay",
            Message(
                "Replay: {opponent}'s monsters have changed since {attacker} attacked.",
                opponent=player.opponent.name,
                attacker=attacker.name,
            ),
        )
        action = yield from decide(
            Replay(
                board,
                player,
                Message("pick a new target for {attacker}, or stop", attacker=attacker.name),
                attacker,
            )
        )
        if action.card == attacker.number:
            # Picking again is not a new declaration, so nothing can respond to it as one.
            battle = _aim(board, action)
            yield from settle(board)
            continue
        board.tell(
            "attack",
            Message("{attacker} does not attack again, and its attack is spent.", attacker=attacker.name),
        )
        if action.verb is Verb.PASS:
            return
        battle = yield from _declare(board, action)
    if battle.goes_on:
        yield from _damage_step(board, battle)
        board.moment = Moment.BATTLE_STEP
        board.tell("moment", Message("Back to the Battle Step."))
    else:
        board.tell("attack", Message("The attack of {attacker} stops.", attacker=battle.attacker.piece.name))
    board.battle = None


def _aim(board: Board, action: Action) -> Battle:
    attacker, target = card_of(board, action), target_of(board, action)
    lineup = board.turn_player.opponent.lineup_changes
    board.battle = Battle(Tracked.of(attacker), Tracked.of(target) if target else None, lineup)
    board.tell(
        "attack",
        Message("{attacker} attacks {target}.", attacker=attacker.name, target=target.name)
        if target
        else Message("{attacker} attacks directly.", attacker=attacker.name),
    )
    if target:
        happen(board, Trigger((Timing.ATTACKED,), target.controller, Tracked.of(target), others=(attacker,)))
    return board.battle


def _declare(board: Board, action: Action) -> Flow[Battle]:
    battle = _aim(board, action)
    attacker, manner = battle.attacker.piece, manner_of(target_of(board, action))
    attacker.attacked_on = board.turn
    did(board, board.turn_player, Activity.ATTACK, attacker, manner)
    happen_to(board, attacker, Timing.ATTACK, manner)
    if not (yield from one_chain(board, Window.ATTACK)):
        board.tell("window", Message("Neither player responds to the attack."))
    yield from settle(board)
    return battle


def _is_whole(battle: Battle) -> bool:
    return battle.goes_on and all(side.is_current for side in battle.sides)


def _damage_step(board: Board, battle: Battle) -> Flow[None]:
    _enter_timing(board, battle, Moment.DAMAGE_STEP_START)
    yield from settle(board)
    flipped: list[Tracked] = []
    if _is_whole(battle):
        _announce(board, Moment.BEFORE_CALCULATION)
        flipped += _flip_target(board, battle)
        _begin(board, battle, *["flipped"] * len(flipped))
        yield from settle(board)
    if _is_whole(battle):
        flipped += _flip_target(board, battle)
        _enter_timing(board, battle, Moment.CALCULATION)
        yield from one_chain(board, Window.RESPONSE)
    results = yield from _calculate(board, battle)
    _expire(board, Until.END_OF_CALCULATION)
    _enter_timing(board, battle, Moment.AFTER_CALCULATION)
    for event in results:
        happen(board, event)
    for monster in [seen.piece for seen in flipped if seen.is_current]:
        happen_to(board, monster, Timing.FLIPPED, "battle")
        if unique_refusal(monster.controller, monster):
            moves.destroy(board, monster, "rule")
    yield from settle(board)
    _enter_timing(board, battle, Moment.DAMAGE_STEP_END)
    yield from _destroy_losers(board, battle)
    yield from settle(board)


def _enter_timing(board: Board, battle: Battle, moment: Moment) -> None:
    _announce(board, moment)
    _begin(board, battle)


def _begin(board: Board, battle: Battle, *how: str) -> None:
    """The start of a timing concerns the attacker."""
    happen(board, start_of(board, board.moment)._replace(subject=battle.attacker, how=how))


def _flip_target(board: Board, battle: Battle) -> list[Tracked]:
    if not battle.target or battle.target.piece.face_up:
        return []
    moves.change_position(board, battle.target.piece, Position.DEFENSE, quietly=True)
    return [battle.target]


def _foe(battle: Battle, monster: Piece) -> Piece | None:
    return next((side.piece for side in battle.sides if side.piece is not monster), None)


def _calculate(board: Board, battle: Battle) -> Flow[list[Trigger]]:
    """Change Life Points and mark the losers. Returns the events that timing 4 can respond to."""
    if not _is_whole(battle):
        board.tell("battle", Message("There is no damage calculation: a monster has left the battle."))
        return []
    attacker = battle.attacker.piece
    atk = stats(board, attacker)[0]
    if battle.target is None:
        return _battled(battle) + _battle_damage(board, battle, attacker, attacker.controller.opponent, atk)
    target = battle.target.piece
    against = stats(board, target)[target.defending]
    board.tell(
        "battle",
        Message(
            "{attacker} ({atk} ATK) battles {target} ({against} {figure}).",
            attacker=attacker.name,
            atk=atk,
            target=target.name,
            against=against,
            figure="DEF" if target.defending else "ATK",
        ),
    )
    if target.defending or atk != against:
        losers = [target] if atk > against else [attacker] * (not target.defending)
    else:
        losers = [attacker, target] if atk or board.play.zero_atk_destroys else []
    beaten = yield from _unprotected(board, losers)
    for monster in beaten:
        text = Message(
            "{monster} is marked as destroyed, and stays on the field for now.", monster=monster.name
        )
        board.tell("battle", text)
    if atk < against:
        hurt = _battle_damage(board, battle, target, attacker.controller, against - atk)
    else:
        hurt = _battle_damage(
            board, battle, attacker, target.controller, 0 if target.defending else atk - against
        )
    # A loser's continuous effects still bear on the damage of its own battle.
    for monster in beaten:
        monster.is_marked = monster.is_on_field
    return _battled(battle) + hurt


def _unprotected(board: Board, losers: list[Piece]) -> Flow[list[Piece]]:
    beaten = []
    for monster in losers:
        is_safe = forbidder(board, monster.controller.opponent, Activity.DESTROY, monster, ("battle",))
        if not is_safe and not (yield from replace_destruction(board, monster, losers, saves=[True])):
            beaten.append(monster)
    return beaten


def _battled(battle: Battle) -> list[Trigger]:
    return [
        Trigger(
            (Timing.BATTLED,),
            side.piece.controller,
            side,
            (Part.ATTACKER if side is battle.attacker else Part.TARGET,),
            others=(foe,) if (foe := _foe(battle, side.piece)) else (),
        )
        for side in battle.sides
    ]


def _battle_damage(board: Board, battle: Battle, dealer: Piece, player: Player, damage: int) -> list[Trigger]:
    life = player.life
    if damage and player not in battle.spared:
        inflict(board, [player], damage, by_battle=True, by=dealer)
    timings, taken = (Timing.BATTLE_DAMAGE, Timing.DAMAGE), life - player.life
    return [Trigger(timings, player, Tracked.of(dealer), ("battle",), amount=taken)] if taken else []


def _destroy_losers(board: Board, battle: Battle) -> Flow[None]:
    losers = [monster for monster in battle.monsters if monster.is_marked]
    for monster in losers:
        how = ("battle", "in-defense") if monster.defending else ("battle",)
        if monster.is_marked and not (yield from replace_destruction(board, monster, losers, saves=[False])):
            moves.destroy(board, monster, *how, holder=_foe(battle, monster))

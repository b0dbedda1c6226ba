"""An attack, from its declaration to the end of the Damage Step."""

from deckcheck.core.message import Message
from deckcheck.core.phrases import Joined
from deckcheck.duel.flow.chains import one_chain, settle
from deckcheck.duel.flow.priority import Replay, card_of, target_of
from deckcheck.duel.mechanics import moves
from deckcheck.duel.mechanics.endings import inflict
from deckcheck.duel.mechanics.limits import did
from deckcheck.duel.mechanics.triggers import happen, happen_to, start_of
from deckcheck.duel.state.actions import Action, Verb
from deckcheck.duel.state.board import Battle, Board, Piece, Player, Tracked, Trigger, Window
from deckcheck.duel.state.decisions import Flow, decide
from deckcheck.duel.state.lasting import Until, Whenever
from deckcheck.duel.state.selection import forbidder, stats
from deckcheck.duel.terms import Activity, Moment, Position, Timing

_ANNOUNCEMENTS = {moment: Joined("", [moment.label, "."]) for moment in Moment}


def enter(board: Board, moment: Moment) -> None:
    """Start a phase, a step or a timing."""
    board.moment, board.has_acted = moment, False
    board.tell("moment", _ANNOUNCEMENTS[moment])
    moves.move_on(board)
    if moment in board.standing or Whenever in board.standing or board.in_force:
        happen(board, start_of(board, moment))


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
    return board.battle


def _declare(board: Board, action: Action) -> Flow[Battle]:
    battle = _aim(board, action)
    battle.attacker.piece.attacked_on = board.turn
    did(
        board,
        board.turn_player,
        Activity.ATTACK,
        battle.attacker.piece,
        "monster" if battle.target else "direct",
    )
    happen_to(board, battle.attacker.piece, Timing.ATTACK)
    if not (yield from one_chain(board, Window.ATTACK)):
        board.tell("window", Message("Neither player responds to the attack."))
    yield from settle(board)
    return battle


def _is_whole(battle: Battle) -> bool:
    return battle.goes_on and all(side.is_current for side in battle.sides)


def _damage_step(board: Board, battle: Battle) -> Flow[None]:
    enter(board, Moment.DAMAGE_STEP_START)
    yield from settle(board)
    flipped = None
    if _is_whole(battle):
        enter(board, Moment.BEFORE_CALCULATION)
        if battle.target and not battle.target.piece.face_up:
            flipped = battle.target
            moves.change_position(board, flipped.piece, Position.DEFENSE, quietly=True)
        yield from settle(board)
    if _is_whole(battle):
        enter(board, Moment.CALCULATION)
        yield from one_chain(board, Window.RESPONSE)
    hurt = _calculate(board, battle)
    board.keep_in_force(lambda force: force.step.until is not Until.END_OF_CALCULATION)
    enter(board, Moment.AFTER_CALCULATION)
    if hurt:
        happen(board, hurt)
    if flipped and flipped.is_current:
        happen_to(board, flipped.piece, Timing.FLIPPED, "battle")
    yield from settle(board)
    enter(board, Moment.DAMAGE_STEP_END)
    for monster in battle.monsters:
        if monster.is_marked:
            moves.destroy(board, monster, "battle")
    yield from settle(board)


def _calculate(board: Board, battle: Battle) -> Trigger | None:
    """Change Life Points and mark the losers. Returns the battle damage, if there is any."""
    if not _is_whole(battle):
        board.tell("battle", Message("There is no damage calculation: a monster has left the battle."))
        return None
    attacker = battle.attacker.piece
    atk = stats(board, attacker)[0]
    if battle.target is None:
        return _battle_damage(board, battle, attacker, attacker.controller.opponent, atk)
    target = battle.target.piece
    against = stats(board, target)[target.defending]
    figure = "DEF" if target.defending else "ATK"
    board.tell(
        "battle",
        Message(
            "{attacker} ({atk} ATK) battles {target} ({against} {figure}).",
            attacker=attacker.name,
            atk=atk,
            target=target.name,
            against=against,
            figure=figure,
        ),
    )
    trade = not target.defending and atk == against > 0
    for monster, loses in ((attacker, atk < against and not target.defending), (target, atk > against)):
        if (loses or trade) and not forbidder(
            board, monster.controller.opponent, Activity.DESTROY, monster, ("battle",)
        ):
            monster.is_marked = True
            board.tell(
                "battle",
                Message(
                    "{monster} is marked as destroyed, and stays on the field for now.", monster=monster.name
                ),
            )
    if atk < against:
        return _battle_damage(board, battle, target, attacker.controller, against - atk)
    return _battle_damage(
        board, battle, attacker, target.controller, 0 if target.defending else atk - against
    )


def _battle_damage(
    board: Board, battle: Battle, dealer: Piece, player: Player, damage: int
) -> Trigger | None:
    if not damage or player in battle.spared:
        return None
    inflict(board, [player], damage, by_battle=True, by=dealer)
    return Trigger((Timing.BATTLE_DAMAGE,), player, Tracked.of(dealer))

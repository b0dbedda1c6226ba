"""When a player may enter the Battle Phase or attack, and when they must."""

from deckcheck.core.message import Message
from deckcheck.duel.mechanics.summons import lock_refusal
from deckcheck.duel.mechanics.timing import window_refusal
from deckcheck.duel.state.board import Board, Piece, Player, Tracked
from deckcheck.duel.state.combat import AttacksAgain, AttacksAll, AttacksFirst, MustAttack, SkipsBattle
from deckcheck.duel.state.rules import Refusal, Rule
from deckcheck.duel.state.selection import affecting, applying, forbidder
from deckcheck.duel.terms import Activity, Moment, Place, Position, Timing


def battle_phase_refusal(board: Board, player: Player) -> Refusal | None:
    if player is not board.turn_player or board.moment is not Moment.MAIN_PHASE_1:
        return Refusal(Rule.ONE_BATTLE_PHASE, _now(board))
    if board.turn == 1:
        return Refusal(Rule.FIRST_TURN_BATTLE, Message("This is turn 1."))
    return window_refusal(board) or lock_refusal(board, player, Activity.BATTLE)


def _now(board: Board) -> Message:
    return Message("This is {player}'s {moment}.", player=board.turn_player.name, moment=board.moment.label)


def skip_battle_phase(board: Board) -> bool:
    """Whether an effect takes away the one that the turn player has called for. That spends the effect."""
    player = board.turn_player
    skips = [
        force for force, step in applying(board, SkipsBattle) if player in force.link.players(step.player)
    ]
    if skips:
        board.keep_in_force(lambda force: force not in skips)
        source = skips[0].link.piece.name
        text = Message("{player} skips this Battle Phase because of {card}.", player=player.name, card=source)
        board.tell("effect", text)
    return bool(skips)


def attack_refusal(board: Board, player: Player, attacker: Piece, target: Piece | None) -> Refusal | None:
    if board.turn == 1:
        return Refusal(Rule.FIRST_TURN_BATTLE, Message("This is turn 1."))
    if player is not board.turn_player or board.moment is not Moment.BATTLE_STEP:
        return Refusal(Rule.BATTLE_STEP_ONLY, _now(board))
    return (
        window_refusal(board) or _attacker_refusal(board, attacker, target) or _turn_refusal(board, attacker)
    )


def _attacker_refusal(board: Board, attacker: Piece, target: Piece | None) -> Refusal | None:
    if attacker.place is not Place.MONSTER_ZONE:
        reason = Message(
            "{card} is in {place}, not in {needed}.",
            card=attacker.name,
            place=attacker.place.the,
            needed=Place.MONSTER_ZONE.the,
        )
        return Refusal(Rule.WRONG_PLACE, reason)
    if attacker.position is not Position.ATTACK:
        return Refusal(
            Rule.ATTACK_POSITION,
            Message("{attacker} is in {position}.", attacker=attacker.name, position=attacker.position.label),
        )
    if attacker.attacked_on == board.turn and not _has_another_attack(board, attacker, target):
        return Refusal(Rule.ONE_ATTACK, Message("{attacker} has already attacked.", attacker=attacker.name))
    lock = lock_refusal(board, attacker.controller, Activity.ATTACK, attacker, manner_of(target))
    return lock or attack_target_refusal(board, attacker, target)


def manner_of(target: Piece | None) -> str:
    return "monster" if target else "direct"


def _has_another_attack(board: Board, attacker: Piece, target: Piece | None) -> bool:
    events = board.this_turn.events
    declared = [event for event in events if Timing.ATTACK in event.timings]
    own = [event for event in declared if event.subject == Tracked.of(attacker)]
    if target and any(affecting(board, AttacksAll, attacker)):
        met = [each.subject for each in events if Timing.ATTACKED in each.timings and attacker in each.others]
        if Tracked.of(target) not in met and not any("direct" in event.how for event in own):
            return True
    was_last = declared[-1:] == own[-1:]
    return len(own) <= sum(
        was_last or not step.in_a_row for _, step in affecting(board, AttacksAgain, attacker)
    )


def _can_attack(board: Board, monster: Piece) -> bool:
    return any(not _attacker_refusal(board, monster, each) for each in attack_targets(monster.controller))


def _turn_refusal(board: Board, attacker: Piece) -> Refusal | None:
    leaders = [each for each in attacker.controller.monsters if any(affecting(board, AttacksFirst, each))]
    for leader in leaders:
        if attacker not in leaders and _can_attack(board, leader):
            reason = Message("No other monster can attack while {card} can.", card=leader.name)
            return Refusal(Rule.FORBIDDEN_BY_EFFECT, reason)
    return None


def attack_targets(player: Player) -> list[Piece | None]:
    return [*player.opponent.monsters] or [None]


def attack_target_refusal(board: Board, attacker: Piece, target: Piece | None) -> Refusal | None:
    player = attacker.controller
    if target is None:
        reason = Message("{opponent} controls a monster.", opponent=player.opponent.name)
        return Refusal(Rule.ATTACK_TARGET, reason) if player.opponent.monsters else None
    if target not in player.opponent.monsters:
        reason = Message(
            "{target} is not a monster that {opponent} controls.",
            target=target.name,
            opponent=player.opponent.name,
        )
        return Refusal(Rule.ATTACK_TARGET, reason)
    shield = forbidder(board, player, Activity.CHOOSE_TO_ATTACK, target, (), attacker)
    if shield:
        reason = Message(
            "{source} keeps {target} from being attacked.", source=shield.name, target=target.name
        )
        return Refusal(Rule.FORBIDDEN_BY_EFFECT, reason)
    return None


def moving_on_refusal(board: Board) -> Refusal | None:
    """A monster that must attack keeps its player in the Battle Step, and sends them there if they can go."""
    player = board.turn_player
    if MustAttack not in board.standing and MustAttack not in board.in_force:
        return None
    if board.moment is Moment.BATTLE_STEP or not battle_phase_refusal(board, player):
        for monster in player.monsters:
            if any(affecting(board, MustAttack, monster)) and _can_attack(board, monster):
                return Refusal(Rule.MUST_ATTACK, Message("{card} can still attack.", card=monster.name))
    return None

"""Steps that move a monster to the other side of the field, or turn an attack to another monster."""

from collections.abc import Sequence

from deckcheck.core.message import Message, Word
from deckcheck.duel.mechanics import moves
from deckcheck.duel.state.board import Board, Link, Piece, Player, Tracked
from deckcheck.duel.state.effects import Selector, Step, When
from deckcheck.duel.state.lasting import Until, Whenever
from deckcheck.duel.state.zones import monster_zones
from deckcheck.duel.terms import Moment, Place

_BORROWED = "borrowed monsters"


def _hand_over(board: Board, monster: Piece, player: Player) -> None:
    """It does not leave the field, so all that applied to it still does."""
    zones = monster_zones(board, player, monster)
    if not zones:
        moves.send(board, monster, "rule")
        return
    monster.controller.monsters.remove(monster)
    player.monsters.append(monster)
    monster.controller, monster.zone, monster.applies_since = player, zones[0], len(board.log)
    for side in board.players:
        side.lineup_changes += 1
    board.tell("move", Message("{player} takes control of {card}.", player=player.name, card=monster.name))


class GiveBack(Step):
    label = Word("to do", "give back control")

    def apply_to(self, board: Board, link: Link, piece: Piece) -> bool:
        is_held = piece.controller is link.player
        if is_held:
            _hand_over(board, piece, link.player.opponent)
        return is_held


_GIVES_BACK = Whenever(when=(When(Moment.END_PHASE),), steps=(GiveBack(Selector(_BORROWED)),), once=True)


class TakeControl(Step):
    label = Word("to do", "take control")

    until: Until = Until.LEAVES_FIELD
    """Or `END_OF_TURN`, to give it back in the End Phase."""

    def can_act_on(self, board: Board, link: Link, piece: Piece) -> bool:
        is_theirs = piece.place is Place.MONSTER_ZONE and piece.controller is not link.player
        return is_theirs and bool(monster_zones(board, link.player, piece, link.spent))

    def apply(self, board: Board, link: Link, pieces: Sequence[Piece]) -> bool:
        for monster in pieces:
            _hand_over(board, monster, link.player)
        if pieces and self.until is Until.END_OF_TURN:
            link.kept[_BORROWED] = tuple(Tracked.of(each) for each in pieces if each.is_on_field)
            _GIVES_BACK.apply(board, link, ())
        return link.acted_on(pieces)


class RedirectAttack(Step):
    label = Word("to do", "redirect the attack")

    def apply_to(self, board: Board, link: Link, piece: Piece) -> bool:
        battle = board.battle
        if not battle or not battle.goes_on or piece is battle.attacker.piece:
            return False
        battle.target = Tracked.of(piece)
        text = Message("{attacker} attacks {target}.", attacker=battle.attacker.piece.name, target=piece.name)
        board.tell("attack", text)
        return True

"""Steps that put cards in Spell & Trap Zones or beneath monsters, take them from there, or turn them."""

from collections.abc import Sequence

from deckcheck.core.card import Kind
from deckcheck.core.message import Message, Word
from deckcheck.duel.mechanics import moves
from deckcheck.duel.mechanics.limits import did
from deckcheck.duel.mechanics.materials import unique_refusal
from deckcheck.duel.state.board import Board, Link, Piece, Player, Tracked
from deckcheck.duel.state.decisions import CardChoice, Flow, Purpose
from deckcheck.duel.state.effects import ONE, THIS_CARD, Amount, Condition, Range, Selector, Step, value_of
from deckcheck.duel.state.faces import role_of
from deckcheck.duel.state.selection import forbidder, hold, is_among, select
from deckcheck.duel.state.zones import main_zones, monster_zones, pendulum_zones
from deckcheck.duel.steps.moving import Move
from deckcheck.duel.terms import Activity, Place, Position, Timing


def _free_zones(board: Board, link: Link, player: Player, zones: Sequence[int]) -> int:
    taken = [piece.zone for piece in player.spells if piece not in link.spent]
    # A Spell that is being weighed in the hand will take a zone of its own.
    is_coming = link.effect.type == "activation" and link.piece.place is Place.HAND and player is link.player
    is_coming = is_coming and "field" not in link.piece.card.types
    free = [zone for zone in main_zones(board) if zone not in taken]
    return min(len(free) - is_coming, sum(zone in zones for zone in free))


class _ToSpellZone(Move):
    def side(self, link: Link, piece: Piece) -> Player:
        return link.player

    def zones(self, board: Board) -> Sequence[int]:
        return main_zones(board)

    def can_act_on(self, board: Board, link: Link, piece: Piece) -> bool:
        return piece.card.kind is not Kind.TOKEN and self.can_take(board, link, [piece])

    def can_take(self, board: Board, link: Link, pieces: Sequence[Piece]) -> bool:
        sides = [self.side(link, piece) for piece in pieces if "field" not in piece.card.types]
        return all(sides.count(side) <= _free_zones(board, link, side, self.zones(board)) for side in sides)


class Set(_ToSpellZone):
    label = Word("to do", "set")

    def can_act_on(self, board: Board, link: Link, piece: Piece) -> bool:
        if piece.card.kind is Kind.MONSTER and link.effect.text:
            return False
        return super().can_act_on(board, link, piece) and not forbidder(
            board, link.player, Activity.SET, piece
        )

    def apply_to(self, board: Board, link: Link, piece: Piece) -> bool:
        did(board, link.player, Activity.SET, piece)
        return moves.set_spell(board, piece, link.player)


class SetAsSpell(_ToSpellZone):
    label = Word("to do", "set")

    def apply_to(self, board: Board, link: Link, piece: Piece) -> bool:
        role = role_of(piece.printed, Kind.SPELL, "normal")
        if not moves.put_spell(board, piece, link.player, Timing.SET, face_up=False, role=role):
            return False
        board.tell(
            "set", Message("{player} Sets {card}.", player=link.player.name, card=piece.name), (piece,)
        )
        return True


class PlaceFaceUp(_ToSpellZone):
    """A monster becomes a Continuous Spell or Trap, or a Pendulum Scale."""

    label = Word("to do", "place")

    kind: Kind | None = None
    card_type: str = "continuous"
    on_owners_side: bool = False

    def side(self, link: Link, piece: Piece) -> Player:
        return piece.owner if self.on_owners_side else link.player

    def zones(self, board: Board) -> Sequence[int]:
        return pendulum_zones(board) if self.card_type == "pendulum" else main_zones(board)

    def can_act_on(self, board: Board, link: Link, piece: Piece) -> bool:
        if self.kind is None and piece.card.types.isdisjoint(("continuous", "field")):
            return False
        if piece.place is Place.SPELL_ZONE or unique_refusal(link.player, piece):
            return False
        return super().can_act_on(board, link, piece)

    def apply_to(self, board: Board, link: Link, piece: Piece) -> bool:
        role = role_of(piece.printed, self.kind, self.card_type) if self.kind else None
        if not moves.put_spell(board, piece, self.side(link, piece), Timing.PLACED, face_up=True, role=role):
            return False
        piece.applies_since = len(board.log)
        text = Message("{card} is placed face-up in {place}.", card=piece.name, place=piece.place.the)
        board.tell("move", text, (piece,))
        return True


def _holders(board: Board, link: Link, holder: Selector) -> list[Piece]:
    monsters = select(board, link, holder)
    return [
        each
        for each in monsters
        if each.place is Place.MONSTER_ZONE and each.face_up and each not in link.spent
    ]


def _has_holder(board: Board, link: Link, holder: Selector) -> bool:
    """One that is yet to be targeted or summoned is taken on trust."""
    is_known = holder.referent in ("", "self", "event", "equipped", *link.kept)
    return not is_known or link.effect.moves_itself or bool(_holders(board, link, holder))


def _choose_holder(board: Board, link: Link, monsters: list[Piece]) -> Flow[Piece | None]:
    if len(monsters) < 2:
        return next(iter(monsters), None)
    prompt = Message("choose the monster for {card}", card=link.piece.name)
    return (yield from CardChoice(board, link.player, prompt, Purpose.EFFECT, monsters, ONE).ask())[0]


def _may_equip(board: Board, link: Link, piece: Piece, host: Piece) -> bool:
    """Whoever equips it, an Equip Spell or a Union monster goes only to what its own text allows."""
    if piece is link.piece or piece.card.types.isdisjoint(("equip", "union")):
        return True
    is_union = "union" in piece.card.types
    own = [
        each
        for each in piece.script.effects
        if each.targets and (any(each.find(Equip)) if is_union else each.type == "activation")
    ]
    return all(is_among(board, Link.of(piece, each), each.targets[0], host, host.place) for each in own[:1])


class Equip(_ToSpellZone):
    label = Word("to do", "equip")

    holder: Selector = THIS_CARD
    provided: tuple[Condition, ...] = ()

    def is_possible(self, board: Board, link: Link) -> bool:
        return _has_holder(board, link, self.holder) and hold(board, link, self.provided)

    def can_act_on(self, board: Board, link: Link, piece: Piece) -> bool:
        if self.holder.referent and _holders(board, link, self.holder) == [piece]:
            return False
        holders = _holders(board, link, self.holder)
        if holders and not any(_may_equip(board, link, piece, each) for each in holders):
            return False
        return piece.place is Place.SPELL_ZONE or super().can_act_on(board, link, piece)

    def can_take(self, board: Board, link: Link, pieces: Sequence[Piece]) -> bool:
        is_activated = link.effect.type == "activation"
        others = [piece for piece in pieces if piece.place is not Place.SPELL_ZONE]
        return super().can_take(
            board, link, [each for each in others if not (is_activated and each is link.piece)]
        )

    def carry_out(self, board: Board, link: Link, pieces: Sequence[Piece]) -> Flow[bool]:
        monsters = [
            each
            for each in _holders(board, link, self.holder)
            if each not in pieces and all(_may_equip(board, link, piece, each) for piece in pieces)
        ]
        host = yield from _choose_holder(board, link, monsters if pieces else [])
        return link.acted_on([piece for piece in pieces if host and self._equip(board, link, piece, host)])

    def _equip(self, board: Board, link: Link, piece: Piece, host: Piece) -> bool:
        kind = Kind.TRAP if piece.card.kind is Kind.TRAP else Kind.SPELL
        role = None if "equip" in piece.card.types else role_of(piece.printed, kind, "equip")
        if piece.place is Place.SPELL_ZONE:
            piece.host, piece.role = host, role
            moves.note_equipping(board, piece)
        elif not moves.put_spell(
            board, piece, link.player, Timing.EQUIPPED, face_up=True, role=role, host=host
        ):
            return False
        board.tell(
            "move", Message("{card} is equipped to {host}.", card=piece.name, host=host.name), (piece,)
        )
        return True


class Attach(Move):
    label = Word("to do", "attach")

    holder: Selector = THIS_CARD
    with_materials: bool = False

    def is_possible(self, board: Board, link: Link) -> bool:
        return _has_holder(board, link, self.holder)

    def can_act_on(self, board: Board, link: Link, piece: Piece) -> bool:
        return piece.card.kind is not Kind.TOKEN and _holders(board, link, self.holder) != [piece]

    def carry_out(self, board: Board, link: Link, pieces: Sequence[Piece]) -> Flow[bool]:
        monsters = [each for each in _holders(board, link, self.holder) if each.printed.rank is not None]
        host = yield from _choose_holder(
            board, link, [each for each in monsters if pieces and each not in pieces]
        )
        if host is None:
            return link.acted_on([])
        for piece in pieces:
            moves.attach(board, piece, host, self.why(link), with_materials=self.with_materials)
            if host.place is not Place.MONSTER_ZONE:
                moves.send(board, piece, "rule")
        return link.acted_on(pieces)


class Detach(Step):
    label = Word("to do", "detach")

    holder: Selector = THIS_CARD
    least: Amount | None = 1
    """None for all of them."""
    most: Amount | None = None
    named: str = ""

    def _materials(self, board: Board, link: Link) -> list[Piece]:
        return [each for host in select(board, link, self.holder) for each in board.materials_of(host)]

    def is_possible(self, board: Board, link: Link) -> bool:
        is_known = self.holder.referent in ("", "self", *link.kept)
        return not is_known or len(self._materials(board, link)) >= max(
            value_of(board, link, self.least or 1), 1
        )

    def carry_out(self, board: Board, link: Link, pieces: Sequence[Piece]) -> Flow[bool]:
        chosen = self._materials(board, link)
        if not self.is_possible(board, link):
            return False
        if self.least is not None:
            least = value_of(board, link, self.least)
            count = Range(least, max(value_of(board, link, self.most or self.least), least))
            prompt = Message("choose what to detach for {card}", card=link.piece.name)
            purpose = Purpose.COST if link.is_paying else Purpose.EFFECT
            chosen = yield from CardChoice(board, link.player, prompt, purpose, chosen, count).ask()
        for piece in chosen:
            moves.send(board, piece, "cost" if link.is_paying else "effect", way=moves.Sent.DETACHED)
        if self.named:
            link.kept[self.named] = tuple(map(Tracked.of, chosen))
        return link.acted_on(chosen)


class ChangePosition(Step):
    label = Word("to do", "change position")

    position: Position | None = None
    """None for the other one."""
    quietly: bool = False
    """Flip effects are not activated."""

    def _position(self, piece: Piece) -> Position:
        return self.position or (Position.ATTACK if piece.defending else Position.DEFENSE)

    def can_act_on(self, board: Board, link: Link, piece: Piece) -> bool:
        is_stuck = "link" in piece.card.types or (
            self.position is Position.SET and piece.card.kind is Kind.TOKEN
        )
        return not link.effect.text or not (is_stuck or piece.position is self._position(piece))

    def apply_to(self, board: Board, link: Link, piece: Piece) -> bool:
        return moves.change_position(board, piece, self._position(piece), quietly=self.quietly)


class ReturnToField(Step):
    """A monster that was banished for a while comes back. That is no summon."""

    label = Word("to do", "return to the field")

    def apply_to(self, board: Board, link: Link, piece: Piece) -> bool:
        zones = monster_zones(board, piece.owner, piece)
        if piece.card.kind is not Kind.MONSTER or not zones:
            return moves.send(board, piece, "rule")
        moves.put_monster(board, piece, piece.owner, zones[0], Position.ATTACK)
        board.tell("move", Message("{card} returns to the field.", card=piece.name), (piece,))
        return True

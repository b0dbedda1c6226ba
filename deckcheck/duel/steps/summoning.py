"""Steps that summon."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from enum import StrEnum
from itertools import permutations

from deckcheck.core.card import Card
from deckcheck.core.message import Message, Word
from deckcheck.duel.mechanics import plays, summons
from deckcheck.duel.mechanics.materials import Recipe, room_refusal, unique_refusal
from deckcheck.duel.state.board import Board, Link, Piece, Player, Tracked
from deckcheck.duel.state.decisions import CardChoice, Flow, OptionChoice, Purpose
from deckcheck.duel.state.effects import (
    Amount,
    Does,
    Effect,
    EffectType,
    Range,
    Referent,
    Selector,
    Step,
    Who,
    value_of,
)
from deckcheck.duel.state.faces import printed_face
from deckcheck.duel.state.lasting import ExtraMaterial
from deckcheck.duel.state.rules import Refusal, Rule
from deckcheck.duel.state.script import Revival, Script
from deckcheck.duel.state.selection import face_of, forbidder, recall
from deckcheck.duel.state.zones import (
    CENTER_ZONE,
    EXTRA_MONSTER_ZONES,
    monster_zones,
    pendulum_zones,
    pointed_zones,
    zones_beside,
)
from deckcheck.duel.terms import Activity, Place, Position

SEVERAL = "several"
"""The way of summoning that takes two or more monsters at once, as a lock names it."""

_TOKEN_SCRIPT = Script()
_LABELS = {
    "fusion": Word("to do", "fusion summon"),
    "ritual": Word("to do", "ritual summon"),
    "synchro": Word("to do", "synchro summon"),
    "xyz": Word("to do", "xyz summon"),
    "link": Word("to do", "link summon"),
}


class Zones(StrEnum):
    MAIN = "main"
    EXTRA = "extra"
    CENTER = "center"


class _Summons(Step):
    label = Word("to do", "special summon")
    moves_cards = takes_all_or_none = True

    position: Position | None = None

    def may_leave_field(self, effect: Effect) -> bool:
        return False

    def includes(self, places: Sequence[Place]) -> Iterator[Does]:
        yield Does.SPECIAL_SUMMON
        yield from [Does.SUMMON_FROM_DECK] * (Place.DECK in places)
        yield from [Does.SUMMON_FROM_GRAVEYARD] * (Place.GRAVEYARD in places)

    def refusal(self, board: Board, link: Link) -> Refusal | None:
        return summons.lock_refusal(board, link.player, Activity.SPECIAL_SUMMON, None, "special")

    def finish(self, board: Board, link: Link, monsters: Sequence[Piece], proper: Collection[Piece]) -> bool:
        """A procedure's summon can still be negated, so the turn's flow completes it."""
        for monster in monsters:
            if link.effect.type is EffectType.SUMMON:
                monster.is_pending = True
            else:
                summons.succeed(board, monster, is_proper=monster in proper)
        return link.acted_on(monsters)


class SpecialSummon(_Summons):
    side: Who = Who.YOU
    """Whose field it goes to. With both, the player chooses."""
    zones: Zones | None = None
    pointed_by: Selector | None = None
    beside: Selector | None = None
    """It goes next to one of these monsters, or into its column."""
    ignoring: bool = False
    """Its summoning conditions."""
    treated_as: str = ""
    """A method that the summon counts as."""
    made_of: Selector | None = None
    """The cards that an earlier step spent for it."""
    bound: bool = False
    """The summoned monster and this card are destroyed together."""

    def _among(self, board: Board, link: Link) -> Collection[int] | None:
        if self.pointed_by:
            links = [
                each for each in recall(board, link, self.pointed_by) if each.place is Place.MONSTER_ZONE
            ]
            own = [each for each in links if each.controller is link.player and each not in link.spent]
            arrows = Counter(zone for each in own for zone in pointed_zones(each))
            return {zone for zone, count in arrows.items() if count >= self.pointed_by.count.least}
        if self.beside:
            return {zone for each in recall(board, link, self.beside) for zone in zones_beside(each)}
        choices = {Zones.MAIN: range(5), Zones.EXTRA: EXTRA_MONSTER_ZONES, Zones.CENTER: (CENTER_ZONE,)}
        return choices[self.zones] if self.zones else None

    def _zones(self, board: Board, link: Link, side: Player, piece: Piece) -> list[int]:
        among, leaving = self._among(board, link), side.monsters if link.makes_room else link.spent
        if unique_refusal(side, piece, leaving):
            return []
        return [zone for zone in monster_zones(board, side, piece, leaving) if among is None or zone in among]

    def _sides(self, board: Board, link: Link, piece: Piece) -> list[Player]:
        return [side for side in link.players(self.side) if self._zones(board, link, side, piece)]

    def can_act_on(self, board: Board, link: Link, piece: Piece) -> bool:
        if "link" in piece.card.types and self.position not in (None, Position.ATTACK):
            return False
        materials, how = recall(board, link, self.made_of) if self.made_of else [], (self.treated_as,)
        if any(
            forbidder(board, link.player, Activity.USE_AS_MATERIAL, each, how, piece) for each in materials
        ):
            return False
        is_own_method = self.treated_as in piece.card.types and piece.script.summoning.has_method
        return (
            summons.allows_summon(board, link, piece, ignoring=self.ignoring or is_own_method)
            and not summons.special_lock_refusal(
                board, link.player, piece, self.treated_as or "special", link
            )
            and bool(self._sides(board, link, piece))
        )

    def can_take(self, board: Board, link: Link, pieces: Sequence[Piece]) -> bool:
        if len(pieces) < 2:
            return True
        if forbidder(board, link.player, Activity.SPECIAL_SUMMON, None, (SEVERAL,)):
            return False
        rules = [
            piece.card
            for piece in pieces
            if piece.script.summoning.times_a_turn or piece.script.summoning.is_unique
        ]
        side = link.players(self.side)[0]
        return len(set(rules)) == len(rules) and _all_fit(
            [self._zones(board, link, side, each) for each in pieces]
        )

    def shortfall(self, board: Board, link: Link) -> Refusal | None:
        if self.cards.referent != Referent.SELF:
            return None
        piece, player = link.piece, link.player
        return summons.special_lock_refusal(board, player, piece) or room_refusal(board, player, piece)

    def carry_out(self, board: Board, link: Link, pieces: Sequence[Piece]) -> Flow[bool]:
        came, proper = [], []
        for piece in sorted(pieces, key=lambda each: len(self._zones(board, link, link.player, each))):
            if not self.can_act_on(board, link, piece):
                continue
            if self.treated_as or not link.effect.text or summons.is_own_way(board, link, piece):
                proper.append(piece)
            side, how = (yield from self._side(board, link, piece)), [self.treated_as] * bool(self.treated_as)
            zones = self._among(board, link)
            yield from summons.special_summon(
                board, link.player, piece, self.position, *how, zones=zones, side=side
            )
            came.append(piece)
            if self.bound and link.source.is_current and link.piece.is_on_field:
                link.piece.host = piece
        return self.finish(board, link, came, proper)

    def _side(self, board: Board, link: Link, piece: Piece) -> Flow[Player]:
        sides = self._sides(board, link, piece)
        if len(sides) == 1:
            return sides[0]
        options = {"you": Message("Your field"), "opponent": Message("The opponent's field")}
        prompt = Message("choose the field of {monster}", monster=piece.name)
        return sides[
            (yield from OptionChoice(board, link.player, prompt, Purpose.EFFECT, options).ask()) != "you"
        ]


def _all_fit(zones: Sequence[Sequence[int]]) -> bool:
    """Each monster gets one of its own zones, and only one of them an Extra Monster Zone."""
    own = [{min(zone, EXTRA_MONSTER_ZONES[0]) for zone in each} for each in zones]
    return any(
        all(zone in each for zone, each in zip(given, own, strict=True))
        for given in permutations(set().union(*own), len(own))
    )


class SummonTokens(SpecialSummon):
    token: Card = Card()
    count: Amount = 1
    up_to: bool = False
    named: str = ""

    def _new(self, board: Board, link: Link) -> Piece:
        return Piece(len(board.pieces), self.token, _TOKEN_SCRIPT, link.player, Place.GONE)

    def _room(self, board: Board, link: Link) -> int:
        token = self._new(board, link)
        if not self.can_act_on(board, link, token):
            return 0
        if forbidder(board, link.player, Activity.SPECIAL_SUMMON, None, (SEVERAL,)):
            return 1
        return max(len(self._zones(board, link, side, token)) for side in link.players(self.side))

    def is_possible(self, board: Board, link: Link) -> bool:
        return self._room(board, link) >= (1 if self.up_to else max(value_of(board, link, self.count), 1))

    def carry_out(self, board: Board, link: Link, pieces: Sequence[Piece]) -> Flow[bool]:
        count = min(value_of(board, link, self.count), self._room(board, link))
        if not self.is_possible(board, link) or count < 1:
            return link.acted_on([])
        if self.up_to and count > 1:
            options = {str(number): Message("{number}", number=number) for number in range(count, 0, -1)}
            prompt = Message("choose how many Tokens {card} summons", card=link.piece.name)
            count = int((yield from OptionChoice(board, link.player, prompt, Purpose.EFFECT, options).ask()))
        tokens = [board.add(self.token, _TOKEN_SCRIPT, link.player, Place.GONE) for _ in range(count)]
        if self.named:
            link.kept[self.named] = tuple(map(Tracked.of, tokens))
        return (yield from super().carry_out(board, link, tokens))


class SummonAsMonster(SummonTokens):
    """A Trap summons itself as the monster that `token` describes."""

    def can_act_on(self, board: Board, link: Link, piece: Piece) -> bool:
        return super().can_act_on(board, link, self._new(board, link))

    def carry_out(self, board: Board, link: Link, pieces: Sequence[Piece]) -> Flow[bool]:
        for piece in pieces:
            yield from summons.special_summon(board, link.player, piece, self.position)
            piece.role = printed_face(self.token, piece.script.identity)
        return self.finish(board, link, pieces, ())


class SummonWith(_Summons):
    """A Fusion, Ritual, Synchro, Xyz or Link Summon, or a `special` one that spends the materials."""

    method: str = "fusion"
    using: Selector | None = None
    is_exact: bool = False
    replaces: bool = False
    spends: str = ""
    """`banish`, `shuffle`, `bottom`, `destroy`, `tribute` or `send`, if not what the method does."""
    from_graveyard: str = ""
    """The same, for the materials that are there."""
    extra: ExtraMaterial | None = None
    by_atk: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "label", _LABELS.get(self.method, _Summons.label))

    def includes(self, places: Sequence[Place]) -> Iterator[Does]:
        yield from super().includes(places)
        sources = self.using.places if self.using else ()
        yield from [Does.SEND_FROM_DECK] * (Place.DECK in sources and self.spends in ("", "send", "tribute"))

    def _recipe(self, link: Link) -> Recipe:
        return Recipe(self.method, link, self.using, self.is_exact, self.replaces, self.extra, self.by_atk)

    def can_act_on(self, board: Board, link: Link, piece: Piece) -> bool:
        return summons.can_be_made(board, link.player, piece, self._recipe(link))

    def shortfall(self, board: Board, link: Link) -> Refusal | None:
        return Refusal(
            Rule.MATERIALS, Message("{card} has no card to {do}.", card=link.piece.name, do=self.label)
        )

    def carry_out(self, board: Board, link: Link, pieces: Sequence[Piece]) -> Flow[bool]:
        came = []
        for monster in pieces:
            if self.can_act_on(board, link, monster):
                recipe = self._recipe(link)
                yield from summons.make(board, link.player, monster, recipe, self._spends, self.position)
                came.append(monster)
        return self.finish(board, link, came, came)

    def _spends(self, material: Piece) -> str:
        return (material.place is Place.GRAVEYARD and self.from_graveyard) or self.spends


class NormalSummon(Step):
    label = Word("to do", "Normal Summon")

    tributes: int | None = None
    """If not as many as its Level needs."""

    def can_act_on(self, board: Board, link: Link, piece: Piece) -> bool:
        return not plays.normal_summon_refusal(board, link.player, piece, is_free=True, needed=self.tributes)

    def carry_out(self, board: Board, link: Link, pieces: Sequence[Piece]) -> Flow[bool]:
        for monster in pieces[:1]:
            yield from summons.bring_from_hand(board, link.player, monster, Position.ATTACK, self.tributes)
            summons.succeed(board, monster)
        return link.acted_on(pieces[:1])


class PendulumSummon(SpecialSummon):
    """The procedure of the card in the left Pendulum Zone."""

    label = Word("to do", "pendulum summon")

    treated_as: str = "pendulum"

    def _summonable(self, board: Board, link: Link) -> list[Piece]:
        player, zones = link.player, pendulum_zones(board)
        scales = [
            face_of(board, each).scale for each in player.spells if each.zone in zones and _is_scale(each)
        ]
        if len(scales) < 2 or None in scales or link.piece.zone != zones[0]:
            return []
        between = range(min(each or 0 for each in scales) + 1, max(each or 0 for each in scales))
        pool = player.hand + [each for each in player.piles[Place.EXTRA_DECK] if each.face_up]
        return [
            each
            for each in pool
            if face_of(board, each).level in between
            and (each.was_summoned_properly or not summons.needs_its_own_summon(each))
            and (each.was_summoned_properly or each.script.summoning.revival is Revival.FREELY)
            and self.can_act_on(board, link, each)
        ]

    def is_possible(self, board: Board, link: Link) -> bool:
        return bool(self._summonable(board, link))

    def carry_out(self, board: Board, link: Link, pieces: Sequence[Piece]) -> Flow[bool]:
        def objection(monsters: Sequence[Piece]) -> Refusal | None:
            reason = Message("{card} cannot take these cards together.", card=link.piece.name)
            return None if self.can_take(board, link, monsters) else Refusal(Rule.NO_ZONE, reason)

        prompt, pool = Message("choose the monsters to Pendulum Summon"), self._summonable(board, link)
        choice = CardChoice(board, link.player, prompt, Purpose.EFFECT, pool, Range(1, 6), objection)
        return (yield from super().carry_out(board, link, (yield from choice.ask())))


def _is_scale(piece: Piece) -> bool:
    return piece.role is not None and "pendulum" in piece.role.types and not piece.is_pending

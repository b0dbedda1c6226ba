"""Effects that last: the steps of a continuous effect, which an activated one can also leave in force.

The rules ask `selection.applying` for a family of them. A new one subclasses `Lasting`, or one of these.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import StrEnum
from typing import Any, ClassVar, Self

from deckcheck.core.message import Message, Word
from deckcheck.core.phrases import listed
from deckcheck.duel.state.board import Board, InForce, Link, Piece, Player, Tracked, names_of
from deckcheck.duel.state.effects import Amount, Condition, Does, Figure, Selector, Step, When, Who, value_of
from deckcheck.duel.state.faces import Face, Stat
from deckcheck.duel.state.limits import Limit
from deckcheck.duel.terms import Activity, Moment, Place

_FOR_GOOD = 10**9


class Until(StrEnum):
    END_OF_TURN = "end-of-turn"
    END_OF_NEXT_TURN = "end-of-next-turn"
    END_OF_YOUR_NEXT_TURN = "end-of-your-next-turn"
    END_OF_THEIR_TURN = "end-of-their-turn"
    END_OF_BATTLE_PHASE = "end-of-battle-phase"
    END_OF_CALCULATION = "end-of-calculation"
    LEAVES_FIELD = "leaves-field"
    """What concerns no card in particular lasts for the rest of the duel."""

    def last_turn(self, board: Board, player: Player) -> int:
        is_own = board.turn_player is player
        later = {
            Until.END_OF_NEXT_TURN: 1,
            Until.END_OF_YOUR_NEXT_TURN: 1 + is_own,
            Until.END_OF_THEIR_TURN: int(is_own),
            Until.LEAVES_FIELD: _FOR_GOOD,
        }
        return board.turn + later.get(self, 0)


class Lasting(Step):
    """It binds the cards that it picks or, if it `describes`, whichever fit while it lasts."""

    label = Word("to do", "apply its effect")
    kin: ClassVar[type["Lasting"]]

    until: Until = Until.END_OF_TURN
    describes: bool = False
    lasts_while: tuple[Condition, ...] = ()

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if Lasting in cls.__bases__:
            cls.kin = cls

    @property
    def family(self) -> object:
        """The key under which the rules ask for it: its class just below `Lasting`."""
        return self.kin

    @property
    def picks(self) -> bool:
        return super().picks and not self.describes

    def apply(self, board: Board, link: Link, pieces: Sequence[Piece]) -> bool:
        if self.picks and not link.acted_on([piece for piece in pieces if self.can_bind(piece)]):
            return False
        bound = link.previous if self.picks else None
        step = self.fixed(board, link)
        cards = None if bound is None else tuple(map(Tracked.of, bound))
        board.put_in_force(InForce(link, step, cards, self.until.last_turn(board, link.player)))
        step.announce(board, link, bound or ())
        return True

    def can_bind(self, piece: Piece) -> bool:
        return True

    def fixed(self, board: Board, link: Link) -> Self:
        """With the numbers that its figures have as it resolves."""
        given = self.given().items()
        numbers: dict[str, Any] = {
            name: each.value(board, link) for name, each in given if isinstance(each, Figure)
        }
        return replace(self, **numbers) if numbers else self

    def announce(self, board: Board, link: Link, pieces: Sequence[Piece]) -> None:
        board.tell("effect", Message("An effect of {card} now applies.", card=link.piece.name))


class ChangesStats(Lasting):
    label = Word("to do", "boost")

    def includes(self, places: Sequence[Place]) -> Iterator[Does]:
        yield Does.CHANGE_ATK_OR_DEF

    def can_bind(self, piece: Piece) -> bool:
        return piece.place is Place.MONSTER_ZONE and piece.face_up

    def changed(self, board: Board, link: Link, atk: int, defense: int) -> tuple[int, int]:
        raise NotImplementedError

    def announce(self, board: Board, link: Link, pieces: Sequence[Piece]) -> None:
        for piece in pieces:
            board.tell("effect", Message("The ATK or DEF of {card} changes.", card=piece.name))


class Boost(ChangesStats):
    atk: Amount = 0
    defense: Amount = 0

    def changed(self, board: Board, link: Link, atk: int, defense: int) -> tuple[int, int]:
        return atk + value_of(board, link, self.atk), defense + value_of(board, link, self.defense)

    def announce(self, board: Board, link: Link, pieces: Sequence[Piece]) -> None:
        figures = zip(self.changed(board, link, 0, 0), ("ATK", "DEF"), strict=True)
        changes = [f"{change:+} {figure}" for change, figure in figures if change]
        for piece in pieces:
            board.tell(
                "effect",
                Message("{card} has {changes}.", card=piece.name, changes=listed(changes))
                if changes
                else Message("{card} has the same ATK.", card=piece.name),
            )


class SetStats(ChangesStats):
    atk: Amount | None = None
    defense: Amount | None = None

    def changed(self, board: Board, link: Link, atk: int, defense: int) -> tuple[int, int]:
        return (
            atk if self.atk is None else value_of(board, link, self.atk),
            defense if self.defense is None else value_of(board, link, self.defense),
        )


class ScaleStats(ChangesStats):
    atk: float = 1
    defense: float = 1

    def changed(self, board: Board, link: Link, atk: int, defense: int) -> tuple[int, int]:
        return int(atk * self.atk + 0.5), int(defense * self.defense + 0.5)


class ChangeFace(Lasting):
    """Of a Level, name, Type or Attribute. Words are folded."""

    label = Word("to do", "change")

    level: Amount | None = None
    levels: Amount = 0
    """Gained, or lost."""
    rank: Amount | None = None
    ranks: Amount = 0
    scale: Amount | None = None
    scales: Amount = 0
    name: str = ""
    monster_type: str = ""
    attribute: str = ""
    types: frozenset[str] = frozenset()
    """Gained, such as `tuner`."""
    not_types: frozenset[str] = frozenset()
    declared: Stat | None = None
    """It takes the value that its player declared."""
    copies: tuple[Stat, ...] = ()
    model: str = ""
    """The name of the earlier card from which it `copies`."""

    def fixed(self, board: Board, link: Link) -> Self:
        values: dict[str, Any] = {self.declared: link.declared} if self.declared else {}
        for model in link.kept.get(self.model, ())[:1]:
            values |= {stat: getattr(model.piece.printed, stat) for stat in self.copies}
        return replace(super().fixed(board, link), **values)

    def can_act_on(self, board: Board, link: Link, piece: Piece) -> bool:
        is_of_level, is_of_rank = self.level is not None or self.levels, self.rank is not None or self.ranks
        face = piece.role or piece.printed
        return bool(
            (is_of_level and face.level) or (is_of_rank and face.rank) or not (is_of_level or is_of_rank)
        )

    def can_bind(self, piece: Piece) -> bool:
        return piece.face_up or not piece.is_on_field

    def changed(self, board: Board, link: Link, face: Face) -> Face:
        def shifted(number: int | None, to: Amount | None, by: Amount, least: int = 1) -> int | None:
            if number is None or (to is None and not by):
                return number
            base = number if to is None else value_of(board, link, to)
            return max(base + value_of(board, link, by), least)

        return replace(
            face,
            level=shifted(face.level, self.level, self.levels),
            rank=shifted(face.rank, self.rank, self.ranks),
            scale=shifted(face.scale, self.scale, self.scales, 0),
            name=self.name or face.name,
            identity=face.identity._replace(archetypes=None) if self.name else face.identity,
            monster_type=self.monster_type or face.monster_type,
            attribute=self.attribute or face.attribute,
            types=(face.types | self.types) - self.not_types,
        )

    def announce(self, board: Board, link: Link, pieces: Sequence[Piece]) -> None:
        for piece in pieces:
            if self.level is not None:
                text = Message("{card} becomes Level {level}.", card=piece.name, level=self.level)
            elif self.levels:
                text = Message("The Level of {card} changes by {by}.", card=piece.name, by=f"{self.levels:+}")
            else:
                text = Message("{source} changes what {card} is.", source=link.piece.name, card=piece.name)
            board.tell("effect", text)


class NegateEffects(Lasting):
    label = Word("to do", "negate effects")

    def includes(self, places: Sequence[Place]) -> Iterator[Does]:
        yield Does.NEGATE_EFFECT

    def can_bind(self, piece: Piece) -> bool:
        return piece.is_on_field and piece.face_up

    def announce(self, board: Board, link: Link, pieces: Sequence[Piece]) -> None:
        for piece in pieces:
            board.tell(
                "negate",
                Message("The effects of {card} are negated for the rest of the turn.", card=piece.name)
                if self.until is Until.END_OF_TURN
                else Message("The effects of {card} are negated.", card=piece.name),
            )


class Forbid(Lasting):
    """The player cannot do this: with these cards, if it names some. Their places are where they start."""

    label = Word("to do", "forbid")

    what: Activity = Activity.ACTIVATE
    how: frozenset[str] = frozenset()
    """Only in these ways: methods of summoning, `card` or `effect`, `direct`, `battle`."""
    not_how: frozenset[str] = frozenset()
    other: Selector | None = None
    """Only by the effects of these cards; of a material, only for these monsters."""
    answering: bool = False
    """Only in response to this card."""
    by_name: bool = False
    """It binds every copy of the cards that it picks."""

    @property
    def family(self) -> object:
        return self.what

    def apply(self, board: Board, link: Link, pieces: Sequence[Piece]) -> bool:
        if not self.by_name:
            return super().apply(board, link, pieces)
        if pieces:
            last_turn = self.until.last_turn(board, link.player)
            board.put_in_force(InForce(link, self, tuple(map(Tracked.of, pieces)), last_turn))
            self.announce(board, link, pieces)
        return bool(pieces)

    def announce(self, board: Board, link: Link, pieces: Sequence[Piece]) -> None:
        do, cards = self.what.label, {piece.card: piece for piece in pieces}
        is_plain = not (self.how or self.not_how or self.other) and self.until is Until.END_OF_TURN
        if not is_plain or (super().picks and not self.by_name) or self.describes:
            text = Message("{card} now limits how one may {do}.", card=link.piece.name, do=do)
            board.tell("effect", text)
            return
        for player in link.players(self.player):
            text = Message("{player} cannot {do} for the rest of the turn.", player=player.name, do=do)
            if cards:
                text = Message(
                    "{player} cannot {do} {cards} for the rest of the turn.",
                    player=player.name,
                    do=do,
                    cards=names_of(cards.values()),
                )
            board.tell("effect", text, pieces)


class Redirect(Lasting):
    """The cards are banished instead of going to the Graveyard, or of leaving the field for anywhere."""

    on_leaving: bool = False
    to: Place = Place.BANISHED
    """If it is the Deck, they go to the bottom."""


class ScaleDamage(Lasting):
    label = Word("to do", "halve damage")

    player: Who = Who.OPPONENT
    times: float = 0.5
    how: frozenset[str] = frozenset()
    """`battle` or `effect`. Its `cards` are those that inflict it."""
    once: bool = False

    def announce(self, board: Board, link: Link, pieces: Sequence[Piece]) -> None:
        if self.times != 1 / 2 or self.how:
            super().announce(board, link, pieces)
            return
        for player in link.players(self.player):
            text = Message("{player} takes half damage for the rest of the turn.", player=player.name)
            board.tell("effect", text)


class ExtraNormalSummon(Lasting):
    """One more, of these monsters. A player gains only one a turn, whatever grants it."""


class NoTribute(Lasting):
    """These monsters can be Normal Summoned without Tributing."""


class OnlyBeside(Lasting):
    """These monsters can be materials only if all the other materials fit."""

    methods: frozenset[str] = frozenset()
    others: Selector = Selector()


class SkipsPhase(Lasting):
    """Its player's next one."""

    until: Until = Until.LEAVES_FIELD
    moment: Moment = Moment.DRAW_PHASE


class MayActivate(Lasting):
    """These Set cards can be activated at once."""

    limit: Limit | None = None


class CountsAs(Lasting):
    """These monsters may be other than they are, as materials."""

    methods: frozenset[str] = frozenset()
    holder: Selector | None = None
    """Only for these monsters."""
    level: int | None = None
    types: frozenset[str] = frozenset()
    not_types: frozenset[str] = frozenset()
    is_whole: bool = False
    """It is the entire Tribute for a Ritual Summon, or the entire material for a monster of its own name."""
    name: str = ""
    model: str = ""
    """The name of an earlier card, whose name it takes."""
    limit: Limit | None = None
    any_name: bool = False
    """It stands in for one material that is named."""
    most: int = _FOR_GOOD

    def fixed(self, board: Board, link: Link) -> Self:
        models = link.kept.get(self.model)
        return replace(self, name=models[0].piece.printed.name) if models else self

    def changed(self, face: Face, monster: Face) -> Face:
        level = monster.level if self.is_whole else face.level if self.level is None else self.level
        types = (face.types | self.types) - self.not_types
        if self.name:
            face = replace(face, name=self.name, identity=face.identity._replace(archetypes=None))
        return replace(face, level=level, types=types | {"substitute"} if self.any_name else types)


class ExtraMaterial(Lasting):
    """These cards can be materials too, though they are not face-up on their player's field."""

    methods: frozenset[str] = frozenset()
    holder: Selector | None = None
    beside: Selector | None = None
    """Only with one of these as another material."""
    most: int = _FOR_GOOD
    limit: Limit | None = None
    spends: str = ""
    """What becomes of them, if not what becomes of the others."""


class Whenever(Lasting):
    """Its steps are taken with no Chain as soon as the event is over. A delayed effect is one of these."""

    when: tuple[When, ...] = ()
    steps: tuple[Step, ...] = ()
    once: bool = False
    after: int = 0
    """How many turns must end first. Once it is in force, the first turn on which it applies."""

    def fixed(self, board: Board, link: Link) -> Self:
        return replace(self, after=board.turn + self.after)

    def announce(self, board: Board, link: Link, pieces: Sequence[Piece]) -> None:
        board.tell("effect", Message("An effect of {card} waits for its moment.", card=link.piece.name))


class WinsAtOnce(Lasting):
    """As a continuous effect: its player wins while its conditions hold."""

    def includes(self, places: Sequence[Place]) -> Iterator[Does]:
        yield Does.WIN


class Remains(Lasting):
    """This Normal Spell or Trap stays on the field once it has resolved, and counts its turns from now."""

    def apply(self, board: Board, link: Link, pieces: Sequence[Piece]) -> bool:
        link.piece.placed_on = board.turn
        return super().apply(board, link, pieces)

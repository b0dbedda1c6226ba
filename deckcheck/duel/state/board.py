"""The state of a duel."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from deckcheck.core.card import Card
from deckcheck.core.message import Message, Prose
from deckcheck.core.phrases import listed
from deckcheck.duel.state.effects import Effect, Who
from deckcheck.duel.state.faces import Face
from deckcheck.duel.state.rules import Refusal
from deckcheck.duel.state.script import Script
from deckcheck.duel.terms import BLANK, BLANK_NAME, FIELD, Activity, Moment, Name, Place, Position, Timing
from deckcheck.legality.formats import Play

if TYPE_CHECKING:
    from deckcheck.duel.state.lasting import Lasting

_PLACES = tuple(Place)


class Piece:
    """One copy of a card. A duel makes many and changes few, so the defaults stay on the class."""

    zone = 0
    face_up = False
    defending = False
    moves = 0
    """A card that has moved is a new card to the effects that had it in view."""
    placed_on = 0
    """The turn on which it arrived on the field or was Set."""
    changed_on = 0
    attacked_on = 0
    applies_since = 0
    """Orders continuous effects."""
    is_pending = False
    """Its summon or activation can still be negated."""
    is_marked = False
    """Destroyed by battle, and still on the field."""
    was_summoned_properly = False
    summon: Trigger | None = None
    """How it came to the field. It is kept through the move that takes it away."""
    role: Face | None = None
    """What a monster is while it is in a Spell & Trap Zone, or a Trap while it is a monster."""
    counters: tuple[str, ...] = ()
    uses: tuple[tuple[str, int], ...] = ()
    """The limits of its own that it has spent, each with the turn."""
    host: Piece | None = None
    """The monster that it equips, is bound to, or lies beneath."""
    token_name: Message | None = None

    def __init__(self, number: int, card: Card, script: Script, owner: Player, place: Place) -> None:
        self.number = number
        self.card = card
        self.script = script
        self.owner = self.controller = owner
        self.place = place

    @property
    def name(self) -> Name:
        """A Token and a blank are in no catalog, so their names are messages."""
        return BLANK_NAME if self.card is BLANK else self.token_name or self.card

    @property
    def printed(self) -> Face:
        return self.script.face_of(self.card)

    @property
    def position(self) -> Position:
        if not self.face_up:
            return Position.SET
        return Position.DEFENSE if self.defending else Position.ATTACK

    @property
    def is_by_hand(self) -> bool:
        """Whether its effect is left to the player."""
        return self.script.is_by_hand or not self.card.is_known

    @property
    def is_on_field(self) -> bool:
        return self.place in FIELD

    def take_position(self, position: Position) -> None:
        self.face_up = position is not Position.SET
        self.defending = position is not Position.ATTACK


class Asked(Enum):
    """When the duel stops for a player."""

    ALWAYS = auto()
    WHEN_ABLE = auto()
    """Only where there is more than one thing to do."""
    NOT_TO_RESPOND = auto()
    """In their Main Phases and Battle Step, and for their choices. They pass in every other window."""
    NEVER = auto()
    """They pass, and take the first option."""


class Player:
    opponent: Player

    def __init__(self, number: int, name: Prose, asked: Asked) -> None:
        self.number = number
        self.name = name
        self.asked = asked
        self.life = 0
        self.piles: dict[Place, list[Piece]] = {place: [] for place in _PLACES}
        self.deck = self.piles[Place.DECK]
        """The top card is the last."""
        self.hand = self.piles[Place.HAND]
        self.monsters = self.piles[Place.MONSTER_ZONE]
        self.spells = self.piles[Place.SPELL_ZONE]
        self.field_spells = self.piles[Place.FIELD_ZONE]
        self.seen: dict[Piece, Card] = {}
        """Every card that went from the Deck to the hand."""
        self.lineup_changes = 0
        """How often a monster came to or left this side of the field."""

    @property
    def field(self) -> list[Piece]:
        return self.monsters + self.spells + self.field_spells


class Tracked(NamedTuple):
    """A card that an effect keeps track of, until it moves."""

    piece: Piece
    moves: int

    @classmethod
    def of(cls, piece: Piece) -> Tracked:
        return cls(piece, piece.moves)

    @property
    def is_current(self) -> bool:
        return self.piece.moves == self.moves


class Trigger(NamedTuple):
    """Something that has just happened, which effects can respond to."""

    timings: tuple[Timing | Moment, ...]
    """All that it is: a discard is also a move, and a card sent to the Graveyard."""
    player: Player
    subject: Tracked | None = None
    how: tuple[str, ...] = ()
    origin: Place | None = None
    came_from: Player | None = None
    """Whose place the card was in."""
    destination: Place | None = None
    was_face_up: bool = True
    by: Link | None = None
    """The effect that did it, or that was activated."""
    others: tuple[Piece, ...] = ()
    """The materials of a summon, the monster for which a material was used, or the other one in a battle."""
    amount: int = 0
    """Of damage."""


@dataclass(eq=False, slots=True)
class Link:
    """An effect in use, on the chain or not."""

    source: Tracked
    effect: Effect
    player: Player
    origin: Place
    """Where its card was when it was activated."""
    trigger: Trigger | None = None
    more_triggers: tuple[Trigger, ...] = ()
    """Other events that met it at the same time."""
    kept: dict[str, tuple[Tracked, ...]] = field(default_factory=dict)
    """The cards that it refers back to, by name. They are followed through the moves that it makes."""
    previous: tuple[Piece, ...] = ()
    """The cards on which its last step acted."""
    last_atk: dict[Piece, int] | None = None
    """The ATK that monsters had on the field when one of its steps came to them."""
    declared: str | int | None = None
    is_paying: bool = False
    spent: tuple[Piece, ...] = ()
    """While it is being weighed, the cards that its cost would take."""
    makes_room: bool = False
    """While it is being weighed, an earlier step may free a zone."""
    fell_short: bool = False
    """It lacked the cards for a step that it had to take."""
    is_negated: bool = False
    was_muted: bool = False
    """Its effect is negated, or its card's effects were when it was activated."""

    @classmethod
    def of(cls, piece: Piece, effect: Effect, trigger: Trigger | None = None) -> Link:
        """A material's effect is one that its Xyz Monster gains."""
        if piece.host and piece.place is Place.MATERIALS and piece.place in effect.places:
            piece = piece.host
        return cls(Tracked(piece, piece.moves), effect, piece.controller, piece.place, trigger)

    @property
    def piece(self) -> Piece:
        return self.source.piece

    @property
    def targets(self) -> tuple[Tracked, ...]:
        return self.kept.get("targets", ())

    def players(self, side: Who) -> tuple[Player, ...]:
        if side is Who.BOTH:
            return self.player, self.player.opponent
        return (self.player,) if side is Who.YOU else (self.player.opponent,)

    def acted_on(self, pieces: Sequence[Piece]) -> bool:
        """Note what a step did, and say whether it did anything."""
        self.previous = tuple(pieces)
        for name, cards in self.kept.items():
            self.kept[name] = tuple(
                Tracked.of(seen.piece) if seen.piece in pieces else seen for seen in cards
            )
        if self.piece in pieces:
            self.kept["self"] = (Tracked.of(self.piece),)
        return bool(pieces)


Standing = tuple[Piece, Effect, "Lasting | None"]


class InForce(NamedTuple):
    """A lasting step that applies now."""

    link: Link
    step: Lasting
    cards: tuple[Tracked, ...] | None = None
    """None if it binds whichever cards fit its description."""
    last_turn: int = 0


class Done(NamedTuple):
    """Something that a player did this turn, and that a card could have forbidden."""

    player: Player
    activity: Activity
    piece: Piece | None = None
    origin: Place | None = None
    how: tuple[str, ...] = ()


class Window(Enum):
    """What the players have a chance to respond to."""

    OPEN = auto()
    SUMMONING = auto()
    SUMMONED = auto()
    ATTACK = auto()
    RESPONSE = auto()


@dataclass(slots=True)
class Battle:
    attacker: Tracked
    target: Tracked | None
    lineup_changes: int
    is_negated: bool = False
    spared: tuple[Player, ...] = ()
    """Those who take no damage from it."""

    @property
    def goes_on(self) -> bool:
        attacker = self.attacker
        return not self.is_negated and attacker.is_current and attacker.piece.position is Position.ATTACK

    @property
    def sides(self) -> tuple[Tracked, ...]:
        return (self.attacker, self.target) if self.target else (self.attacker,)

    @property
    def monsters(self) -> list[Piece]:
        return [side.piece for side in self.sides if side.is_current]


@dataclass(slots=True)
class ThisTurn:
    has_normal_summoned: bool = False
    has_summoned_again: bool = False
    uses: tuple[object, ...] = ()
    done: tuple[Done, ...] = ()
    events: tuple[Trigger, ...] = ()


class Countdown(NamedTuple):
    last_turn: int
    player: Player
    source: Piece


@dataclass(slots=True)
class LogEntry:
    """A line of the duel's log."""

    kind: str
    text: Message
    pieces: Sequence[Piece] = ()
    """The cards that it says were drawn, moved or picked."""


class Ending(NamedTuple):
    winner: Player | None
    reason: str
    """`life-points`, `deck-out`, `card-effect`, `surrender`, `turn-limit` or `endless-loop`."""
    text: Message


class Board:
    def __init__(self, play: Play, seed: int, players: tuple[Player, Player], first: int = 0) -> None:
        self.play = play
        self.random = Random(seed)
        self.players = players
        players[0].opponent, players[1].opponent = players[1], players[0]
        players[0].life = players[1].life = play.life
        self.pieces: list[Piece] = []
        self.standing: dict[object, list[Standing]] = {}
        """The triggers of all the cards, by timing, and their continuous steps, by family."""
        self.in_force: dict[object, tuple[InForce, ...]] = {}
        """What resolved effects have left, by family. It is replaced, and never changed."""
        self.reading: set[object] = set()
        """The families whose own conditions are being judged, and so do not apply to them."""
        self.uses: tuple[object, ...] = ()
        """The limits for the whole duel that are spent."""
        self.acting: Link | None = None
        """The effect whose cost or steps are being carried out."""
        self.due: list[tuple[InForce, Trigger]] = []
        """The delayed effects whose event has come."""
        self.has_scales: set[Player] = set()
        """Those whose Spells and Traps keep out of the Pendulum Zones while they can."""
        self.promises: dict[Effect, Piece] = {}
        """The effects that forgo something, each with a card that has it."""
        self.turn = 1
        self.last_turn: int | None = None
        """The turn after which the players agreed to stop."""
        self.turn_player = players[first]
        self.this_turn = ThisTurn()
        self.moment = Moment.DRAW_PHASE
        self.has_acted = False
        """Whether the turn player has done anything in this phase."""
        self.window = Window.OPEN
        self.responding_to: tuple[Trigger, ...] = ()
        self.latest: list[Trigger] = []
        """The last things to happen, all at once."""
        self.triggered: list[Link] = []
        self.lapsed: dict[Piece, Refusal] = {}
        """Why triggers that were just met could not be used."""
        self.chain: list[Link] = []
        self.is_summon_negated = False
        self.battle: Battle | None = None
        self.countdowns: list[Countdown] = []
        self.log: list[LogEntry] = []

    def add(self, card: Card, script: Script, owner: Player, place: Place) -> Piece:
        return self.add_all([(card, script)], owner, place)[0]

    def add_all(self, cards: Sequence[tuple[Card, Script]], owner: Player, place: Place) -> list[Piece]:
        numbered = enumerate(cards, start=len(self.pieces))
        pieces = [Piece(number, card, script, owner, place) for number, (card, script) in numbered]
        self.pieces += pieces
        owner.piles[place] += pieces
        for piece in [piece for piece in pieces if piece.script.is_watched]:
            if piece.script.identity.scale is not None:
                self.has_scales.add(owner)
            for effect in piece.script.promises:
                self.promises[effect] = piece
            for key, effect, step in piece.script.standing:
                self.standing.setdefault(key, []).append((piece, effect, step))
        return pieces

    def tell(self, kind: str, text: Message, pieces: Sequence[Piece] = ()) -> None:
        self.log.append(LogEntry(kind, text, pieces))

    def put_in_force(self, force: InForce) -> None:
        family = force.step.family
        self.in_force = self.in_force | {family: (*self.in_force.get(family, ()), force)}

    def keep_in_force(self, lasts: Callable[[InForce], object]) -> None:
        kept = ((family, tuple(filter(lasts, forces))) for family, forces in self.in_force.items())
        self.in_force = {family: forces for family, forces in kept if forces}

    def on_field(self) -> list[Piece]:
        return self.players[0].field + self.players[1].field

    def materials_of(self, monster: Piece) -> list[Piece]:
        beneath = (piece for player in self.players for piece in player.piles[Place.MATERIALS])
        return [piece for piece in beneath if piece.host is monster]


class _Names(Message):
    """Listed only when read: trials draw cards by the million, and read no log."""

    __slots__ = ()
    texts = ()

    def worded(self, language: str | None = None) -> str:
        return listed(piece.name for piece in self.values["pieces"]).worded(language)

    def __bool__(self) -> bool:
        return bool(self.values["pieces"])


def names_of(pieces: Iterable[Piece]) -> Message:
    return _Names("", pieces=tuple(pieces))

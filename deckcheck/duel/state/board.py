"""The state of a duel."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from random import Random
from typing import NamedTuple

from deckcheck.core.card import Card
from deckcheck.core.message import Message, Prose
from deckcheck.core.phrases import listed
from deckcheck.duel.scripts.effects import Effect, Script
from deckcheck.duel.state.rules import Refusal
from deckcheck.duel.terms import BLANK, BLANK_NAME, FIELD, Activity, Moment, Name, Place, Position, Timing
from deckcheck.legality.formats import Play

_PLACES = tuple(Place)


class Boost(NamedTuple):
    atk: int
    defense: int
    until: str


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
    negated_on = 0
    applies_since = 0
    """Orders continuous effects."""
    is_pending = False
    """Its summon or activation can still be negated."""
    is_marked = False
    """Destroyed by battle, and still on the field."""
    was_summoned_properly = False
    boosts: tuple[Boost, ...] = ()
    host: "Piece | None" = None
    """The monster that it equips, is bound to, or lies beneath."""
    token_name: Message | None = None

    def __init__(self, number: int, card: Card, script: Script, owner: "Player", place: Place) -> None:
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
    opponent: "Player"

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
    def of(cls, piece: Piece) -> "Tracked":
        return cls(piece, piece.moves)

    @property
    def is_current(self) -> bool:
        return self.piece.moves == self.moves


class Trigger(NamedTuple):
    """Something that has just happened, which effects can respond to."""

    timing: Timing | Moment
    player: Player
    subject: Tracked | None = None
    how: tuple[str, ...] = ()
    origin: Place | None = None


@dataclass(eq=False, slots=True)
class Link:
    """An effect in use, on the chain or not."""

    source: Tracked
    effect: Effect
    player: Player
    trigger: Trigger | None = None
    targets: tuple[Tracked, ...] = ()
    previous: tuple[Piece, ...] = ()
    """The cards on which its last step acted."""
    last_atk: dict[Piece, int] = field(default_factory=dict)
    """The ATK that monsters had on the field when one of its steps came to them."""
    is_negated: bool = False
    was_muted: bool = False
    """Its card's effects were negated when it was activated."""

    @classmethod
    def of(cls, piece: Piece, effect: Effect, trigger: Trigger | None = None) -> "Link":
        return cls(Tracked(piece, piece.moves), effect, piece.controller, trigger)

    @property
    def piece(self) -> Piece:
        return self.source.piece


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


class Lock(NamedTuple):
    """Something that a player cannot do for the rest of the turn."""

    player: Player
    activity: Activity
    source: Piece
    cards: tuple[Card, ...] = ()
    """The only cards that it concerns, if there are such."""


@dataclass(slots=True)
class ThisTurn:
    has_normal_summoned: bool = False
    uses: list[object] = field(default_factory=list)
    activities: list[tuple[Player, Activity]] = field(default_factory=list)
    locks: list[Lock] = field(default_factory=list)
    halved: list[Player] = field(default_factory=list)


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
        self.watchers: list[Piece] = []
        """The pieces that have a trigger or a way to win."""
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
        self.watchers += [piece for piece in pieces if piece.script.is_watching]
        return pieces

    def tell(self, kind: str, text: Message, pieces: Sequence[Piece] = ()) -> None:
        self.log.append(LogEntry(kind, text, pieces))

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

"""Everything on the table."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from random import Random
from typing import NamedTuple

from deckcheck.core.card import Card
from deckcheck.core.message import Message, Prose, Word
from deckcheck.sorciers.spells import Ability, Does, Spell, Timing


@dataclass(frozen=True)
class Variant:
    """What the players agree on before the duel. The defaults are the traditional game."""

    life: int = 10
    mana: int = 3
    max_life: int | None = None
    max_mana: int = 10
    resolution: str = "summed"


class Phase(StrEnum):
    ATTACK = "attack-phase"
    UPKEEP = "upkeep"
    DEFENCE = "defence-phase"
    RESOLUTION = "resolution"

    @property
    def label(self) -> Message:
        return _PHASE_LABELS[self]


_PHASE_LABELS = {
    Phase.ATTACK: Word("phase", "attack phase"),
    Phase.UPKEEP: Word("phase", "upkeep"),
    Phase.DEFENCE: Word("phase", "defence phase"),
    Phase.RESOLUTION: Word("phase", "resolution"),
}


@dataclass(eq=False)
class Living:
    """A wizard or a permanent. Damage turns life face-down, into wounds, which healing turns back."""

    life: int
    wounds: int = 0


@dataclass(eq=False, kw_only=True)
class Piece(Living):
    """One copy of a spell."""

    number: int
    spell: Spell
    owner: "Wizard"
    host: "Piece | None" = None
    """The permanent that an enchantment is attached to."""
    used: set[int] = field(default_factory=set)
    """Its abilities that have been played since its owner's turn began."""

    @property
    def name(self) -> Card | Message:
        return self.spell.name


@dataclass(eq=False, kw_only=True)
class Wizard(Living):
    number: int
    name: Prose
    mana: int
    """Ready or spent."""
    ready: int
    deck: list[Piece] = field(default_factory=list)
    """The top card is last."""
    hand: list[Piece] = field(default_factory=list)
    in_play: list[Piece] = field(default_factory=list)
    graveyard: list[Piece] = field(default_factory=list)
    is_passive: bool = False
    """A goldfish has no cards, and never draws or acts."""
    has_recalled: bool = False
    is_out_of_cards: bool = False
    shield: int = 0
    spells_cast: int = 0
    mana_spent: int = 0

    def abilities(self, *timings: Timing) -> Iterator[tuple[Piece, int, Ability]]:
        for piece in self.in_play:
            for index, ability in enumerate(piece.spell.abilities):
                if ability.timing in timings:
                    yield piece, index, ability

    def passive(self, does: Does) -> int:
        return sum(ability.total(does) for _, _, ability in self.abilities(Timing.PASSIVE))

    def power(self, host: Piece | None) -> int:
        """The extra damage from the enchantments on `host`; with none, from the permanents."""
        passives = self.abilities(Timing.PASSIVE)
        return sum(ability.total(Does.POWER) for piece, _, ability in passives if piece.host is host)

    def cost_of(self, spell: Spell) -> int:
        return max(spell.cost - self.passive(Does.DISCOUNT), 0)


@dataclass(eq=False)
class Cast:
    """A spell or an ability that waits for the resolution phase."""

    piece: Piece
    ability: Ability
    target: "Piece | Cast | None" = None
    is_countered: bool = False

    @property
    def name(self) -> Card | Message:
        return self.piece.name if self.is_spell else Message("the ability of {card}", card=self.piece.name)

    @property
    def is_spell(self) -> bool:
        return self.ability.timing is Timing.CAST


class Ending(NamedTuple):
    winner: int | None
    """None for a draw."""
    reason: str
    text: Message


class Board:
    def __init__(self, variant: Variant, seed: int, names: tuple[Prose, Prose], first: int = 0) -> None:
        self.variant = variant
        self.random = Random(seed)
        life, mana = min(variant.life, variant.max_life or variant.life), min(variant.mana, variant.max_mana)
        self.wizards = [
            Wizard(life, number=at, name=name, mana=mana, ready=mana) for at, name in enumerate(names)
        ]
        self.first = first
        self.turn = 0
        self.last_turn: int | None = None
        """The duel stops once this turn has resolved, before the next wizard draws."""
        self.phase = Phase.ATTACK
        self.pieces: list[Piece] = []
        self.casts: list[Cast] = []
        self.log: list[Message] = []

    @property
    def attacker(self) -> Wizard:
        return self.wizards[(self.first + self.turn - 1) % 2]

    def opponent(self, wizard: Wizard) -> Wizard:
        return self.wizards[1 - wizard.number]

    def add(self, spell: Spell, owner: Wizard, pile: list[Piece]) -> Piece:
        piece = Piece(spell.life, number=len(self.pieces), spell=spell, owner=owner)
        self.pieces.append(piece)
        pile.append(piece)
        return piece

    def in_play(self) -> list[Piece]:
        return [piece for wizard in self.wizards for piece in wizard.in_play]

    def tell(self, text: Message) -> None:
        self.log.append(text)

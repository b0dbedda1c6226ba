"""The player's side of a goldfish as it lies on a mat, whatever the game."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from deckcheck.app.playing.game import AnyDuel
from deckcheck.captions.boards import duel as duel_board
from deckcheck.captions.boards import sorciers as sorciers_board
from deckcheck.core.card import Card
from deckcheck.core.message import NOTHING, Message, Prose, Word, worded
from deckcheck.core.phrases import Capitalized
from deckcheck.duel.flow.engine import Duel
from deckcheck.duel.flow.priority import Priority
from deckcheck.duel.state.board import Board, Piece
from deckcheck.duel.state.zones import EXTRA_MONSTER_ZONES, main_zones
from deckcheck.duel.terms import Place
from deckcheck.sorciers import board as sorciers
from deckcheck.sorciers.engine import Duel as SorciersDuel

_FACE_UP_PILES = (Place.GRAVEYARD, Place.BANISHED)


class Lying(NamedTuple):
    """One copy of a card."""

    number: int
    card: Card
    state: Prose = NOTHING
    figure: Prose = NOTHING
    """The part of its state that fits on a small card."""
    is_face_down: bool = False
    is_sideways: bool = False
    is_by_hand: bool = False
    text: Prose = NOTHING
    """In a game with no catalog to ask."""
    beneath: Sequence["Lying"] = ()


class Zone(NamedTuple):
    id: str
    label: Prose
    held: Lying | None


class Pile(NamedTuple):
    id: str
    label: Message
    cards: Sequence[Lying]
    """By name: a Deck's order is not the player's to see."""
    top: Lying | None = None
    """None if it lies face-down."""


class Mat(NamedTuple):
    game: str
    headline: Message
    standings: Sequence[Message]
    zones: Sequence[Zone]
    piles: Sequence[Pile]
    hand: Sequence[Lying]
    chain: Sequence[Prose]
    """What is waiting to resolve, the first first."""
    is_open: bool
    """Whether the player is free to play, and has no question to answer."""

    @property
    def cards(self) -> dict[int, Lying]:
        held = [zone.held for zone in self.zones if zone.held]
        others = (each for pile in self.piles for each in pile.cards)
        beneath = (each for host in held for each in host.beneath)
        return {each.number: each for each in (*self.hand, *held, *others, *beneath)}


def mat_of(duel: AnyDuel) -> Mat:
    return _duel_mat(duel) if isinstance(duel, Duel) else _sorciers_mat(duel)


def _pile(name: str, label: Message, cards: Sequence[Lying], *, is_face_up: bool) -> Pile:
    top = cards[-1] if cards and is_face_up and not cards[-1].is_face_down else None
    return Pile(name, label, sorted(cards, key=lambda each: (str(each.card), each.number)), top)


def _duel_mat(duel: Duel) -> Mat:
    board, player = duel.board, duel.board.players[0]
    piles = [
        _pile(
            place,
            label,
            [_lying(board, each) for each in player.piles[place]],
            is_face_up=place in _FACE_UP_PILES,
        )
        for place, label in duel_board.PILES.items()
    ]
    return Mat(
        "duel",
        duel.ending.text if duel.ending else duel_board.headline(board),
        list(map(duel_board.life_of, board.players)),
        list(_zones(board)),
        piles,
        [_lying(board, piece) for piece in player.hand],
        [worded(link.piece.name) for link in board.chain],
        isinstance(duel.decision, Priority) and duel.decision.is_open,
    )


def _zones(board: Board) -> Iterator[Zone]:
    def held(pieces: Sequence[Piece], zone: int) -> Lying | None:
        return next((_lying(board, piece) for piece in pieces if piece.zone == zone), None)

    player, numbers = board.players[0], main_zones(board)
    margin = (5 - len(numbers)) // 2
    for zone in EXTRA_MONSTER_ZONES if board.play.extra_monster_zones else ():
        yield Zone(f"monster-{zone}", Word("zone", "Extra Monster"), held(player.monsters, zone))
    for zone in numbers:
        label = Message("Monster {zone}", zone=zone + 1)
        yield Zone(f"monster-{zone + margin}", label, held(player.monsters, zone))
    for zone in numbers:
        label = Message("Spell/Trap {zone}", zone=zone + 1)
        yield Zone(f"spell-{zone + margin}", label, held(player.spells, zone))
    yield Zone("field", Capitalized(Place.FIELD_ZONE.label), held(player.field_spells, 0))


def _lying(board: Board, piece: Piece) -> Lying:
    card = piece.card if piece.name is piece.card else replace(piece.card, local_name=worded(piece.name))
    if not piece.is_on_field:
        is_face_down = piece.place is Place.BANISHED and not piece.face_up
        return Lying(piece.number, card, is_face_down=is_face_down, is_by_hand=piece.is_by_hand)
    return Lying(
        piece.number,
        card,
        duel_board.state_of(board, piece),
        duel_board.battle_figure(board, piece) if piece.place is Place.MONSTER_ZONE else NOTHING,
        not piece.face_up,
        piece.place is Place.MONSTER_ZONE and piece.defending,
        piece.is_by_hand,
        beneath=[_lying(board, each) for each in board.materials_of(piece)],
    )


def _sorciers_mat(duel: SorciersDuel) -> Mat:
    wizard = duel.board.wizards[0]

    def lying(piece: sorciers.Piece) -> Lying:
        spell = piece.spell
        cost = Message("{mana} mana", mana=wizard.cost_of(spell))
        state = sorciers_board.state_of(piece) if piece in wizard.in_play else cost
        return Lying(piece.number, spell.card, state, state, text=spell.summary)

    zones = [Zone("permanent", Word("zone", "In play"), lying(piece)) for piece in wizard.in_play]
    piles = [
        _pile("graveyard", Place.GRAVEYARD.label, list(map(lying, wizard.graveyard)), is_face_up=True),
        _pile("deck", Place.DECK.label, list(map(lying, wizard.deck)), is_face_up=False),
    ]
    return Mat(
        "sorciers",
        sorciers_board.headline(duel),
        list(map(sorciers_board.standing, duel.board.wizards)),
        zones or [Zone("permanent", Word("zone", "In play"), None)],
        piles,
        list(map(lying, wizard.hand)),
        [] if duel.ending else [worded(cast.name) for cast in duel.board.casts],
        not (duel.decision and duel.decision.subject),
    )

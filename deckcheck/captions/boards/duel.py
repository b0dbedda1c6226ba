"""A Yu-Gi-Oh! board in words."""

from collections.abc import Iterator

from deckcheck.core.message import NOTHING, Message, Plural, Word
from deckcheck.core.phrases import Capitalized, Joined, card_count, series
from deckcheck.duel.flow.engine import Duel
from deckcheck.duel.state.board import Board, Piece, Player
from deckcheck.duel.state.selection import stats
from deckcheck.duel.terms import FIELD, Place, Position
from deckcheck.duel.wording import marked, tallied

PILES = {
    Place.DECK: Place.DECK.label,
    Place.EXTRA_DECK: Place.EXTRA_DECK.label,
    Place.GRAVEYARD: Place.GRAVEYARD.label,
    Place.BANISHED: Word("pile", "Banished"),
}
"""The piles beside the field, with their headings."""
SET = Word("state of a card", "Set")


def headline(board: Board) -> Message:
    return Message(
        "{player}'s turn (turn {turn}), {moment}",
        player=board.turn_player.name,
        turn=board.turn,
        moment=board.moment.label,
    )


def life_of(player: Player) -> Message:
    return Message("{player} {life} LP", player=player.name, life=player.life)


def state_of(board: Board, piece: Piece) -> Message:
    """How a card lies on the field. Empty for a Spell or Trap that is simply face-up."""
    if piece.place is not Place.MONSTER_ZONE:
        if not piece.face_up:
            return SET
        return Word("attached", "on {host}", host=piece.host.name) if piece.host else NOTHING
    materials = len(board.materials_of(piece))
    return Joined(
        ", ",
        [
            SET if piece.position is Position.SET else NOTHING,
            battle_figure(board, piece),
            Plural("{count} material", "{count} materials", materials) if materials else NOTHING,
        ],
    )


def battle_figure(board: Board, monster: Piece) -> str:
    atk, defense = stats(board, monster)
    return f"ATK {atk}" if monster.position is Position.ATTACK else f"DEF {defense}"


def labelled(label: Message, contents: Message) -> Message:
    return Word("a place and its cards", "{place}: {cards}", place=Capitalized(label), cards=contents)


def listed_board(duel: Duel) -> Iterator[Message]:
    """When it is, then both sides, with nothing hidden."""
    board = duel.board
    yield duel.ending.text if duel.ending else Joined("", [headline(board), "."])
    for player in board.players:
        deck = card_count(len(player.deck))
        yield Message(
            "{player}: {life} LP, {cards} in the Deck", player=player.name, life=player.life, cards=deck
        )
        for place, pieces in player.piles.items():
            if pieces and place not in (Place.DECK, Place.GONE):
                cards = (
                    series(_on_field(board, each) for each in pieces) if place in FIELD else tallied(pieces)
                )
                yield Joined("", ["  ", labelled(place.label, cards)])


def _on_field(board: Board, piece: Piece) -> Message:
    state = state_of(board, piece) or Word("state of a card", "face-up")
    return Joined("", [marked(piece), " (", state, ")"])

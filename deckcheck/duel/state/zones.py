"""Which zones a card may be put in. Zones are numbered from their player's left."""

from collections.abc import Collection, Iterable, Iterator

from deckcheck.core.card import Card
from deckcheck.core.message import Prose, Word
from deckcheck.duel.state.board import Board, Piece, Player
from deckcheck.duel.terms import Place

CENTER_ZONE = 2
EXTRA_MONSTER_ZONES = (5, 6)
ZONE_NAMES = ("1", "2", "3", "4", "5", "extra-left", "extra-right")
_EXTRA_ZONE_LABELS = {5: Word("zone", "extra-left"), 6: Word("zone", "extra-right")}

# (column, row) from the player's seat: their own row, then the shared one. The opponent's row is 2.
_SPOTS = (*((column, 0) for column in range(5)), (1, 1), (3, 1))
_ARROWS = {
    "top-left": (-1, 1),
    "top": (0, 1),
    "top-right": (1, 1),
    "left": (-1, 0),
    "right": (1, 0),
    "bottom-left": (-1, -1),
    "bottom": (0, -1),
    "bottom-right": (1, -1),
}


def zone_label(zone: int) -> Prose:
    """`ZONE_NAMES` are for files and commands."""
    return _EXTRA_ZONE_LABELS.get(zone, ZONE_NAMES[zone])


def main_zones(board: Board) -> range:
    return range(board.play.zones)


def monster_zones(board: Board, player: Player, monster: Piece, leaving: Collection[Piece] = ()) -> list[int]:
    """Where the monster may be summoned, once its materials or Tributes have left."""
    taken = {piece.zone for piece in player.monsters if piece not in leaving}
    main = [zone for zone in main_zones(board) if zone not in taken]
    if monster.place is not Place.EXTRA_DECK or not board.play.extra_monster_zones:
        return [] if needs_link_zone(board, monster) and "link" in monster.card.types else main
    shared = free_extra_zones(player, leaving)
    if not needs_link_zone(board, monster):
        return main + shared
    pointed = set(_pointed_spots(player, leaving))
    return shared + [zone for zone in main if _SPOTS[zone] in pointed]


def needs_link_zone(board: Board, monster: Piece) -> bool:
    """Link Monsters do, and so do face-up Pendulum Monsters, when they come from the Extra Deck."""
    is_bound = "link" in monster.card.types or monster.face_up or board.play.linked_zones_only
    return monster.place is Place.EXTRA_DECK and is_bound


def free_extra_zones(player: Player, leaving: Collection[Piece] = ()) -> list[int]:
    """A player uses one Extra Monster Zone at a time."""
    if any(piece.zone in EXTRA_MONSTER_ZONES and piece not in leaving for piece in player.monsters):
        return []
    theirs = {across(piece.zone) for piece in player.opponent.monsters if piece.zone in EXTRA_MONSTER_ZONES}
    return [zone for zone in EXTRA_MONSTER_ZONES if zone not in theirs]


def across(extra_zone: int) -> int:
    """The same Extra Monster Zone, as the other player numbers it."""
    return sum(EXTRA_MONSTER_ZONES) - extra_zone


def _pointed_spots(player: Player, leaving: Collection[Piece]) -> Iterator[tuple[int, int]]:
    for monster in player.monsters + player.opponent.monsters:
        if monster not in leaving:
            column, row = _SPOTS[monster.zone]
            for right, up in map(_ARROWS.__getitem__, monster.card.arrows):
                is_own = monster.controller is player
                yield (column + right, row + up) if is_own else (4 - column - right, 2 - row - up)


def pointed_zones(monster: Piece) -> list[int]:
    """Those on its own player's side, as that player numbers them."""
    column, row = _SPOTS[monster.zone]
    spots = [(column + right, row + up) for right, up in map(_ARROWS.__getitem__, monster.card.arrows)]
    return [zone for zone, spot in enumerate(_SPOTS) if spot in spots]


def zones_beside(monster: Piece) -> list[int]:
    """The Main Monster Zones that touch its own."""
    column, row = _SPOTS[monster.zone]
    return [column] if row else [column - 1, column + 1]


def points_to(monster: Piece, other: Piece) -> bool:
    if monster.place is not Place.MONSTER_ZONE or other.place is not Place.MONSTER_ZONE:
        return False
    (column, row), spot = _SPOTS[monster.zone], _SPOTS[other.zone]
    if other.controller is not monster.controller:
        spot = (4 - spot[0], 2 - spot[1])
    return any(
        (column + right, row + up) == spot for right, up in map(_ARROWS.__getitem__, monster.card.arrows)
    )


def column_of(piece: Piece) -> int | None:
    """From the left of the player who was seated first."""
    if piece.place not in (Place.MONSTER_ZONE, Place.SPELL_ZONE):
        return None
    column = _SPOTS[piece.zone][0]
    return 4 - column if piece.controller.number else column


def pendulum_zones(board: Board) -> tuple[int, int]:
    return 0, board.play.zones - 1


def place_of_spell(card: Card) -> Place:
    return Place.FIELD_ZONE if "field" in card.types else Place.SPELL_ZONE


def spell_zone(board: Board, player: Player, card: Card, *, as_scale: bool = False) -> int | None:
    """The zone for a Spell or Trap. A Field Spell always has one, since it replaces the old one."""
    if "field" in card.types:
        return 0
    taken = [piece.zone for piece in player.spells]
    zones: Iterable[int] = pendulum_zones(board) if as_scale else main_zones(board)
    if player in board.has_scales and not as_scale:
        zones = sorted(zones, key=lambda zone: zone in pendulum_zones(board))
    return next((zone for zone in zones if zone not in taken), None)

"""Bringing a monster to the field, by a player's own move or by an effect."""

from collections.abc import Sequence

from deckcheck.core.card import Kind
from deckcheck.core.message import Message, Word
from deckcheck.core.phrases import either
from deckcheck.duel.mechanics import moves
from deckcheck.duel.mechanics.materials import is_possible, material_choice, room_refusal
from deckcheck.duel.state.board import Asked, Board, Piece, Player, names_of
from deckcheck.duel.state.decisions import Flow, OptionChoice, Purpose
from deckcheck.duel.state.rules import Refusal, Rule
from deckcheck.duel.state.selection import forbidder
from deckcheck.duel.state.zones import ZONE_NAMES, monster_zones, needs_link_zone, zone_label
from deckcheck.duel.terms import Activity, Place, Position, Timing

METHOD_LABELS = {
    "fusion": Word("summon", "Fusion"),
    "ritual": Word("summon", "Ritual"),
    "synchro": Word("summon", "Synchro"),
    "xyz": Word("summon", "Xyz"),
    "link": Word("summon", "Link"),
}


def lock_refusal(
    board: Board, player: Player, activity: Activity, piece: Piece | None = None
) -> Refusal | None:
    source = forbidder(board, player, activity, piece)
    if source is None:
        return None
    if piece and activity is Activity.ACTIVATE:
        reason = Message(
            "{source} forbids {player} to activate {card}.",
            source=source.name,
            player=player.name,
            card=piece.name,
        )
    elif piece and activity is Activity.ATTACK:
        reason = Message(
            "{source} forbids {player} to declare an attack with {card}.",
            source=source.name,
            player=player.name,
            card=piece.name,
        )
    else:
        reason = Message(
            "{source} forbids {player} to {do}.", source=source.name, player=player.name, do=activity.label
        )
    return Refusal(Rule.FORBIDDEN_BY_EFFECT, reason)


def needs_its_own_summon(monster: Piece) -> bool:
    return monster.card.is_extra_deck_monster or "ritual" in monster.card.types


def can_be_special_summoned(board: Board, player: Player, monster: Piece) -> bool:
    """By an effect that names no method, which cannot stand in for a monster's own."""
    return (
        monster.card.kind is Kind.MONSTER
        and monster.place is not Place.MONSTER_ZONE
        and (monster.was_summoned_properly or not needs_its_own_summon(monster))
        and not forbidder(board, player, Activity.SPECIAL_SUMMON, monster)
        and not room_refusal(board, player, monster)
    )


def can_be_made(board: Board, player: Player, monster: Piece, method: str) -> bool:
    return (
        monster.card.kind is Kind.MONSTER
        and method in monster.card.types
        and not monster.is_on_field
        and not (monster.face_up and monster.place is Place.EXTRA_DECK)
        and not forbidder(board, player, Activity.SPECIAL_SUMMON, monster)
        and is_possible(material_choice(board, player, monster, method))
    )


def make(board: Board, player: Player, monster: Piece, method: str) -> Flow[None]:
    """Fusion, Ritual, Synchro, Xyz or Link Summon. The caller says when the summon has succeeded."""
    materials = yield from material_choice(board, player, monster, method).ask()
    zone, position = yield from _choose_spot(board, player, monster, materials)
    board.tell(
        "summon",
        Message(
            "{player} {method} Summons {monster} with {materials}.",
            player=player.name,
            method=METHOD_LABELS[method],
            monster=monster.name,
            materials=names_of(materials),
        ),
    )
    if method != "ritual" and not monster.script.materials:
        board.tell(
            "by-hand",
            Message(
                "Any further condition on the materials of {monster} is {player}'s to honour.",
                monster=monster.name,
                player=player.name,
            ),
        )
    for material in materials:
        if method == "xyz":
            moves.remove(
                board,
                material,
                Place.MATERIALS,
                Message("{card} goes beneath {host}.", card=material.name, host=monster.name),
            )
            material.host = monster
        else:
            moves.send(board, material, "material")
    moves.move_on(board)
    _arrive(board, player, monster, zone, position)


def special_summon(
    board: Board, player: Player, monster: Piece, position: Position | None = None
) -> Flow[None]:
    """The caller says when the summon has succeeded."""
    zone, position = yield from _choose_spot(board, player, monster, (), position)
    board.tell(
        "summon",
        Message(
            "{player} Special Summons {monster} in {position}.",
            player=player.name,
            monster=monster.name,
            position=position.label,
        ),
    )
    _arrive(board, player, monster, zone, position)


def succeed(board: Board, monster: Piece, *how: str) -> None:
    monster.is_pending = False
    monster.was_summoned_properly = True
    if monster.face_up:
        moves.happen_to(board, monster, Timing.SUMMONED, *how)


def _arrive(board: Board, player: Player, monster: Piece, zone: int, position: Position) -> None:
    moves.put_monster(board, monster, player, zone, position)
    board.this_turn.activities.append((player, Activity.SPECIAL_SUMMON))


def _choose_spot(
    board: Board, player: Player, monster: Piece, leaving: Sequence[Piece], position: Position | None = None
) -> Flow[tuple[int, Position]]:
    if "link" in monster.card.types:
        position = Position.ATTACK
    elif position is None:
        options = {each.value: each.label for each in (Position.ATTACK, Position.DEFENSE)}
        prompt = Message("choose the position of {monster}", monster=monster.name)
        position = Position((yield from OptionChoice(board, player, prompt, Purpose.POSITION, options).ask()))
    return (yield from choose_zone(board, player, monster, leaving)), position


def choose_zone(board: Board, player: Player, monster: Piece, leaving: Sequence[Piece]) -> Flow[int]:
    zones = monster_zones(board, player, monster, leaving)
    # Zones differ only through Link arrows.
    has_arrows = any(piece.card.arrows for piece in (monster, *board.on_field()))
    if not has_arrows and player.asked is not Asked.ALWAYS:
        return zones[0]
    options = {ZONE_NAMES[zone]: Message("Monster Zone {zone}", zone=zone_label(zone)) for zone in zones}
    rule = Rule.LINK_ZONE if needs_link_zone(monster) else Rule.NO_ZONE
    refusal = Refusal(
        rule, Message("{monster} can only go to zone {zones}.", monster=monster.name, zones=either(options))
    )
    prompt = Message("choose the zone of {monster}", monster=monster.name)
    choice = OptionChoice(board, player, prompt, Purpose.ZONE, options, dict.fromkeys(ZONE_NAMES, refusal))
    return ZONE_NAMES.index((yield from choice.ask()))

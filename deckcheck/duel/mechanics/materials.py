"""What Tribute, Fusion, Ritual, Synchro, Xyz and Link Summons are made from."""

from collections.abc import Callable, Sequence
from itertools import combinations

from deckcheck.core.card import Kind
from deckcheck.core.message import Message, Plural
from deckcheck.core.phrases import either
from deckcheck.duel.scripts.effects import Effect, EffectType, Range, Selector
from deckcheck.duel.state.board import Board, Link, Piece, Player
from deckcheck.duel.state.decisions import CardChoice, Purpose
from deckcheck.duel.state.rules import Refusal, Rule
from deckcheck.duel.state.selection import fits, level_of
from deckcheck.duel.state.zones import monster_zones, needs_link_zone

FROM_THE_FIELD = ("synchro", "xyz", "link")
"""The summons that need no Spell."""

_MOST_MATERIALS = 12
_PROCEDURE = Effect(EffectType.SUMMON)


def tributes_needed(monster: Piece) -> int:
    level = monster.card.level or 0
    return (level >= 5) + (level >= 7)


def tribute_choice(board: Board, player: Player, monster: Piece) -> CardChoice:
    needed = tributes_needed(monster)

    def objection(tributes: Sequence[Piece]) -> Refusal | None:
        if len(tributes) != needed:
            reason = Plural(
                "{monster} is Level {level} and needs {count} Tribute, not {chosen}.",
                "{monster} is Level {level} and needs {count} Tributes, not {chosen}.",
                needed,
                monster=monster.name,
                level=monster.card.level,
                chosen=len(tributes),
            )
            return Refusal(Rule.TRIBUTES, reason)
        return room_refusal(board, player, monster, tributes)

    prompt = Plural(
        "choose {count} Tribute for {monster}",
        "choose {count} Tributes for {monster}",
        needed,
        monster=monster.name,
    )
    return CardChoice(
        board, player, prompt, Purpose.MATERIALS, player.monsters, Range(needed, needed), objection
    )


def material_choice(board: Board, player: Player, monster: Piece, method: str) -> CardChoice:
    """The choice of materials for a summon by that method, which may have no valid selection."""
    if method in FROM_THE_FIELD:
        pool = [piece for piece in player.monsters if piece.face_up]
    else:
        pool = player.monsters + [piece for piece in player.hand if piece.card.kind is Kind.MONSTER]
    pool = [piece for piece in pool if piece is not monster and not piece.is_marked]

    def objection(materials: Sequence[Piece]) -> Refusal | None:
        fault = _FAULTS[method](monster, materials) or _scripted_fault(board, monster, materials)
        return Refusal(Rule.MATERIALS, fault) if fault else room_refusal(board, player, monster, materials)

    slots = monster.script.materials
    most = min(sum(slot.count.most for slot in slots) if slots else _MOST_MATERIALS, _MOST_MATERIALS)
    prompt = Message("choose the materials for {monster}", monster=monster.name)
    return CardChoice(board, player, prompt, Purpose.MATERIALS, pool, Range(1, most), objection)


def is_possible(choice: CardChoice) -> bool:
    return next(choice.selections(), None) is not None


def room_refusal(
    board: Board, player: Player, monster: Piece, leaving: Sequence[Piece] = ()
) -> Refusal | None:
    if monster_zones(board, player, monster, leaving):
        return None
    if needs_link_zone(monster):
        return Refusal(Rule.LINK_ZONE, Message("No such zone is free for {monster}.", monster=monster.name))
    return Refusal(
        Rule.NO_ZONE,
        Message("{player} has no free Monster Zone for {monster}.", player=player.name, monster=monster.name),
    )


def _fusion_fault(monster: Piece, materials: Sequence[Piece]) -> Message | None:
    return (
        None
        if len(materials) >= 2
        else Message("{monster} needs two or more materials.", monster=monster.name)
    )


def _ritual_fault(monster: Piece, materials: Sequence[Piece]) -> Message | None:
    levels, needed = _levels(materials), monster.card.level or 0
    if 0 in levels:
        return Message("A monster with no Level cannot be Tributed for a Ritual Summon.")
    if sum(levels) < needed or not levels:
        return Message(
            "The Levels add up to {total}, and {monster} needs {needed} or more.",
            total=sum(levels),
            monster=monster.name,
            needed=needed,
        )
    if sum(levels) - min(levels) >= needed:
        return Message("Level {needed} is reached without one of these Tributes.", needed=needed)
    return None


def _synchro_fault(monster: Piece, materials: Sequence[Piece]) -> Message | None:
    levels = _levels(materials)
    tuners = sum("tuner" in piece.card.types for piece in materials)
    if 0 in levels:
        return Message("A monster with no Level cannot be Synchro Material.")
    if len(materials) < 2 or (tuners != 1 and not monster.script.materials):
        return Message("{monster} needs one Tuner and one or more non-Tuners.", monster=monster.name)
    if sum(levels) != monster.card.level:
        return Message(
            "The Levels add up to {total}, and {monster} is Level {level}.",
            total=sum(levels),
            monster=monster.name,
            level=monster.card.level,
        )
    return None


def _xyz_fault(monster: Piece, materials: Sequence[Piece]) -> Message | None:
    if any(piece.card.kind is Kind.TOKEN for piece in materials):
        return Message("A Token cannot be Xyz Material.")
    if len(materials) >= 2 and all(level_of(piece) == monster.card.level for piece in materials):
        return None
    return Message(
        "{monster} needs two or more Level {level} monsters.", monster=monster.name, level=monster.card.level
    )


def _link_fault(monster: Piece, materials: Sequence[Piece]) -> Message | None:
    totals = {0}
    for piece in materials:
        # A Link Monster counts as one material, or as its own rating.
        worths = {1, piece.card.level or 1} if "link" in piece.card.types else {1}
        totals = {total + worth for total in totals for worth in worths}
    if monster.card.level not in totals:
        worth = either(sorted(totals))
        return Message(
            "The materials count as {worth}, and {monster} is Link-{level}.",
            worth=worth,
            monster=monster.name,
            level=monster.card.level,
        )
    if len(materials) == 1 and monster.card.level != 1 and not monster.script.materials:
        return Message("{monster} needs two or more materials.", monster=monster.name)
    return None


_FAULTS: dict[str, Callable[[Piece, Sequence[Piece]], Message | None]] = {
    "fusion": _fusion_fault,
    "ritual": _ritual_fault,
    "synchro": _synchro_fault,
    "xyz": _xyz_fault,
    "link": _link_fault,
}


def _levels(materials: Sequence[Piece]) -> list[int]:
    return [level_of(piece) or 0 for piece in materials]


def _scripted_fault(board: Board, monster: Piece, materials: Sequence[Piece]) -> Message | None:
    link = Link.of(monster, _PROCEDURE)

    def fill(slots: Sequence[Selector], left: Sequence[Piece]) -> bool:
        if not slots:
            return not left
        fitting = [piece for piece in left if fits(board, link, slots[0], piece, revealed=True)]
        sizes = range(slots[0].count.least, min(slots[0].count.most, len(fitting)) + 1)
        groups = (group for size in sizes for group in combinations(fitting, size))
        return any(fill(slots[1:], [piece for piece in left if piece not in group]) for group in groups)

    if not monster.script.materials or fill(monster.script.materials, materials):
        return None
    return Message("These are not the materials that {monster} names.", monster=monster.name)

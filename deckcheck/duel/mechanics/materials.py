"""What Tribute, Fusion, Ritual, Synchro, Xyz and Link Summons are made from."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations, product
from typing import NamedTuple

from deckcheck.core.card import Kind
from deckcheck.core.message import Message, Plural
from deckcheck.core.phrases import either
from deckcheck.duel.mechanics.limits import is_spent
from deckcheck.duel.state.board import Board, InForce, Link, Piece, Player
from deckcheck.duel.state.decisions import CardChoice, Purpose
from deckcheck.duel.state.effects import SOME, Effect, EffectType, Range, Selector
from deckcheck.duel.state.faces import Face, Stat
from deckcheck.duel.state.lasting import CountsAs, ExtraMaterial, NoTribute, OnlyBeside
from deckcheck.duel.state.rules import Refusal, Rule
from deckcheck.duel.state.selection import (
    affecting,
    agree,
    applying,
    binds,
    face_of,
    fits,
    forbidder,
    hold,
    is_among,
    select,
    stats,
)
from deckcheck.duel.state.traits import Has, Originally, Within
from deckcheck.duel.state.zones import monster_zones, needs_link_zone
from deckcheck.duel.terms import Activity, Place

FROM_THE_FIELD = ("synchro", "xyz", "link")
"""The summons that need no Spell."""

_MOST_MATERIALS = 12
_MOST_FROM_A_DECK = 5
_PROCEDURE = Effect(EffectType.SUMMON)


class Recipe(NamedTuple):
    """How a monster is to be made."""

    method: str
    """`fusion`, `ritual`, `synchro`, `xyz` or `link`; `special` for one that only spends its materials."""
    link: Link | None = None
    using: Selector | None = None
    """Where the materials come from, how many, and what else the effect asks of them."""
    is_exact: bool = False
    """The Levels for a Ritual Summon."""
    replaces: bool = False
    """`using` stands in for the monster's own materials."""
    extra: ExtraMaterial | None = None
    """What else the effect itself lets be materials."""
    by_atk: bool = False
    """A Ritual Summon counts ATK in place of Levels."""


def tributes_needed(monster: Piece) -> int:
    level = monster.card.level or 0
    return (level >= 5) + (level >= 7)


def tributes_now(board: Board, monster: Piece, *, is_set: bool = False) -> int:
    if not is_set and any(affecting(board, NoTribute, monster)):
        return 0
    level = face_of(board, monster).level or 0
    return (level >= 5) + (level >= 7)


def tribute_choice(board: Board, player: Player, monster: Piece, needed: int) -> CardChoice:
    pool = [
        piece
        for piece in player.monsters
        if not forbidder(board, player, Activity.TRIBUTE, piece, ("tribute",))
    ]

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
    return CardChoice(board, player, prompt, Purpose.MATERIALS, pool, Range(needed, needed), objection)


@dataclass
class MaterialChoice(CardChoice):
    """It offers every card at hand, so as to say why one will not do, but lists sets of the likely ones."""

    likely: list[Piece] = field(default_factory=list)
    sizes: Range = SOME

    def selections(self) -> Iterator[tuple[Piece, ...]]:
        if len(self.likely) < self.sizes.least:
            return iter(())
        likely = CardChoice(
            self.board, self.player, self.prompt, self.purpose, self.likely, self.sizes, self.objection
        )
        return likely.selections()


class Making:
    """One summon that is being weighed: what could be its materials, and as what."""

    def __init__(self, board: Board, player: Player, monster: Piece, recipe: Recipe) -> None:
        self.board, self.player, self.monster, self.recipe = board, player, monster, recipe
        self.own = Link.of(monster, _PROCEDURE)
        self.slots = () if recipe.replaces or recipe.method == "ritual" else monster.script.materials
        self.extras: dict[Piece, list[InForce]] = {}
        """Those that are materials only by leave, each with all that gives it."""
        self.wholes: dict[Piece, InForce] = {}
        """Those that can be the entire material, each with what lets it."""
        self.pool = self._pool()
        self.guises = {piece: self._guises(piece) for piece in self.pool}

    def _applies(self, force: InForce, step: CountsAs | ExtraMaterial) -> bool:
        return self.recipe.method in step.methods and (
            not step.holder or is_among(self.board, force.link, step.holder, self.monster)
        )

    def _pool(self) -> list[Piece]:
        board, player, (method, link, using, *_) = self.board, self.player, self.recipe
        if link and using and using.places:
            pool = [piece for piece in select(board, link, using) if piece not in link.spent]
            pool = [piece for piece in pool if piece.controller is player or piece.face_up]
        else:
            pool = player.monsters + (player.hand if method not in FROM_THE_FIELD else [])
            pool = [piece for piece in pool if not link or piece not in link.spent]
        if method in FROM_THE_FIELD:
            pool = [piece for piece in pool if piece.face_up or not piece.is_on_field]
        takes_spells = method == "special" or (using is not None and any(using.find(Originally)))
        grants, extra = applying(board, ExtraMaterial), self.recipe.extra
        if link and extra and hold(board, link, extra.only_if):
            grants.append((InForce(link, extra), extra))
        for force, step in grants:
            is_open = force.link.player is player and not (
                step.limit and is_spent(board, force.link, step.limit)
            )
            if is_open and self._applies(force, step) and not self.recipe.replaces:
                more = [seen.piece for seen in force.cards or () if seen.is_current]
                more = more if force.cards else select(board, force.link, step.cards)
                for piece in (each for each in more if each not in pool):
                    self.extras.setdefault(piece, []).append(force)
        return [
            piece
            for piece in (*pool, *self.extras)
            if piece is not self.monster
            and not piece.is_marked
            and (piece.card.kind in (Kind.MONSTER, Kind.TOKEN) or piece.place is Place.MONSTER_ZONE)
            and (not _is_a_spell(piece) or takes_spells or piece in self.extras)
            and not forbidder(board, player, Activity.USE_AS_MATERIAL, piece, (method,), self.monster)
            and not (method == "ritual" and forbidder(board, player, Activity.TRIBUTE, piece, (method,)))
        ]

    def _guises(self, piece: Piece) -> list[tuple[Face, CountsAs | None]]:
        face = piece.printed if _is_a_spell(piece) else face_of(self.board, piece)
        guises: list[tuple[Face, CountsAs | None]] = [(face, None)]
        for force, step in applying(self.board, CountsAs):
            if not (self._applies(force, step) and binds(self.board, force, piece)):
                continue
            if step.is_whole and self.recipe.method != "ritual":
                is_open = not (step.limit and is_spent(self.board, force.link, step.limit))
                if is_open and face.name == self.monster.printed.name:
                    self.wholes[piece] = force
            elif self.monster.script.summoning.takes_substitutes or not step.any_name:
                guises.append((step.changed(face, self.monster.printed), step))
        return guises

    def choice(self) -> MaterialChoice:
        slots, using = self.slots, self.recipe.using
        likely = [
            piece
            for piece in self.pool
            if any(self._may_serve(piece, face) for face, _ in self.guises[piece])
        ]
        least = max(sum(slot.count.least for slot in slots), using.count.least if using else 1, 1)
        most = min(sum(slot.count.most for slot in slots) or _MOST_MATERIALS, _MOST_MATERIALS)
        most = min(most, using.count.most) if using else most
        if self.recipe.method == "link" and not self.recipe.replaces:
            most = min(most, self.monster.card.level or 1)
        is_large = len(self.pool) > 2 * _MOST_MATERIALS
        sizes = Range(least, min(most, max(least, _MOST_FROM_A_DECK)) if is_large else most)
        for slot in slots:
            fitting = (
                any(self._fills(slot, piece, face) for face, _ in self.guises[piece]) for piece in likely
            )
            if sum(fitting) < slot.count.least or least > most:
                likely = []
        if self.wholes:
            likely, sizes = list(dict.fromkeys((*likely, *self.wholes))), Range(1, sizes.most)
        prompt = Message("choose the materials for {monster}", monster=self.monster.name)
        offered = likely if is_large else self.pool
        count = Range(
            1, max(most, min(sum(slot.count.most for slot in slots) or _MOST_MATERIALS, _MOST_MATERIALS))
        )
        return MaterialChoice(
            self.board, self.player, prompt, Purpose.MATERIALS, offered, count, self.objection, likely, sizes
        )

    def _may_serve(self, piece: Piece, face: Face) -> bool:
        needs_level = self.recipe.method in ("synchro", "ritual") and not self.recipe.by_atk
        if needs_level and not face.level and not self.recipe.replaces:
            return False
        return not self.slots or any(self._fills(slot, piece, face) for slot in self.slots)

    def _fills(self, slot: Selector, piece: Piece, face: Face) -> bool:
        if slot.places and piece.place not in slot.places:
            return False
        if "substitute" in face.types:
            names = [
                name
                for has in slot.traits
                if isinstance(has, Has) and has.stat is Stat.NAME
                for name in has.values
            ]
            # One that stands in for a Tuner does so only for those of its own archetype.
            kin = face.identity.archetypes or () if self.recipe.method == "synchro" else ("",)
            return any(word in name for name in names for word in kin)
        return fits(self.board, self.own, slot, piece, face, revealed=True)

    def objection(self, materials: Sequence[Piece]) -> Refusal | None:
        if len(materials) == 1 and materials[0] in self.wholes:
            return room_refusal(self.board, self.player, self.monster, (*materials, *self._spent()))
        fault = None
        for guises in product(*(self.guises[piece] for piece in materials)):
            used = [step for _, step in guises if step]
            if used and (
                sum(step.any_name for step in used) > 1 or any(used.count(step) > step.most for step in used)
            ):
                continue
            if not (found := self._fault(materials, [face for face, _ in guises])):
                return room_refusal(self.board, self.player, self.monster, (*materials, *self._spent()))
            fault = fault or found
        return Refusal(Rule.MATERIALS, fault or self._wrong())

    def _spent(self) -> tuple[Piece, ...]:
        return self.recipe.link.spent if self.recipe.link else ()

    def _wrong(self) -> Message:
        return Message("These are not the materials that {monster} names.", monster=self.monster.name)

    def _fault(self, materials: Sequence[Piece], faces: Sequence[Face]) -> Message | None:
        method, link, using, is_exact, replaces, _, by_atk = self.recipe
        if method in _FAULTS and not (replaces or by_atk) and (fault := _FAULTS[method](self.monster, faces)):
            return fault
        suits = (
            (not is_exact or sum(_levels(faces)) == self.monster.card.level)
            and (method != "xyz" or all("token" not in face.types for face in faces))
            and (not using or using.count.holds(len(materials)))
            and (not (link and using) or agree(self.board, link, using, materials, faces))
            and (not by_atk or self._reach_its_atk(materials))
            and (method == "special" or replaces or self._suit_its_condition(materials, faces))
            and self._extras_suit(materials)
            and self._suit_each_other(materials, faces)
            and (not self.slots or self._fill(self.slots, list(zip(materials, faces, strict=True))))
        )
        return None if suits else self._wrong()

    def _reach_its_atk(self, materials: Sequence[Piece]) -> bool:
        atks = [stats(self.board, piece)[0] for piece in materials]
        return sum(atks) >= (self.monster.card.atk or 1) > sum(atks) - min(atks)

    def _suit_its_condition(self, materials: Sequence[Piece], faces: Sequence[Face]) -> bool:
        board, using = self.board, self.monster.script.summoning.using
        return using is None or (
            all(is_among(board, self.own, using, piece, piece.place) for piece in materials)
            and agree(board, self.own, using, materials, faces)
        )

    def _suit_each_other(self, materials: Sequence[Piece], faces: Sequence[Face]) -> bool:
        return all(
            other is piece or fits(self.board, link, step.others, other, face, revealed=True)
            for piece in materials
            for link, step in affecting(self.board, OnlyBeside, piece)
            if self.recipe.method in step.methods
            for other, face in zip(materials, faces, strict=True)
        )

    def _extras_suit(self, materials: Sequence[Piece]) -> bool:
        forces = list(self.grants(materials).values())
        return len(forces) == sum(piece in self.extras for piece in materials) and all(
            isinstance(force.step, ExtraMaterial) and forces.count(force) <= force.step.most
            for force in forces
        )

    def grants(self, materials: Sequence[Piece]) -> dict[Piece, InForce]:
        """For each extra material, the first effect that allows it beside the others."""
        usual = [piece for piece in materials if piece not in self.extras]

        def allows(force: InForce) -> bool:
            beside = force.step.beside if isinstance(force.step, ExtraMaterial) else None
            return not beside or any(is_among(self.board, force.link, beside, piece) for piece in usual)

        firsts = ((piece, next(filter(allows, self.extras.get(piece, ())), None)) for piece in materials)
        return {piece: force for piece, force in firsts if force}

    def _fill(self, slots: Sequence[Selector], left: list[tuple[Piece, Face]]) -> bool:
        if not slots:
            return not left
        slot = slots[0]
        fitting = [pair for pair in left if self._fills(slot, *pair)]
        least = len(left) if len(slots) == 1 else 0
        sizes = range(max(slot.count.least, least), min(slot.count.most, len(fitting)) + 1)
        return any(
            agree(self.board, self.own, slot, [piece for piece, _ in group], [face for _, face in group])
            and self._fill(slots[1:], [pair for pair in left if pair not in group])
            for size in sizes
            for group in combinations(fitting, size)
        )


def _is_a_spell(piece: Piece) -> bool:
    return piece.role is not None and piece.place is not Place.MONSTER_ZONE


def is_possible(choice: CardChoice) -> bool:
    return next(choice.selections(), None) is not None


def room_refusal(
    board: Board, player: Player, monster: Piece, leaving: Sequence[Piece] = ()
) -> Refusal | None:
    if monster_zones(board, player, monster, leaving):
        return unique_refusal(player, monster, leaving)
    if needs_link_zone(board, monster):
        return Refusal(Rule.LINK_ZONE, Message("No such zone is free for {monster}.", monster=monster.name))
    return Refusal(
        Rule.NO_ZONE,
        Message("{player} has no free Monster Zone for {monster}.", player=player.name, monster=monster.name),
    )


def unique_refusal(player: Player, piece: Piece, leaving: Sequence[Piece] = ()) -> Refusal | None:
    if not piece.script.summoning.is_unique:
        return None
    twins = (other for other in player.field if other.card == piece.card and other.face_up)
    if any(other is not piece and other not in leaving for other in twins):
        reason = Message("{player} can only control one {card}.", player=player.name, card=piece.name)
        return Refusal(Rule.FORBIDDEN_BY_EFFECT, reason)
    return None


def _fusion_fault(monster: Piece, materials: Sequence[Face]) -> Message | None:
    return (
        None
        if len(materials) >= 2
        else Message("{monster} needs two or more materials.", monster=monster.name)
    )


def _ritual_fault(monster: Piece, materials: Sequence[Face]) -> Message | None:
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


def _synchro_fault(monster: Piece, materials: Sequence[Face]) -> Message | None:
    levels = _levels(materials)
    tuners = sum("tuner" in face.types for face in materials)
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


def _xyz_fault(monster: Piece, materials: Sequence[Face]) -> Message | None:
    if any("token" in face.types for face in materials):
        return Message("A Token cannot be Xyz Material.")
    names_others = any(
        trait.stat in (Stat.LEVEL, Stat.RANK)
        for slot in monster.script.materials
        for trait in slot.find(Within)
    )
    if len(materials) >= 2 and (names_others or all(face.level == monster.card.level for face in materials)):
        return None
    return Message(
        "{monster} needs two or more Level {level} monsters.", monster=monster.name, level=monster.card.level
    )


def _link_fault(monster: Piece, materials: Sequence[Face]) -> Message | None:
    totals = {0}
    for face in materials:
        # A Link Monster counts as one material, or as its own rating.
        worths = {1, face.link or 1}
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


_FAULTS: dict[str, Callable[[Piece, Sequence[Face]], Message | None]] = {
    "fusion": _fusion_fault,
    "ritual": _ritual_fault,
    "synchro": _synchro_fault,
    "xyz": _xyz_fault,
    "link": _link_fault,
}


def _levels(materials: Sequence[Face]) -> list[int]:
    return [face.level or 0 for face in materials]

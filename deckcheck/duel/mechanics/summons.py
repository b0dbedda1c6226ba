"""Bringing a monster to the field, by a player's own move or by an effect."""

from collections.abc import Callable, Collection, Sequence

from deckcheck.core.card import Kind
from deckcheck.core.message import Message, Word
from deckcheck.core.phrases import either
from deckcheck.duel.mechanics import moves
from deckcheck.duel.mechanics.limits import count_use, did
from deckcheck.duel.mechanics.materials import (
    FROM_THE_FIELD,
    Making,
    Recipe,
    is_possible,
    tribute_choice,
    tributes_now,
)
from deckcheck.duel.mechanics.triggers import happen
from deckcheck.duel.state.board import Asked, Board, Link, Piece, Player, names_of
from deckcheck.duel.state.decisions import Flow, OptionChoice, Purpose
from deckcheck.duel.state.effects import EffectType
from deckcheck.duel.state.lasting import CountsAs, ExtraMaterial
from deckcheck.duel.state.rules import Refusal, Rule
from deckcheck.duel.state.script import Revival
from deckcheck.duel.state.selection import applying, forbidder, in_force, is_among
from deckcheck.duel.state.zones import ZONE_NAMES, monster_zones, needs_link_zone, zone_label
from deckcheck.duel.terms import Activity, Place, Position, Timing

METHOD_LABELS = {
    "fusion": Word("summon", "Fusion"),
    "ritual": Word("summon", "Ritual"),
    "synchro": Word("summon", "Synchro"),
    "xyz": Word("summon", "Xyz"),
    "link": Word("summon", "Link"),
}
_WAYS_TO_THE_GRAVEYARD = {
    "send": moves.Sent.PLAINLY,
    "tribute": moves.Sent.TRIBUTED,
    "destroy": moves.Sent.DESTROYED,
    "discard": moves.Sent.DISCARDED,
}


def lock_refusal(
    board: Board,
    player: Player,
    activity: Activity,
    piece: Piece | None = None,
    *how: str,
    by: Link | None = None,
) -> Refusal | None:
    source = forbidder(board, player, activity, piece, how, by.piece if by else None)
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


def special_lock_refusal(
    board: Board, player: Player, monster: Piece, method: str = "special", by: Link | None = None
) -> Refusal | None:
    """What stops a Special Summon of this monster, however it is paid for."""
    rules = monster.script.summoning
    times = rules.times_a_turn if rules.counted in ("special", method) else None
    if times is not None and board.this_turn.uses.count((player.number, monster.card.key)) >= times:
        reason = Message("{card} was already Special Summoned this turn.", card=monster.name)
        return Refusal(Rule.ONCE_PER_TURN, reason)
    return lock_refusal(board, player, Activity.SPECIAL_SUMMON, monster, "special", method, by=by)


def is_own_way(board: Board, link: Link, monster: Piece) -> bool:
    """Whether this effect summons the monster as its own text says that it must be."""
    by = monster.script.summoning.by
    if link.effect.type is EffectType.SUMMON and link.piece is monster:
        return True
    return by is not None and is_among(board, Link.of(monster, link.effect), by, link.piece)


def allows_summon(board: Board, link: Link, monster: Piece, *, ignoring: bool = False) -> bool:
    """Whether the monster lets an effect that names no method Special Summon it."""
    if monster.card.kind not in (Kind.MONSTER, Kind.TOKEN) or monster.place is Place.MONSTER_ZONE:
        return False
    if monster.place is Place.BANISHED and not monster.face_up:
        return False
    revival = monster.script.summoning.revival
    is_fresh = monster.place in (Place.HAND, Place.DECK, Place.EXTRA_DECK) and not monster.face_up
    is_special = revival is not Revival.FREELY or needs_its_own_summon(monster)
    if not is_special or (ignoring and is_fresh):
        return True
    if is_own_way(board, link, monster):
        return is_fresh or monster.was_summoned_properly or link.piece is monster or revival is Revival.NEVER
    if monster.was_summoned_properly:
        return ignoring or revival is not Revival.NEVER
    # An effect may fetch a monster from the Extra Deck if it has no condition, and if that is known.
    is_known = not monster.is_by_hand or bool(monster.script.materials)
    return is_fresh and monster.place is Place.EXTRA_DECK and revival is Revival.FREELY and is_known


def can_be_made(board: Board, player: Player, monster: Piece, recipe: Recipe) -> bool:
    method = recipe.method
    return (
        monster.card.kind is Kind.MONSTER
        and (method == "special" or (method in monster.card.types and monster.script.summoning.has_method))
        and not monster.is_on_field
        and not (monster.face_up and monster.place is Place.EXTRA_DECK and method != "ritual")
        and (method not in FROM_THE_FIELD or recipe.using is not None or _has_enough(board, player, monster))
        and not special_lock_refusal(board, player, monster, method, recipe.link)
        and is_possible(Making(board, player, monster, recipe).choice())
    )


def _has_enough(board: Board, player: Player, monster: Piece) -> bool:
    """A quick count, which spares most of an Extra Deck a closer look."""
    if any(force.link.player is player for force in in_force(board, ExtraMaterial)):
        return True
    if any(step.is_whole for _, step in applying(board, CountsAs)):
        return True
    worth = sum(each.printed.link or 1 for each in player.monsters)
    return len(player.monsters) >= monster.script.fewest_materials and worth >= (monster.printed.link or 0)


def _spend(board: Board, material: Piece, way: str, how: tuple[str, ...], monster: Piece) -> None:
    if way == "banish":
        moves.banish(board, material, *how, holder=monster)
    elif way in ("shuffle", "bottom"):
        moves.return_to_deck(board, material, way, *how, holder=monster)
    else:
        moves.send(board, material, *how, way=_WAYS_TO_THE_GRAVEYARD[way], holder=monster)


def make(
    board: Board,
    player: Player,
    monster: Piece,
    recipe: Recipe,
    spends: Callable[[Piece], str] = lambda material: "",
    position: Position | None = None,
) -> Flow[None]:
    """Summon a monster with materials. The caller says when the summon has succeeded.

    `spends` says what becomes of a material, if not what the method does.
    """
    method, making = recipe.method, Making(board, player, monster, recipe)
    materials = yield from making.choice().ask()
    zone, position = yield from _choose_spot(board, player, monster, materials, position)
    values = {"player": player.name, "monster": monster.name, "materials": names_of(materials)}
    board.tell(
        "summon",
        Message(
            "{player} {method} Summons {monster} with {materials}.", method=METHOD_LABELS[method], **values
        )
        if method in METHOD_LABELS
        else Message("{player} Special Summons {monster} with {materials}.", **values),
    )
    if method != "ritual" and not monster.script.materials and not recipe.replaces:
        board.tell(
            "by-hand",
            Message(
                "Any further condition on the materials of {monster} is {player}'s to honour.",
                monster=monster.name,
                player=player.name,
            ),
        )
    grants = making.grants(materials) | (making.wholes if len(materials) == 1 else {})
    extras = {piece: force.step for piece, force in grants.items()}
    for force in [grants[piece] for piece in materials if piece in grants]:
        if isinstance(force.step, ExtraMaterial | CountsAs) and force.step.limit:
            count_use(board, force.link, force.step.limit)
    by_effect = ("effect",) if recipe.link and method in ("fusion", "ritual") else ()
    how = ("material", method, *by_effect) if method != "special" else ("procedure",)
    is_deck_seen = any(piece.place is Place.DECK for piece in materials)
    for material in materials:
        if method == "xyz":
            moves.attach(board, material, monster, *how, with_materials=recipe.replaces)
        else:
            own = extra.spends if isinstance(extra := extras.get(material), ExtraMaterial) else ""
            usual = "tribute" if method == "ritual" and recipe.using else "send"
            _spend(board, material, own or spends(material) or usual, how, monster)
    if is_deck_seen:
        moves.shuffle(board, player)
    moves.move_on(board)
    ways = tuple(dict.fromkeys(("special", method)))
    _arrive(board, player, player, monster, zone, position, ways, materials)
    monster.was_summoned_properly = False


def special_summon(
    board: Board,
    player: Player,
    monster: Piece,
    position: Position | None = None,
    *how: str,
    zones: Collection[int] | None = None,
    side: Player | None = None,
) -> Flow[None]:
    """To that player's `side`, or else their own. The caller says when the summon has succeeded."""
    side = side or player
    zone, position = yield from _choose_spot(board, side, monster, (), position, zones)
    board.tell(
        "summon",
        Message(
            "{player} Special Summons {monster} in {position}.",
            player=player.name,
            monster=monster.name,
            position=position.label,
        ),
    )
    _arrive(board, player, side, monster, zone, position, ("special", *how))


def bring_from_hand(
    board: Board, player: Player, monster: Piece, position: Position, needed: int | None = None
) -> Flow[None]:
    """Normal Summon or Set. The caller says when the summon has succeeded."""
    is_set = position is Position.SET
    needed = tributes_now(board, monster, is_set=is_set) if needed is None else needed
    tributes = yield from tribute_choice(board, player, monster, needed).ask()
    zone = yield from choose_zone(board, player, monster, tributes)
    for tribute in tributes:
        moves.send(board, tribute, "tribute", way=moves.Sent.TRIBUTED, holder=monster)
    moves.move_on(board)
    how = ("normal", "tribute") if tributes else ("normal",)
    _arrive(board, player, player, monster, zone, position, how, tributes)
    if is_set:
        board.tell("set", Message("{player} Sets {card}.", player=player.name, card=monster.name))
    elif tributes:
        board.tell(
            "summon", Message("{player} Tribute Summons {monster}.", player=player.name, monster=monster.name)
        )
    else:
        board.tell(
            "summon", Message("{player} Normal Summons {monster}.", player=player.name, monster=monster.name)
        )


def succeed(board: Board, monster: Piece, *, is_proper: bool = True) -> None:
    monster.is_pending = False
    monster.was_summoned_properly |= is_proper
    if monster.face_up and monster.summon:
        happen(board, monster.summon)


def _arrive(
    board: Board,
    player: Player,
    side: Player,
    monster: Piece,
    zone: int,
    position: Position,
    how: tuple[str, ...],
    materials: Sequence[Piece] = (),
) -> None:
    is_special = "special" in how
    activity = Activity.SPECIAL_SUMMON if is_special else Activity.NORMAL_SUMMON
    did(
        board,
        player,
        Activity.SET if position is Position.SET and not is_special else activity,
        monster,
        *how,
    )
    if monster.script.summoning.times_a_turn and monster.script.summoning.counted in how:
        board.this_turn.uses += ((player.number, monster.card.key),)
    move = moves.put_monster(board, monster, side, zone, position)
    how += ("own",) * bool(move.by and move.by.piece is monster)
    by = move.by if move.by and move.by.effect.type is not EffectType.SUMMON else None
    monster.summon = move._replace(
        timings=(Timing.SUMMONED,), player=player, how=how, by=by, others=tuple(materials)
    )


def _choose_spot(
    board: Board,
    player: Player,
    monster: Piece,
    leaving: Sequence[Piece],
    position: Position | None = None,
    zones: Collection[int] | None = None,
) -> Flow[tuple[int, Position]]:
    if "link" in monster.card.types:
        position = Position.ATTACK
    elif position is None:
        options = {each.value: each.label for each in (Position.ATTACK, Position.DEFENSE)}
        prompt = Message("choose the position of {monster}", monster=monster.name)
        position = Position((yield from OptionChoice(board, player, prompt, Purpose.POSITION, options).ask()))
    return (yield from choose_zone(board, player, monster, leaving, zones)), position


def choose_zone(
    board: Board,
    player: Player,
    monster: Piece,
    leaving: Sequence[Piece],
    among: Collection[int] | None = None,
) -> Flow[int]:
    zones = [
        zone for zone in monster_zones(board, player, monster, leaving) if among is None or zone in among
    ]
    differ = any(piece.card.arrows or piece.script.minds_center for piece in (monster, *board.on_field()))
    if not differ and player.asked is not Asked.ALWAYS:
        return zones[0]
    options = {ZONE_NAMES[zone]: Message("Monster Zone {zone}", zone=zone_label(zone)) for zone in zones}
    rule = Rule.LINK_ZONE if needs_link_zone(board, monster) else Rule.NO_ZONE
    refusal = Refusal(
        rule, Message("{monster} can only go to zone {zones}.", monster=monster.name, zones=either(options))
    )
    prompt = Message("choose the zone of {monster}", monster=monster.name)
    choice = OptionChoice(board, player, prompt, Purpose.ZONE, options, dict.fromkeys(ZONE_NAMES, refusal))
    return ZONE_NAMES.index((yield from choice.ask()))

"""What is said of a card before its noun, and the noun."""

from functools import partial
from typing import Any

from deckcheck.cardtext.grammar.building import AND_OR, IT, OR, any_of, items, series
from deckcheck.cardtext.parsing.notation import Rules
from deckcheck.cardtext.pieces import (
    Action,
    Amount,
    AnyOf,
    At,
    Compare,
    Declared,
    Has,
    Is,
    Measures,
    Not,
    Place,
    Related,
    Relation,
    Stat,
    State,
    Trait,
    Underwent,
    Zone,
)

_ATTRIBUTES = ("DARK", "DIVINE", "EARTH", "FIRE", "LIGHT", "WATER", "WIND")
_MONSTER_TYPES = (
    *("Aqua", "Beast", "Beast-Warrior", "Creator God", "Cyberse", "Dinosaur", "Divine-Beast", "Dragon"),
    *("Fairy", "Fiend", "Fish", "Illusion", "Insect", "Machine", "Plant", "Psychic", "Pyro", "Reptile"),
    *("Rock", "Sea Serpent", "Spellcaster", "Thunder", "Warrior", "Winged Beast", "Wyrm", "Zombie"),
)
_TYPES = (
    *("normal", "effect", "ritual", "fusion", "synchro", "xyz", "link", "pendulum", "tuner", "flip"),
    *("spirit", "union", "gemini", "toon", "continuous", "field", "equip", "quick-play", "counter"),
)
MONSTER, _SPELL, _TRAP, _TOKEN = (
    Has(stat=Stat.KIND, value=kind) for kind in ("monster", "spell", "trap", "token")
)
_TUNER = Has(stat=Stat.TYPE, value="tuner")
MATERIAL = Is(state=State.MATERIAL)
FACE_UP, FACE_DOWN = Is(state=State.FACE_UP), Is(state=State.FACE_DOWN)
_ATTACK, _DEFENSE = Is(state=State.ATTACK_POSITION), Is(state=State.DEFENSE_POSITION)
NAMES = series("{+names:name}")


def named(stat: Stat, *, names: tuple[str, ...]) -> Trait:
    return any_of(traits=tuple([Has(stat=stat, value=name) for name in names]))


def measuring(*, stats: tuple[Stat, ...], amounts: tuple[Amount, ...], **fields: Any) -> Trait:
    return any_of(traits=tuple([Measures(stat=stat, amount=n, **fields) for stat in stats for n in amounts]))


def between(*, stat: Stat, least: int, most: int) -> Trait:
    ends = ((Compare.AT_LEAST, least), (Compare.AT_MOST, most))
    return AnyOf(options=(tuple(Measures(stat=stat, compare=compare, amount=n) for compare, n in ends),))


def _alike(*, traits: tuple[Trait, ...]) -> Trait | None:
    """Only like is joined with like: "LIGHT Fairy or DARK Fiend" has no "Fairy or DARK" in it."""
    if len(traits) == 1:
        return traits[0]
    kinds = {trait.stat if isinstance(trait, Has) else None for trait in traits}
    return any_of(traits=traits) if len(kinds) == 1 else None


def _unlike(*, first: tuple[Trait, ...], second: tuple[Trait, ...], noun: tuple[Trait, ...] = ()) -> object:
    return AnyOf(options=(first, second)), *noun


def _with_archetype(*, items: tuple[Trait, ...] = (), name: str) -> tuple[Trait, ...]:
    return *items, Has(stat=Stat.ARCHETYPE, value=name)


def _underwent(**fields: Any) -> Trait:
    return Underwent(actions=(Action(**fields),))


_FIRST = "{+first:quality} {+first:quality}*"
_GRADES = "{+stats:grade} ((/|or) {+stats:grade})*"

RULES: Rules = {
    "grade": {"level": Stat.LEVEL, "rank": Stat.RANK, "link-|link": Stat.LINK},
    "adjective": {
        **{word: Has(stat=Stat.ATTRIBUTE, value=word) for word in _ATTRIBUTES},
        **{word: Has(stat=Stat.MONSTER_TYPE, value=word) for word in _MONSTER_TYPES},
        **{f"{word} ! summon summoned material": Has(stat=Stat.TYPE, value=word) for word in _TYPES},
        "flip effect": Has(stat=Stat.TYPE, value="flip"),
        "{value:name}": partial(Has, stat=Stat.ARCHETYPE),
        f"{_GRADES} {series('{+amounts:number}')} [{{compare:bound}}]": measuring,
        "{stat:grade} {least:number} (to|-|through) {most:number}": between,
        "non- ({+traits:adjective}|{+traits:kind})": Not,
        "face-up": FACE_UP,
        "face-down | set ! 1 2 3 a it this that them up": FACE_DOWN,
        "attack position": _ATTACK,
        "defense position": _DEFENSE,
        "attacking": Is(state=State.ATTACKING),
        "battling": Is(state=State.BATTLING),
        "equipped": Is(state=State.EQUIPPED),
        "linked": Is(state=State.LINKED),
        "co-linked": Is(state=State.CO_LINKED),
        "other": Is(state=State.OTHER),
        "random": Is(state=State.RANDOM),
        "corresponding": Related(relation=Relation.MENTIONS_AS_MATERIAL, other=IT),
        "declared": Declared(),
        "[currently] banished": At(places=(Place(zone=Zone.BANISHMENT),)),
        "{...participle}": _underwent,
    },
    "quality": {series("{+traits:adjective}", AND_OR): _alike},
    "kind": {"monster": MONSTER, "spell|magic": _SPELL, "trap": _TRAP, "token": _TOKEN},
    "noun": {
        f"{series('{+traits:kind} [card]', AND_OR)} ! zone": lambda traits: (any_of(traits=traits),),
        "card": (),
        "tuner": (_TUNER, MONSTER),
        "non- tuner": (Not(traits=(_TUNER,)), MONSTER),
        "monster token": (_TOKEN,),
        "[fusion|synchro|xyz|link] material [monster [card]]": (MATERIAL,),
    },
    "names": {NAMES: partial(named, Stat.NAME)},
    "description": {
        "{+items:quality}* [appropriate {+items:quality}*] ({+items:noun}|{+items:names})": items,
        "{+items:quality}* {+items:noun} {name}": _with_archetype,
        f"{_FIRST} {OR} {{+second:quality}} {{+second:quality}}* {{noun}}": _unlike,
        _FIRST + " {+first:noun} / {+second:quality} {+second:noun}": _unlike,
    },
    "position": {
        "[face-up] attack position": (FACE_UP, _ATTACK),
        "[face-up] defense position": (FACE_UP, _DEFENSE),
        "face-down defense position": (FACE_DOWN, _DEFENSE),
        "[face-up] attack [position] or [face-up] defense position": (FACE_UP,),
        "face-up or face-down defense position": (_DEFENSE,),
        "[face-up] attack position or face-down defense position": (
            AnyOf(options=((FACE_UP, _ATTACK), (FACE_DOWN, _DEFENSE))),
        ),
    },
}

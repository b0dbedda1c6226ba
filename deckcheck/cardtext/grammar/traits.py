"""What is said of a card, before its noun and after it."""

from functools import partial
from itertools import combinations
from typing import Any

from deckcheck.cardtext.grammar.actions import acting
from deckcheck.cardtext.grammar.amounts import count
from deckcheck.cardtext.grammar.building import AND_OR, OR, THAT, THIS, any_of, items, series
from deckcheck.cardtext.parsing.notation import Rules
from deckcheck.cardtext.pieces import (
    Action,
    Amount,
    AnyOf,
    Aspect,
    At,
    Cards,
    Compare,
    Count,
    Declared,
    Does,
    Figure,
    Formula,
    Has,
    Including,
    Is,
    Measures,
    Not,
    Owned,
    Place,
    Player,
    Related,
    Relation,
    Shares,
    Stat,
    State,
    Trait,
    Underwent,
    Verb,
    Zone,
)

ATTRIBUTES = ("DARK", "DIVINE", "EARTH", "FIRE", "LIGHT", "WATER", "WIND")
MONSTER_TYPES = (
    *("Aqua", "Beast", "Beast-Warrior", "Creator God", "Cyberse", "Dinosaur", "Divine-Beast", "Dragon"),
    *("Fairy", "Fiend", "Fish", "Illusion", "Insect", "Machine", "Plant", "Psychic", "Pyro", "Reptile"),
    *("Rock", "Sea Serpent", "Spellcaster", "Thunder", "Warrior", "Winged Beast", "Wyrm", "Zombie"),
)
TYPES = (
    *("normal", "effect", "ritual", "fusion", "synchro", "xyz", "link", "pendulum", "tuner", "flip"),
    *("spirit", "union", "gemini", "toon", "continuous", "field", "equip", "quick-play", "counter"),
)
MONSTER, SPELL, TRAP, TOKEN = (
    Has(stat=Stat.KIND, value=kind) for kind in ("monster", "spell", "trap", "token")
)
_TUNER = Has(stat=Stat.TYPE, value="tuner")
_MATERIAL = Is(state=State.MATERIAL)


def _alternatives(*, traits: tuple[Trait, ...]) -> Trait | None:
    """Only like is joined with like: "LIGHT Fairy or DARK Fiend" is not "Fairy or DARK"."""
    if len(traits) == 1:
        return traits[0]
    kinds = {trait.stat if isinstance(trait, Has) else None for trait in traits}
    return any_of(traits=traits) if len(kinds) == 1 else None


def _measures(*, stats: tuple[Stat, ...], amounts: tuple[Amount, ...], **fields: Any) -> Trait:
    return any_of(traits=tuple([Measures(stat=stat, amount=n, **fields) for stat in stats for n in amounts]))


def _between(*, stat: Stat, least: int, most: int) -> Trait:
    ends = ((Compare.AT_LEAST, least), (Compare.AT_MOST, most))
    return AnyOf(options=(tuple(Measures(stat=stat, compare=compare, amount=n) for compare, n in ends),))


def _each_stat(kind: type[Trait], *, stats: tuple[Stat, ...], **fields: Any) -> tuple[Trait, ...]:
    """ATK/DEF is both of them, but Level/Rank is whichever the card has."""
    traits = tuple([kind(stat=stat, **fields) for stat in stats])
    return (any_of(traits=traits),) if Stat.RANK in stats else traits


def _any_stat(kind: type[Trait], *, stats: tuple[Stat, ...], **fields: Any) -> tuple[Trait, ...]:
    return (any_of(traits=tuple([kind(stat=stat, **fields) for stat in stats])),)


def _measured(*, either: bool = False, **fields: Any) -> tuple[Trait, ...]:
    """In "more ATK than this card", the other card stands for its own value."""
    if than := fields.pop("than", None):
        fields["amount"] = Figure(stats=fields["stats"], cards=than)
    return (_any_stat if either else _each_stat)(Measures, **fields)


def _shared(*, either: bool = False, **fields: Any) -> tuple[Trait, ...]:
    return (_any_stat if either else _each_stat)(Shares, **fields)


def _named(stat: Stat, *, names: tuple[str, ...]) -> Trait:
    return any_of(traits=tuple([Has(stat=stat, value=name) for name in names]))


def as_traits(cards: Cards) -> tuple[Trait, ...]:
    """What it takes to be one of these cards."""
    if parts := cards.one_of or cards.all_of:
        return (AnyOf(options=tuple(map(as_traits, parts))),)
    if cards.which or cards.whose or cards.aspect is not Aspect.CARD:
        return (Related(relation=Relation.SAME_AS, other=cards),)
    return (*cards.traits, At(places=cards.places)) if cards.places else cards.traits


def _reduced(*, actions: tuple[Action, ...]) -> Trait | None:
    """In "a monster destroyed" the verb says which monster; in "a monster attacked", what it did."""
    return None if actions[0].verb in (Verb.ATTACK, Verb.BATTLE) else Underwent(actions=actions)


def _except(*, mention: Cards) -> Trait:
    return Not(traits=as_traits(mention))


def _originally(*, traits: tuple[Trait, ...]) -> tuple[Trait, ...]:
    return tuple(
        trait.but(options=tuple(_originally(traits=option) for option in trait.options))
        if isinstance(trait, AnyOf)
        else trait.but(original=True)
        if isinstance(trait, Has | Measures)
        else trait
        for trait in traits
    )


def _sharing(number: int, stats: tuple[Stat, ...]) -> Trait:
    return AnyOf(options=tuple(combinations([Shares(stat=stat) for stat in stats], number)))


def _near(*, number: int, mention: Cards, stats: tuple[Stat, ...], **fields: Any) -> tuple[Trait, ...]:
    amounts = tuple(Formula(of=Figure(stats=stats, cards=mention), plus=gap) for gap in (number, -number))
    return (_measures(stats=stats, amounts=amounts, **fields),)


def _numbered(*, least: str, most: str) -> tuple[Trait, ...] | None:
    if not (least.isdecimal() and most.isdecimal() and len(most) < 4):
        return None
    return (_named(Stat.ARCHETYPE, names=tuple(map(str, range(int(least), int(most) + 1)))),)


def _related(relation: Relation) -> "partial[Related]":
    return partial(Related, relation=relation)


_ATTACK = (Is(state=State.FACE_UP), Is(state=State.ATTACK_POSITION))
_SET = (Is(state=State.FACE_DOWN), Is(state=State.DEFENSE_POSITION))
_NAMES = series("{+names:name}")
_THAT_IS = "[(that|which) (is|was)]"

RULES: Rules = {
    "grade": {"level": Stat.LEVEL, "rank": Stat.RANK, "link-|link": Stat.LINK},
    "adjective": {
        **{word: Has(stat=Stat.ATTRIBUTE, value=word) for word in ATTRIBUTES},
        **{word: Has(stat=Stat.MONSTER_TYPE, value=word) for word in MONSTER_TYPES},
        **{f"{word} ! summon summoned material": Has(stat=Stat.TYPE, value=word) for word in TYPES},
        "flip effect": Has(stat=Stat.TYPE, value="flip"),
        "{value:name}": partial(Has, stat=Stat.ARCHETYPE),
        f"{{+stats:grade}} ((/|or) {{+stats:grade}})* {series('{+amounts:number}')} [{{compare:bound}}]": (
            _measures
        ),
        "{stat:grade} {least:number} (to|-|through) {most:number}": _between,
        "non- ({+traits:adjective}|{+traits:kind})": Not,
        "face-up": Is(state=State.FACE_UP),
        "face-down | set ! 1 2 3 a it this that them up": Is(state=State.FACE_DOWN),
        "attack position": Is(state=State.ATTACK_POSITION),
        "defense position": Is(state=State.DEFENSE_POSITION),
        "corresponding": Related(relation=Relation.MENTIONS_AS_MATERIAL, other=THAT),
        "attacking": Is(state=State.ATTACKING),
        "battling": Is(state=State.BATTLING),
        "equipped": Is(state=State.EQUIPPED),
        "linked": Is(state=State.LINKED),
        "co-linked": Is(state=State.CO_LINKED),
        "other": Is(state=State.OTHER),
        "random": Is(state=State.RANDOM),
        "declared": Declared(),
        "banished": At(places=(Place(zone=Zone.BANISHMENT),)),
        "{...participle}": lambda **fields: Underwent(actions=(Action(**fields),)),
    },
    "quality": {series("{+traits:adjective}", AND_OR): _alternatives},
    "kind": {"monster": MONSTER, "spell|magic": SPELL, "trap": TRAP, "token": TOKEN},
    "noun": {
        f"{series('{+traits:kind} [card]', AND_OR)} ! zone": lambda traits: (any_of(traits=traits),),
        "card": (),
        "tuner": (_TUNER, MONSTER),
        "non- tuner": (Not(traits=(_TUNER,)), MONSTER),
        "monster token": (TOKEN,),
        "[fusion|synchro|xyz|link] material [monster]": (_MATERIAL,),
    },
    "names": {_NAMES: partial(_named, Stat.NAME)},
    "description": {
        "{+items:quality}* ({+items:noun}|{+items:names})": items,
        f"{{+first:quality}} {{+first:quality}}* {OR} {{+second:quality}} {{+second:quality}}* {{noun}}": lambda first, second, noun: (
            AnyOf(options=(first, second)),
            *noun,
        ),
    },
    "being": {
        "[a] {+items:quality}* ({+items:noun}|{+items:names}|{+items:quality}) {+items:trait}*": items,
        "[a] {+items:quality}* {+items:noun} {+items:placed}": items,
        "{mention}": lambda mention: as_traits(mention) if mention.which else None,
        "in {+items:position}": items,
        "originally {+traits:being}": _originally,
        "not {+traits:being}": lambda traits: (Not(traits=traits),),
        "{placed}": ...,
        "that (type|attribute)": (Declared(),),
    },
    "placed": {"{places:locations}": lambda places: (At(places=places),)},
    "position": {
        "[face-up] attack position": _ATTACK,
        "[face-up] defense position": (Is(state=State.FACE_UP), Is(state=State.DEFENSE_POSITION)),
        "face-down defense position": _SET,
        "[face-up] attack [position] or [face-up] defense position": (Is(state=State.FACE_UP),),
        "face-up attack position or face-down defense position": (AnyOf(options=(_ATTACK, _SET)),),
        "face-up or face-down defense position": (Is(state=State.DEFENSE_POSITION),),
    },
    "valued": {
        "[current] {+stats:stat} ((, {+stats:stat})* (/|[,] and) {+stats:stat})*": dict,
        "original {+stats:stat} ((/|and) [original] {+stats:stat})*": partial(dict, original=True),
        f"{{+stats:stat}} (, {{+stats:stat}})* {OR} {{+stats:stat}}": partial(dict, either=True),
        f"original {{+stats:stat}} {OR} {{+stats:stat}}": partial(dict, either=True, original=True),
    },
    "feature": {
        "[exactly] {amount:number} [{compare:bound}] {...valued} [{compare:bound}]": _measured,
        "[a] {...valued} ([that] {...comparison}|of {amount:number} [points] [{compare:bound}])": _measured,
        "[a] (total|combined) {...valued} [of] {...comparison}": partial(_measured, total=True),
        "[a] {compare:comparative} {...valued} than ({amount:figure}|{than:mention})": _measured,
        "[a] {...valued} [is] {compare} {than:mention} ['s]": _measured,
        "the highest {...valued}": partial(_measured, compare=Compare.HIGHEST),
        "the lowest {...valued}": partial(_measured, compare=Compare.LOWEST),
        "(the|that) same {...valued} [as ({other:mention} ['s]|each other)]": (_shared),
        "that {...valued}": partial(_shared, other=THAT),
        "{other:mention} 's {...valued} | its same {...valued}": _shared,
        "[a] {compare:comparative} {...valued}": partial(_measured, than=THAT),
        "{...valued} is {number} higher or lower than {mention}": _near,
        "a number between {least:name} and {most:name} in its name": _numbered,
        "the listed {_:stat}": lambda _: (Declared(),),
        "the same {...valued} as {amount:figure}": _measured,
        "[a] different {...valued} [(from|than) ({other:mention}|each other)]": partial(_shared, same=False),
        "a (level|rank) ! of equal": lambda: (Measures(stat=Stat.LEVEL, compare=Compare.MORE, amount=0),),
        "? atk": (Is(state=State.UNKNOWN_ATK),),
        f"{_NAMES} in (its|their|the) [original|card] name": lambda names: (
            _named(Stat.ARCHETYPE, names=names),
        ),
        "(the|that) declared {_:stats}": lambda _: (Declared(),),
        "{other:holding} [attached|on (it|them)]": lambda other: (
            Related(relation=Relation.HOLDS, other=other),
        ),
    },
    "holding": {"{mention}": lambda mention: mention if _is_held(mention) else None},
    "features": {"{+items:feature} ([,] (and|but|/) [with] {+items:feature})*": items},
    "trait": {
        "(with|whose|(that|which) (have|had)) {features}": ...,
        "< (with {features}|{+items:quality} (, {+items:quality})*) >": lambda features=(), items=(): (
            features + items
        ),
        "< (your|their) choice [[,] if tied] > | of (your|their) choice | < and no other cards > | < min. 1 >": (),
        "of (the same|that) {...valued} [as {other:mention}]": _shared,
        "of a different {...valued}": partial(_shared, same=False),
        "of yours": Owned(player=Player.YOU),
        "of (that|the) declared {_:stat}": lambda _: Declared(),
        "in {other:mention} 's column | in the same column as {other:mention}": partial(
            Shares, stat=Stat.COLUMN
        ),
        "in (this|its) column": Shares(stat=Stat.COLUMN, other=THIS),
        "in (that|the same) column": Shares(stat=Stat.COLUMN, other=THAT),
        f"(that|which) (mention|specifically list) [the card] {_NAMES} [in (its|their) text]": partial(
            _named, Stat.MENTION
        ),
        "that mention {other:mention} ['s name]": _related(Relation.MENTIONS),
        "that (mention|list) {other:mention} as [a] [fusion|synchro] material": _related(
            Relation.MENTIONS_AS_MATERIAL
        ),
        "[whose name is|that is] [specifically] (mentioned|listed) (on|in) {other:mention}": _related(
            Relation.MENTIONED_ON
        ),
        "[that] {other:mention} points to": _related(Relation.POINTED_TO_BY),
        "that points to {other:mention}": _related(Relation.POINTS_TO),
        f"{_THAT_IS} linked to {{other:mention}}": _related(Relation.LINKED_TO),
        f"{_THAT_IS} co-linked (to|with) {{other:mention}}": _related(Relation.CO_LINKED_TO),
        f"{_THAT_IS} equipped to {{other:mention}} [by (this|its) effect]": _related(Relation.EQUIPPED_TO),
        f"{_THAT_IS} equipped with {{other:mention}}": _related(Relation.EQUIPPED_WITH),
        "{other:mention} is equipped to": _related(Relation.EQUIPPED_WITH),
        f"{_THAT_IS} attached to {{other:mention}}": _related(Relation.ATTACHED_TO),
        "{other:pronoun} (have|had)": _related(Relation.ATTACHED_TO),
        "that have {other:mention} as [a] [xyz] material": _related(Relation.HOLDS),
        f"{_THAT_IS} adjacent to {{other:mention}}": _related(Relation.ADJACENT_TO),
        "[that is] battling {other:mention}": _related(Relation.BATTLES),
        "among (them|those)": Related(relation=Relation.SAME_AS, other=THAT),
        "that can attack": (),
        "that you can place a {_:counter} on": lambda _: Is(state=State.TAKES_COUNTERS),
        "that can be normal summoned (/|or) set": Is(state=State.SUMMONABLE),
        "that cannot be normal summoned (/|or) set": Not(traits=(Is(state=State.SUMMONABLE),)),
        "[that is] treated as {being}": ...,
        "(that|which) (is|was) {being}": ...,
        "(that|which) (is|was|have been) {actions:history}": Underwent,
        "{actions:history}": _reduced,
        "[that] {player} [have] {+actions:history}": lambda player, actions: Underwent(
            actions=tuple(action.but(player=player) for action in actions)
        ),
        "that [would|include (a|the) effect (that|to|of) [would]] {actions:deeds}": Does,
        "that {...participle} {cards:mention} {...detail}*": lambda **fields: (
            (action := acting(**fields)) and Does(actions=(action,))
        ),
        "that do not {actions:deeds}": lambda actions: Not(traits=(Does(actions=actions),)),
        "that include (any|1) of (these|the following) effects": Does(),
        "other than {mention:mention} | < except {mention:mentions} >": _except,
        "{gap}": ...,
        "[that is] owned by {player} | [that] {player} own [and possess]": Owned,
        "< {+parts:mention} (([,] and|,|+) {+parts:mention})* >": lambda parts: (
            Including(cards=Cards(all_of=parts)) if all(part.count for part in parts) else None
        ),
        "that require use of monsters": (),
        "[that was] used as {other:mention} 's [fusion|synchro|xyz|link] material": _related(
            Relation.MATERIAL_OF
        ),
        "[that was] used for {other:pronoun}": _related(Relation.MATERIAL_OF),
        "involving {other:mentions}": _related(Relation.INVOLVES),
        "(that have|with) {number} or more of the same {stats}": lambda number, stats: _sharing(
            number, stats
        ),
    },
    "qualifier": {
        "[that (is|was)] [already] {locations}": ...,
        "{trait}": ...,
        "as possible": (),
    },
    "exception": {"[,] (except|other than) [for] {mention:mentions}": _except},
    "afterthought": {
        "[,] [directly] from {places}": ...,
        "{exception}": ...,
        "[,] except (from|in) {places}": lambda places: Not(traits=(At(places=places),)),
        "[,] except those {+traits:trait}": Not,
        "[,] including {cards:mentions}": Including,
        "[,] equal to {amount}": count,
        "[,] (up to|but not more than) {most:amount}": Count,
        ", {qualifier}": ...,
    },
}


def _is_held(cards: Cards) -> bool:
    return cards.aspect is Aspect.COUNTER or _MATERIAL in cards.traits

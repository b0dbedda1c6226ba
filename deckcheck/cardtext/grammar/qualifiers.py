"""What is said of a card after its noun."""

from functools import partial
from typing import Any

from deckcheck.cardtext.grammar.adjectives import NAMES, named
from deckcheck.cardtext.grammar.amounts import count
from deckcheck.cardtext.grammar.building import IT, ONE, THIS, items, related
from deckcheck.cardtext.grammar.features import apart, shared
from deckcheck.cardtext.parsing.notation import Rules
from deckcheck.cardtext.pieces import (
    Action,
    AnyOf,
    Aspect,
    At,
    Cards,
    Count,
    Declared,
    Does,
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
    TreatedAs,
    Underwent,
    Verb,
    Which,
)


def as_traits(cards: Cards) -> tuple[Trait, ...]:
    """What it takes to be one of these cards."""
    if cards.parts:
        return (AnyOf(options=tuple(map(as_traits, cards.parts))),)
    if cards.which or cards.whose or cards.aspect is not Aspect.CARD:
        return (Related(relation=Relation.SAME_AS, other=cards),)
    return (*cards.traits, At(places=cards.places)) if cards.places else cards.traits


def other_than(*, other: Cards) -> Trait:
    return Not(traits=as_traits(other))


def _excepting(*, other: Cards) -> Trait | None:
    """In 'except "X", or 1 Trap', the list that goes on is the outer one."""
    goes_on = other.one_of and other.one_of[-1].count and not other.one_of[0].count
    return None if goes_on else other_than(other=other)


def _originally(*, traits: tuple[Trait, ...]) -> tuple[Trait, ...]:
    return tuple(map(_original, traits))


def _original(trait: Trait) -> Trait:
    if isinstance(trait, AnyOf):
        return trait.but(options=tuple(_originally(traits=option) for option in trait.options))
    return trait.but(original=True) if isinstance(trait, Has | Measures) else trait


def _reduced(*, actions: tuple[Action, ...]) -> Trait | None:
    """In "a monster destroyed" the verb says which monster; in "a monster attacked", what it did."""
    return None if actions[0].verb in (Verb.ATTACK, Verb.BATTLE) else Underwent(actions=actions)


def _done_by(*, player: Player, actions: tuple[Action, ...]) -> Trait:
    return Underwent(actions=tuple(action.but(player=player) for action in actions))


def _made_up_of(*, parts: tuple[Cards, ...]) -> Trait | None:
    return Including(cards=Cards(all_of=parts)) if all(part.count for part in parts) else None


def _or_mentioning(*, names: Trait) -> Trait | None:
    is_one = isinstance(names, Has)
    return AnyOf(options=((names,), (names.but(stat=Stat.MENTION),))) if is_one else None


def _one_from_each(*, places: tuple[Place, ...]) -> tuple[Place | Trait, ...]:
    return *places, Including(cards=Cards(all_of=tuple(Cards(count=ONE, places=(at,)) for at in places)))


def _not_doing(**fields: Any) -> Trait:
    return Not(traits=(Does(**fields),))


_THAT_IS = "[(that|which) (is|was)]"
_TARGET, _THAT = Cards(which=Which.TARGET), Cards(which=Which.THAT)
_OTHER = "{other:mention}"
_SUMMONABLE = Is(state=State.SUMMONABLE)

RULES: Rules = {
    "placed": {"{places:locations}": lambda places: (At(places=places),)},
    "being": {
        "{placed}": ...,
        "in {position}": ...,
        "[a] {+items:description} {+items:trait}*": items,
        "[a] {+items:quality} {+items:quality}* {+items:trait}*": items,
        "[a] {+items:quality}* [{+items:noun}] {+items:placed}": items,
        "{mention}": lambda mention: as_traits(mention) if mention.which and not mention.count else None,
        "originally {traits:being}": _originally,
        "not {traits:being}": lambda traits: (Not(traits=traits),),
        "(that|the declared) (type|attribute|level)": (Declared(),),
    },
    "relation": {
        f"that mention {_OTHER} ['s [card] name] "
        "[< except in its once-per-turn restriction clause >]": related(Relation.MENTIONS),
        f"that (mention|list) {_OTHER} as [a] [fusion|synchro] material": related(
            Relation.MENTIONS_AS_MATERIAL
        ),
        f"[whose name is|that is] [specifically] (mentioned|listed) (on|in) {_OTHER}": related(
            Relation.MENTIONED_ON
        ),
        f"[that] {_OTHER} points to": related(Relation.POINTED_TO_BY),
        f"that points to {_OTHER}": related(Relation.POINTS_TO),
        f"{_THAT_IS} linked to {_OTHER}": related(Relation.LINKED_TO),
        f"{_THAT_IS} co-linked (to|with) {_OTHER}": related(Relation.CO_LINKED_TO),
        f"{_THAT_IS} equipped to {_OTHER} [by (this|its|this card 's) effect]": related(Relation.EQUIPPED_TO),
        f"{_THAT_IS} equipped with {_OTHER} [by (this card 's|its) effect]": related(Relation.EQUIPPED_WITH),
        f"{_OTHER} is equipped to": related(Relation.EQUIPPED_WITH),
        f"{_THAT_IS} attached to {_OTHER} [as [xyz] material] | {{other:pronoun}} (have|had)": related(
            Relation.ATTACHED_TO
        ),
        f"(that|and) have {_OTHER} as [a] [xyz] material": related(Relation.HOLDS),
        f"{_THAT_IS} adjacent to {_OTHER}": related(Relation.ADJACENT_TO),
        f"[that is] battling {_OTHER}": related(Relation.BATTLES),
        f"[that was] used as {_OTHER} 's [fusion|synchro|xyz|link] material": related(Relation.MATERIAL_OF),
        "[that was] used for {other:pronoun}": related(Relation.MATERIAL_OF),
        "involving {other:mentions}": related(Relation.INVOLVES),
        "among (them|those)": Related(relation=Relation.SAME_AS, other=IT),
    },
    "share": {"{mention}": ..., "{count} {+traits:quality} {+traits:quality}*": Cards},
    "trait": {
        "(with|whose|(that|which) (have|had)) {features} | < with {features} >": ...,
        "< {+items:quality} (, {+items:quality})* >": items,
        "< {+parts:share} (([,] and|,|+) {+parts:share})* >": _made_up_of,
        "that is {number} {stat} {sign} than {other:mention}": apart,
        "that is {names} or mention it": _or_mentioning,
        f"of (the same|that) {{...valued}} [as {_OTHER}]": shared,
        "of a different {...valued}": partial(shared, same=False),
        "whose original {_:stat} is {+traits:quality}": _originally,
        "of the third type": tuple(
            Shares(stat=Stat.KIND, same=False, other=each) for each in (_TARGET, _THAT)
        ),
        "of (that|the) declared {_:stat}": Declared(),
        f"in {_OTHER} 's column | in the same column as {_OTHER}": partial(Shares, stat=Stat.COLUMN),
        "in this column": Shares(stat=Stat.COLUMN, other=THIS),
        "in (that|its|the same) column": Shares(stat=Stat.COLUMN, other=IT),
        f"(that|which) (mention|specifically list) [a|the card] {NAMES} [in (its|their) text]": partial(
            named, Stat.MENTION
        ),
        "that have a effect that place [a] {counter}": lambda counter: Has(
            stat=Stat.MENTION, value=f"{counter} Counter"
        ),
        "{relation}": ...,
        "[that is] owned by {player} | [that] {player} own [and (possess|control)]": Owned,
        "of yours": Owned(player=Player.YOU),
        "that can be normal summoned (/|or) set": _SUMMONABLE,
        "that cannot be normal summoned (/|or) set": Not(traits=(_SUMMONABLE,)),
        "that you can place a {_:counter} on": Is(state=State.TAKES_COUNTERS),
        "(that|which) is {placed}": ...,
        "(that|which) (is|was|have been) {actions:history}": Underwent,
        "(that|which) (is|was) {being}": ...,
        "[that is] treated as [a] {traits:description}": TreatedAs,
        "{actions:history}": _reduced,
        "[that] {player} [have] {actions:history}": _done_by,
        "that [would|include (a|the) effect (that|to|of) [would]] {actions:deeds} | that {actions:did}": Does,
        "that do not {actions:deeds}": _not_doing,
        "that include (any|1) of (these|the following) effects": Does(),
        f"other than {_OTHER} | < except {{other:mentions}} >": other_than,
        # These narrow nothing that the rules do not.
        "< (your|their) choice [[,] if tied] > | of (your|their) choice | < min. 1 >": (),
        "< and no other cards > | that can attack | that require use of monsters": (),
        "you ritual summon | you equipped | that can equip to it | < if any > | < round down >": (),
        "{gap}": ...,
    },
    "qualifier": {
        "that (is|was) [already] {locations}": ...,
        "{trait}": ...,
        "{locations}": ...,
        "as possible": (),
    },
    "exception": {"[,] (except|other than) [for] ({other:mentions}|{other:mention} ['s])": _excepting},
    # Unlike a qualifier, an afterthought is never said of a card that is named inside another's description.
    "afterthought": {
        "[,] [directly] from {places}": ...,
        ", 1 each from {places}": _one_from_each,
        "[,] from among cards {locations}": ...,
        "[,] from among your cards {locations}": lambda locations: tuple(
            place.but(whose=Player.YOU) for place in locations
        ),
        "{exception}": ...,
        ", but not a card {+traits:trait}": Not,
        "[,] except (from|in) {places}": lambda places: Not(traits=(At(places=places),)),
        "[,] except those {+traits:trait}": Not,
        "[,] including {cards:mentions}": Including,
        "[,] equal to {amount}": count,
        "[,] (up to|but not more than) {most:amount}": Count,
        ", {qualifier}": ...,
        ", {+first:trait} , or is {second:being}": lambda first, second: AnyOf(options=(first, second)),
    },
}

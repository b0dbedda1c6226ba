"""The head of a noun phrase: cards, or their effects, attacks and counters, with how many and whose."""

from functools import partial
from typing import Any

from deckcheck.cardtext.grammar.adjectives import MATERIAL, MONSTER
from deckcheck.cardtext.grammar.building import ALL, IT, ONE, OR, THIS, Meaning, any_of, exactly, series
from deckcheck.cardtext.parsing.notation import Rules
from deckcheck.cardtext.pieces import (
    Action,
    Aspect,
    At,
    Cards,
    Count,
    Has,
    Is,
    Method,
    Outcome,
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
    Which,
    Zone,
)


def _described(*, traits: tuple[Trait, ...] = (), **fields: Any) -> Cards:
    """Two adjectives are no traits: "banished" is a place, and "targeted" points at the target."""
    for trait in traits:
        if isinstance(trait, At):
            fields["places"] = tuple(place.but(whose=fields.get("whose")) for place in trait.places)
            traits = tuple(each for each in traits if each is not trait)
        elif isinstance(trait, Underwent) and trait.actions[0].verb is Verb.TARGET:
            fields["which"] = Which.TARGET
    return Cards(traits=traits, **fields)


def _end_of_deck(*, number: int = 1, **place: Any) -> Cards:
    return Cards(count=exactly(number), places=(Place(**place),))


def _so_many(*, number: int) -> Cards | None:
    """A bare number counts cards only if it could: "make its ATK 0" does not."""
    return IT.but(count=exactly(number)) if 0 < number < 10 else None


def _or_monster_effect(**fields: Any) -> Cards:
    return Cards(one_of=(Cards(**fields), Cards(aspect=Aspect.EFFECT, traits=(MONSTER,))))


def _one_from_each(*, count: Count, places: tuple[Place, ...]) -> Cards:
    return Cards(all_of=tuple(Cards(count=count, places=(place,)) for place in places))


def _whole_hand(*, whose: Player) -> Cards:
    return Cards(count=ALL, places=(Place(zone=Zone.HAND, whose=whose),))


def _counters(*, counter: str, traits: tuple[Trait, ...] = (), **fields: Any) -> Cards:
    kind = (Has(stat=Stat.NAME, value=counter),) if counter else ()
    return Cards(aspect=Aspect.COUNTER, traits=traits + kind, **fields)


def _summon(*, methods: tuple[Method, ...]) -> Cards:
    summoned = Underwent(actions=(Action(verb=Verb.SUMMON, methods=methods),))
    return Cards(aspect=Aspect.SUMMON, traits=(summoned,))


def _its(relation: Relation, *traits: Trait) -> Meaning:
    return partial(Cards, traits=(*traits, Related(relation=relation, other=IT)))


_SOME = "[{count} [of]]"
_DETERMINER = "[{...determiner}]"
_THIS_EFFECT = THIS.but(aspect=Aspect.EFFECT)

RULES: Rules = {
    "pronoun": {
        "this [face-up] (card|monster) | this one | itself": THIS,
        "it | them | they | both | each one": IT,
        "(that|those|the|these) targets": Cards(which=Which.TARGET),
        "the first (target|one)": Cards(which=Which.FIRST),
        "the second (target|one)": Cards(which=Which.SECOND),
        "the (rest|other|remainder) [cards] | (the|any) remaining cards": Cards(which=Which.REST),
    },
    "determiner": {
        "{count} [of|(copy|copies) of]": dict,
        f"{_SOME} {{whose}}": dict,
        "[{count}] opponent 's": partial(dict, whose=Player.OPPONENT),
        "{count} different": partial(dict, traits=(Shares(stat=Stat.NAME, same=False),)),
        f"{_SOME} (that|those|the|these) [{{_:number}}]": partial(dict, which=Which.THAT),
        "(that|those) opponent 's": {"which": Which.THAT, "whose": Player.OPPONENT},
        "this": {"which": Which.THIS},
        "the (other|remaining)": {"which": Which.REST},
        "the (above|correct)": {"which": Which.LISTED},
        "another": {"count": ONE, "traits": (Is(state=State.OTHER),)},
        "a (number|total) of": {},
        "a number of {whose}": partial(dict, count=Count()),
        "a equal number of": {"count": exactly(Outcome())},
        "up to that many": {"count": Count(most=Outcome())},
    },
    "aspect": {
        "[card] effect": Aspect.EFFECT,
        "card [,] (or|and|/|and/or) [card] effect": Aspect.CARD_OR_EFFECT,
        "[effect] activation": Aspect.ACTIVATION,
    },
    "spell or trap": {series("{+traits:kind}"): any_of},
    "answerable": {
        "{aspect}": ...,
        "[normal|special|flip] summon": Aspect.SUMMON,
        "attack ! position target": Aspect.ATTACK,
    },
    "effect head": {
        "(the|that) [opponent 's] [activated] {aspect:answerable}": partial(Cards, which=Which.ANSWERED),
        "(its|their) [own|other] [activated] {aspect}": partial(Cards, which=Which.IT),
        "the summon or activation": Cards(
            one_of=tuple(
                Cards(which=Which.ANSWERED, aspect=each) for each in (Aspect.SUMMON, Aspect.ACTIVATION)
            )
        ),
        "its own": IT.but(aspect=Aspect.EFFECT),
        "[{count} of] (these|the following|the appropriate) [bulleted|additional] effects [below]": partial(
            Cards, which=Which.LISTED, aspect=Aspect.EFFECT
        ),
        "both effects": Cards(which=Which.LISTED, aspect=Aspect.EFFECT, count=ALL),
        "the first effect": Cards(which=Which.FIRST, aspect=Aspect.EFFECT),
        "the second effect": Cards(which=Which.SECOND, aspect=Aspect.EFFECT),
        "this effect of {_:name} | either of (this card 's|these) effects": _THIS_EFFECT,
        f"{_DETERMINER} {{+traits:description}} {OR} [card] effect [activation]": partial(
            Cards, aspect=Aspect.CARD_OR_EFFECT
        ),
        f"{_DETERMINER} {{+traits:spell or trap}} card {OR} [a] monster effect": _or_monster_effect,
        "any of them": Cards(which=Which.LISTED, aspect=Aspect.EFFECT, count=Count()),
        f"{_DETERMINER} {{+traits:quality}}* [{{+traits:description}}] {{aspect}}": Cards,
        "(the|that|this|a|its) {methods} summon": _summon,
        f"{_DETERMINER} [direct] attack ! position": partial(Cards, aspect=Aspect.ATTACK),
        f"{_DETERMINER} battle ! position phase damage step": partial(Cards, aspect=Aspect.BATTLE),
    },
    "head": {
        "{pronoun}": ...,
        "{count} of (these|the following) monsters": partial(Cards, which=Which.LISTED),
        "{effect head}": ...,
        f"{_DETERMINER} {{+traits:description}} ! zone": _described,
        f"{_DETERMINER} {{counter}}": _counters,
        "{count} [of] {pronoun}": lambda count, pronoun: pronoun.but(count=count),
        "all {number} | {number} ! of or": _so_many,
        "any ! of": IT.but(count=Count()),
        "{whose} entire hand": _whole_hand,
        "the {spot} [{number}] card (of|from|on) ({whose}|the) {zone}": _end_of_deck,
        "[{count} of] (its|their) [attached] [fusion|xyz|link] materials": _its(
            Relation.MATERIAL_OF, MATERIAL
        ),
        "[{count} of] (its|their) equip cards": _its(Relation.EQUIPPED_TO),
        "the attack target": Cards(traits=(Is(state=State.ATTACKED),)),
        "{count} card each from both {places}": _one_from_each,
    },
}

"""Noun phrases: cards, and their effects, attacks and counters."""

from functools import partial
from typing import Any

from deckcheck.cardtext.grammar.building import ALL, ONE, THAT, THIS, extended
from deckcheck.cardtext.parsing.notation import Rules
from deckcheck.cardtext.pieces import (
    Action,
    AnyOf,
    Aspect,
    At,
    Cards,
    Count,
    Has,
    Is,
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

Qualifier = Trait | Place | Count

# What these words follow is the subject of the next clause, and no item of a list.
_PREDICATES = "gain lose become cannot can must is was have"


def qualified(cards: Cards, qualifiers: tuple[Qualifier, ...]) -> Cards | None:
    """The cards, with what follows their noun."""
    if not qualifiers:
        return cards
    if cards.one_of or cards.all_of:
        return _shared_out(cards, qualifiers)
    traits, places, count = list(cards.traits), list(cards.places), cards.count
    for qualifier in qualifiers:
        if isinstance(qualifier, Count):
            if count and not (count.every and count.most is None):
                return None
            count = qualifier.but(every=True) if count else qualifier
        elif isinstance(qualifier, Trait):
            traits.append(qualifier)
        elif len(cards.places) == 1 and cards.places[0].zone is Zone.FIELD and qualifier.zone.is_on_field:
            places = [*places[len(cards.places) :], qualifier.but(whose=qualifier.whose or places[0].whose)]
        else:
            places.append(qualifier)
    return cards.but(traits=tuple(traits), places=tuple(places), count=count)


def _shared_out(cards: Cards, qualifiers: tuple[Qualifier, ...]) -> Cards | None:
    """What follows a list is said of each item that it can be said of."""
    places = tuple(each for each in qualifiers if isinstance(each, Place))
    unplaced = tuple(each for each in qualifiers if not isinstance(each, Place))
    *others, last = cards.one_of or cards.all_of
    parts = [
        qualified(part, (places if _is_placed_by(part, places) else ()) + (() if part.which else unplaced))
        for part in others
    ]
    parts.append(qualified(last, qualifiers))
    return None if None in parts else cards.but(**{"one_of" if cards.one_of else "all_of": tuple(parts)})


def _is_placed_by(item: Cards, places: tuple[Place, ...]) -> bool:
    """ "This card and 1 Tuner in your hand" are both there, as they would not be in the Deck."""
    if item.which is Which.THIS:
        return not item.places and all(place.zone in (Zone.HAND, Zone.GRAVEYARD) for place in places)
    return not item.places and not item.which


def _head(*, traits: tuple[Trait, ...] = (), **fields: Any) -> Cards:
    """ "Banished" is a place, and "the targeted monster" is the target."""
    for trait in traits:
        if isinstance(trait, At):
            fields["places"] = tuple(place.but(whose=fields.get("whose")) for place in trait.places)
            traits = tuple(each for each in traits if each is not trait)
        elif isinstance(trait, Underwent) and trait.actions[0].verb is Verb.TARGET:
            fields["which"] = Which.TARGET
    return Cards(traits=traits, **fields)


def _group(
    *, head: Cards, qualifiers: tuple[Qualifier, ...] = (), aspect: Aspect | None = None
) -> Cards | None:
    return qualified(head.but(aspect=aspect) if aspect else head, qualifiers)


def _list(field: str, *, parts: tuple[Cards, ...], qualifiers: tuple[Qualifier, ...] = ()) -> Cards | None:
    """The last item's place, and all that follows it, belongs to the others too."""
    *others, last = parts
    if not others:
        return qualified(last, qualifiers)
    if last.places and last.aspect is Aspect.CARD:
        others = [
            part.but(places=last.places) if _is_placed_by(part, last.places) else part for part in others
        ]
    return qualified(Cards().but(**{field: (*others, last)}), qualifiers)


def _sourced(*, first: Cards, origin: tuple[Qualifier, ...], conjunction: str, last: Cards) -> Cards | None:
    """A list whose items each say where they come from."""
    placed = qualified(first, origin)
    return placed and Cards().but(**{conjunction: (placed, last)})


def _aspect_of(aspect: Aspect, *, of: Cards, **fields: Any) -> Cards | None:
    if of.aspect is not Aspect.CARD and aspect is not Aspect.ACTIVATION:
        return None
    parts = {
        name: tuple(_aspect_of(aspect, of=part) or part for part in getattr(of, name))
        for name in ("one_of", "all_of")
    }
    return extended(of.but(aspect=aspect, **parts), fields)


def _elided(*, first: Count, traits: tuple[Trait, ...], last: Cards) -> Cards | None:
    """ "1 LIGHT and 1 DARK monster"."""
    rest = last.all_of or (last,)
    nouns = tuple(trait for trait in rest[-1].traits if isinstance(trait, Has) and trait.stat is Stat.KIND)
    if not (nouns and rest[0].count):
        return None
    return Cards(all_of=(Cards(count=first, traits=traits + nouns, places=rest[-1].places), *rest))


def _lists(part: str, rest: str = "", *, is_object: bool = True) -> dict[str, object]:
    item = f"{{+parts:{part}}}"
    unless = f" ! {_PREDICATES}" if is_object else ""
    return {
        f"{item} {rest}": partial(_list, "one_of"),
        f"[either] {item} (, {item})* [,] (or|and/or) {item} ([,] or {item})* {rest}": partial(
            _list, "one_of"
        ),
        f"[both] {item} (, {item})* [,] (and|plus|as well as) {item} {rest}{unless}": partial(
            _list, "all_of"
        ),
    }


_AFTERTHOUGHTS = "({+qualifiers:afterthought} {+qualifiers:qualifier}*)*"
_TARGET = Cards(which=Which.TARGET)

RULES: Rules = {
    "pronoun": {
        "this [face-up] (card|monster) | itself": THIS,
        "it | them | they | both | that 1": THAT,
        "(that|those|the|these) targets": _TARGET,
        "the first (target|one)": Cards(which=Which.FIRST),
        "the second (target|one)": Cards(which=Which.SECOND),
        "the (rest|other|remainder) [cards|1] | (the|any) remaining [cards|monsters]": Cards(
            which=Which.REST
        ),
    },
    "determiner": {
        "{count} [of]": dict,
        "[{count} [of]] {whose}": dict,
        "[{count}] opponent 's": partial(dict, whose=Player.OPPONENT),
        "{count} (copy|copies) of": dict,
        "{count} different": lambda count: {"count": count, "traits": (Shares(stat=Stat.NAME, same=False),)},
        "[{count} [of]] (that|those|the|these) [{_:number}]": lambda _=0, **fields: {
            "which": Which.THAT,
            **fields,
        },
        "(that|those) opponent 's": {"which": Which.THAT, "whose": Player.OPPONENT},
        "(all|both|either) [of] (the|those)": {"count": ALL},
        "this": {"which": Which.THIS},
        "another": {"count": ONE, "traits": (Is(state=State.OTHER),)},
        "a (number|total) of": {},
        "a equal number of": {"count": Count(least=Outcome(), most=Outcome())},
        "up to that many": {"count": Count(most=Outcome())},
        "the above": {"which": Which.LISTED},
    },
    "aspect": {
        "[card] effect": Aspect.EFFECT,
        "card [,] (or|and|/|and/or) [card] effect": Aspect.CARD_OR_EFFECT,
        "[effect] activation": Aspect.ACTIVATION,
    },
    "answered": {
        "{aspect}": ...,
        "[normal|special|flip] summon": Aspect.SUMMON,
        "attack ! position target": Aspect.ATTACK,
    },
    "head": {
        "{pronoun}": ...,
        "(the|that) [opponent 's] [activated] {aspect:answered}": partial(Cards, which=Which.ANSWERED),
        "the first effect": Cards(which=Which.FIRST, aspect=Aspect.EFFECT),
        "the second effect": Cards(which=Which.SECOND, aspect=Aspect.EFFECT),
        "[{...determiner}] {+traits:description} ! zone": _head,
        "[{count}] {+traits:quality}* {+traits:noun} / {+others:quality} {+others:noun}": lambda traits, others, **fields: (
            Cards(traits=(AnyOf(options=(traits, others)),), **fields)
        ),
        "[{...determiner}] {+traits:quality}* {+traits:noun} {value:name}": lambda value, traits, **fields: (
            _head(traits=(*traits, Has(stat=Stat.ARCHETYPE, value=value)), **fields)
        ),
        "{count} of {pronoun}": lambda count, pronoun: pronoun.but(count=count),
        "all {amount:number} | {amount:number} ! of or": lambda amount: THAT.but(
            count=Count(least=amount, most=amount)
        ),
        "{whose} entire hand": lambda whose: Cards(count=ALL, places=(Place(zone=Zone.HAND, whose=whose),)),
        "the {spot} [{number}] card (of|from|on) ({whose}|the) {zone}": lambda number=1, **place: Cards(
            count=Count(least=number, most=number), places=(Place(**place),)
        ),
        "[{...determiner}] {value:counter}": lambda value, **fields: Cards(
            aspect=Aspect.COUNTER, **fields | {"traits": (Has(stat=Stat.NAME, value=value),)}
        ),
        "[{...determiner}] [activated|{+traits:quality}]* [{+traits:description}] {aspect}": Cards,
        "(its|their) [own|other] [activated] {aspect}": partial(Cards, which=Which.THAT),
        "its own": THAT.but(aspect=Aspect.EFFECT),
        "[{count} of] (these|the following|this following|the appropriate) [bulleted|additional] effects [below]": partial(
            Cards, which=Which.LISTED, aspect=Aspect.EFFECT
        ),
        "(the|that|a|its) {methods} summon": lambda methods: Cards(
            aspect=Aspect.SUMMON, traits=(Underwent(actions=(Action(verb=Verb.SUMMON, methods=methods),)),)
        ),
        "[{...determiner}] [direct] attack ! position": partial(Cards, aspect=Aspect.ATTACK),
        "[{...determiner}] battle ! position phase damage step": partial(Cards, aspect=Aspect.BATTLE),
        "this effect of {_:name}": lambda _: THIS.but(aspect=Aspect.EFFECT),
        "[{...determiner}] {+traits:description} (or|and/or) [card|monster] effect [activation]": partial(
            Cards, aspect=Aspect.CARD_OR_EFFECT
        ),
        "any ! of": THAT.but(count=Count()),
        "[{count} of] (its|their) [attached] [fusion|xyz|link] materials": partial(
            Cards, traits=(Is(state=State.MATERIAL), Related(relation=Relation.MATERIAL_OF, other=THAT))
        ),
        "[{count} of] (its|their) equip cards": partial(
            Cards, traits=(Related(relation=Relation.EQUIPPED_TO, other=THAT),)
        ),
        "[{count} [of]] (that|those) targets": partial(Cards, which=Which.TARGET),
        "each one": THAT,
        "this one": THIS,
        "the attack target": Cards(which=Which.THAT, traits=(Is(state=State.ATTACKED),)),
        "either of this card 's effects": THIS.but(aspect=Aspect.EFFECT),
        "the (other|remaining) {+traits:description}": partial(Cards, which=Which.REST),
    },
    "mention": {
        "{head} {+qualifiers:qualifier}*": _group,
        "{head} 's [activated] {aspect} {+qualifiers:qualifier}*": _group,
        "{...effects} of {of:mentions}": _aspect_of,
        "{first:count} {+traits:quality} (,|[,] and) {last:mentions}": _elided,
        "{head} 's attack": partial(_group, aspect=Aspect.ATTACK),
    },
    "effects": {
        "[the|a|any|all] [activated] {aspect}": dict,
        "the activated effects and effects on the field": {"aspect": Aspect.EFFECT},
        "the [normal|special|flip] summon": {"aspect": Aspect.SUMMON},
        "the attack": {"aspect": Aspect.ATTACK},
    },
    "mentions": _lists("mention"),
    "subject": _lists("mention", f"{_AFTERTHOUGHTS} [,]", is_object=False),
    "conjunction": {"or|and/or": "one_of", "and|plus": "all_of"},
    "cards": {
        **_lists("mention", _AFTERTHOUGHTS),
        f"[both] {{first:mention}} from {{+origin:places}} {{+origin:qualifier}}* [,] {{conjunction}} {{last:cards}} ! {_PREDICATES}": _sourced,
    },
}

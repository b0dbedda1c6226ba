"""Whole noun phrases, and lists of them."""

from functools import partial

from deckcheck.cardtext.grammar.adjectives import named
from deckcheck.cardtext.grammar.building import ONE, THIS
from deckcheck.cardtext.parsing.notation import Patterns, Rules
from deckcheck.cardtext.pieces import (
    Aspect,
    Cards,
    Count,
    Has,
    Materials,
    Place,
    Related,
    Relation,
    Stat,
    Trait,
    Which,
    Zone,
)

Qualifier = Trait | Place | Count


def qualified(cards: Cards, qualifiers: tuple[Qualifier, ...]) -> Cards | None:
    """The cards, with what follows their noun."""
    if not qualifiers:
        return cards
    if cards.parts:
        return _shared_out(cards, qualifiers)
    traits, count = cards.traits, cards.count
    places: tuple[Place, ...] = ()
    for qualifier in qualifiers:
        if isinstance(qualifier, Trait):
            traits += (qualifier,)
        elif isinstance(qualifier, Place):
            places += (qualifier if qualifier.whose or not cards.whose else qualifier.but(whose=cards.whose),)
        elif count and not count.every:
            return None
        else:
            count = qualifier.but(every=True) if count else qualifier
    return cards.but(traits=traits, places=_narrowed(cards.places, places), count=count)


def _narrowed(places: tuple[Place, ...], more: tuple[Place, ...]) -> tuple[Place, ...]:
    """A card that "you control", from "the Spell & Trap Zone", is in one place and not in either."""
    if more and len(places) == 1 and places[0].zone is Zone.FIELD and more[0].zone.is_on_field:
        return tuple(place.but(whose=place.whose or places[0].whose) for place in more)
    return places + more


def _shared_out(cards: Cards, qualifiers: tuple[Qualifier, ...]) -> Cards | None:
    """What follows a list is said of each item that it can be said of."""
    places = tuple(each for each in qualifiers if isinstance(each, Place))
    unplaced = tuple(each for each in qualifiers if not isinstance(each, Place))
    *others, last = cards.parts
    parts = [
        qualified(part, (places if _is_placed_by(part, places) else ()) + (() if part.which else unplaced))
        for part in others
    ]
    return cards.with_parts([*parts, qualified(last, qualifiers)])


def _is_placed_by(item: Cards, places: tuple[Place, ...]) -> bool:
    """Both of "this card and 1 Tuner in your hand" are there, as they would not be in the Deck."""
    if item.which is Which.THIS:
        return not item.places and all(place.zone in (Zone.HAND, Zone.GRAVEYARD) for place in places)
    return not item.places and not item.which


def _mention(*, head: Cards, qualifiers: tuple[Qualifier, ...] = (), **aspect: Aspect) -> Cards | None:
    return qualified(head.but(**aspect) if aspect else head, qualifiers)


def _list(field: str, *, parts: tuple[Cards, ...], qualifiers: tuple[Qualifier, ...] = ()) -> Cards | None:
    """The last item's place belongs to the others too."""
    if len(parts) == 1:
        return qualified(parts[0], qualifiers)
    *others, last = parts
    if last.places and last.aspect is Aspect.CARD:
        others = [
            each.but(places=last.places) if _is_placed_by(each, last.places) else each for each in others
        ]
    return qualified(Cards().but(**{field: (*others, _mentioning(last, others))}), qualifiers)


def _one_or_both(*, parts: tuple[Cards, Cards], **after: tuple[Qualifier, ...]) -> Cards | None:
    """ "1 Tuner and/or 1 Spell" may be two cards."""
    cards = _list("one_of", parts=parts, **after)
    return cards.but(count=Count(most=2)) if cards and all(part.count == ONE for part in parts) else cards


def _one_from_each(
    *, first: Cards, places: tuple[Place, ...], **after: tuple[Qualifier, ...]
) -> Cards | None:
    """ "Up to 1 monster each from your hand and GY"."""
    if not first.count or first.count.most != 1 or first.places:
        return None
    parts = [qualified(first.but(count=ONE), (place, *after.get("qualifiers", ()))) for place in places]
    return Cards(one_of=(first,), count=Count(most=len(places))).with_parts(parts)


def _mentioning(cards: Cards, before: list[Cards]) -> Cards:
    """In a list, "a card that mentions it" means the cards just named."""
    for at, trait in enumerate(cards.traits):
        if isinstance(trait, Related) and trait.relation is Relation.MENTIONS and trait.other.which:
            names = tuple(has.value for each in before for has in each.find(Has) if has.stat is Stat.NAME)
            if names:
                return cards.but(
                    traits=(*cards.traits[:at], named(Stat.MENTION, names=names), *cards.traits[at + 1 :])
                )
    return cards


def _first_excepted(
    *, parts: tuple[Cards, Cards], exception: Trait, **after: tuple[Qualifier, ...]
) -> Cards | None:
    first = qualified(parts[0], (exception,))
    return first and _list("one_of", parts=(first, parts[1]), **after)


def _sourced(*, first: Cards, origin: tuple[Qualifier, ...], conjunction: str, last: Cards) -> Cards | None:
    """A list whose items each say where they come from."""
    placed = qualified(first, origin)
    return placed and Cards().but(**{conjunction: (placed, last)})


def _aspect_of(*, aspect: Aspect, of: Cards) -> Cards | None:
    if of.parts:
        return of.but(aspect=aspect).with_parts([_aspect_of(aspect=aspect, of=part) for part in of.parts])
    return of.but(aspect=aspect) if of.aspect is Aspect.CARD or aspect is Aspect.ACTIVATION else None


def _elided(*, count: Count, traits: tuple[Trait, ...], last: Cards) -> Cards | None:
    """In "1 LIGHT and 1 DARK monster", the noun comes only at the end."""
    rest = last.all_of or (last,)
    nouns = tuple(trait for trait in rest[-1].traits if isinstance(trait, Has) and trait.stat is Stat.KIND)
    if not (nouns and rest[0].count):
        return None
    return Cards(all_of=(Cards(count=count, traits=traits + nouns, places=rest[-1].places), *rest))


def _lists(after: str = "", *, end: str = "") -> Patterns:
    item = "{+parts:mention}"
    first = f"{item} (, {item})* [,]"
    return {
        f"{item} {after}": partial(_list, "one_of"),
        f"{item} and/or {item} {after} {end}": _one_or_both,
        f"[either] {first} (or|and/or) {item} ([,] or {item})* {after} {end}": partial(_list, "one_of"),
        f"{item} < or {item} > {after}": partial(_list, "one_of"),
        f"[both] {first} (and|plus|as well as) {item} {after} {end}": partial(_list, "all_of"),
    }


_QUALIFIERS = "{+qualifiers:qualifier}*"
_AFTERTHOUGHTS = f"({{+qualifiers:afterthought}} {_QUALIFIERS})*"
# What these words follow is the subject of the next clause, and no item of a list.
_UNLESS_SUBJECT = " ! gain lose become cannot can must is was have"

RULES: Rules = {
    "mention": {
        f"{{head}} ['s [activated] {{aspect}}] {_QUALIFIERS}": _mention,
        "{head} 's attack": partial(_mention, aspect=Aspect.ATTACK),
        "{aspect:aspect named} (of|from) {of:mentions}": _aspect_of,
        "{count} {+traits:quality} {+traits:quality}* (,|[,] and) {last:mentions}": _elided,
    },
    "aspect named": {
        "[the|a|any|all] [activated] {aspect} | the {answerable}": ...,
        "the activated effects and effects on the field": Aspect.EFFECT,
    },
    "mentions": _lists(end=_UNLESS_SUBJECT),
    "subject": _lists(f"({{+qualifiers:afterthought}} {_QUALIFIERS} [,])*", end="[,]"),
    "conjunction": {"or|and/or": "one_of", "and|plus": "all_of"},
    "cards": {
        **_lists(_AFTERTHOUGHTS, end=_UNLESS_SUBJECT),
        f"{{+parts:mention}} {{exception}} , or {{+parts:mention}} {_AFTERTHOUGHTS}": _first_excepted,
        f"up to {{first:mention}} each from {{places}} {_AFTERTHOUGHTS}": _one_from_each,
        "this card , and {last:cards}" + _UNLESS_SUBJECT: lambda last: (
            Cards(all_of=(THIS, last)) if last.one_of else None
        ),
        "[both] {first:mention} from {+origin:places} [, {+origin:place}] {+origin:qualifier}* "
        "[,] {conjunction} {last:cards}" + _UNLESS_SUBJECT: _sourced,
    },
    "materials": {"{+parts:cards} (+ {+parts:cards})*": Materials},
}

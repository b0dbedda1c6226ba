"""A card in words."""

from collections.abc import Iterator, Mapping

from deckcheck.app.cards import Lookup, Profile, Several
from deckcheck.app.searchers import Searcher
from deckcheck.captions.prices import SHOPS
from deckcheck.catalog.texts import GET_TEXTS, NO_TEXTS
from deckcheck.catalog.vocabulary import ATTRIBUTES, CARD_TYPES, KINDS, MONSTER_CARD_TYPES, MONSTER_TYPES
from deckcheck.core.card import Card, Kind
from deckcheck.core.message import NOTHING, Message, Plural, Prose, Word
from deckcheck.core.phrases import Joined, listed, sentences, series

_HEADINGS = {
    "[ Pendulum Effect ]": Message("[ Pendulum Effect ]"),
    "[ Monster Effect ]": Message("[ Monster Effect ]"),
}


def type_line(card: Card) -> Message:
    """`Tuner Effect Monster · FIRE Zombie · Level 3 · ATK 0 / DEF 1800`."""
    if not card.is_known:
        return Message("Type unknown")
    if card.kind is not Kind.MONSTER:
        return card_type(card)
    nature = Word(
        "a monster's Attribute and Type",
        "{attribute} {type}",
        attribute=ATTRIBUTES.get(card.attribute, card.attribute),
        type=MONSTER_TYPES.get(card.monster_type, card.monster_type),
    )
    return Joined(" · ", [card_type(card), nature, _grade(card), _strength(card)])


def card_type(card: Card) -> Message:
    """`Quick-Play Spell`."""
    if card.kind is Kind.TRAP and "counter" in card.types:
        return Message("Counter Trap")
    words = CARD_TYPES.get(card.kind, MONSTER_CARD_TYPES)
    names = sorted(card.types, key=lambda name: (name in ("normal", "effect"), name))
    if not names:
        return KINDS[card.kind]
    types = Joined(" ", [words.get(name, name.title()) for name in names])
    return Word("a card's types and kind", "{types} {kind}", types=types, kind=KINDS[card.kind])


def numbers_line(card: Card) -> Message:
    passcode = Message("Passcode {passcode}", passcode=f"{card.passcode:08}") if card.passcode else ""
    konami_id = Message("Konami id {number}", number=card.konami_id) if card.konami_id else ""
    return Joined(" · ", [passcode, konami_id])


def text_lines(text: str) -> list[Prose]:
    """The sources head a Pendulum Monster's two boxes in English, whatever the text's language."""
    return [_HEADINGS.get(line.strip(), line) for line in text.splitlines()]


def price_line(profile: Profile) -> Message:
    """Empty if it has no price."""
    prices = [
        Message("{price} at {shop}", price=shop.price(profile.prices[key]), shop=shop.name)
        for key, shop in SHOPS.items()
        if key in profile.prices
    ]
    if not prices or not profile.priced_on:
        return NOTHING
    return Message("Price on {day}: {prices}.", day=profile.priced_on, prices=listed(prices))


def price_in_a_list(prices: Mapping[str, float]) -> Message:
    """At the first shop that has one."""
    return next((shop.price(prices[key]) for key, shop in SHOPS.items() if key in prices), NOTHING)


def some_of(cards: Several) -> Message:
    """`a; b; and 12 more`."""
    more = cards.total - len(cards.first)
    rest = Plural("and {count:,} more card", "and {count:,} more cards", more) if more else NOTHING
    return series([*cards.first, rest])


def targets_of(searcher: Searcher) -> Message:
    perhaps = [Message("{card} (in some duels)", card=card) for card in searcher.perhaps]
    if searcher.surely or perhaps:
        return series([*searcher.surely, *perhaps])
    return (
        Word("what a searcher finds", "Nothing")
        if searcher.is_certain
        else Word("what a searcher finds", "Nothing known")
    )


def text_remarks(profile: Profile, lookup: Lookup) -> Iterator[Message]:
    if not profile.text:
        yield from () if lookup.workspace.catalog.has_texts else [sentences(NO_TEXTS, GET_TEXTS)]
        return
    if lookup.is_of_the_past:
        yield Message(
            "This is today's text. The card may have read otherwise on {day}.", day=lookup.workspace.day
        )
    if profile.card.playable and not profile.is_understood:
        yield Message("Part of this text was not understood, so a role or a search may be missing.")


def _grade(card: Card) -> Message:
    level = card.level or 0
    if "link" in card.types:
        return Message("Link {rating}", rating=level)
    return (
        Message("Rank {rank}", rank=level) if "xyz" in card.types else Message("Level {level}", level=level)
    )


def _strength(card: Card) -> str:
    atk, defense = ("?" if value is None else value for value in (card.atk, card.defense))
    return f"ATK {atk}" if "link" in card.types else f"ATK {atk} / DEF {defense}"

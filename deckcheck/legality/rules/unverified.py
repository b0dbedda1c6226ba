"""What could not be verified, with the reason and the next step."""

from collections.abc import Iterator, Sequence

from deckcheck.catalog.index import numbered, unknown_prerelease, with_passcode
from deckcheck.core.card import Card
from deckcheck.core.finding import Finding
from deckcheck.core.message import Advice, Message, Plural, Prose, Word
from deckcheck.core.phrases import listed, offer, quoted, sentences
from deckcheck.legality.regulation import Regulation
from deckcheck.legality.rules.cards import UPDATE
from deckcheck.legality.rules.tally import Tally

_NAMED_IN_FULL = 5
_MOST_SUGGESTED = 50
"""Past so many unknown cards, the file is no deck with slips in it, and searching would only be slow."""


def unknown_cards(tally: Tally, regulation: Regulation) -> Iterator[Finding]:
    catalog = regulation.catalog
    not_downloaded = []
    for at, card in enumerate(tally.unknown):
        found = tally.copies[card.key]
        meanings = catalog.lookup(card.name) if card.name else ()
        worth_a_search = at < _MOST_SUGGESTED and (card.name or not catalog.is_starter) and not meanings
        near = catalog.suggest(card) if worth_a_search else ()
        if len(meanings) > 1:
            problem = Message(
                "{text} could be {cards}.", text=_written(card, tally), cards=numbered(meanings)
            )
            fix = Message("Write the passcode instead.")
            yield Finding("ambiguous-card", problem, fix, meanings, found=found)
        elif card.is_prerelease and not card.name:
            fix = Advice(
                "write-printed-passcode",
                "Write the card's printed passcode instead, or run `deckcheck update`.",
            )
            yield Finding(
                "unknown-card", unknown_prerelease(_written(card, tally)), fix, (card,), found=found
            )
        elif catalog.is_starter and not near and card.key:
            not_downloaded.append(card)
        else:
            written = _written(card, tally)
            problem = (
                Message("{written} is too new for the catalog.", written=written)
                if meanings
                else Message("{written} is not a known card.", written=written)
            )
            yield Finding("unknown-card", problem, _next_step(card, near, regulation), (card,), found=found)
    if not_downloaded:
        fix = Advice("update-once", "Run `deckcheck update` once to get every card.")
        found = sum(tally.copies[card.key] for card in not_downloaded)
        yield Finding(
            "unknown-card", _not_in_starter(not_downloaded), fix, tuple(not_downloaded), found=found
        )


def pool_unknown(cards: Sequence[Card], regulation: Regulation) -> Finding:
    rules = regulation.format
    rest = len(cards) - _NAMED_IN_FULL
    names = listed(
        [*cards[:_NAMED_IN_FULL], Message("{count} more cards", count=rest)] if rest > 1 else cards
    )
    if rules.pool and rules.pool.day:
        problem = Plural(
            "The catalog is too old or too thin to tell whether {cards} is in the {format} card pool.",
            "The catalog is too old or too thin to tell whether {cards} are in the {format} card pool.",
            len(cards),
            cards=names,
            format=rules.name,
        )
    else:
        problem = Plural(
            "The catalog is too old or too thin to tell whether {cards} is in the {format} card pool on "
            "{day}.",
            "The catalog is too old or too thin to tell whether {cards} are in the {format} card pool on "
            "{day}.",
            len(cards),
            cards=names,
            format=rules.name,
            day=rules.day,
        )
    return Finding("pool-unknown", problem, UPDATE, tuple(cards), source=rules.name)


def _not_in_starter(cards: Sequence[Card]) -> Message:
    if len(cards) > _NAMED_IN_FULL:
        return Message("{count:,} cards are not in the starter index.", count=len(cards))
    return Plural(
        "{count} card is not in the starter index: {cards}.",
        "{count} cards are not in the starter index: {cards}.",
        len(cards),
        cards=listed(cards),
    )


def _written(card: Card, tally: Tally) -> Message:
    place = next(entry.place for entry in tally.deck.entries() if entry.card.key == card.key)
    text = (
        quoted(card.name)
        if card.name
        else Word("subject of a sentence", "Passcode {passcode}", passcode=card.passcode)
    )
    return Message("{text} ({place})", text=text, place=place) if place else text


def _next_step(card: Card, near: Sequence[Card], regulation: Regulation) -> Message:
    if not card.key:
        return Message("The program that wrote the deck could not name it: put the real card in its place.")
    if not near:
        return Advice(
            "update-if-new", "Check it against the card; if the card is new, run `deckcheck update`."
        )
    otherwise = Advice("update-if-not", "If not, run `deckcheck update`.")
    offers = offer(_with_status(each, regulation) for each in near)
    return sentences(offers, otherwise) if regulation.catalog.is_starter else offers


def _with_status(card: Card, regulation: Regulation) -> Prose:
    limits = regulation.limits
    if limits and regulation.allowed(limits, card.key) is not None:
        return Message("{card}, which is {status}", card=with_passcode(card), status=limits.status(card.key))
    return with_passcode(card)

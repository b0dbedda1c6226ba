"""What could not be verified, with the reason and the next step."""

from collections.abc import Iterator, Sequence

from deckcheck.catalog.index import numbered
from deckcheck.core.card import Card
from deckcheck.core.finding import Finding
from deckcheck.core.text import counted, listed, quoted
from deckcheck.legality.regulation import Regulation
from deckcheck.legality.tally import Tally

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
            message = f"{_written(card, tally)} could be {numbered(meanings)}. Write the passcode instead."
            yield Finding("ambiguous-card", message, "", meanings, found=found)
        elif card.is_prerelease and not card.name:
            message = (
                f"{_written(card, tally)} is a pre-release passcode whose card the catalog does not know. "
                "Write the card's printed passcode instead, or run `deckcheck update`."
            )
            yield Finding("unknown-card", message, "", (card,), found=found)
        elif catalog.is_starter and not near and card.key:
            not_downloaded.append(card)
        else:
            problem = "is too new for the catalog" if meanings else "is not a known card"
            message = f"{_written(card, tally)} {problem}. {_next_step(card, near, regulation)}"
            yield Finding("unknown-card", message, "", (card,), found=found)
    if not_downloaded:
        are = counted(len(not_downloaded), "card is", "cards are")
        which = f": {listed(not_downloaded)}" if len(not_downloaded) <= _NAMED_IN_FULL else ""
        message = f"{are} not in the starter index{which}. Run `deckcheck update` once to get every card."
        found = sum(tally.copies[card.key] for card in not_downloaded)
        yield Finding("unknown-card", message, "", tuple(not_downloaded), found=found)


def pool_unknown(cards: Sequence[Card], regulation: Regulation) -> Finding:
    rules = regulation.format
    rest = len(cards) - _NAMED_IN_FULL
    names = listed([*cards[:_NAMED_IN_FULL], f"{rest} more cards"] if rest > 1 else cards)
    when = "" if rules.pool and rules.pool.day else f" on {rules.day}"
    message = (
        f"The catalog is too old or too thin to tell whether {names} {'is' if len(cards) == 1 else 'are'} "
        f"in the {rules.name} card pool{when}. Run `deckcheck update`."
    )
    return Finding("pool-unknown", message, "", tuple(cards), source=rules.name)


def _written(card: Card, tally: Tally) -> str:
    place = next(entry.place for entry in tally.deck.entries() if entry.card.key == card.key)
    return (quoted(card.name) if card.name else f"Passcode {card.passcode}") + (
        f" ({place})" if place else ""
    )


def _next_step(card: Card, near: Sequence[Card], regulation: Regulation) -> str:
    if not card.key:
        return "The program that wrote the deck could not name it: put the real card in its place."
    if not near:
        return "Check it against the card; if the card is new, run `deckcheck update`."
    offers = listed((numbered([each]) + _warning(each, regulation) for each in near), "or")
    return (
        f"Did you mean {offers}?{' If not, run `deckcheck update`.' if regulation.catalog.is_starter else ''}"
    )


def _warning(card: Card, regulation: Regulation) -> str:
    limits = regulation.limits
    if limits and regulation.allowed(limits, card.key) is not None:
        return f", which is {limits.status(card.key)}"
    return ""

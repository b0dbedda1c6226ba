"""The rules that judge a card alone, whatever deck it is in."""

from collections.abc import Iterator
from datetime import date

from deckcheck.core.card import Card, Kind, Release
from deckcheck.core.finding import Finding
from deckcheck.core.text import listed
from deckcheck.legality.feed import is_unresolved
from deckcheck.legality.regulation import Regulation, Standing

_UNPLAYABLE = {Kind.TOKEN: "a Token", Kind.SKILL: "a Skill Card"}
_REGIONS = ("tcg", "ocg")


def playable(card: Card, regulation: Regulation) -> Iterator[Finding]:
    if not regulation.format.plays(card):
        what = _UNPLAYABLE.get(card.kind, "a prize or unofficial card")
        message = f"{card} is {what}, which cannot be in a deck. Remove it."
        yield Finding("not-playable", message, "", (card,), 0, source=regulation.format.name)


def card_type(card: Card, regulation: Regulation) -> Iterator[Finding]:
    rules = regulation.format
    if banned := sorted(card.types & rules.banned_types):
        what = f"{listed(name.title() for name in banned)} {card.kind}"
        message = f"{card} is a {what}, which {rules.name} does not allow. Remove it."
        yield Finding("card-type", message, "", (card,), 0, source=rules.name)


def in_pool(card: Card, regulation: Regulation) -> Iterator[Finding]:
    """A card whose place in the pool is unknown is left to `pool_unknown`, which words them all at once."""
    rules = regulation.format
    if not rules.plays(card) or not rules.pool:
        return
    standing = regulation.standing(card)
    if standing is Standing.OUT:
        message = f"{card} is not in the {rules.name} card pool{_why(card, rules.pool.name)}. Remove it."
        yield Finding("not-in-pool", message, "", (card,), 0, source=rules.name)
    elif standing is Standing.DISPUTED:
        message = f"Sources disagree on whether {card} is in the {rules.name} card pool. Ask the organiser."
        yield Finding("pool-unknown", message, "", (card,), source=rules.name)


def on_whitelist(card: Card, regulation: Regulation) -> Iterator[Finding]:
    if not card.is_known or not regulation.format.plays(card) or regulation.standing(card) is Standing.OUT:
        return
    for banlist in regulation.lists:
        if banlist.history.is_whitelist and card.key not in banlist.values:
            message = f"{card} is not on the {banlist.title}, which names every card allowed. Remove it."
            yield Finding("not-in-pool", message, "", (card,), 0, source=banlist.title)


def certain_status(card: Card, regulation: Regulation) -> Iterator[Finding]:
    for banlist in regulation.lists:
        for doubt in banlist.history.doubts:
            if card.key in doubt.cards and doubt.period.holds(banlist.day):
                message = (
                    f"The status of {card} on {banlist.day} is uncertain. {doubt.reason} Ask the organiser."
                )
                yield Finding("uncertain-banlist", message, "", (card,), source=banlist.title)
        if card.is_known and card.playable and not card.konami_id and any(map(is_unresolved, banlist.values)):
            message = (
                f"The {banlist.title} has entries that the catalog lacks, and {card} may be one. "
                "Run `deckcheck update`."
            )
            yield Finding("uncertain-banlist", message, "", (card,), source=banlist.title)


def _why(card: Card, pool: str) -> str:
    if pool not in _REGIONS:
        return ""
    earliest, latest = card.releases.get(pool, Release())
    if earliest == latest:
        return f" until its release on {latest}"
    elsewhere = [
        region.upper() for region in _REGIONS if card.releases.get(region, Release()).latest < date.max
    ]
    return f": it is only in the {elsewhere[0]}" if latest == date.max and elsewhere else ""


CARD_RULES = (playable, card_type, in_pool, on_whitelist, certain_status)

"""The rules that judge a card alone, whatever deck it is in."""

from collections.abc import Iterator
from datetime import date

from deckcheck.core.card import Card, Kind, Release
from deckcheck.core.finding import Finding
from deckcheck.core.message import Advice, Message, Word
from deckcheck.core.phrases import sentences
from deckcheck.legality.card_types import sort_of
from deckcheck.legality.lists.feed import is_unresolved
from deckcheck.legality.regulation import Regulation, Standing

UPDATE = Advice("update", "Run `deckcheck update`.")
ASK_THE_ORGANISER = Message("Ask the organiser.")
REMOVE_IT = Word("of a card", "Remove it.")

_UNPLAYABLE = {Kind.TOKEN: Message("a Token"), Kind.SKILL: Message("a Skill Card")}
_UNOFFICIAL = Message("a prize or unofficial card")
_REGIONS = ("tcg", "ocg")


def playable(card: Card, regulation: Regulation) -> Iterator[Finding]:
    if not regulation.format.plays(card):
        what = _UNPLAYABLE.get(card.kind, _UNOFFICIAL)
        problem = Message("{card} is {what}, which cannot be in a deck.", card=card, what=what)
        yield Finding("not-playable", problem, REMOVE_IT, (card,), 0, source=regulation.format.name)


def card_type(card: Card, regulation: Regulation) -> Iterator[Finding]:
    rules = regulation.format
    if banned := sorted(card.types & rules.banned_types):
        what = sort_of(card.kind, banned)
        problem = Message(
            "{card} is a {what}, which {format} does not allow.", card=card, what=what, format=rules.name
        )
        yield Finding("card-type", problem, REMOVE_IT, (card,), 0, source=rules.name)


def in_pool(card: Card, regulation: Regulation) -> Iterator[Finding]:
    """A card whose place in the pool is unknown is left to `pool_unknown`, which words them all at once."""
    rules = regulation.format
    if not rules.plays(card) or not rules.pool:
        return
    standing = regulation.standing(card)
    if standing is Standing.OUT:
        problem = _out_of_pool(card, rules.pool.name, rules.name)
        yield Finding("not-in-pool", problem, REMOVE_IT, (card,), 0, source=rules.name)
    elif standing is Standing.DISPUTED:
        problem = Message(
            "Sources disagree on whether {card} is in the {format} card pool.", card=card, format=rules.name
        )
        yield Finding("pool-unknown", problem, ASK_THE_ORGANISER, (card,), source=rules.name)


def on_whitelist(card: Card, regulation: Regulation) -> Iterator[Finding]:
    if not card.is_known or not regulation.format.plays(card) or regulation.standing(card) is Standing.OUT:
        return
    for banlist in regulation.lists:
        if banlist.history.is_whitelist and card.key not in banlist.values:
            problem = Message(
                "{card} is not on the {list}, which names every card allowed.", card=card, list=banlist.title
            )
            yield Finding("not-in-pool", problem, REMOVE_IT, (card,), 0, source=banlist.title)


def certain_status(card: Card, regulation: Regulation) -> Iterator[Finding]:
    for banlist in regulation.lists:
        for doubt in banlist.history.doubts:
            if card.key in doubt.cards and doubt.period.holds(banlist.day):
                unsure = Message("The status of {card} on {day} is uncertain.", card=card, day=banlist.day)
                problem = sentences(unsure, doubt.reason)
                yield Finding("uncertain-banlist", problem, ASK_THE_ORGANISER, (card,), source=banlist.title)
        if card.is_known and card.playable and not card.konami_id and any(map(is_unresolved, banlist.values)):
            problem = Message(
                "The {list} has entries that the catalog lacks, and {card} may be one.",
                list=banlist.title,
                card=card,
            )
            yield Finding("uncertain-banlist", problem, UPDATE, (card,), source=banlist.title)


def _out_of_pool(card: Card, pool: str, format_name: str) -> Message:
    values = {"card": card, "format": format_name}
    if pool in _REGIONS:
        earliest, latest = card.releases.get(pool, Release())
        if earliest == latest:
            return Message(
                "{card} is not in the {format} card pool until its release on {day}.", day=latest, **values
            )
        elsewhere = [each.upper() for each in _REGIONS if card.releases.get(each, Release()).is_out]
        if latest == date.max and elsewhere:
            return Message(
                "{card} is not in the {format} card pool: it is only in the {region}.",
                region=elsewhere[0],
                **values,
            )
    return Message("{card} is not in the {format} card pool.", **values)


CARD_RULES = (playable, card_type, in_pool, on_whitelist, certain_status)

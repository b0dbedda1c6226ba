"""The rules of deck construction. Each is a small generator of findings."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from functools import lru_cache
from itertools import filterfalse
from typing import NamedTuple

from deckcheck.core.card import Card
from deckcheck.core.deck import Deck, Section
from deckcheck.core.finding import SEVERITY_OF, Finding, Severity
from deckcheck.core.message import Advice, Message, Plural, Word
from deckcheck.core.phrases import copy_count, listed
from deckcheck.legality.lists.banlist import STATUS_CODES, STATUSES, Banlist, Key, Unit
from deckcheck.legality.regulation import Regulation, Standing
from deckcheck.legality.remembered import Remembered
from deckcheck.legality.rules.cards import CARD_RULES, REMOVE_IT
from deckcheck.legality.rules.doubt import subject_of, weighed
from deckcheck.legality.rules.lists import (
    assumed_lists,
    over_groups,
    regional_limits,
    shared_limits,
    too_many,
)
from deckcheck.legality.rules.sizes import remove, sizes
from deckcheck.legality.rules.skills import one_skill
from deckcheck.legality.rules.tally import Tally, spread
from deckcheck.legality.rules.unverified import pool_unknown, unknown_cards

_ORDER = {code: list(Severity).index(severity) for code, severity in SEVERITY_OF.items()}
_REMOVE_ALL = Word("of copies", "Remove them all.")


def sections(tally: Tally, regulation: Regulation) -> Iterator[Finding]:
    for card, section in tally.misplaced():
        found, home = tally.deck.copies(section)[card], Section.home_of(card)
        problem = Message("{card} cannot be in {section}.", card=card, section=section.the)
        fix = Message("Move {copies} to {section}.", copies=copy_count(found), section=home.the)
        yield Finding("wrong-section", problem, fix, (card,), 0, found, regulation.format.name)


def copies(tally: Tally, regulation: Regulation) -> Iterator[Finding]:
    limit, limits = regulation.format.copies, regulation.limits
    for cards, found in tally.over(limit):
        if len(cards) > 1:
            problem = Message(
                "{cards} all count as {name}: {copies}, and the limit is {limit}.",
                cards=listed(cards),
                name=cards[0].shared_name,
                copies=tally.spread(cards),
                limit=limit,
            )
        elif limits and regulation.allowed(limits, cards[0].key) is not None:
            continue  # The list is stricter, and says so.
        else:
            problem = Message(
                "Too many of {card}: {copies}, and the limit is {limit}.",
                card=cards[0],
                copies=tally.spread(cards),
                limit=limit,
            )
        yield Finding(
            "too-many-copies", problem, remove(found - limit), cards, limit, found, regulation.format.name
        )


def forbidden_and_limited(tally: Tally, regulation: Regulation) -> Iterator[Finding]:
    if regulation.limits:
        yield from _over_limits(tally, regulation, regulation.limits)


def points(tally: Tally, regulation: Regulation) -> Iterator[Finding]:
    if regulation.points:
        yield from _over_cap(tally, regulation, regulation.points)


def points_of(deck: Deck, banlist: Banlist) -> int:
    return sum([banlist.values.get(entry.card.key, 0) * entry.copies for entry in deck.entries()])


def _over_limits(
    tally: Tally, regulation: Regulation, banlist: Banlist, told_day: date = date.min
) -> Iterator[Finding]:
    """A status that dates from `told_day` is given without its day."""
    for key in filter(banlist.values.__contains__, tally.copies):
        found = tally.copies[key]
        limit = regulation.allowed(banlist, key) if found > banlist.values[key] else None
        if limit is not None and found > limit:
            card, since = tally.cards[key], banlist.since[key]
            problem = _over_limit(
                str(card), limit, date.min if since == told_day else since, tally.by_section(key)
            )
            fix = remove(found - limit) if limit else REMOVE_IT if found == 1 else _REMOVE_ALL
            yield Finding(STATUS_CODES[limit], problem, fix, (card,), limit, found, banlist.title)


@lru_cache(maxsize=4096)
def _over_limit(card: str, limit: int, since: date, by_section: tuple[int, ...]) -> Message:
    status, held = STATUSES[limit], spread(*by_section)
    return Remembered(
        too_many(card, status, held)
        if since == date.min
        else Message(
            "{card} is {status} since {day}: {copies}.", card=card, status=status, day=since, copies=held
        )
    )


def _over_cap(tally: Tally, regulation: Regulation, banlist: Banlist) -> Iterator[Finding]:
    cap, found = regulation.format.points or 0, points_of(tally.deck, banlist)
    if found > cap:
        costly = sorted(
            filter(banlist.value, tally.copies), key=lambda key: -banlist.value(key) * tally.copies[key]
        )
        costs = ", ".join(f"{tally.cards[key]} {tally.copies[key]} × {banlist.value(key)}" for key in costly)
        problem = Plural(
            "The deck costs {count:,} point; the cap is {cap}.",
            "The deck costs {count:,} points; the cap is {cap}.",
            found,
            cap=cap,
        )
        fix = Message("Cut {points} from: {costs}.", points=found - cap, costs=costs)
        yield Finding(
            "points", problem, fix, tuple(tally.cards[key] for key in costly), cap, found, banlist.title
        )


DECK_RULES = (
    sizes,
    sections,
    one_skill,
    copies,
    forbidden_and_limited,
    shared_limits,
    regional_limits,
    points,
    unknown_cards,
)


class _Faults(NamedTuple):
    """What is wrong with a card, whatever deck it is in."""

    card: Card
    findings: Sequence[Finding]
    is_pool_unknown: bool


class Judge:
    """Applies one regulation to any number of decks, in any number of threads."""

    def __init__(self, regulation: Regulation) -> None:
        self.regulation = regulation
        self._stale = [*stale_lists(regulation), *assumed_lists(regulation)]
        self._upcoming = regulation.upcoming()
        self._faultless: set[Key] = set()
        self._faulty: dict[Key, _Faults] = {}

    def findings(self, deck: Deck) -> list[Finding]:
        """Every problem: errors first, then what could not be verified, then warnings."""
        if deck.doubts:
            findings = weighed(deck, deck.doubts, self._broken_rules, self.regulation)
        else:
            findings = [*self._broken_rules(deck), *deck.notes]
        today = self._broken_rules(deck) if deck.doubts and self._upcoming else findings
        findings += [*self._of_upcoming_lists(deck, today), *self._stale]
        return sorted(findings, key=lambda finding: _ORDER[finding.code])

    def _broken_rules(self, deck: Deck) -> list[Finding]:
        tally = Tally(deck)
        findings = [finding for rule in DECK_RULES for finding in rule(tally, self.regulation)]
        findings += self._of_cards(tally)
        return findings

    def _of_cards(self, tally: Tally) -> Iterator[Finding]:
        if self._faultless.issuperset(tally.cards):
            return
        doubtful = []
        for key in filterfalse(self._faultless.__contains__, tally.cards):
            card, findings, is_pool_unknown = self._faults_of(tally.cards[key])
            for finding in findings:
                yield finding._replace(found=tally.copies[key])
            if is_pool_unknown:
                doubtful.append(card)
        if doubtful:
            yield pool_unknown(doubtful, self.regulation)

    def _faults_of(self, card: Card) -> _Faults:
        """Only the catalog's cards are remembered: the others are as many, and as named, as users write."""
        if (faults := self._faulty.get(card.key)) and faults.card is card:
            return faults
        regulation = self.regulation
        findings = [finding for rule in CARD_RULES for finding in rule(card, regulation)]
        is_played = card.is_known and regulation.format.plays(card)
        faults = _Faults(card, findings, is_played and regulation.standing(card) is Standing.UNKNOWN)
        if card.is_known and not regulation.catalog.takes_any_name:
            if findings or faults.is_pool_unknown:
                self._faulty[card.key] = faults
            else:
                self._faultless.add(card.key)
        return faults

    def _of_upcoming_lists(self, deck: Deck, today: Iterable[Finding]) -> Iterator[Finding]:
        if not self._upcoming:
            return
        tally, told = Tally(deck), set(map(subject_of, today))
        for banlist in self._upcoming:
            for finding in self._against(tally, banlist):
                if subject_of(finding) not in told:
                    told.add(subject_of(finding))
                    problem = Message("From {day}: {problem}", day=banlist.day, problem=finding.problem)
                    yield finding._replace(code="upcoming-banlist", problem=problem)

    def _against(self, tally: Tally, upcoming: Banlist) -> Iterator[Finding]:
        match upcoming.history.unit:
            case Unit.COPIES:
                return _over_limits(tally, self.regulation, upcoming, told_day=upcoming.day)
            case Unit.GROUPS:
                return over_groups(tally, upcoming)
            case Unit.POINTS:
                return _over_cap(tally, self.regulation, upcoming)


def stale_lists(regulation: Regulation) -> Iterator[Finding]:
    for banlist in regulation.lists:
        if (confirmed := banlist.history.confirmed_through(banlist.day)) < banlist.day:
            problem = Message(
                "The {name} list is confirmed only through {confirmed}, and another may apply on {day}.",
                name=banlist.history.name,
                confirmed=confirmed,
                day=banlist.day,
            )
            fix = Advice("update-lists", "Run `deckcheck update`, or look at the official list.")
            yield Finding("stale-banlist", problem, fix, source=banlist.title)

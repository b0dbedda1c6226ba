"""The rules of deck construction. Each is a small generator of findings."""

from collections.abc import Iterable, Iterator
from itertools import filterfalse

from deckcheck.core.card import Card
from deckcheck.core.deck import Deck, Section
from deckcheck.core.finding import SEVERITY_OF, Finding, Severity
from deckcheck.core.text import counted, listed
from deckcheck.legality.banlist import STATUSES, Banlist, Key, Unit
from deckcheck.legality.card_rules import CARD_RULES
from deckcheck.legality.doubt import subject_of, weighed
from deckcheck.legality.list_rules import assumed_lists, regional_limits, shared_limits
from deckcheck.legality.regulation import Regulation, Standing
from deckcheck.legality.skills import one_skill, size_in
from deckcheck.legality.tally import Tally, spread
from deckcheck.legality.unverified import pool_unknown, unknown_cards

_ORDER = {code: list(Severity).index(severity) for code, severity in SEVERITY_OF.items()}


def sizes(tally: Tally, regulation: Regulation) -> Iterator[Finding]:
    rules = regulation.format
    for section, (least, most, exactly, usually) in rules.sizes.items():
        found = size_in(rules, tally.deck, section) if rules.skill else tally.sizes[section]
        surely = found - _could_be_extra(tally, regulation) if section is Section.MAIN else found
        if least <= found and (most is None or surely <= most) and not (exactly or usually):
            continue
        code, has = f"{section}-size", f"The {section.label} has {counted(found, 'card')}"
        if found < least:
            is_whole = all(note.code != "unread-line" for note in tally.deck.notes)
            fix = f"{'Add' if is_whole else 'Correct what was not understood, or add'} {least - found}"
            yield Finding(code, f"{has}; the minimum is {least}. {fix}.", "", (), least, found, rules.name)
        elif most is not None and surely > most:
            limit = f"the maximum is {most}" if most else f"{rules.name} has no {section.label}"
            yield Finding(code, f"{has}; {limit}. Remove {found - most}.", "", (), most, found, rules.name)
        elif exactly and found not in exactly:
            nearest = min(exactly, key=lambda size: abs(size - found))
            fix = f"{'Add' if nearest > found else 'Remove'} {abs(nearest - found)}"
            yield Finding(
                code,
                f"{has}; it must have {listed(exactly, 'or')}. {fix}.",
                "",
                (),
                nearest,
                found,
                rules.name,
            )
        elif usually and found not in usually:
            message = f"{has}; many {rules.name} events ask for {listed(usually, 'or')}. Ask the organiser."
            yield Finding("unusual-size", message, "", (), None, found, rules.name)


def _could_be_extra(tally: Tally, regulation: Regulation) -> int:
    """A card that could not be looked up, in a list with no headings, may belong in the Extra Deck."""
    most = regulation.format.sizes[Section.EXTRA].most
    return tally.unplaced if most is None else min(tally.unplaced, max(0, most - tally.sizes[Section.EXTRA]))


def sections(tally: Tally, regulation: Regulation) -> Iterator[Finding]:
    for card, section in tally.misplaced():
        found, home = tally.deck.copies(section)[card], Section.home_of(card)
        moved = counted(found, "copy", "copies")
        message = f"{card} cannot be in the {section.label}. Move {moved} to the {home.label}."
        yield Finding("wrong-section", message, "", (card,), 0, found, regulation.format.name)


def copies(tally: Tally, regulation: Regulation) -> Iterator[Finding]:
    limit, limits = regulation.format.copies, regulation.limits
    for cards, found in tally.over(limit):
        if len(cards) > 1:
            subject = f"{listed(cards)} all count as {cards[0].shared_name}"
        elif limits and regulation.allowed(limits, cards[0].key) is not None:
            continue  # The list is stricter, and says so.
        else:
            subject = f"Too many of {cards[0]}"
        message = f"{subject}: {tally.spread(cards)}, and the limit is {limit}. Remove {found - limit}."
        yield Finding("too-many-copies", message, "", cards, limit, found, regulation.format.name)


def forbidden_and_limited(tally: Tally, regulation: Regulation) -> Iterator[Finding]:
    if regulation.limits:
        yield from _over_limits(tally, regulation, regulation.limits)


def points(tally: Tally, regulation: Regulation) -> Iterator[Finding]:
    if regulation.points:
        yield from _over_cap(tally, regulation, regulation.points)


def points_of(deck: Deck, banlist: Banlist) -> int:
    return sum([banlist.values.get(entry.card.key, 0) * entry.copies for entry in deck.entries()])


def _over_limits(tally: Tally, regulation: Regulation, banlist: Banlist) -> Iterator[Finding]:
    for key in filter(banlist.values.__contains__, tally.copies):
        found = tally.copies[key]
        limit = regulation.allowed(banlist, key) if found > banlist.values[key] else None
        if limit is not None and found > limit:
            card = tally.cards[key]
            since = f" since {banlist.since[key]}" if banlist.since[key].year > 1 else ""
            fix = f"Remove {found - limit}" if limit else "Remove it" if found == 1 else "Remove them all"
            message = f"{card} is {STATUSES[limit]}{since}: {spread(*tally.by_section(key))}. {fix}."
            yield Finding(STATUSES[limit].lower(), message, "", (card,), limit, found, banlist.title)


def _over_cap(tally: Tally, regulation: Regulation, banlist: Banlist) -> Iterator[Finding]:
    cap, found = regulation.format.points or 0, points_of(tally.deck, banlist)
    if found > cap:
        costly = sorted(
            filter(banlist.value, tally.copies), key=lambda key: -banlist.value(key) * tally.copies[key]
        )
        costs = ", ".join(f"{tally.cards[key]} {tally.copies[key]} × {banlist.value(key)}" for key in costly)
        message = (
            f"The deck costs {counted(found, 'point')}; the cap is {cap}. Cut {found - cap} from: {costs}."
        )
        yield Finding(
            "points", message, "", tuple(tally.cards[key] for key in costly), cap, found, banlist.title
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


class Judge:
    """Applies one regulation to any number of decks."""

    def __init__(self, regulation: Regulation) -> None:
        self.regulation = regulation
        self._stale = [*stale_lists(regulation), *assumed_lists(regulation)]
        self._upcoming = regulation.upcoming()
        self._judged: set[Key] = set()
        self._faultless: set[Key] = set()
        self._faults: dict[Key, list[Finding]] = {}
        self._pool_unknown: set[Key] = set()

    def findings(self, deck: Deck) -> list[Finding]:
        """Every problem: errors first, then what could not be verified, then warnings."""
        if deck.doubts:
            findings = weighed(deck, deck.doubts, self._broken_rules, self.regulation)
        else:
            findings = [*self._broken_rules(deck), *deck.notes]
        findings += [*self._of_upcoming_lists(deck, findings), *self._stale]
        return sorted(findings, key=lambda finding: _ORDER[finding.code])

    def _broken_rules(self, deck: Deck) -> list[Finding]:
        tally = Tally(deck)
        findings = [finding for rule in DECK_RULES for finding in rule(tally, self.regulation)]
        findings += self._of_cards(tally)
        return findings

    def _of_cards(self, tally: Tally) -> Iterator[Finding]:
        if self._faultless.issuperset(tally.cards):
            return
        for key in filterfalse(self._judged.__contains__, tally.cards):
            self._judge(tally.cards[key])
        for key in filter(self._faults.__contains__, tally.cards):
            for finding in self._faults[key]:
                yield finding._replace(found=tally.copies[key])
        if doubtful := [tally.cards[key] for key in filter(self._pool_unknown.__contains__, tally.cards)]:
            yield pool_unknown(doubtful, self.regulation)

    def _judge(self, card: Card) -> None:
        self._judged.add(card.key)
        if faults := [finding for rule in CARD_RULES for finding in rule(card, self.regulation)]:
            self._faults[card.key] = faults
        if (
            card.is_known
            and self.regulation.format.plays(card)
            and self.regulation.standing(card) is Standing.UNKNOWN
        ):
            self._pool_unknown.add(card.key)
        elif not faults:
            self._faultless.add(card.key)

    def _of_upcoming_lists(self, deck: Deck, today: Iterable[Finding]) -> Iterator[Finding]:
        if not self._upcoming:
            return
        tally, told = Tally(deck), set(map(subject_of, today))
        for banlist in self._upcoming:
            rule = _over_limits if banlist.history.unit is Unit.COPIES else _over_cap
            for finding in rule(tally, self.regulation, banlist):
                if subject_of(finding) not in told:
                    told.add(subject_of(finding))
                    problem = str(finding.message).replace(f" since {banlist.day}", "")
                    yield finding._replace(
                        code="upcoming-banlist", fix="", problem=f"From {banlist.day}: {problem}"
                    )


def stale_lists(regulation: Regulation) -> Iterator[Finding]:
    for banlist in regulation.lists:
        if (confirmed := banlist.history.confirmed_through(banlist.day)) < banlist.day:
            message = (
                f"The {banlist.history.name} list is confirmed only through {confirmed}, "
                f"and another may apply on {banlist.day}. "
                "Run `deckcheck update`, or look at the official list."
            )
            yield Finding("stale-banlist", message, source=banlist.title)

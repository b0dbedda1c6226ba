"""What the rules leave for a Side Deck, beside a deck's Main and Extra cards."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from deckcheck.core.card import Card, Kind
from deckcheck.core.deck import Deck, Section
from deckcheck.core.finding import Severity
from deckcheck.core.message import Message, Plural
from deckcheck.core.phrases import located, verbatim
from deckcheck.legality.regulation import Regulation
from deckcheck.legality.rules.cards import CARD_RULES
from deckcheck.siding.rules import in_play


class Allowance(NamedTuple):
    """Something that the Side Deck's copies use up: a card's limit, a shared name's, a group's, or points."""

    costs: Mapping[Card, int]
    left: int
    why: Message
    """For a card that it has no room for."""

    def covers(self, side: Mapping[Card, int]) -> bool:
        return sum(self.costs.get(card, 0) * copies for card, copies in side.items()) <= self.left


class Room(NamedTuple):
    most: Mapping[Card, int]
    """Copies of each card that may be in the Side Deck."""
    shared: list[Allowance]
    """Those on which several cards draw."""
    sizes: list[int]
    barred: Mapping[Card, Message]

    def allows(self, side: Mapping[Card, int]) -> bool:
        return sum(side.values()) in self.sizes and self.holds(side)

    def holds(self, side: Mapping[Card, int]) -> bool:
        """Whatever its size."""
        is_within = all(copies <= self.most.get(card, 0) for card, copies in side.items())
        return is_within and all(allowance.covers(side) for allowance in self.shared)


def room_beside(
    deck: Deck, regulation: Regulation, candidates: Iterable[Card], owned: Counter[Card] | None = None
) -> Room:
    """With `owned`, the copies in the Main and Extra Decks are taken from those."""
    cards, held = list(dict.fromkeys(candidates)), in_play(deck)
    shared = list(_shared_limits(cards, held, regulation))
    allowances = [
        *(each for card in cards for each in _own_limits(card, held[card], regulation)),
        *shared,
        *(_owned(card, held[card], owned[card]) for card in cards if owned is not None),
    ]
    most, barred = dict.fromkeys(cards, regulation.format.copies), dict[Card, Message]()
    for allowance in allowances:
        costs, left, why = allowance
        for card, cost in costs.items():
            most[card] = min(most[card], left // cost)
            if left < cost:
                barred.setdefault(card, located(card, why) if allowance in shared else why)
    least, largest, exactly, _ = regulation.format.sizes[Section.SIDE]
    sizes = range(least, (sum(most.values()) if largest is None else largest) + 1)
    return Room(
        {card: copies for card, copies in most.items() if copies},
        [each for each in shared if len(each.costs) > 1],
        [size for size in sizes if not exactly or size in exactly],
        barred,
    )


def _own_limits(card: Card, held: int, regulation: Regulation) -> Iterator[Allowance]:
    for rule in CARD_RULES:
        for finding in rule(card, regulation):
            if finding.severity is Severity.ERROR:
                yield Allowance({card: 1}, 0, verbatim(finding.problem))
    if card.kind is Kind.SKILL:
        yield Allowance({card: 1}, 0, Message("{card} is a Skill Card, which takes no slot.", card=card))
    # Where the regions differ and none was chosen, the stricter one keeps the deck legal in both.
    lists = filter(None, (regulation.limits, *regulation.by_region.values()))
    listed = (regulation.allowed(banlist, card.key) for banlist in lists)
    limit = min([regulation.format.copies, *(each for each in listed if each is not None)])
    if regulation.groups and regulation.groups.values.get(card.key) == 0:
        limit = 0
    why = Message("{card} is Forbidden.", card=card) if not limit else _used_up(card)
    yield Allowance({card: 1}, max(limit - held, 0), why)


def _shared_limits(cards: list[Card], held: Counter[Card], regulation: Regulation) -> Iterator[Allowance]:
    def allowance(costs: Mapping[Card, int], limit: int, why: Message) -> Allowance:
        used = sum(cost * held[card] for card, cost in costs.items())
        return Allowance({card: costs[card] for card in cards if costs.get(card)}, max(limit - used, 0), why)

    every = list(dict.fromkeys([*cards, *held]))
    names: defaultdict[str, dict[Card, int]] = defaultdict(dict)
    groups: defaultdict[int, dict[Card, int]] = defaultdict(dict)
    for card in every:
        if card.shared_name:
            names[card.shared_name][card] = 1
        if limit := regulation.groups and regulation.groups.values.get(card.key):
            groups[limit][card] = 1
    for name, members in names.items():
        yield allowance(members, regulation.format.copies, _used_up(name))
    for limit, members in groups.items():
        yield allowance(members, limit, Message("the deck has all its Limited {limit} cards.", limit=limit))
    if points := regulation.points:
        costs = {card: points.values.get(card.key, 0) for card in every}
        yield allowance(costs, regulation.format.points or 0, Message("the deck has too few points left."))


def _used_up(name: object) -> Message:
    return Message("The Main and Extra Decks hold every allowed copy of {card}.", card=name)


def _owned(card: Card, held: int, owned: int) -> Allowance:
    why = Plural(
        "You own {count} copy of {card}, and the deck already uses it.",
        "You own {count} copies of {card}, and the deck already uses them.",
        owned,
        card=card,
    )
    return Allowance(
        {card: 1}, max(owned - held, 0), why if owned else Message("You own no {card}.", card=card)
    )

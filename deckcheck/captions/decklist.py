"""A deck's contents, grouped by type."""

from collections import Counter, defaultdict
from typing import NamedTuple

from deckcheck.app.workspace import OpenDeck
from deckcheck.captions.check import points_caption
from deckcheck.catalog.vocabulary import CARD_TYPES, KINDS, MONSTER_CARD_TYPES
from deckcheck.core.card import EXTRA_DECK_TYPES, Card, Kind
from deckcheck.core.deck import Deck, Plan, Section
from deckcheck.core.message import NOTHING, Message, Prose, Word
from deckcheck.core.phrases import Joined, card_count, verbatim
from deckcheck.legality.rules.construction import points_of
from deckcheck.legality.rules.skills import size_in

KIND_GROUPS = {
    Kind.MONSTER: Word("group of cards", "Monsters"),
    Kind.SPELL: Word("group of cards", "Spells"),
    Kind.TRAP: Word("group of cards", "Traps"),
    Kind.TOKEN: Word("group of cards", "Tokens"),
    Kind.SKILL: Word("group of cards", "Skills"),
    Kind.UNKNOWN: Word("group of cards", "Unknown cards"),
}
_FRAMES = ("ritual", *sorted(EXTRA_DECK_TYPES), "pendulum")
_ORDER = (
    *(KIND_GROUPS[kind] for kind in (Kind.MONSTER, Kind.SPELL, Kind.TRAP)),
    *(MONSTER_CARD_TYPES[frame] for frame in ("fusion", "synchro", "xyz", "link")),
)


class Held(NamedTuple):
    card: Card
    copies: int
    remarks: list[Prose]
    """Its cost, its points and its tags."""


class TypeGroup(NamedTuple):
    title: Message
    cards: list[Held]

    @property
    def size(self) -> int:
        return sum(each.copies for each in self.cards)


class DeckPart(NamedTuple):
    section: Section
    size: int
    groups: list[TypeGroup]


class Curve(NamedTuple):
    """The Main Deck by mana cost."""

    bars: dict[str, int]
    average: Message
    """Empty if no cost is a number."""


def type_of(card: Card) -> Message:
    """`Xyz Monster`, `Quick-Play Spell`: less than the card prints. Empty for an unknown card."""
    if card.kind is Kind.TRAP and "counter" in card.types:
        return Message("Counter Trap")
    if card.kind is Kind.MONSTER:
        names = [each for each in _FRAMES if each in card.types] or sorted(card.types & {"normal", "effect"})
    else:
        names = sorted(card.types - {card.kind})
    kind, words = KINDS.get(card.kind, NOTHING), CARD_TYPES.get(card.kind, MONSTER_CARD_TYPES)
    types = Joined(" ", [words.get(name, name.title()) for name in names])
    return Word("a card's types and kind", "{types} {kind}", types=types, kind=kind) if types else kind


def deck_points(opened: OpenDeck) -> Message:
    """Empty in a format with no points."""
    points = opened.judge.regulation.points
    return points_caption(points_of(opened.deck, points), opened.format.points) if points else NOTHING


def parts_of(opened: OpenDeck) -> list[DeckPart]:
    """The Main Deck, and any other section that holds a card."""
    return [
        DeckPart(section, size_in(opened.format, opened.deck, section), _groups(opened, section))
        for section in Section
        if opened.deck.entries(section) or section is Section.MAIN
    ]


def plan_caption(plan: Plan) -> Message:
    return Message("{matchup}, going {going}", matchup=plan.matchup, going=plan.going.label)


def curve_of(deck: Deck) -> Curve | None:
    """None if no card has a cost. One such as `X` comes after the numbers, and is left out of the average."""
    numbers: Counter[int] = Counter()
    others: Counter[str] = Counter()
    for card, copies, *_ in deck.main:
        cost = card.columns.get("cost", "?")
        if cost.isdecimal() and len(cost) <= 2:
            numbers[int(cost)] += copies
        else:
            others[cost] += copies
    if not numbers:
        return Curve(others, NOTHING) if others.keys() - {"?"} else None
    bars = {str(cost): numbers[cost] for cost in range(min(numbers), max(numbers) + 1)} | others
    average = sum(cost * copies for cost, copies in numbers.items()) / numbers.total()
    return Curve(
        bars,
        Message(
            "Average cost {average:.1f}, over {cards}", average=average, cards=card_count(numbers.total())
        ),
    )


def _groups(opened: OpenDeck, section: Section) -> list[TypeGroup]:
    groups: defaultdict[Message, Counter[tuple[Card, str]]] = defaultdict(Counter)
    for card, copies, *_ in opened.deck.entries(section):
        written = card.columns.get("type")
        title = verbatim(written.capitalize()) if written else group_of(card)
        groups[title][card, card.columns.get("cost", "")] += copies
    return [
        TypeGroup(
            title, [_held(opened, card, cost, copies) for (card, cost), copies in groups[title].items()]
        )
        for title in sorted(groups, key=lambda title: _ORDER.index(title) if title in _ORDER else len(_ORDER))
    ]


def group_of(card: Card) -> Message:
    """The heading that it stands under."""
    frames = card.types & EXTRA_DECK_TYPES
    return MONSTER_CARD_TYPES[min(frames)] if frames else KIND_GROUPS[card.kind]


def _held(opened: OpenDeck, card: Card, cost: str, copies: int) -> Held:
    remarks: list[Prose] = [Message("cost {cost}", cost=cost)] if cost else []
    points = opened.judge.regulation.points
    if points and (each := points.value(card.key)):
        total = Message("{copies} × {each} = {total} points", copies=copies, each=each, total=copies * each)
        remarks.append(points.status(card.key) if copies == 1 else total)
    return Held(card, copies, [*remarks, *sorted(opened.deck.tags.get(card, ()))])

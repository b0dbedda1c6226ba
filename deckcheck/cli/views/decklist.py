"""A deck for the terminal, grouped by type."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from click import style

from deckcheck.app.workspace import OpenDeck
from deckcheck.core.card import EXTRA_DECK_TYPES, Card, Kind
from deckcheck.core.deck import Deck, Section
from deckcheck.core.text import counted, printable
from deckcheck.legality.banlist import Banlist
from deckcheck.legality.rules import points_of
from deckcheck.legality.skills import size_in

_FRAMES = ("ritual", *sorted(EXTRA_DECK_TYPES), "pendulum")
_ORDER = ["Monsters", "Spells", "Traps", "Fusion", "Synchro", "Xyz", "Link"]
_LONGEST_BAR = 40


def type_of(card: Card) -> str:
    """`Xyz Monster`, `Quick-Play Spell`. Empty for an unknown card."""
    if card.kind is Kind.MONSTER:
        words = [frame for frame in _FRAMES if frame in card.types] or sorted(
            card.types & {"normal", "effect"}
        )
    else:
        words = sorted(card.types - {card.kind})
    return " ".join([*words, card.kind]).title() if card.is_known else ""


def decklist_report(opened: OpenDeck) -> str:
    deck = opened.deck
    blocks = [f"{style(printable(deck.name), bold=True)} · {printable(opened.format.name)}"]
    points = opened.judge.regulation.points
    if points:
        blocks[0] += f" · {points_of(deck, points)} of {opened.format.points} points"
    for section in Section:
        if deck.entries(section) or section is Section.MAIN:
            heading = style(f"{section.label} ({size_in(opened.format, deck, section)})", bold=True)
            blocks.append("\n".join([heading, *_section_lines(deck, section, points)]))
    if costs := _costs(deck):
        blocks.append("\n".join([style("Mana curve", bold=True), *_curve_lines(costs)]))
    if deck.goals:
        goals = (printable(f"  {name}: {text}") for name, text in deck.goals.items())
        blocks.append("\n".join([style("Goals", bold=True), *goals]))
    if deck.plans:
        plans = (printable(f"  {plan.matchup}, going {plan.going}") for plan in deck.plans)
        blocks.append("\n".join([style("Side plans", bold=True), *plans]))
    return "\n\n".join(blocks)


def _section_lines(deck: Deck, section: Section, points: Banlist | None) -> Iterator[str]:
    groups: defaultdict[str, Counter[tuple[Card, str]]] = defaultdict(Counter)
    for card, copies, *_ in deck.entries(section):
        groups[_group(card)][card, card.columns.get("cost", "")] += copies
    for group in sorted(groups, key=lambda name: _ORDER.index(name) if name in _ORDER else len(_ORDER)):
        yield style(f"  {printable(group)} ({sum(groups[group].values())})", fg="cyan")
        for (card, cost), copies in groups[group].items():
            details = [f"cost {cost}"] if cost else []
            if points and (each := points.value(card.key)):
                details.append(
                    str(points.status(card.key))
                    if copies == 1
                    else f"{copies} × {each} = {copies * each} points"
                )
            details += sorted(deck.tags.get(card, ()))
            remark = style(printable(f"  [{', '.join(details)}]"), dim=True) if details else ""
            yield f"    {copies} {printable(str(card))}{remark}"


def _group(card: Card) -> str:
    if written := card.columns.get("type"):
        return written.capitalize()
    if frames := card.types & EXTRA_DECK_TYPES:
        return min(frames).title()
    return f"{card.kind.title()}s" if card.is_known else "Unknown cards"


def _costs(deck: Deck) -> Counter[str]:
    costs: Counter[str] = Counter()
    for card, copies, *_ in deck.main:
        costs[card.columns.get("cost", "?")] += copies
    return costs if costs.keys() - {"?"} else Counter()


def _curve_lines(costs: Mapping[str, int]) -> Iterator[str]:
    """A cost such as `X` comes after the numbers, and is left out of the average."""
    numbers: Counter[int] = Counter()
    others = {}
    for cost, copies in costs.items():
        if cost.isdecimal() and len(cost) <= 2:
            numbers[int(cost)] += copies
        else:
            others[printable(cost)] = copies
    steps = range(min(numbers), max(numbers) + 1) if numbers else ()
    bars = {str(cost): numbers[cost] for cost in steps} | others
    width, scale = max(map(len, bars)), min(1, _LONGEST_BAR / max(bars.values()))
    for cost, copies in bars.items():
        yield f"  {cost:>{width}} {style('█' * round(copies * scale), fg='blue')} {copies}"
    if numbers:
        average = sum(cost * copies for cost, copies in numbers.items()) / numbers.total()
        yield f"  Average cost {average:.1f}, over {counted(numbers.total(), 'card')}"

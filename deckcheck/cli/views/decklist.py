"""A deck for the terminal, grouped by type."""

from collections.abc import Iterable, Iterator

from click import style

from deckcheck.app.workspace import OpenDeck
from deckcheck.captions.decklist import Curve, TypeGroup, curve_of, deck_points, parts_of, plan_caption
from deckcheck.core.message import tr
from deckcheck.core.phrases import Joined, located
from deckcheck.core.text import printable

_LONGEST_BAR = 40


def decklist_report(opened: OpenDeck) -> str:
    deck = opened.deck
    rules = Joined(" · ", [opened.format.name, deck_points(opened)])
    blocks = [f"{style(printable(deck.name), bold=True)} · {printable(rules)}"]
    for section, size, groups in parts_of(opened):
        blocks.append(_block(f"{section.label.worded()} ({size})", _card_lines(groups)))
    if curve := curve_of(deck):
        blocks.append(_block(tr("Mana curve"), _curve_lines(curve)))
    if deck.goals:
        blocks.append(_block(tr("Goals"), (printable(located(*goal)) for goal in deck.goals.items())))
    if deck.plans:
        blocks.append(_block(tr("Side plans"), (printable(plan_caption(plan)) for plan in deck.plans)))
    return "\n\n".join(blocks)


def _block(heading: str, lines: Iterable[str]) -> str:
    return "\n  ".join([style(heading, bold=True), *lines])


def _card_lines(groups: Iterable[TypeGroup]) -> Iterator[str]:
    for group in groups:
        yield style(f"{printable(group.title)} ({group.size})", fg="cyan")
        for card, copies, remarks in group.cards:
            remark = style(f"  [{printable(Joined(', ', remarks))}]", dim=True) if remarks else ""
            yield f"  {copies} {printable(card)}{remark}"


def _curve_lines(curve: Curve) -> Iterator[str]:
    bars = {printable(cost): copies for cost, copies in curve.bars.items()}
    width, scale = max(map(len, bars)), min(1, _LONGEST_BAR / max(bars.values()))
    for cost, copies in bars.items():
        yield f"{cost:>{width}} {style('█' * round(copies * scale), fg='blue')} {copies}"
    if curve.average:
        yield curve.average.worded()

"""Suggested side plans, in the terminal and in JSON."""

from collections.abc import Iterable, Iterator, Mapping

from deckcheck.captions.chances import chance_text
from deckcheck.cli.prose import wrapped
from deckcheck.cli.tables import coloured_points, table
from deckcheck.cli.views.odds import counting_rule
from deckcheck.cli.views.siding import copies_text
from deckcheck.core.card import Card
from deckcheck.core.deck import Going, Plan
from deckcheck.core.text import counted
from deckcheck.documents.chances import chance_json
from deckcheck.odds.goals import Goal
from deckcheck.siding.plans import title_of
from deckcheck.siding.suggest import Shortlist


def advice_text(advice: Shortlist, goal: Goal, going: Going) -> str:
    parts = [wrapped(f"{goal.name}, going {going}: {chance_text(advice.before)} before siding.")]
    if advice.suggestions:
        parts.append(_plans_table(advice))
    else:
        parts.append("No swap helps this goal." if advice.is_exhaustive else "No swap was found that helps.")
    notes = [*_alternatives(advice), _search_note(advice), counting_rule(goal)]
    return "\n\n".join([*parts, "\n".join(map(wrapped, notes))])


def advice_json(advice: Shortlist) -> dict[str, object]:
    def by_name(cards: Mapping[Card, int]) -> dict[str, int]:
        return {card.reference: copies for card, copies in cards.items()}

    return {
        "version": 1,
        "before": advice.before.probability,
        "suggestions": [
            {"out": by_name(cards_out), "in": by_name(cards_in), **chance_json(chance)}
            for cards_out, cards_in, chance in advice.suggestions
        ],
        "exhaustive": advice.is_exhaustive,
        "method": advice.before.method,
    }


def saved_text(number: int, saved: Plan, replaced: Iterable[Plan]) -> str:
    earlier = (
        f" It replaces {copies_text(old.cards_out)} out, {copies_text(old.cards_in)} in."
        for old in replaced
        if old.cards_out
    )
    return f"Saved plan {number} for {title_of(saved)}.{''.join(earlier)}"


def _plans_table(advice: Shortlist) -> str:
    rows = []
    for number, (cards_out, cards_in, chance) in enumerate(advice.suggestions, 1):
        points = coloured_points(100 * (chance.probability - advice.before.probability))
        rows.append([number, chance_text(chance), points, copies_text(cards_out), copies_text(cards_in)])
    return table(["Plan", "After", "Points", "Out", "In"], rows, right=range(3))


def _alternatives(advice: Shortlist) -> Iterator[str]:
    for direction, groups in (("out", advice.alike_out), ("in", advice.alike_in)):
        for cards in groups:
            yield f"For this goal, these are equally good to side {direction}: {'; '.join(map(str, cards))}."


def _search_note(advice: Shortlist) -> str:
    if not advice.plans:
        return "No swap can change this goal's chance: look at the Side Deck, --keep and --max-swaps."
    plans = counted(advice.plans, "distinct plan")
    if advice.is_exhaustive:
        return f"Exhaustive search of {plans}, with up to {counted(advice.most_swaps, 'swap')}; exact odds."
    if advice.before.trials:
        return (
            "Local search, not exhaustive: a better plan may exist. The goal is too large to count, so each "
            f"chance is simulated from {advice.before.trials:,} hands and shown with its 95% interval."
        )
    return (
        f"Local search, not exhaustive: {plans} are too many to compare, so a better one may exist. "
        "The odds are exact. For an exhaustive search, lower --max-swaps or add --keep."
    )

"""Exact odds and the search for side plans, against the deal baseline."""

import resource
from dataclasses import replace
from datetime import date
from pathlib import Path

from benchmarks.timing import deal, ratio, report
from deckcheck.app.sources import File
from deckcheck.app.workspace import Workspace
from deckcheck.core.card import Card
from deckcheck.core.deck import Deck, Entry
from deckcheck.odds.counting import chance_of
from deckcheck.odds.goals import find_goal
from deckcheck.siding.suggest import suggest_plans

CASES = Path(__file__).parent.parent / "tests" / "cases" / "odds"
HAND = 6
MAX_SWAPS = 4
# No two have the same tags, so no plan can stand in for another.
SIDE_DECK = (
    (2, "starter fire"),
    (2, "extender discard"),
    (2, "handtrap normal"),
    (2, "fusion fire"),
    (1, "starter extender"),
    (1, "handtrap extender"),
    (1, "normal fusion"),
    (1, "starter discard"),
    (1, "starter handtrap"),
    (1, "fusion discard"),
    (1, "fire discard"),
)


def read(name: str) -> Deck:
    return Workspace(None, date.today()).open(File(str(CASES / name))).deck


def with_side_deck(deck: Deck) -> Deck:
    side = tuple(Entry(Card(f"Side {tags}"), copies) for copies, tags in SIDE_DECK)
    tags = {Card(f"Side {tags}"): frozenset([*tags.split(), "once"]) for _, tags in SIDE_DECK}
    return replace(deck, side=side, tags={**deck.tags, **tags})


def main() -> None:
    # Each round reads the goal again, and so starts with nothing cached.
    reference = read("reference.json")
    figure = ratio(lambda: chance_of(find_goal(reference, "opens"), reference, HAND), deal, 15)
    report("exact odds of the reference deck, hand of 6", figure, 0.03)

    deck = with_side_deck(read("once-per-turn.json"))
    advice = suggest_plans(deck, find_goal(deck, "opens"), HAND, MAX_SWAPS)
    if not advice.is_exhaustive:
        raise SystemExit("The search was not exhaustive.")
    figure = ratio(lambda: suggest_plans(deck, find_goal(deck, "opens"), HAND, MAX_SWAPS), deal, 7)
    report(f"exhaustive side suggest over {advice.plans:,} plans", figure, 0.7)
    report("peak memory", resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024, 1000, "MB")


if __name__ == "__main__":
    main()

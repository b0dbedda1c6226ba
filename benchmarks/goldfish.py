"""10,000 two-turn goldfish games through the engine, against the deal baseline."""

from dataclasses import replace
from datetime import date
from functools import partial
from pathlib import Path

from benchmarks.timing import deal, ratio, report
from deckcheck.app.playing.trials import turns_met
from deckcheck.app.sources import File
from deckcheck.app.workspace import Workspace
from deckcheck.core.deck import Entry, Going
from deckcheck.duel.goldfish import Goldfish
from deckcheck.duel.policy import Policy
from deckcheck.duel.scripts import load_scripts
from deckcheck.odds.goals import find_goal

GAMES = 10_000
TARGET, TARGET_WITH_DRAWS = 6, 15
REFERENCE = Path(__file__).parent.parent / "tests" / "cases" / "odds" / "reference.json"
DIGGERS = ("Pot of Duality", "Upstart Goblin", "Pot of Desires")


def measure(work, deck, play, going, goal, target=TARGET):
    policy = Policy(Goldfish(deck, play, going, load_scripts()), find_goal(deck, goal).is_met)
    game = partial(policy.play, turns=2)
    shared = ratio(lambda: turns_met(game, 1, GAMES, lambda done, total: None), deal, rounds=7)
    report(f"{GAMES:,} two-turn games, {work}", shared, target)
    print(f"  on one core: {ratio(lambda: list(map(game, range(GAMES))), deal, rounds=3):.3g} ×")


def main():
    opened = Workspace("tcg", date(2026, 10, 24)).open(File(str(REFERENCE)))
    deck, play = opened.deck, opened.format.play
    measure("reference deck", deck, play, Going.FIRST, "opens")
    # No game can stop early, and every draw card that turns up is played.
    never = "starter >= 9"
    measure("a goal never met, going second", deck, play, Going.SECOND, never)
    diggers = tuple(Entry(opened.catalog.find(name), 3) for name in DIGGERS)
    digging = replace(deck, main=deck.main[:-2] + diggers)
    measure("the same with 12 draw cards", digging, play, Going.SECOND, never, TARGET_WITH_DRAWS)


if __name__ == "__main__":
    main()

"""Searching the catalog in DECKCHECK_HOME, in process, as a server does at each keystroke."""

import statistics
from functools import partial

from benchmarks.timing import deal, report, seconds
from deckcheck.app.home import Home
from deckcheck.app.searching import Query, Range, search
from deckcheck.app.workspace import Workspace

TYPED = ("ash blossom", "ryzeal ice", "dragon blanc")
QUERIES = [
    *(Query(words[:end]) for words in TYPED for end in range(1, len(words) + 1)),
    Query("ash blosom"),
    Query("magicen sombre"),
    Query(text="special summon from your deck"),
    Query(types=["tuner", "dragon"], level=Range(1, 3)),
    Query(roles=["handtrap"]),
    Query(archetype="Snake-Eye"),
    Query(searched_by="Sangan"),
    Query(searches="Effect Veiler"),
]
ROUNDS = 9


def main() -> None:
    home = Home(in_memory=True)

    def ask(query: Query) -> None:
        search(Workspace(home=home), query)

    rounds = []
    for _ in range(ROUNDS):
        baseline = seconds(deal)
        rounds.append([seconds(partial(ask, query)) / baseline for query in QUERIES])
    figures = [statistics.median(each) for each in zip(*rounds, strict=True)]
    report(f"a search, at the median of {len(QUERIES)}", statistics.median(figures), 0.05)
    report("the slowest of them", max(figures), 0.05)


if __name__ == "__main__":
    main()

"""Searching the catalog in DECKCHECK_HOME, in process, as a server does at each keystroke."""

import statistics
from functools import partial

from benchmarks.timing import deal, report, seconds
from deckcheck.app.home import Home
from deckcheck.app.searching import CardQuery, Range, search
from deckcheck.app.workspace import Workspace

TYPED = ("ash blossom", "ryzeal ice", "dragon blanc")
QUERIES = [
    *(CardQuery(words[:end]) for words in TYPED for end in range(1, len(words) + 1)),
    CardQuery("ash blosom"),
    CardQuery("magicen sombre"),
    CardQuery(text="special summon from your deck"),
    CardQuery(types=["tuner", "dragon"], level=Range(1, 3)),
    CardQuery(roles=["handtrap"]),
    CardQuery(archetype="Snake-Eye"),
    CardQuery(searched_by="Sangan"),
    CardQuery(searches="Effect Veiler"),
]
ROUNDS = 9


def main() -> None:
    home = Home(in_memory=True)

    def ask(query: CardQuery) -> None:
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

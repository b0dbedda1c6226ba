"""`side build` against the deal baseline. With a month of tournament decks, how good its estimates are.

python -m benchmarks.fifteen
python -m benchmarks.fifteen ../shared/data/tops/tops.tsv.xz tcg 2026-05
"""

import csv
import lzma
import random
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date
from statistics import mean

from benchmarks.timing import deal, ratio, report
from deckcheck.app.siding.building import build_side
from deckcheck.app.siding.field import Scouting, scouting_of, wishes_from
from deckcheck.app.sources import Code, File
from deckcheck.app.workspace import OpenDeck, Workspace
from deckcheck.core.card import Card
from deckcheck.core.deck import Going, Section
from deckcheck.core.files import shipped
from deckcheck.metagame import archetypes_of
from deckcheck.metagame.field import NamedDeck
from deckcheck.siding.field.opponents import usual_in
from deckcheck.siding.fifteen.room import room_beside
from deckcheck.siding.fifteen.wishes import Wish, Wishes

CANDIDATES, MATCHUPS = 80, 10
DRAWS: dict[str, Callable[[random.Random], float]] = {
    "values from 0 to 10": lambda dice: dice.randint(0, 10),
    "values that all differ": lambda dice: dice.uniform(0, 10),
    "two values in three at 0": lambda dice: dice.randint(1, 10) * (dice.random() < 1 / 3),
}


def speed() -> None:
    workspace = Workspace(day=date(2026, 10, 24))
    opened = workspace.open(File(str(shipped("sample_decks") / "swordsoul.json")))
    rows = workspace.catalog.containing("dragon")
    cards = list(room_beside(opened.deck, opened.judge.regulation, rows).most)[:CANDIDATES]
    if len(cards) < CANDIDATES:
        raise SystemExit("The catalog has too few candidates.")
    for name, draw in DRAWS.items():
        dice = random.Random(0)

        def build(dice: random.Random = dice, draw: Callable[[random.Random], float] = draw) -> None:
            columns = [
                Wish(
                    str(at),
                    going,
                    dice.randint(1, 30),
                    dice.randint(3, 8),
                    {card: draw(dice) for card in cards},
                )
                for at in range(MATCHUPS)
                for going in Going
            ]
            if not build_side(workspace, opened, Wishes(columns)).choice.is_proved:
                raise SystemExit("It was not proved best.")

        report(f"side build, 80 candidates and 20 columns, {name}", ratio(build, deal, 11), 1)


def most_played(opened: OpenDeck, *fields: Sequence[NamedDeck]) -> Counter[Card]:
    """The plain rule: each card in its usual number, until there are fifteen."""
    usages = [usage for decks in fields for usage in usual_in(decks, Section.SIDE)]
    room, side = (
        room_beside(opened.deck, opened.judge.regulation, (each.card for each in usages)),
        Counter[Card](),
    )
    for card, _, copies in usages:
        side[card] = side[card] or min(copies, room.most.get(card, 0), 15 - side.total())
    return +side


def built_from(opened: OpenDeck, field: Scouting) -> Counter[Card]:
    return build_side(Workspace(), opened, wishes_from(field, opened.catalog)).choice.side


def recovery(path: str, format_name: str, month: str) -> None:
    """Each deck's Side Deck is hidden, and guessed from the month's other decks."""
    with lzma.open(path, "rt", encoding="utf-8") as file:
        rows = csv.DictReader(file, delimiter="\t")
        chosen = [row for row in rows if row["format"] == format_name and row["date"].startswith(month)]
    home = Workspace().home
    tops = [
        Workspace(format_name, date.fromisoformat(row["date"]), home=home).open(Code(row["ydke"]))
        for row in chosen
    ]
    played = [NamedDeck(top.deck, archetypes_of(top.deck, top.catalog)) for top in tops]
    found: dict[str, list[tuple[float, float]]] = {}
    for at, top in enumerate(tops):
        if (real := top.deck.copies(Section.SIDE)).total() != 15:
            continue
        bare = replace(top, deck=top.deck.with_entries(Section.SIDE, ()))
        others = played[:at] + played[at + 1 :]
        alike = [each for each in others if each.archetypes[:1] == played[at].archetypes[:1]]
        field = scouting_of(bare, others)
        level = field._replace(candidates=[each._replace(sided_by=1) for each in field.candidates])
        guesses = {
            "side wishes, then side build": built_from(bare, field),
            "the same, from the texts alone": built_from(bare, level),
            "the most played in the field": most_played(bare, others),
            "the most played in its archetype": most_played(bare, alike, others),
        }
        for rule, side in guesses.items():
            shares = (side & real).total() / 15, len(side.keys() & real.keys()) / len(real)
            found.setdefault(rule, []).append(shares)
    for rule, shares in found.items():
        copies, cards = map(mean, zip(*shares, strict=True))
        print(f"{rule}: {copies:.1%} of the copies and {cards:.1%} of the cards of {len(shares)} Side Decks")


if __name__ == "__main__":
    recovery(*sys.argv[1:]) if sys.argv[1:] else speed()

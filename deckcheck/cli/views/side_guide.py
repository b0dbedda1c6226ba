"""The siding guide, a matrix of cards by matchups: what every view of it shows, and the terminal's view."""

import shutil
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from deckcheck.cli.tables import Styled, table
from deckcheck.cli.views.siding import heading
from deckcheck.core.text import printable
from deckcheck.odds.changes import GoalChange
from deckcheck.siding.guide import Guide, Review, gain_of
from deckcheck.siding.plans import title_of

POLICY = "For study between rounds: tournament policy forbids reading notes during a match."
LEGEND = "-2: side out two copies. +2: side in two. Odds are percentages, before and after siding."
_ORDINALS = {"first": "1st", "second": "2nd"}
_NARROWEST_COLUMN = 9


class Column(NamedTuple):
    matchup: str
    order: str
    """`1st`, or `2nd stale`."""


class CardRow(NamedTuple):
    label: str
    gains: list[int]


class GoalRow(NamedTuple):
    label: str
    odds: list[tuple[str, str] | None]
    """Before and after. None for a stale plan."""


class Matrix(NamedTuple):
    title: str
    columns: list[Column]
    cards: list[CardRow]
    goals: list[GoalRow]
    notes: list[tuple[str, str]]
    """A plan's title, and what there is to say of it."""

    @property
    def matchups(self) -> list[tuple[str, list[int]]]:
        """Each with the numbers of its columns."""
        groups = groupby(range(len(self.columns)), lambda at: self.columns[at].matchup)
        return [(matchup, list(span)) for matchup, span in groups]


def matrix_of(guide: Guide) -> Matrix:
    reviews = guide.reviews
    columns = [
        Column(plan.matchup, _ORDINALS[plan.going] + (" stale" if problems else ""))
        for plan, problems, _ in reviews
    ]
    cards = [CardRow(str(card), [gain_of(each.plan, card) for each in reviews]) for card in guide.cards]
    names = dict.fromkeys(change.goal for each in reviews for change in each.changes)
    goals = [GoalRow(name, [_odds(name, each.changes) for each in reviews]) for name in names]
    notes = [(str(title_of(each.plan)), text) for each in reviews if (text := " ".join(_remarks(each)))]
    return Matrix(f"{guide.deck.name}: siding guide", columns, cards, goals, notes)


def guide_text(matrix: Matrix) -> str:
    """More plans than fit the terminal's width continue in further tables."""
    tables = [_table(matrix, part) for part in _parts(matrix)]
    notes = [f"{heading(title)}: {printable(text)}" for title, text in matrix.notes]
    return "\n\n".join(
        filter(None, [heading(matrix.title), *tables, "\n".join(notes), f"{LEGEND}\n{POLICY}"])
    )


def _parts(matrix: Matrix) -> Iterator[list[int]]:
    width = shutil.get_terminal_size(fallback=(160, 24)).columns
    labels = max((len(row[0]) for row in [*matrix.cards, *matrix.goals]), default=0)
    room = left = width - min(max(labels, len("Going")), width // 2)
    part: list[int] = []
    for matchup, span in matrix.matchups:
        needed = len(span) * (2 + max(_NARROWEST_COLUMN, len(matchup)))
        if part and needed > left:
            yield part
            part, left = [], room
        part += span
        left -= needed
    yield part


def _table(matrix: Matrix, part: Sequence[int]) -> str:
    columns = [matrix.columns[at] for at in part]
    rows: list[list[object]] = [
        [Styled(text, "bold") for text in ("Going", *(each.order for each in columns))]
    ]
    for label, gains in matrix.cards:
        if any(gains[at] for at in part):
            rows.append([label, *(_gain_cell(gains[at]) for at in part)])
    if matrix.goals:
        rows.append([])
    rows += [[label, *("→".join(odds[at] or ()) for at in part)] for label, odds in matrix.goals]
    return table(("", *(column.matchup for column in columns)), rows, right=range(1, len(part) + 1))


def _gain_cell(gain: int) -> Styled:
    return Styled(f"{gain:+}", "green" if gain > 0 else "red") if gain else Styled("·", "dim")


def _odds(goal: str, changes: Sequence[GoalChange]) -> tuple[str, str] | None:
    for change in changes:
        if change.goal == goal:
            chances = change.before, change.after
            before, after = (f"{'~' if each.trials else ''}{100 * each.probability:.1f}" for each in chances)
            return before, after
    return None


def _remarks(review: Review) -> Iterator[str]:
    plan = review.plan
    if review.problems:
        yield f"Stale. {' '.join(map(str, review.problems))}"
    elif not (plan.cards_out or plan.cards_in):
        yield "No change."
    yield from plan.note.split()

"""The siding guide."""

import shutil
from collections.abc import Iterator, Sequence

from deckcheck.captions.odds import GOING
from deckcheck.captions.side.guide import POLICY, Matrix
from deckcheck.cli.tables import Styled, table
from deckcheck.cli.views.side.plans import heading
from deckcheck.core.phrases import lines, located
from deckcheck.core.text import printable

_NARROWEST_COLUMN = 9


def guide_text(matrix: Matrix) -> str:
    """More plans than fit the terminal's width continue in further tables."""
    tables = [_table(matrix, part) for part in _parts(matrix)]
    notes = [located(heading(title), printable(text)).worded() for title, text in matrix.notes]
    return "\n\n".join(
        filter(
            None,
            [
                heading(matrix.title),
                *tables,
                "\n".join(notes),
                lines([printable(matrix.legend), POLICY]).worded(),
            ],
        )
    )


def _parts(matrix: Matrix) -> Iterator[list[int]]:
    width = shutil.get_terminal_size(fallback=(160, 24)).columns
    labels = max((len(row[0]) for row in [*matrix.cards, *matrix.goals]), default=0)
    room = left = width - min(max(labels, len(GOING.worded())), width // 2)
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
    rows: list[list[object]] = [[Styled(text, "bold") for text in (GOING, *(each.order for each in columns))]]
    for label, gains in matrix.cards:
        if any(gains[at] for at in part):
            rows.append([label, *(_gain_cell(gains[at]) for at in part)])
    if matrix.goals:
        rows.append([])
    rows += [[label, *("→".join(odds[at] or ()) for at in part)] for label, odds in matrix.goals]
    return table(("", *(column.matchup for column in columns)), rows, right=range(1, len(part) + 1))


def _gain_cell(gain: int) -> Styled:
    return Styled(f"{gain:+}", "green" if gain > 0 else "red") if gain else Styled("·", "dim")

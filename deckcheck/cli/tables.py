"""Tables for the terminal."""

import re
import shutil
from collections.abc import Collection, Iterable, Sequence
from io import StringIO
from typing import NamedTuple

from deckcheck.captions.chances import points_text
from deckcheck.core.text import printable

_TRAILING_PADDING = re.compile(r" +(?=(?: |\x1b\[[0-9;]*m)*$)")


class Styled(NamedTuple):
    """A cell with a rich style, such as `bold red`."""

    text: object
    style: str


def table(headers: Sequence[object], rows: Iterable[Sequence[object]], *, right: Collection[int] = ()) -> str:
    """A table that fits the terminal. `right` numbers the right-aligned columns. Cells are never markup."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    def cell(value: object) -> Text:
        text, style = value if isinstance(value, Styled) else (value, "")
        return Text(printable(text), style)

    grid = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for column, header in enumerate(headers):
        grid.add_column(cell(header), justify="right" if column in right else "left", overflow="fold")
    for row in rows:
        grid.add_row(*map(cell, row))
    output = StringIO()
    width = shutil.get_terminal_size(fallback=(160, 24)).columns
    Console(file=output, width=width, force_terminal=True, color_system="standard").print(grid)
    return "\n".join(_TRAILING_PADDING.sub("", line) for line in output.getvalue().splitlines())


def coloured_points(points: float | None) -> Styled:
    """A table cell, empty for None."""
    if points is None:
        return Styled("", "")
    return Styled(points_text(points), "" if not round(points, 2) else "green" if points > 0 else "red")

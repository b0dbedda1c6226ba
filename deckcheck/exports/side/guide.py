"""The siding guide as a workbook to edit, or as one page to print."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from deckcheck.captions.odds import BEFORE_AND_AFTER, GOAL, GOING
from deckcheck.captions.side.guide import POLICY, Matrix, guide_title, matrix_of
from deckcheck.core.message import Advice, Message, tr
from deckcheck.core.phrases import located, sentences
from deckcheck.exports.odds import PERCENT, POINTS, cells
from deckcheck.exports.pages import render
from deckcheck.exports.plan_sheet import plans_table
from deckcheck.exports.spreadsheets import Colour, SheetTable, workbook_bytes
from deckcheck.siding.guide import Guide
from deckcheck.siding.plans import title_of

if TYPE_CHECKING:
    from reportlab.platypus import Flowable

_MOST_UPRIGHT = 12
"""With more plans than this, the page is turned on its side."""
_HOW_TO_EDIT = (
    Message(
        "Edit the Plans sheet: -2 sides two copies out, +2 sides two in, and a new column is a new plan."
    ),
    Advice("import-plans", "Then import this workbook's plans into the deck."),
    Message("The odds are those of the plans when this workbook was written."),
)


def guide_workbook(guide: Guide) -> bytes:
    tables = [plans_table(guide.deck)]
    odds = [
        cells(
            [
                plan.matchup,
                plan.going.label,
                each.goal,
                each.before.probability,
                each.after.probability,
                each.points,
            ]
        )
        for plan, _, changes in guide.reviews
        for each in changes
    ]
    if odds:
        headers = cells([tr("Against"), tr("Turn order"), GOAL, *BEFORE_AND_AFTER])
        formats = {3: PERCENT, 4: PERCENT, 5: POINTS}
        tables.append(SheetTable(tr("Odds"), headers, odds, number_formats=formats, filtered=len(headers)))
    stale = [
        sentences(Message("Stale: {plan}.", plan=title_of(plan)), *problems)
        for plan, problems, _ in guide.reviews
        if problems
    ]
    about = [[line.worded()] for line in (*stale, POLICY, *_HOW_TO_EDIT, *guide.unread.notes())]
    colours = dict.fromkeys(range(len(stale)), Colour.RED)
    tables.append(SheetTable(tr("Read me"), [guide_title(guide)], about, colours))
    return workbook_bytes(tables)


def guide_page(guide: Guide) -> bytes:
    matrix = matrix_of(guide)
    is_wide = len(matrix.columns) > _MOST_UPRIGHT
    return render(
        "side-guide.html",
        title=matrix.title,
        matrix=matrix,
        policy=POLICY,
        going=GOING,
        is_wide=is_wide,
        scale=_print_scale(matrix, is_wide=is_wide),
    )


def _print_scale(matrix: Matrix, *, is_wide: bool) -> float:
    """How far the page must shrink to stay one sheet of A4 or Letter. Sizes are in lines and letters."""
    lines, letters = (36, 150) if is_wide else (50, 110)
    note_lines = sum(1 + (len(title) + len(text)) // letters for title, text in matrix.notes)
    height = (
        9 + len(matrix.cards) + 2 * len(matrix.goals) + note_lines + len(matrix.legend.worded()) // letters
    )
    width = max((len(row.label) for row in matrix.cards), default=0) + 6 * len(matrix.columns)
    return round(min(1, lines / height, letters / width), 2)


def guide_pdf(guide: Guide) -> bytes:
    from reportlab.lib.pagesizes import A4, landscape
    from reportlab.platypus import KeepInFrame, Spacer

    from deckcheck.exports.pdf import MARGIN, paragraph, pdf_bytes

    matrix = matrix_of(guide)
    page = landscape(A4) if len(matrix.columns) > _MOST_UPRIGHT else A4
    content = [
        paragraph(matrix.title, 15, bold=True),
        paragraph(POLICY),
        Spacer(0, 6),
        _pdf_table(matrix, page[0] - 2 * MARGIN - 14),
        Spacer(0, 4),
        paragraph(matrix.legend, 8),
        Spacer(0, 6),
        *(paragraph(located(title, text)) for title, text in matrix.notes),
    ]
    return pdf_bytes([KeepInFrame(0, 0, content, mode="shrink")], matrix.title, page)


def _pdf_table(matrix: Matrix, width: float) -> "Flowable":
    from reportlab.lib.colors import HexColor
    from reportlab.platypus import Table

    from deckcheck.exports.pdf import GRID, SHADE, paragraph

    cell = partial(paragraph, size=8, centred=True)
    rows: list[list[Any]] = [
        ["", *(cell(column.matchup, bold=True) for column in matrix.columns)],
        [paragraph(GOING, 8, bold=True), *(cell(column.order) for column in matrix.columns)],
    ]
    style = [*GRID, ("BACKGROUND", (0, 0), (-1, 1), SHADE)]
    for _, span in matrix.matchups:
        first, last = span[0] + 1, span[-1] + 1
        style += [("SPAN", (first, 0), (last, 0)), ("LINEBEFORE", (first, 0), (first, -1), 1, "black")]
    for label, gains in matrix.cards:
        for column, gain in enumerate(gains, start=1):
            if gain:
                fill = HexColor(f"#{Colour.GREEN if gain > 0 else Colour.RED}")
                style.append(("BACKGROUND", (column, len(rows)), (column, len(rows)), fill))
        rows.append([paragraph(label, 8), *(cell(f"{gain:+}" if gain else "", bold=True) for gain in gains)])
    for label, odds in matrix.goals:
        style.append(("BACKGROUND", (0, len(rows)), (-1, len(rows)), SHADE))
        rows.append([paragraph(label, 8), *(cell(" → ".join(each or ()), size=7) for each in odds)])
    labels, plans = 170, len(matrix.columns)
    return Table(
        rows, [labels, *[min(max((width - labels) / plans, 29), 70)] * plans], style=style, hAlign="LEFT"
    )


WRITERS: dict[str, Callable[[Guide], bytes]] = {
    ".xlsx": guide_workbook,
    ".html": guide_page,
    ".pdf": guide_pdf,
}

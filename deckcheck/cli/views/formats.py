"""The formats side by side: their rules, or one deck's verdict in each."""

from collections.abc import Iterable

from deckcheck.app.workspace import Result
from deckcheck.captions.formats import RULES_HEADERS, rules_row
from deckcheck.cli.tables import Styled, table
from deckcheck.cli.views.check import VERDICT_COLOURS
from deckcheck.core.message import Word, tr
from deckcheck.legality.regulation import Regulation


def rules_table(regulations: Iterable[Regulation]) -> str:
    return table(RULES_HEADERS, map(rules_row, regulations))


def verdicts_table(results: Iterable[Result]) -> str:
    headers = [
        tr("Format"),
        tr("Verdict"),
        tr("Points"),
        tr("Problems"),
        Word("of the problems", "The first"),
    ]
    return table(headers, map(_verdict_row, results), right=(2, 3))


def _verdict_row(result: Result) -> list[object]:
    problems = result.problems
    return [
        result.regulation.format.id,
        Styled(result.verdict.label, VERDICT_COLOURS[result.verdict]),
        "" if result.points is None else result.points,
        len(problems) or "",
        problems[0].message if problems else "",
    ]

"""The formats side by side: their rules, or one deck's verdict in each."""

from collections.abc import Iterable

from deckcheck.app.workspace import Result
from deckcheck.cli.tables import Styled, table
from deckcheck.cli.views.check import VERDICT_COLOURS
from deckcheck.core.deck import Section
from deckcheck.core.finding import Severity
from deckcheck.core.text import listed
from deckcheck.legality.formats import Size
from deckcheck.legality.regulation import Regulation


def rules_table(regulations: Iterable[Regulation]) -> str:
    rows = [
        (
            each.format.id,
            *(_size(each.format.sizes[section]) for section in Section),
            each.format.copies,
            each.banlist_day or "none",
            each.format.description,
        )
        for each in regulations
    ]
    return table(["Format", "Main", "Extra", "Side", "Copies", "List", "About"], rows)


def verdicts_table(results: Iterable[Result]) -> str:
    rows = []
    for result in results:
        problems = [str(each.message) for each in result.findings if each.severity is not Severity.WARNING]
        verdict = Styled(result.verdict, VERDICT_COLOURS[result.verdict])
        points = "" if result.points is None else result.points
        rows.append(
            (result.regulation.format.id, verdict, points, len(problems) or "", "".join(problems[:1]))
        )
    return table(["Format", "Verdict", "Points", "Problems", "The first"], rows, right=(2, 3))


def _size(size: Size) -> str:
    if size.exactly:
        return listed(size.exactly, "or")
    if size.most is None:
        return f"{size.least}+" if size.least else "any"
    return f"{size.least}–{size.most}" if size.most else "none"

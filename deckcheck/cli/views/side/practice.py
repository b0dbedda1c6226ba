"""A marked answer of the drill, and the match log."""

from click import style

from deckcheck.app.siding.matches import MatchLog
from deckcheck.captions.side import practice as words
from deckcheck.cli.prose import wrapped
from deckcheck.cli.tables import table
from deckcheck.cli.views.side.plans import heading, review_text
from deckcheck.siding.drill import Marked
from deckcheck.siding.guide import Review


def marked_text(marked: Marked) -> str:
    mark = style(words.mark_text(marked).worded(), fg="green" if marked.is_right else "red", bold=True)
    if marked.is_right:
        return "\n".join([mark, *(wrapped(line, 2) for line in marked.plan.note.splitlines())])
    corrections = [wrapped(each, 2, 2) for each in words.corrections(marked)]
    return "\n".join([mark, *corrections, "", review_text(Review(marked.plan, [], []))])


def log_text(log: MatchLog) -> str:
    rows = table(words.RECORD_HEADERS, words.record_rows(log), right=range(1, 6))
    return f"{heading(log.deck)}  {words.log_summary(log).worded()}\n\n{rows}"

"""Opening a deck for any use but its check: an illegal one will do, and one read in part will not."""

from deckcheck.app.sources import Source
from deckcheck.app.workspace import OpenDeck, Workspace
from deckcheck.core.errors import InputError
from deckcheck.core.finding import Verdict, verdict_of
from deckcheck.core.message import Advice, Message
from deckcheck.core.phrases import lines, sentences


def open_whole(workspace: Workspace, source: Source) -> OpenDeck:
    return whole(workspace.open(source))


def whole(opened: OpenDeck) -> OpenDeck:
    findings = opened.findings() if opened.deck.doubts else opened.deck.notes
    if unread := [each.message for each in findings if each.code == "unread-line" and not each.is_all_read]:
        raise InputError(lines([Message("{source} cannot be read whole.", source=opened.source), *unread]))
    return opened


def every_note(opened: OpenDeck) -> list[Message]:
    """Each of its problems, and what reading it had to report."""
    notes = opened.deck.notes
    return [finding.message for finding in opened.findings() if finding.is_problem or finding in notes]


def brief_notes(opened: OpenDeck) -> list[Message]:
    """What reading it had to report, after one line for all of its other problems."""
    findings, notes = opened.findings(), opened.deck.notes
    problems = [finding for finding in findings if finding.is_problem and finding not in notes]
    if len(problems) < 2:
        return every_note(opened)
    values = {"count": len(problems), "deck": opened.deck.name, "format": opened.format.name}
    summary = sentences(
        Message("{deck} is illegal in {format}, with {count} problems.", **values)
        if verdict_of(problems) is Verdict.ILLEGAL
        else Message("{deck} has {count} points that could not be verified in {format}.", **values),
        Message("The first: {problem}", problem=problems[0].problem),
        Advice("see-check", "`deckcheck check` lists them all."),
    )
    return [summary, *(finding.message for finding in findings if finding in notes)]

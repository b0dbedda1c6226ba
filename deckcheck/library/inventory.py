"""Reading a file of the cards that a player owns, and matching each row to a card."""

from typing import NamedTuple

from deckcheck.catalog import Catalog
from deckcheck.catalog.index import numbered
from deckcheck.core.card import Card
from deckcheck.core.finding import Finding, Severity
from deckcheck.core.message import Message
from deckcheck.core.phrases import Joined, offer, quoted, sentences
from deckcheck.deckfiles.decklist import Line
from deckcheck.deckfiles.reader import DeckReader
from deckcheck.deckfiles.resolve import Resolver

MOST_COPIES = 1_000_000
_MOST_SUGGESTED = 100


class Matches(NamedTuple):
    """A collection file, looked up."""

    matched: list[Line]
    unmatched: list[Line]
    """They are kept as written, for a later catalog may know them."""
    problems: list[Message]
    """Why each row that does not count was not matched."""
    notes: list[Finding]
    """Rows that count, read despite a slip or a former name."""
    is_whole: bool
    """False if a row could not even be read."""


def read_collection(data: bytes, catalog: Catalog) -> Matches:
    written = DeckReader(catalog).read_collection(data)
    is_whole = all(finding.code != "unread-line" for finding in written.notes)
    resolver, matches = Resolver(catalog), Matches([], [], [], [], is_whole)
    for finding in written.notes:
        if finding.severity is Severity.WARNING:
            matches.notes.append(finding)
        else:
            matches.problems.append(finding.message)
    for line in written.lines:
        card, note = resolver.identify(line)
        if line.copies > MOST_COPIES:
            problem = Message("{row} has over {most:,} copies.", row=_written(line), most=MOST_COPIES)
            matches.problems.append(sentences(problem, Message("Correct the count.")))
        elif note and note.severity is not Severity.WARNING:
            matches.problems.append(note.message)
        elif card.is_known:
            matches.matched.append(Line(line.copies, card.name, card.passcode))
            matches.notes.extend([note] if note else [])
        else:
            matches.unmatched.append(line)
            matches.problems.append(
                _why_unknown(line, catalog, suggests=len(matches.unmatched) <= _MOST_SUGGESTED)
            )
    return matches


def _why_unknown(line: Line, catalog: Catalog, *, suggests: bool) -> Message:
    printed = catalog.by_set_code(line.set_code) if line.set_code else ()
    if meanings := catalog.by_name(line.name).cards or printed:
        problem = Message("{row} could be {cards}.", row=_written(line), cards=numbered(meanings))
        return sentences(problem, Message("Add its passcode."))
    near = catalog.suggest(Card(line.name, line.passcode)) if suggests and not catalog.is_starter else ()
    return sentences(Message("{row} is not a known card.", row=_written(line)), offer([numbered(near)]))


def _written(line: Line) -> Message:
    text = quoted(line.name or line.set_code or line.passcode)
    return Joined("", [text, " (", line.place, ")"]) if line.place else text

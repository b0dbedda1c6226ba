"""A whole event, as a workbook, a CSV file or a page."""

from collections.abc import Callable, Sequence

from deckcheck.app.events.checking import Checked
from deckcheck.app.events.popularity import Played, most_played
from deckcheck.cli.views.event import event_notes, own_findings, summary, to_talk_to
from deckcheck.core.deck import Section
from deckcheck.core.errors import InputError
from deckcheck.core.finding import Verdict
from deckcheck.deckfiles import kinds
from deckcheck.exports.deck_sheet import SEVERITY_COLOURS
from deckcheck.exports.pages import render
from deckcheck.exports.spreadsheets import Colour, Table, Value, csv_bytes, workbook_bytes

_COLOURS = {Verdict.ILLEGAL: Colour.RED, Verdict.UNVERIFIED: Colour.YELLOW, Verdict.UNREADABLE: Colour.GREY}
_SUMMARY = (
    *("Player", "Player ID", "Verdict", "Talk to", "Main", "Extra", "Side", "Points"),
    *("Findings", "Format", "Date", "List", "Source"),
)
_PAGE_TITLE = "<title>Deck check</title>"
_CARDS_ON_A_PAGE = 25


def event_csv(event: Sequence[Checked]) -> bytes:
    """A row a deck."""
    return csv_bytes(_SUMMARY, [_summary_row(each, " ".join(_messages(each))) for each in event])


def event_workbook(event: Sequence[Checked]) -> bytes:
    rows = [_summary_row(each, ", ".join(_codes(each))) for each in event]
    colours = {
        at: _COLOURS.get(each.result.verdict, Colour.BLUE)
        for at, each in enumerate(event)
        if each.needs_a_word
    }
    decks = Table(
        "Summary", _SUMMARY, rows, colours, {1: "@"}, frozen="B2", filtered=len(_SUMMARY), widest=50
    )
    totals = Table("Event", [summary(event)], [[note] for note in event_notes(event)])
    return workbook_bytes([decks, _findings_table(event), _played_table(event), totals])


def event_page(event: Sequence[Checked]) -> bytes:
    return render(
        "event.html",
        title="Deck check",
        summary=summary(event),
        notes=event_notes(event),
        event=event,
        to_talk_to=to_talk_to(event),
        findings_of=own_findings,
        has_ids=any(each.player_id for each in event),
        played=_played(event)[:_CARDS_ON_A_PAGE],
    )


REPORTS: dict[str, Callable[[Sequence[Checked]], bytes]] = {
    ".xlsx": event_workbook,
    ".csv": event_csv,
    ".html": event_page,
}


def is_report(data: bytes) -> bool:
    """Whether an earlier check wrote it, so that nothing is lost by replacing it."""
    try:
        pages = kinds.load(data).pages
    except InputError:
        return False
    tops = [list(page.rows[0].cells.values()) for page in pages[:1] if page.rows]
    return tops == [list(_SUMMARY)] or _PAGE_TITLE.encode() in data[:500]


def _summary_row(checked: Checked, findings: str) -> list[Value]:
    result, regulation = checked.result, checked.result.regulation
    return [
        checked.player,
        checked.player_id,
        result.verdict.value,
        "yes" if checked.needs_a_word else "no",
        *(None if result.error else result.counts[section] for section in Section),
        result.points,
        findings,
        regulation.format.id,
        str(regulation.format.day),
        str(regulation.banlist_day or ""),
        result.source,
    ]


def _messages(checked: Checked) -> list[str]:
    return [
        *filter(None, [checked.result.error]),
        *(str(finding.message) for finding in checked.result.findings),
    ]


def _codes(checked: Checked) -> list[str]:
    return list(dict.fromkeys(finding.code for finding in own_findings(checked)))


def _findings_table(event: Sequence[Checked]) -> Table:
    rows: list[list[Value]] = []
    colours = {}
    for each in event:
        if each.result.error:
            colours[len(rows)] = Colour.GREY
            rows.append([each.player, Verdict.UNREADABLE.value, None, None, None, None, each.result.error])
        for finding in own_findings(each):
            colours[len(rows)] = SEVERITY_COLOURS[finding.severity]
            cards = "; ".join(map(str, finding.cards))
            rows.append(
                [
                    each.player,
                    finding.severity.value,
                    finding.code,
                    cards,
                    finding.limit,
                    finding.found,
                    str(finding.message),
                ]
            )
    headers = ("Player", "Severity", "Code", "Cards", "Limit", "Found", "Message")
    return Table("Findings", headers, rows, colours, filtered=len(headers))


def _played(event: Sequence[Checked]) -> list[Played]:
    return most_played([each.deck for each in event if each.deck])


def _played_table(event: Sequence[Checked]) -> Table:
    rows: list[list[Value]] = [
        [str(each.card), each.decks, each.share, each.average, each.main, each.extra, each.side]
        for each in _played(event)
    ]
    headers = ("Card", "Decks", "Share of decks", "Average copies", "In Main", "In Extra", "In Side")
    return Table(
        "Most played cards", headers, rows, number_formats={2: "0%", 3: "0.0"}, filtered=len(headers)
    )

"""A whole event, as a workbook, a CSV file or a page."""

import html
import re
from collections.abc import Callable, Sequence

from deckcheck.app.events.checking import Checked
from deckcheck.app.events.popularity import Popularity, most_played
from deckcheck.captions.check import FINDING_LABELS
from deckcheck.captions.event import event_notes, id_caption, summary, talk_heading, to_talk_to
from deckcheck.core.deck import Section
from deckcheck.core.errors import InputError
from deckcheck.core.finding import Finding, Verdict
from deckcheck.core.language import translated_languages, voice
from deckcheck.core.message import Message, Prose, Word
from deckcheck.core.phrases import Joined, sentences, series
from deckcheck.core.wordings import is_wording_of
from deckcheck.deckfiles import kinds
from deckcheck.exports.deck_sheet import SEVERITY_COLOURS
from deckcheck.exports.pages import render
from deckcheck.exports.spreadsheets import Colour, SheetTable, Value, csv_bytes, workbook_bytes
from deckcheck.legality.lists.banlist import Unit

_COLOURS = {Verdict.ILLEGAL: Colour.RED, Verdict.UNVERIFIED: Colour.YELLOW, Verdict.UNREADABLE: Colour.GREY}
_SUMMARY = (
    *(Message("Player"), Message("Player ID"), Message("Verdict"), Message("Talk to")),
    *(section.short for section in Section),
    *(Message("Points"), Message("Findings"), Message("Format"), Message("Date"), Message("List")),
    Message("Source"),
)
_TITLE = Message("Deck check")
_PAGE_TITLE = re.compile("<title>(.*)</title>")
_CARDS_ON_A_PAGE = 25


def event_csv(event: Sequence[Checked]) -> bytes:
    """A row a deck."""
    return csv_bytes(_SUMMARY, [_summary_row(each, _messages(each)) for each in event])


def event_workbook(event: Sequence[Checked]) -> bytes:
    totals = SheetTable(Word("sheet", "Event"), [summary(event)], [[note] for note in event_notes(event)])
    return workbook_bytes([*event_tables(event), totals])


def event_tables(event: Sequence[Checked]) -> list[SheetTable]:
    """A row a deck, a row a finding, and a row a card."""
    rows = [_summary_row(each, _codes(each)) for each in event]
    colours = {
        at: _COLOURS.get(each.result.verdict, Colour.BLUE)
        for at, each in enumerate(event)
        if each.needs_a_word
    }
    decks = SheetTable(
        Word("sheet", "Summary"),
        _SUMMARY,
        rows,
        colours,
        {1: "@"},
        frozen="B2",
        filtered=len(_SUMMARY),
        widest=50,
    )
    return [decks, _findings_table(event), _played_table(event)]


def event_page(event: Sequence[Checked]) -> bytes:
    return render(
        "event.html",
        title=_TITLE,
        summary=summary(event),
        notes=event_notes(event),
        event=event,
        to_talk_to=to_talk_to(event),
        talk_heading=talk_heading,
        id_caption=id_caption,
        points_caption=Unit.POINTS.status,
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
    if (title := _PAGE_TITLE.search(data[:500].decode(errors="replace"))) and is_wording_of(
        _TITLE, html.unescape(title[1])
    ):
        return True
    try:
        pages = kinds.load(data).pages
    except InputError:
        return False
    top = [text for page in pages[:1] for row in page.rows[:1] for text in row.cells.values()]
    return len(top) == len(_SUMMARY) and all(map(is_wording_of, _SUMMARY, top))


def _summary_row(checked: Checked, findings: Message) -> list[Value]:
    result, regulation = checked.result, checked.result.regulation
    return [
        checked.player,
        checked.player_id,
        result.verdict.label,
        Message("yes") if checked.needs_a_word else Message("no"),
        *(None if result.error else result.counts[section] for section in Section),
        result.points,
        findings,
        regulation.format.id,
        str(regulation.format.day),
        str(regulation.banlist_day or ""),
        result.source,
    ]


def _messages(checked: Checked) -> Message:
    return sentences(checked.result.error, *(finding.message for finding in checked.result.findings))


def _codes(checked: Checked) -> Message:
    return Joined(", ", dict.fromkeys(map(_code, checked.own_findings)))


def _code(finding: Finding) -> Prose:
    """A code is plain enough only to those who read English."""
    return FINDING_LABELS[finding.code] if voice().language in translated_languages() else finding.code


def _findings_table(event: Sequence[Checked]) -> SheetTable:
    rows: list[list[Value]] = []
    colours = {}
    for each in event:
        if each.result.error:
            colours[len(rows)] = Colour.GREY
            rows.append([each.player, Verdict.UNREADABLE.label, None, None, None, None, each.result.error])
        for finding in each.own_findings:
            colours[len(rows)] = SEVERITY_COLOURS[finding.severity]
            cards = series(finding.cards)
            rows.append(
                [
                    each.player,
                    finding.severity.label,
                    _code(finding),
                    cards,
                    finding.limit,
                    finding.found,
                    finding.message,
                ]
            )
    headers = (
        Message("Player"),
        Word("finding column", "Severity"),
        Word("finding column", "Code"),
        Word("finding column", "Cards"),
        Word("finding column", "Limit"),
        Word("finding column", "Found"),
        Word("finding column", "Message"),
    )
    return SheetTable(Word("sheet", "Findings"), headers, rows, colours, filtered=len(headers))


def _played(event: Sequence[Checked]) -> list[Popularity]:
    return most_played([each.deck for each in event if each.deck])


def _played_table(event: Sequence[Checked]) -> SheetTable:
    rows: list[list[Value]] = [
        [str(each.card), each.decks, each.share, each.average, each.main, each.extra, each.side]
        for each in _played(event)
    ]
    headers = (
        Message("Card"),
        Message("Decks"),
        Message("Share of decks"),
        Message("Average copies"),
        Message("In Main"),
        Message("In Extra"),
        Message("In Side"),
    )
    return SheetTable(
        Word("sheet", "Most played cards"),
        headers,
        rows,
        number_formats={2: "0%", 3: "0.0"},
        filtered=len(headers),
    )

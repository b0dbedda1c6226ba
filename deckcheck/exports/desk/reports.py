"""A kept event as a workbook, a CSV file, a page, or every list in one PDF."""

from collections.abc import Callable

from deckcheck.app.desk.desk import Desk
from deckcheck.captions.desk import log, metagame, standing
from deckcheck.captions.event import id_caption, talk_heading
from deckcheck.core.deck import Section
from deckcheck.core.message import Message, Prose, Word
from deckcheck.core.phrases import sentences
from deckcheck.exports.event import event_csv, event_tables
from deckcheck.exports.pages import render
from deckcheck.exports.spreadsheets import SheetTable, Value, workbook_bytes
from deckcheck.metagame.field import DeckGroup, Field

_SHEETS = {Section.MAIN: Word("sheet", "Main Deck cards"), Section.SIDE: Word("sheet", "Side Deck cards")}


def desk_workbook(desk: Desk) -> bytes:
    decks, findings, played = event_tables(desk.checked(with_decks=True))
    notes = [[standing.desk_summary(desk)], *([note] for note in standing.desk_notes(desk))]
    return workbook_bytes(
        [
            *(decks, _queue_table(desk), findings, _players_table(desk)),
            *(_shares_table(desk.metagame), *(_usage_table(desk.metagame, each) for each in _SHEETS), played),
            SheetTable(Word("sheet", "Log"), log.LOG_HEADERS, log.log_rows(desk)),
            SheetTable(Word("sheet", "Event"), [desk.settings.name], notes),
        ]
    )


def desk_page(desk: Desk) -> bytes:
    words = {
        "standing": standing,
        "metagame": metagame,
        "id_caption": id_caption,
        "talk_heading": talk_heading,
    }
    return render("desk.html", title=desk.settings.name, desk=desk, **words)


def _lists_pdf(desk: Desk) -> bytes:
    from deckcheck.exports.desk.paper import lists_pdf

    return lists_pdf(desk)


REPORTS: dict[str, Callable[[Desk], bytes]] = {
    ".xlsx": desk_workbook,
    ".csv": lambda desk: event_csv(desk.checked()),
    ".html": desk_page,
    ".pdf": _lists_pdf,
}


def _queue_table(desk: Desk) -> SheetTable:
    rows: list[list[Value]] = [
        [
            *(seat.player.name, seat.player_id, seat.result.verdict.label),
            sentences(seat.result.error, *(point.message for point in seat.open_points)),
        ]
        for seat in desk.queue
    ]
    rows += [
        [entry.name, entry.player_id, None, Message("On the roster, with no list.")] for entry in desk.missing
    ]
    headers = (Message("Player"), Message("Player ID"), Message("Verdict"), Message("What to talk about"))
    return SheetTable(Word("sheet", "To talk to"), headers, rows, number_formats={1: "@"})


def _players_table(desk: Desk) -> SheetTable:
    rows: list[list[Value]] = [
        [seat.player.name, seat.player_id, seat.address, standing.archetype_caption(seat), seat.submissions]
        for seat in desk.seats
    ]
    rows += [[entry.name, entry.player_id, entry.address, None, 0] for entry in desk.missing]
    headers = (
        Message("Player"),
        Message("Player ID"),
        Message("E-mail"),
        Message("Archetype"),
        Message("Lists"),
    )
    return SheetTable(Word("sheet", "Players"), headers, rows, number_formats={1: "@"}, filtered=len(headers))


def _shares_table(field: Field) -> SheetTable:
    rows: list[list[Value]] = [
        [metagame.group_name(each), len(each.played), each.share, metagame.partners_caption(each)]
        for each in field.archetypes
    ]
    return SheetTable(Word("sheet", "Archetypes"), metagame.SHARE_HEADERS, rows, number_formats={2: "0.0%"})


def _usage_table(field: Field, section: Section) -> SheetTable:
    groups: list[tuple[Prose, DeckGroup]] = [(metagame.ALL_DECKS, field.whole)]
    groups += [(metagame.group_name(each), each) for each in field.archetypes]
    rows: list[list[Value]] = [
        [name, str(each.card), each.decks, each.share, each.average]
        for name, group in groups
        for each in group.most_played(section)
    ]
    headers = (Message("Archetype"), *metagame.USAGE_HEADERS)
    return SheetTable(
        _SHEETS[section], headers, rows, number_formats={3: "0%", 4: "0.0"}, filtered=len(headers)
    )

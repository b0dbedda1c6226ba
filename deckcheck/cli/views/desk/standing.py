"""How an event stands, and one player of it."""

from collections.abc import Iterator, Sequence

from click import style

from deckcheck.app.desk.desk import Desk, Seat
from deckcheck.app.desk.events import ListedEvent
from deckcheck.app.desk.history import PlayerHistory
from deckcheck.app.desk.remarks import DeskRemark
from deckcheck.captions.desk import log, standing
from deckcheck.captions.event import id_caption, talk_heading
from deckcheck.cli.prose import wrapped
from deckcheck.cli.tables import table
from deckcheck.cli.views.check import finding_line, verdict_text
from deckcheck.cli.views.reading import reading_report
from deckcheck.core.finding import Finding
from deckcheck.core.message import Message, Prose, tr
from deckcheck.core.phrases import Joined, quoted
from deckcheck.core.text import printable
from deckcheck.legality.lists.banlist import Unit
from deckcheck.library.events.records import local_time


def desk_report(desk: Desk) -> str:
    """The decks that are fine come first, so that the others are what stays on the screen."""
    fine = [seat for seat in desk.seats if not seat.needs_a_word]
    missing = [f"  {printable(Joined(' · ', entry[1:]))}" for entry in desk.missing]
    title = _heading(Joined(" · ", [desk.settings.name, standing.desk_summary(desk)]))
    blocks = [
        seats_text(fine),
        "\n".join([title, *map(wrapped, standing.desk_notes(desk))]),
        "\n".join([_heading(standing.missing_heading(len(missing))), *missing]) if missing else "",
        _heading(talk_heading(len(desk.queue)) if desk.queue else tr("No player to talk to.")),
        *("\n".join(_seat_lines(seat, with_source=True)) for seat in desk.queue),
    ]
    return "\n\n".join(filter(None, blocks))


def seats_text(seats: Sequence[Seat]) -> str:
    return "\n".join(line for seat in seats for line in _seat_lines(seat, with_source=False))


def roster_report(desk: Desk) -> str:
    blocks = [
        (standing.missing_heading(len(desk.missing)), [entry.name for entry in desk.missing]),
        (standing.unlisted_heading(len(desk.unlisted)), [seat.player.name for seat in desk.unlisted]),
    ]
    return "\n\n".join("\n  ".join([_heading(title), *map(printable, names)]) for title, names in blocks)


def player_report(desk: Desk, history: PlayerHistory) -> str:
    seat = history.seat
    corrections = [
        wrapped(Message("The judge read {text} as {card}.", text=quoted(written), card=card), 2)
        for written, card in desk.corrections(seat)
    ]
    blocks = ["\n".join([*_seat_lines(seat, with_source=False), *corrections])]
    for version in history.versions:
        title = _heading(
            Joined(" · ", [standing.list_title(version.kept), standing.list_state(seat, version.kept)])
        )
        details = (standing.list_origin(version), standing.list_changes(version))
        lines = [wrapped(each, 2) for each in details if each]
        blocks.append("\n".join([f"{title}  {verdict_text(version.result.verdict)}", *lines]))
    if reading := history.counting.reading:
        blocks.append(reading_report(reading, ""))
    blocks.append(
        "\n".join(f"{local_time(each.made)}  {printable(log.entry_caption(each))}" for each in history.log)
    )
    return "\n\n".join(filter(None, blocks))


def events_table(events: Sequence[ListedEvent]) -> str:
    rows = [
        (each.name, each.day, each.format, players, each.deadline and local_time(each.deadline))
        for each, players in events
    ]
    return table([tr("Event"), tr("Date"), tr("Format"), tr("Players"), tr("Deadline")], rows, right=(3,))


def log_table(desk: Desk) -> str:
    return table(log.LOG_HEADERS, log.log_rows(desk)) if desk.log else tr("Nothing has been logged yet.")


def _seat_lines(seat: Seat, *, with_source: bool) -> Iterator[str]:
    result = seat.result
    details: list[Prose] = [id_caption(seat.player_id)] if seat.player_id else []
    if not result.error:
        details.append("/".join(map(str, result.counts.values())))
        details += [Unit.POINTS.status(result.points)] if result.points is not None else []
        details += [standing.archetype_caption(seat), result.source if with_source else ""]
    details += [standing.list_count(seat.submissions)] if seat.submissions > 1 else []
    aside = style(printable(Joined(" · ", details)), dim=True)
    yield f"{verdict_text(result.verdict)}  {_heading(seat.player.name)}  {aside}"
    if result.error:
        yield wrapped(result.error, 2)
    points: list[Finding | DeskRemark] = [*seat.findings, *seat.remarks]
    for point in points:
        if seat.is_accepted(point):
            yield _marked("✓", "green", Message("Accepted: {point}", point=point.problem))
        else:
            yield finding_line(point) if isinstance(point, Finding) else _marked("!", "cyan", point.message)


def _marked(mark: str, colour: str, message: Message) -> str:
    return f"  {style(mark, fg=colour, bold=True)} {wrapped(message, 4).lstrip()}"


def _heading(text: Prose) -> str:
    return style(printable(text), bold=True)

"""How an event stands, and what was added to it."""

from deckcheck.app.desk.adding import Added
from deckcheck.app.desk.desk import Desk, Seat
from deckcheck.app.desk.history import Version
from deckcheck.app.events.checking import OF_THE_EVENT
from deckcheck.captions.check import rules_caption
from deckcheck.captions.difference import NO_DIFFERENCE, changes_caption
from deckcheck.captions.event import summary
from deckcheck.core.message import NOTHING, Message, Plural, Word
from deckcheck.core.phrases import Joined, sentences
from deckcheck.library.events.records import KeptList, Settings, local_time

REMARK_LABELS = {
    "list-waiting": Word("remark", "A list waits"),
    "which-list": Word("remark", "Which list counts?"),
    "several-names": Word("remark", "Several names"),
    "several-senders": Word("remark", "Several senders"),
    "likely-match": Word("remark", "Likely match"),
    "no-name": Word("remark", "No name"),
    "not-on-roster": Word("remark", "Not on the roster"),
    "empty-side": Word("remark", "Empty Side Deck"),
    "several-languages": Word("remark", "Several languages"),
}
"""By code."""
NO_LIST_YET = Message("No list has come yet.")


def desk_summary(desk: Desk) -> Message:
    return summary(desk.checked()) if desk.seats else NO_LIST_YET


def desk_notes(desk: Desk) -> list[Message]:
    """What the decks are judged by, and what holds for them all."""
    return list(
        filter(None, [rules_caption(desk.regulation), lock_caption(desk.settings), *shared_notes(desk)])
    )


def shared_notes(desk: Desk) -> list[Message]:
    findings = {
        id(each): each for seat in desk.seats for each in seat.result.findings if each.code in OF_THE_EVENT
    }
    return list(dict.fromkeys(each.message for each in findings.values()))


def lock_caption(settings: Settings) -> Message:
    if not settings.deadline:
        return NOTHING
    if settings.is_locked:
        return Message("The lists have been locked since {time}.", time=local_time(settings.deadline))
    return Message("The lists will be locked at {time}.", time=local_time(settings.deadline))


def missing_heading(players: int) -> Message:
    return Message("On the roster, with no list ({count})", count=players)


def unlisted_heading(players: int) -> Message:
    return Message("Not on the roster ({count})", count=players)


def list_count(count: int) -> Message:
    return Plural("{count:,} list", "{count:,} lists", count)


def player_count(count: int) -> Message:
    return Plural("{count:,} player", "{count:,} players", count)


def archetype_caption(seat: Seat) -> str:
    return " / ".join(seat.archetypes)


def added_caption(added: Added) -> Message:
    new, known = len(added.new), len(added.known)
    return sentences(
        Plural("Added {count:,} list.", "Added {count:,} lists.", new) if new else Message("No new list."),
        Plural("{count:,} was there already.", "{count:,} were there already.", known) if known else None,
    )


def superseded(desk: Desk, added: Added) -> list[Message]:
    """A player who goes back to an earlier list sends the same file again, which changes nothing."""
    given = {kept.number for kept in (*added.new, *added.known)}
    seats = ((desk.by_number.get(kept.player), kept) for kept in (*added.new, *added.known))
    return [
        Message(
            "{player}: list {counting} counts, and not list {number}, which is earlier.",
            player=seat.player.name,
            counting=seat.kept.number,
            number=kept.number,
        )
        for seat, kept in seats
        if seat and seat.kept.number not in given
    ]


def unplaced(error: Message) -> Message:
    """Without the name of the judge's file, which `InputError.at` puts first."""
    problem, *fix = error.values["parts"]
    return sentences(
        problem.values.get("problem", problem) if isinstance(problem, Message) else problem, *fix
    )


def list_title(kept: KeptList) -> Message:
    return Message("List {number}", number=kept.number)


def list_state(seat: Seat, kept: KeptList) -> Message:
    if kept.is_waiting:
        return Word("a list", "waits for the judge")
    return Word("a list", "counts") if kept == seat.kept else Word("a list", "earlier")


def list_time(kept: KeptList) -> Message:
    if kept.sent or kept.receipt:
        return Message("sent {time}", time=local_time(kept.sent or kept.received))
    return Message("added {time}", time=local_time(kept.received))


def list_origin(version: Version) -> Message:
    """`sent 2026-10-23 14:10 · form.csv, cell D5 · as Player 1 v2`."""
    kept, time = version.kept, list_time(version.kept)
    who = Joined(" ", [kept.name, kept.player_id, kept.address if kept.is_waiting else ""])
    is_other = kept.is_waiting or (kept.name and kept.name != version.result.name)
    return Joined(" · ", [time, version.result.source, Message("as {name}", name=who) if is_other else ""])


def list_changes(version: Version) -> Message:
    if version.changes is None:
        return NOTHING
    return changes_caption(version.changes) if version.changes else NO_DIFFERENCE

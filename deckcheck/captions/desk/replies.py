"""A reply to each player, ready to paste or to send."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple
from urllib.parse import quote

from deckcheck.app.desk.answers import ADDRESS
from deckcheck.app.desk.desk import Desk, Seat
from deckcheck.app.desk.remarks import FOR_THE_PLAYER
from deckcheck.captions.check import counts_caption
from deckcheck.captions.desk.standing import unplaced
from deckcheck.core.finding import Verdict
from deckcheck.core.language import Voice, speaking
from deckcheck.core.message import NOTHING, Message, Prose
from deckcheck.core.phrases import Capitalized, Joined, quoted, sentences
from deckcheck.core.text import printable
from deckcheck.library.events.records import RosterEntry, local_time

_ASK = Message("Ask the judge.")
TO_A_PLAYER = {
    **dict.fromkeys(("update", "update-once", "update-lists", "choose-region", "update-for-names"), _ASK),
    **dict.fromkeys(("update-if-not", "only-the-starter"), NOTHING),
    "update-if-new": Message("Check it against the card."),
    "write-printed-passcode": Message("Write the card's name or its printed passcode instead."),
    "check-zip": Message("Send the list itself."),
    "ask-the-player": Message("Send the .ydk, the ydke:// link or a typed list."),
    "ask-for-the-list": Message("Please send it."),
}
"""By the name of their `Advice`, the fixes that only the judge can apply."""


class Reply(NamedTuple):
    player: str
    address: str
    """Empty if none is known."""
    subject: str
    body: str
    seat: Seat | None
    """None for somebody on the roster who has sent no list."""

    @property
    def link(self) -> str:
        """It opens the message in the judge's own mail program."""
        body = quote(self.body.replace("\n", "\r\n"), safe="")
        return f"mailto:{quote(self.address, safe='@')}?subject={quote(self.subject, safe='')}&body={body}"


def replies(desk: Desk, seats: Sequence[Seat] = (), *, only_queue: bool = False) -> list[Reply]:
    """To these players; or to all or the queue, and the missing. In the language of the desk's cards."""
    chosen = seats or (desk.queue if only_queue else desk.seats)
    with speaking(Voice(desk.workspace.language, TO_A_PLAYER)):
        found = [
            _reply(desk, seat.player.name, seat.address, list(_about(desk, seat)), seat) for seat in chosen
        ]
        return found + [_reminder(desk, entry) for entry in (() if seats else desk.missing)]


def verdict_for_a_player(verdict: Verdict, format_name: str, day: str) -> Message:
    values = {"format": format_name, "day": day}
    return {
        Verdict.LEGAL: Message("Your list is legal in {format} on {day}.", **values),
        Verdict.ILLEGAL: Message("Your list is not legal in {format} on {day}.", **values),
        Verdict.UNVERIFIED: Message("We could not verify all of your list for {format} on {day}.", **values),
        Verdict.UNREADABLE: Message("We could not read your list."),
    }[verdict]


def _reminder(desk: Desk, entry: RosterEntry) -> Reply:
    problem = Message("You are registered, and we have no list from you yet.")
    return _reply(
        desk, entry.name, entry.address, [[problem], [_next_step(desk, Message("Please send it."))]]
    )


def _reply(desk: Desk, name: str, address: str, middle: list[list[Prose]], seat: Seat | None = None) -> Reply:
    event = desk.settings.name
    blocks: list[list[Prose]] = [[Message("Hello {player},", player=name.replace("_", " "))], *middle]
    blocks.append([Message("The judges of {event}", event=event)])
    body = "\n\n".join("\n".join(map(printable, block)) for block in blocks if block)
    subject = printable(Message("{event}: your deck list", event=event))
    return Reply(name, address if ADDRESS.fullmatch(address) else "", subject, body, seat)


def _about(desk: Desk, seat: Seat) -> Iterator[list[Prose]]:
    result = seat.result
    verdict = verdict_for_a_player(result.verdict, desk.regulation.format.name, desk.settings.day)
    yield [verdict, Capitalized(unplaced(result.error)) if result.error else counts_caption(result)]
    points: list[Prose] = [
        Message("{problem} The judge has accepted this.", problem=each.problem)
        if seat.is_accepted(each)
        else each.message
        for each in seat.findings
        if each.cards or each.code != "ignored-text"  # Nobody need hear that their "Hello" is no card.
    ]
    points += [
        each.message for each in seat.remarks if each.code in FOR_THE_PLAYER and not seat.is_accepted(each)
    ]
    points += [
        Message("The judge read {text} as {card}.", text=quoted(written), card=card)
        for written, card in desk.corrections(seat)
    ]
    yield [Joined(" ", ["-", point]) for point in points]
    if result.error or not all(map(seat.is_accepted, result.problems)):
        yield [_next_step(desk, Message("Please send a corrected list."))]


def _next_step(desk: Desk, request: Message) -> Message:
    deadline = desk.settings.deadline
    if desk.settings.is_locked:
        return Message("The lists are locked: please see the judge before round 1.")
    return sentences(
        request, Message("The deadline is {time}.", time=local_time(deadline)) if deadline else None
    )

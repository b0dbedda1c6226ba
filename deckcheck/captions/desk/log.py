"""What the judge did, in words."""

from deckcheck.app.desk.desk import Desk
from deckcheck.captions.check import FINDING_LABELS
from deckcheck.captions.desk.standing import REMARK_LABELS
from deckcheck.captions.side.plans import OUTCOMES
from deckcheck.core.message import Message, Prose
from deckcheck.core.phrases import Joined, quoted
from deckcheck.library.events.records import DeskAction, DeskEntry, local_time

LOG_HEADERS = (Message("Time"), Message("Player"), Message("What was done"))
_OUTCOMES = {outcome.value: words[0] for outcome, words in OUTCOMES.items()}


def log_rows(desk: Desk) -> list[tuple[str, str, Prose]]:
    names = {number: seat.player.name for number, seat in desk.by_number.items()}
    return [
        (local_time(each.made), names.get(each.player or 0, ""), entry_caption(each)) for each in desk.log
    ]


def entry_caption(entry: DeskEntry) -> Prose:
    detail, outcome = entry.detail, entry.outcome
    if entry.action == DeskAction.LOCKED:
        return Message("Set the deadline at {time}.", time=detail and local_time(detail))
    point = Joined(" · ", [(FINDING_LABELS | REMARK_LABELS).get(detail, detail), outcome])
    checked = Joined(" · ", [_OUTCOMES.get(outcome, outcome), detail])
    captions: dict[str, Message] = {
        DeskAction.NOTE: Message("Note: {message}", message=detail),
        DeskAction.CORRECTION: Message("Corrected {text} to {card}.", text=quoted(detail), card=outcome),
        DeskAction.CORRECTION_UNDONE: Message("Took back the correction of {text}.", text=quoted(detail)),
        DeskAction.ACCEPTED: Message("Accepted: {point}", point=point),
        DeskAction.REOPENED: Message("Took back all that was accepted."),
        DeskAction.CHOSEN: Message("Made list {number} count.", number=detail),
        DeskAction.LIST_REMOVED: Message("Removed list {number}.", number=detail),
        DeskAction.PLAYER_REMOVED: Message("Removed {player}.", player=detail),
        DeskAction.MERGED: Message("Merged {player} into this player.", player=detail),
        DeskAction.SPLIT: Message("Split list {number} from {player}.", number=detail, player=outcome),
        DeskAction.EDITED: Message("Changed {old} to {new}.", old=quoted(detail), new=quoted(outcome)),
        DeskAction.LATE: Message("Added list {number} after the deadline.", number=detail),
        DeskAction.UNLOCKED: Message("Unlocked the lists."),
        DeskAction.RULES: Message("Changed the rules to {format} on {day}.", format=detail, day=outcome),
        DeskAction.TABLE_CHECK: Message("Table check: {outcome}", outcome=checked),
    }
    return captions.get(entry.action) or Joined(" · ", [entry.action, detail, outcome])

"""What the judge did, in words."""

from deckcheck.app.desk.desk import Desk
from deckcheck.captions.check import FINDING_LABELS
from deckcheck.captions.desk.standing import REMARK_LABELS
from deckcheck.captions.side.plans import OUTCOMES
from deckcheck.core.message import Message, Prose
from deckcheck.core.phrases import Joined, quoted
from deckcheck.library.events.records import Action, LogEntry, local_time

LOG_HEADERS = (Message("Time"), Message("Player"), Message("What was done"))
_OUTCOMES = {outcome.value: words[0] for outcome, words in OUTCOMES.items()}


def log_rows(desk: Desk) -> list[tuple[str, str, Prose]]:
    names = {number: seat.player.name for number, seat in desk.by_number.items()}
    return [
        (local_time(each.made), names.get(each.player or 0, ""), entry_caption(each)) for each in desk.log
    ]


def entry_caption(entry: LogEntry) -> Prose:
    detail, outcome = entry.detail, entry.outcome
    if entry.action == Action.LOCKED:
        return Message("Set the deadline at {time}.", time=detail and local_time(detail))
    point = Joined(" · ", [(FINDING_LABELS | REMARK_LABELS).get(detail, detail), outcome])
    checked = Joined(" · ", [_OUTCOMES.get(outcome, outcome), detail])
    captions: dict[str, Message] = {
        Action.NOTE: Message("Note: {message}", message=detail),
        Action.CORRECTION: Message("Corrected {text} to {card}.", text=quoted(detail), card=outcome),
        Action.CORRECTION_UNDONE: Message("Took back the correction of {text}.", text=quoted(detail)),
        Action.ACCEPTED: Message("Accepted: {point}", point=point),
        Action.REOPENED: Message("Took back all that was accepted."),
        Action.CHOSEN: Message("Made list {number} count.", number=detail),
        Action.LIST_REMOVED: Message("Removed list {number}.", number=detail),
        Action.PLAYER_REMOVED: Message("Removed {player}.", player=detail),
        Action.MERGED: Message("Merged {player} into this player.", player=detail),
        Action.SPLIT: Message("Split list {number} from {player}.", number=detail, player=outcome),
        Action.EDITED: Message("Changed {old} to {new}.", old=quoted(detail), new=quoted(outcome)),
        Action.LATE: Message("Added list {number} after the deadline.", number=detail),
        Action.UNLOCKED: Message("Unlocked the lists."),
        Action.RULES: Message("Changed the rules to {format} on {day}.", format=detail, day=outcome),
        Action.TABLE_CHECK: Message("Table check: {outcome}", outcome=checked),
    }
    return captions.get(entry.action) or Joined(" · ", [entry.action, detail, outcome])

"""The words of the drill and of the match log."""

from collections.abc import Sequence

from deckcheck.app.siding.matches import MatchLog
from deckcheck.captions.side.plans import copies_text
from deckcheck.core.deck import Going
from deckcheck.core.message import Message, Plural, Word, shown, tr
from deckcheck.siding.drill import KNOWN_AFTER, Marked, Progress
from deckcheck.siding.record import MatchRecord, Round

RECORD_HEADERS = (
    Word("Plans sheet", "Matchup"),
    Word("of a matchup", "Met"),
    Word("wins, losses and draws", "W-L-D"),
    Word("going", "1st"),
    Word("going", "2nd"),
    Message("Wins (95% interval)"),
)


def mark_text(marked: Marked) -> Message:
    return Word("an answer", "Right.") if marked.is_right else Word("an answer", "Not quite.")


def corrections(marked: Marked) -> list[Message]:
    forgotten, mistaken = ([copies_text(way) for way in swap] for swap in (marked.forgotten, marked.mistaken))
    said = [
        Message("You forgot to side out {cards}.", cards=forgotten[0]),
        Message("You forgot to side in {cards}.", cards=forgotten[1]),
        Message("Do not side out {cards}.", cards=mistaken[0]),
        Message("Do not side in {cards}.", cards=mistaken[1]),
    ]
    return [each for each in said if each.values["cards"]]


def standing(progress: Progress) -> Message:
    if not progress.asked:
        return Word("of a plan in the drill", "Not asked yet")
    if progress.is_missed:
        return Word("of a plan in the drill", "Missed")
    if progress.is_known:
        return Word("of a plan in the drill", "Known")
    return Message("{count} of {needed} in a row", count=progress.streak, needed=KNOWN_AFTER)


def known_text(progress: Sequence[Progress]) -> Message:
    return Plural(
        "You know {known} of {count} plan.",
        "You know {known} of {count} plans.",
        len(progress),
        known=sum(each.is_known for each in progress),
    )


def round_text(played: Round) -> Message:
    return Message(
        "{result} against {matchup}, going {going}",
        result=played.result.label,
        matchup=played.matchup,
        going=played.going.label,
    )


def record_text(record: MatchRecord) -> str:
    return "-".join(map(str, record)) if record.played else ""


def rate_text(record: MatchRecord) -> str:
    low, high = record.rate.interval
    return tr("{rate:.0%} ({low:.0%} to {high:.0%})", rate=record.rate.probability, low=low, high=high)


def log_summary(log: MatchLog) -> Message:
    return Plural(
        "{count:,} round: {record}, {rate} won.",
        "{count:,} rounds: {record}, {rate} won.",
        log.record.played,
        record=record_text(log.record),
        rate=rate_text(log.record),
    )


def record_rows(log: MatchLog) -> list[list[str]]:
    return [
        [
            each.matchup,
            shown(each.share, ".0%"),
            *map(record_text, (each.record, *(each.by_going[going] for going in Going))),
            rate_text(each.record),
        ]
        for each in log.matchups
    ]

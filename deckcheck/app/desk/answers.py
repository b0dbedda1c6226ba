"""What a form says beside a list: when it was sent, from what address, and its archetype."""

import re
from collections.abc import Sequence
from datetime import UTC, date, datetime, timedelta, timezone
from itertools import pairwise
from typing import NamedTuple

from deckcheck.core.text import fold
from deckcheck.deckfiles.players.entrant import player_columns
from deckcheck.deckfiles.wording.words import NAMES, NOTHING, PLAYERS, folded, says

Answers = Sequence[tuple[str, str]]
"""Each question of a row, with its answer."""

ADDRESS = re.compile(r"[\w.+'-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,6}")
YEARS = range(1999, 3000)
HEAD = 500
"""So many characters of a typed list may say whose it is."""

_STAMP = re.compile(
    r"(\d{1,4})[-/. ]+(\d{1,2})[-/., ]+(\d{1,4})"
    r"(?:\D{1,5}(\d{1,2})[:h](\d\d)(?::(\d\d)(?:[.,]\d+)?)? ?(?:([ap])\.? ?m\.?)?"
    r" ?(z|[a-z]{3,5})? ?(?:([+-])(\d\d?):?(\d\d)?)?)?"
)
_SERIAL = re.compile(r"[4-6]\d{4}(?:[.,]\d+)?")
_SERIAL_ZERO = datetime(1899, 12, 30, tzinfo=UTC)
_MONTHS = [
    "jan",
    "feb|f[eé]v",
    "mar",
    "apr|avr",
    "ma[yi]",
    "jun|juin",
    "jul|juil",
    "aug|ao[uû]",
    "sep",
    "oct",
    "nov",
    "d[eé]c",
]
_WHEN = frozenset(
    folded(
        """timestamp, horodateur, horodatage, zeitstempel, marca temporal, informazioni cronologiche, carimbo,
        submitted, submission, submit, completion, heure de fin, sent, envoi, envoyé, received, reçu,
        created"""
    )
)
_ONLY_WHEN = frozenset(folded("date, time, date time, date and time, heure, date et heure, datum, fecha"))
_ARCHETYPE = frozenset(folded("archetype, archetypes, archetyp, arquetipo, archetipo, deck type, deck theme"))
_FIELD = re.compile(r"^([^\W\d][\w ']{1,30}) ?: *(\S.{0,80})$", re.MULTILINE)
_LONGEST_ARCHETYPE = 80


class PlayerDetails(NamedTuple):
    sent: datetime | None = None
    address: str = ""
    archetype: str = ""
    stamp: str = ""
    """The answer that `sent` was read from."""


def details_of_rows(rows: Sequence[Answers], day: date) -> list[PlayerDetails]:
    """`day`, the event's, helps to tell 03/10 from 10/03 where the rows alone do not."""
    stamps = list(map(_stamp_in, rows))
    readings = [[_time(stamp, is_day_first=order) for stamp in stamps] for order in (True, False)]
    times = min(readings, key=lambda times: _unlikeliness(times, day))
    return [_details(*each) for each in zip(rows, stamps, times, strict=True)]


def signature_in(text: str) -> tuple[str, str]:
    """The name and the id in lines such as `Player: Ann Lee`, above a typed list."""
    fields = dict(enumerate(_FIELD.findall(text[:HEAD].removeprefix("\ufeff"))))
    names, ids = player_columns({at: question for at, (question, _) in fields.items()}, PLAYERS | NAMES)
    return " ".join(fields[at][1].strip() for at in names), "".join(fields[at][1].strip() for at in ids)


def _details(answers: Answers, stamp: str, sent: datetime | None) -> PlayerDetails:
    addresses = (answer for _, answer in answers if ADDRESS.fullmatch(answer))
    archetypes = (
        answer
        for question, answer in answers
        if len(answer) <= _LONGEST_ARCHETYPE and fold(answer) not in NOTHING and says(question, _ARCHETYPE)
    )
    return PlayerDetails(sent, next(addresses, ""), next(archetypes, ""), stamp if sent else "")


def _stamp_in(answers: Answers) -> str:
    dated = [each for each in answers if len(each[1]) < 50 and _STAMP.fullmatch(_in_figures(each[1]))]
    asked = [answer for question, answer in dated if says(question, _WHEN) or fold(question) in _ONLY_WHEN]
    # In any language, a form's export begins with its timestamp. A day of birth has no time.
    first = [
        each[1]
        for each in dated[:1]
        if each == answers[0] and re.search(r":(?!00:00|00$)", _in_figures(each[1]))
    ]
    return next(iter(asked + first), "")


def _in_figures(stamp: str) -> str:
    """`Oct 23, 2026` is `2026-10-23`, and so is a spreadsheet's `46318`."""
    stamp = " ".join(stamp.lower().split())
    if _SERIAL.fullmatch(stamp):
        days = timedelta(seconds=round(float(stamp.replace(",", ".")) * 86_400))
        return f"{_SERIAL_ZERO + days:%Y-%m-%d %H:%M:%S}"
    for month, name in enumerate(_MONTHS if re.match(r"(?:\d+ )?[a-z]\w\w", stamp) else (), start=1):
        if found := re.match(rf"(?:(\d+) )?(?:{name})\w*\.? (?:(\d\d?),? )?(\d{{4}})", stamp):
            return f"{found[3]}-{month}-{found[1] or found[2]}{stamp[found.end() :]}"
    return stamp


def _time(stamp: str, *, is_day_first: bool) -> datetime | None:
    if not (found := _STAMP.fullmatch(_in_figures(stamp))):
        return None
    one, two, three, hour, minute, second = (int(part or 0) for part in found.groups()[:6])
    noon, zone, sign, zone_hours, zone_minutes = found.groups()[6:]
    if len(found[1]) == 4:
        year, month, day = one, two, three
    else:
        year, (day, month) = three % 2000 + 2000, (one, two) if is_day_first else (two, one)
    hour = hour % 12 + 12 * (noon == "p") if noon else hour
    offset = timedelta(hours=int(zone_hours or 0), minutes=int(zone_minutes or 0))
    try:
        own = timezone(-offset if sign == "-" else offset) if sign or zone in ("z", "utc", "gmt") else None
        return datetime(year, month, day, hour, minute, second, tzinfo=own) if year in YEARS else None
    except ValueError:
        return None


def _unlikeliness(times: Sequence[datetime | None], day: date) -> tuple[int, int, int]:
    """A form's rows are in order, and its answers come shortly before the event."""
    known = [time.astimezone(UTC) for time in times if time]
    span = (max(known) - min(known)).days if known else 0
    is_sorted = any(all(a <= b for a, b in pairwise(order)) for order in (known, known[::-1]))
    distance = max((abs((day - time.date()).days) for time in known), default=0)
    return len(times) - len(known), span * (1 if is_sorted else 2), distance

"""EDOPro's `.lflist.conf`: one or more lists, each of limits, of Genesys points, or of both."""

import re
from dataclasses import dataclass, field

from deckcheck.core.errors import InputError
from deckcheck.core.message import Message
from deckcheck.core.phrases import quoted
from deckcheck.legality.formats import Format

_REMARK = r"\s*(?:(?:--|#)\s*(?P<name>[^\t]*).*)?"
_ENTRY = re.compile(
    rf"(?P<passcode>\d{{1,10}})\s+(?:(?P<copies>-1|[0-3])|\$genesys)(?:\s+(?P<points>\d{{1,9}}))?{_REMARK}",
    re.IGNORECASE,
)
_CAP = re.compile(rf"\$genesys\s+(\d{{1,9}}){_REMARK}", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d_]+")
_IN_ANY_TITLE = {"format", "list", "banlist"}


@dataclass
class Lflist:
    """Cards are written as in a JSON list: `55144522 Pot of Greed`."""

    title: str = ""
    limits: list[tuple[str, int]] = field(default_factory=list)
    points: list[tuple[str, int]] = field(default_factory=list)
    cap: int | None = None
    is_whitelist: bool = False
    faults: list[tuple[int, str]] = field(default_factory=list)
    """The lines that are not understood, with their numbers."""
    is_assumed: bool = False
    """Whether it was taken only for being the first of several."""


def read_lflist(text: str, rules: Format) -> Lflist:
    """The first list that is for the format, which by custom is the newest; failing that, the first."""
    lists = _lists_in(text)
    chosen = min((each for each in lists if _is_for(each, rules)), key=_other_words, default=None)
    if chosen is None:
        chosen = lists[0]
        chosen.is_assumed = len(lists) > 1
    if chosen.faults:
        raise _not_understood(*chosen.faults[0])
    if not (chosen.limits or chosen.points):
        fix = Message("Give a list in JSON, or an EDOPro .lflist.conf.")
        raise InputError(Message("it lists no card."), fix)
    return chosen


def _lists_in(text: str) -> list[Lflist]:
    lists = [Lflist()]
    for number, line in enumerate(map(str.strip, text.splitlines()), start=1):
        if line.startswith("!"):
            if lists[-1].title:
                lists.append(Lflist())
            lists[-1].title = line[1:].strip() or "Untitled"
        elif line and not line.startswith(("#", "--")) and not _read_line(line, lists[-1]):
            lists[-1].faults.append((number, line))
    return lists


def _not_understood(number: int, line: str) -> InputError:
    fix = Message(
        "Write `passcode copies --name`, with 0 to 3 copies; "
        "or for Genesys, `passcode 3 points` or `passcode $genesys points`."
    )
    problem = Message("{text} is not understood.", text=quoted(line))
    return InputError(problem, fix).at(Message("line {line}", line=number))


def _read_line(line: str, lflist: Lflist) -> bool:
    if line.lower() == "$whitelist":
        lflist.is_whitelist = True
    elif cap := _CAP.fullmatch(line):
        lflist.cap = int(cap[1])
    elif (entry := _ENTRY.fullmatch(line)) and (entry["copies"] or entry["points"]):
        card = f"{int(entry['passcode']):08} {entry['name'] or ''}"
        lflist.limits.append((card, int(entry["copies"] or 3)))
        if entry["points"]:
            lflist.points.append((card, int(entry["points"])))
    else:
        return False
    return True


def _is_for(lflist: Lflist, rules: Format) -> bool:
    if lflist.points:
        return rules.points is not None
    # The simulators title Japan's lists with the date alone.
    words = _words(lflist.title) or {"ocg"}
    return any(name and name <= words for name in (_words(rules.name), _words(rules.id)))


def _other_words(lflist: Lflist) -> int:
    """`TCG` is a better title for the TCG's list than `TCG Traditional`."""
    return max(len(_words(lflist.title)), 1)


def _words(text: str) -> set[str]:
    return set(_WORD.findall(text.lower())) - _IN_ANY_TITLE

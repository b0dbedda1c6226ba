"""Players who are entered twice."""

import re
from collections.abc import Sequence

from deckcheck.app.events.submissions import Submission
from deckcheck.core.finding import Finding
from deckcheck.core.message import Message
from deckcheck.core.phrases import listed
from deckcheck.core.text import fold

# A browser names a second download `Player 1 (1).ydk`, and Excel a copied sheet `Player 1 (2)`.
_COPY_MARK = re.compile(r"(?: \(\d\)| - (?:Copy|Copie|Kopie|Copia))+$")
_ROUNDED = re.compile(r"\d[.,]\d{1,5}[eE]\+\d+")
"""`4.12E+08` has lost the digits that tell two players apart."""
_MOST_NAMED = 3


def id_key(player_id: str) -> str:
    """Empty for what is no id, such as `none`. A spreadsheet drops an id's leading zeros."""
    key = fold(player_id.removesuffix(".0")).lstrip("0")
    return key if any(map(str.isdecimal, key)) and not _ROUNDED.fullmatch(player_id) else ""


def entered_twice(submissions: Sequence[Submission]) -> dict[int, Finding]:
    """A warning by position, for the same id, or for the same name where no two ids tell them apart."""
    by_name: dict[str, list[int]] = {}
    by_id: dict[str, list[int]] = {}
    for at, submission in enumerate(submissions):
        if name := fold(_COPY_MARK.sub("", str(submission.player))):
            by_name.setdefault(name, []).append(at)
        if number := id_key(submission.player_id):
            by_id.setdefault(number, []).append(at)
    namesakes = [
        group
        for group in by_name.values()
        if len(group) > 1 and not all(submissions[at].player_id for at in group)
    ]
    warnings = {}
    for group in (*namesakes, *by_id.values()):
        for at in group if len(group) > 1 else ():
            others = [submissions[other].source for other in group[: _MOST_NAMED + 1] if other != at]
            values = {"player": submissions[at].player, "count": len(group), "others": listed(others)}
            problem = (
                Message("{player} is entered twice: see also {others}.", **values)
                if len(group) == 2
                else Message("{player} is entered {count} times: see also {others}.", **values)
            )
            warnings[at] = Finding(
                "duplicate-player", problem, Message("Ask which list counts."), found=len(group)
            )
    return warnings

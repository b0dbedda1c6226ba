"""How much of the field each matchup is."""

import re
from collections.abc import Iterable, Sequence

from deckcheck.core.errors import InputError
from deckcheck.core.message import Message, Prose
from deckcheck.core.phrases import quoted, sentences
from deckcheck.siding.plans import matchup_key

_SHARE = re.compile(r"(.*\S)\s*[=:]\s*([0-9]{1,9}(?:[.,][0-9]+)?|[.,][0-9]+)\s*(%?)\s*")
_ROUNDING = 1.02
"""Published shares are rounded, and may add up to a little over the whole."""


def read_shares(texts: Sequence[str], place: Prose) -> dict[str, float]:
    """`Yummy=30` and `Yummy=30%` are 0.3. So is `Yummy=0.3`, if every share is written below 1."""
    written: dict[str, tuple[str, float]] = {}
    are_fractions = True
    for text in texts:
        if not (found := _SHARE.fullmatch(text)):
            problem = Message('write a matchup and a percentage, like "Yummy=30".')
            raise InputError(problem).at(sentences(place, quoted(text)))
        matchup, number = found[1].strip(), float(found[2].replace(",", "."))
        if matchup_key(matchup) in written:
            raise InputError(
                Message("{matchup} is given twice.", matchup=quoted(matchup)), Message("Keep one.")
            ).at(place)
        written[matchup_key(matchup)] = matchup, number
        are_fractions &= number < 1 and not found[3]
    shares = {matchup: number / (1 if are_fractions else 100) for matchup, number in written.values()}
    if (total := sum(shares.values())) > _ROUNDING:
        problem = Message("the shares add up to {total:.0%} of the field.", total=total)
        raise InputError(problem, Message("Bring them to 100% or less.")).at(place)
    return shares


def spread_over(matchups: Iterable[str], shares: dict[str, float]) -> dict[str, float]:
    """The shares under the plans' spellings. Planned matchups that have none split the rest of the field."""
    spellings = {matchup_key(matchup): matchup for matchup in matchups}
    given = {spellings.get(matchup_key(matchup), matchup): share for matchup, share in shares.items()}
    others = [matchup for matchup in spellings.values() if matchup not in given]
    rest = max(1 - sum(given.values()), 0)
    return given | {matchup: rest / len(others) for matchup in others}

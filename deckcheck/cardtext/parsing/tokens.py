"""A text as words, each in the one spelling that the grammar knows."""

import re
import sys
from functools import lru_cache
from itertools import accumulate

from deckcheck.cardtext.pieces import Span

NAME, COUNTER, BULLET, NEW_LINE, END = '"', "counter", "●", "\n", ""

# A name may hold a quotation of its own, as Maxx "C" does.
QUOTATION = r'"(?:"[^"\s][^"\n]*+")?(?:[^"\n]*+(?<= )"[^"\s][^"\n]*+")*[^"\n]*+"'
_SUFFIX = r"\((?:e?s|ies)\)|-[Tt]ype\b"
_TOKEN = re.compile(
    rf"""(?:
        (?<=[a-z\d][ ])(?:[A-Z][a-z]*+[ -]){{1,2}}Counters?\b(?![ ]Trap)
      | [Nn]on- | Link-(?=\d) | and/or | m(?:ax|in)\. | Life[ ]Points?
      | do(?:es)?(?=n't) | n't | [A-Za-z]++(?:-(?![Tt]ype\b)[A-Za-z]++)*
      | {QUOTATION.replace(" ", "[ ]")}
      | \d{{1,9}}(?:st|nd|rd|th)? | 's\b | (?s:.)
    )(?:{_SUFFIX})?[ \t\r]*+""",
    re.VERBOSE,
)
_ENDS_IN_SUFFIX = re.compile(f"(?:{_SUFFIX})$")
_PLAIN_MARKS = str.maketrans("“”‘’•×\xa0", "\"\"''●x ")
_PLURAL = re.compile(r"(?<=ss|sh|ch)es$|(?<=..[^su])s$")

_SPELLINGS = {
    "(": "<",
    ")": ">",
    "'": "'s",
    "&": "and",
    "an": "a",
    "applies": "apply",
    "are": "is",
    "does": "do",
    "graveyard": "gy",
    "graveyards": "gy",
    "gys": "gy",
    "has": "have",
    "life point": "lp",
    "life points": "lp",
    "these": "these",
    "this": "this",
    "n't": "not",
    "were": "was",
}
_GERUNDS = (
    "activate add apply attach banish change choose declare destroy detach discard draw equip excavate flip "
    "inflict negate offer pay place remove resolve return reveal select send shuffle summon target tribute"
)
_SPELLINGS |= {f"{verb.removesuffix('e')}ing": verb for verb in _GERUNDS.split()}
_SPELLINGS |= {"equipping": "equip", "flipping": "flip", "setting": "set"}


@lru_cache(maxsize=8192)
def spelling(written: str) -> str:
    """`Graveyards` is `gy`; `sends` and `sending` are `send`. Brackets are `<` and `>`."""
    word = _ENDS_IN_SUFFIX.sub("", written.strip(" \t\r")).lower()
    if len(word) > 1 and word[0] == NAME:
        return NAME
    word = _SPELLINGS.get(word) or _PLURAL.sub("", word)
    return COUNTER if word.endswith((" counter", "-counter")) else sys.intern(word or " ")


class Tokens:
    def __init__(self, text: str, span: Span) -> None:
        text = span.of(text)
        self.written: list[str] = _TOKEN.findall(text if text.isascii() else text.translate(_PLAIN_MARKS))
        self.words = [*map(spelling, self.written), END]
        self._starts = [*accumulate(map(len, self.written), initial=span.start)]

    def span(self, first: int, end: int) -> Span:
        return Span(self._starts[first], self._starts[end - 1] + len(self.written[end - 1].rstrip()))

    def name(self, at: int) -> str:
        """What the quotation marks hold, or which kind of counter it is."""
        written = self.written[at].rstrip()
        if self.words[at] == COUNTER:
            return written.rpartition("ounter")[0][:-1].rstrip(" -")
        name = _ENDS_IN_SUFFIX.sub("", written[1:-1])
        return name[:-1] if name.endswith(" Tokens") else name

"""One typed entry: `3 Name`, `Name x3`, `- 2x Name [passcode] (side)`."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple
from unicodedata import normalize

from deckcheck.core.card import Card
from deckcheck.core.text import fold
from deckcheck.deckfiles.decklist import Line
from deckcheck.deckfiles.wording.headings import group_of, groups_in
from deckcheck.deckfiles.wording.names import LONGEST, Names, remembered
from deckcheck.deckfiles.wording.numbers import SET_CODE, copies_in, passcode_in, tally_in
from deckcheck.deckfiles.wording.words import EVERYDAY, NUMBERS, PRINTINGS, RARITIES, Group, words_of

FEW_COPIES = 4
"""A larger number is likelier to be a total, or to number a line."""
_MOST_COUNTING_WORDS = 5


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


_SPACES = re.compile(r"\s{2,}")
_UNSEEN = re.compile("[\u200b\u200e\u200f\u202a-\u202c\u2066-\u2069]")
_KEYCAP = re.compile("(\\d)\ufe0f?\u20e3 ?")
_BULLET = _pattern(
    r"(?:\[[ x]?\] |o\t|[a-z][.)] |:\w+: |[-–—*+>=→]+[ \t]|[^\w\s\"'“«(\[#@=+×-]\s*|[-–](?=\d))+"
)
_EMPHASIS = re.compile(r"\*\*|`|^[*_](?=\w.*[*_]$)")
_CHANGED_COUNT = re.compile(r"(?<!\d)[0-3] ?(?:[-=]+>|→) ?(?=[0-3]\b)")
"""The 3 of `3 -> 2`."""
_PICTURE_FILE = re.compile(r"(?: \(\d\))?\.(?:jpe?g|png)$")
_BLANKS = re.compile(r" ?(?:(?<![^\W_])_+|_+(?![^\W_])|__+)[ _]*")
_KEY = _pattern(r"(?:card(?: name)?|carte|karte|carta) ?: +|(?:- )?name: (?=\")")
_QUOTED = re.compile(r'"((?:[^"]|"")*)",?')
_COPIES = r"(?:cop(?:y|ies?|ias?|ie|ia)|cópias?|exemplaires?|ex\.|kopien?|stück|stk\.?|pcs\.?|fois|mal|枚)"
_APART = r"(?:\s*[-–—|:.),;=/]+\s+|[-–):]|/(?=[^\W\d])|\s+)"
_BARE_COUNT = _pattern(rf"(?!\d{{4}})(\d+){_APART}")
_COUNTS_FIRST = [
    _pattern(rf"(\d+) ?[x×*✕✖]\W?{_APART}"),
    _pattern(rf"(?:[x×*] ?|[(\[{{][x×]?)(\d+)(?:[x×]?[)\]}}]\s*|{_APART})"),
    _pattern(rf"(\d+|[^\W\d]+) ?{_COPIES}(?: (?:of|de|von|di))?{_APART}"),
    _BARE_COUNT,
    _pattern(r"(\d+) ?[x×*](?!\d$)"),
    _pattern(r"(\d)(?=[^\W\d]{3})"),
]
_PLAIN = re.compile(r"([1-3])x? ([^\W\d]\D*)")
_ORDINAL = re.compile(r"#?\d{1,3}[.)]\s+")
_ONE_MORE = _pattern(r"(?:the |la |le )?(?:2nd|3rd|4th|[2-4](?:e|ème|eme)|third|troisième)(?: copy(?: of)?)?")
_PASSCODE = r"(?:\d{5,10}(?:\.0)?|^\d{4}(?= x?\d))"
_CODE_FIRST = _pattern(rf"[(\[]?({_PASSCODE}|{SET_CODE.pattern})[)\]]?\s*[-–|#:,;/]*\s+(?=\S)")
_MARK_FIRST = re.compile(r"[(\[]([^)\]]{1,12})[)\]]:?\s*|(SB|sb|Sb):?\s+")

_BETWEEN = re.compile(r"[\s,;:|/\\=.…·•_~#>\"»”》」』】→–—-]*")
_CODE = _pattern(rf"[(\[]#?(\d{{4,10}}|{SET_CODE.pattern})[)\]]|({_PASSCODE}|{SET_CODE.pattern})(?![\w.,]\w)")
_COUNT = _pattern(
    rf"[(\[]?(?:[x×*✕✖]\W?(\d+)|(\d+) ?[x×]|(\d+|[^\W\d]+) ?{_COPIES}|(?:qty|qté|quantity|count):? ?(\d+))"
    r"(?:[)\]]|(?!\w))"
)
_NUMBER = re.compile(r"[(\[{](\d{1,2})[)\]}]|(\d{1,2})(?:\.0)?(?=$|\s*[(\[|;/\t]|, |\s+[-–#])")
_REMARK = re.compile(
    r"\([^)]*\)?|\[[^\]]*\]?|\{[^}]*\}?|.[^(\[|;\t]*?(?=$|\s*[(\[|;\t]|\s+[x×]\d+$|\s+[-–/] )"
)
_COUNT_LAST = _pattern(
    rf"(.+?)(?:(?:\s+[x×*]|[×*]|(?<=[a-z]{{3}})x(?=\d$)) ?(\d+)|\s+(\d+)[x×]|(?:(?<!\d)[\t|:;,] ?|[\t|;] ?"
    rf"| [-–] )(\d{{1,2}})"
    rf"| [(\[][x×]?(\d{{1,2}})[x×]?[)\]]| [-(\[]? ?(\d+) {_COPIES}[)\]]?)"
)
_CODE_LAST = _pattern(rf"(.+?)\s*[(\[](\d{{1,10}}|{SET_CODE.pattern})[)\]].*")


class Typed(NamedTuple):
    """An entry. Its line has a section only if the entry itself is marked with one."""

    line: Line
    card: Card | None = None
    """The first of the cards that it could mean."""
    is_counted: bool = False
    """False where one copy is only implied."""
    remark: str = ""


@remembered
def read_entry(names: Names, text: str) -> Typed:
    """The first way to read it that names a card, or else the plainest."""
    text = _tidied(text)
    if len(text) > LONGEST:
        return Typed(Line(1, text))
    if (mark := _MARK_FIRST.match(text)) and (group := group_of(mark[1] or mark[2])) and group.section:
        entry = read_entry(names, text[mark.end() :])
        return entry._replace(line=entry.line._replace(section=group.section))
    if (ordinal := _ORDINAL.match(text)) and (entry := read_entry(names, text[ordinal.end() :])).is_counted:
        return entry
    plain = _PLAIN.fullmatch(text)  # Most entries are just this, and need no searching.
    if plain and not names.catalog.name_from(fold(text)) and (cards := names.catalog.by_name(plain[2]).cards):
        return Typed(Line(int(plain[1]), plain[2]), cards[0], is_counted=True)
    counted = [(copies, text[found.end() :], found.re) for found, copies in _counts_first(text)]
    for copies, rest, _ in [(None, text, None), *counted]:
        if (known := _known(names, rest, copies)) and (
            copies is not None or not rest.isdecimal() or rest[2:]
        ):
            return known
    if known := _counted_in_words(names, text):
        return known
    # The starter index cannot tell that `7 Colored Fish` is one card, and `2026 Regional` is none.
    most = 99 if names.catalog.takes_any_name else FEW_COPIES - names.catalog.is_starter
    for copies, rest, pattern in counted:
        if pattern in _COUNTS_FIRST[:5] and (pattern is not _BARE_COUNT or copies <= most):
            return Typed(_unknown(names, rest, copies), is_counted=True)
    if last := _COUNT_LAST.fullmatch(text):
        copies = int(last[last.lastindex or 0])
        return _known(names, last[1], copies) or Typed(_unknown(names, last[1], copies), is_counted=True)
    return Typed(_unknown(names, text, 1))


@remembered
def read_name(names: Names, text: str) -> Typed:
    """A cell whose count is in another."""
    text = _SPACES.sub(" ", text)
    entry = read_entry(names, text)
    return entry if entry.card else _known(names, text, None) or Typed(_unknown(names, text, 1))


def _counted_in_words(names: Names, text: str) -> Typed | None:
    """`a playset of Name`, `trois fois Name`, `Namex3`, and the `3rd Name` of a Side Deck."""
    for lead in islice(re.finditer(r"\s+|(?<=\b[dD]['’])", text), _MOST_COUNTING_WORDS):
        words = text[: lead.start()]
        copies = tally_in(words) if words in ("I", "II", "III") else copies_in(words)
        copies = 1 if _ONE_MORE.fullmatch(words) else copies
        if copies and (known := _known(names, _tidied(text[lead.end() :]), copies)):
            return known
    glued = re.fullmatch(r"(.+)x([1-4])", text)
    return _known(names, glued[1], int(glued[2])) if glued else None


def _tidied(text: str) -> str:
    """A tab is kept: it may stand between a name and its count."""
    text = _SPACES.sub(lambda run: "\t" if "\t" in run[0] else " ", text.strip())
    if not text.isascii():
        text = re.sub(r"[\uff01-\uff5e\xa0\u2000-\u200a\u202f\u3000①-④](?<![Ａ-Ｚａ-ｚ])", _narrow, text)
        text = re.sub("[²³]$", lambda found: f" x{_narrow(found)}", text)
        text = re.sub(r"(?<!\w)х(?=\d)|(?<=\d)х(?!\w)", "x", text)  # Cyrillic.
        text = _UNSEEN.sub("", text)
        text = _KEYCAP.sub(r"\1 ", text)
    text = _PICTURE_FILE.sub("", text) if text.endswith("g") else text
    text = _CHANGED_COUNT.sub("", text) if ">" in text or "→" in text else text
    text = _EMPHASIS.sub("", _BLANKS.sub(" ", text) if "__" in text else text).strip()
    text = text[key.end() :] if (key := _KEY.match(text)) else text
    if quoted := _QUOTED.fullmatch(text[1:-1] if text.startswith('["') else text):
        text = quoted[1].replace('""', '"')
    return text[bullet.end() :] if (bullet := _BULLET.match(text)) else text


def _narrow(found: re.Match[str]) -> str:
    return normalize("NFKC", found[0])


def _counts_first(text: str) -> Iterator[tuple[re.Match[str], int]]:
    for pattern in _COUNTS_FIRST:
        if (found := pattern.match(text)) and found.end() < len(text):
            copies = _number(found[1])
            if copies is not None:
                yield found, copies


def _number(text: str) -> int | None:
    return int(text[:30]) if text.isdecimal() else NUMBERS.get(fold(text))


def _known(names: Names, text: str, copies: int | None) -> Typed | None:
    start = Typed(Line(1 if copies is None else copies), is_counted=copies is not None)
    for name in names.at_start(text):
        if not any(map(str.isalnum, text[: name.start])):
            is_all = not any(map(str.isalnum, text[name.end :]))
            written = text if is_all and names.catalog.by_name(text).cards else text[name.start : name.end]
            card = names.catalog.by_name(written).cards[0]
            entry = _with_tail(
                names, start._replace(line=start.line._replace(name=written), card=card), text[name.end :]
            )
            if entry and not (
                (entry.remark and _may_be_another(names, text, entry))
                or (copies is None and _begins_a_sentence(written, text[name.end :]))
            ):
                return entry
    code = _CODE_FIRST.match(text) or _CODE.match(text)
    written, rest = (code[code.lastindex or 0], text[code.end() :]) if code else (text, "")
    line = _coded(start.line, written)
    if (
        code
        and code.re is _CODE_FIRST
        and (named := _known(names, rest, copies) or read_entry(names, rest)).card
    ):
        return named._replace(line=_coded(named.line, written))
    if line != start.line and (cards := names.catalog.lookup(str(line.passcode or line.set_code))):
        return _with_tail(names, start._replace(line=line, card=cards[0]), f" - {rest}")
    is_counted_later = copies is None and any(pattern.match(text) for pattern in _COUNTS_FIRST[:5])
    if (
        not is_counted_later
        and (last := _CODE_LAST.fullmatch(text))
        and len(last[2]) > 3
        and (cards := names.catalog.lookup(last[2]))
    ):
        line = _coded(start.line._replace(name=last[1]), last[2])
        return _with_tail(names, start._replace(line=line, card=cards[0]), text[last.end(2) + 1 :])
    return None


def _begins_a_sentence(name: str, tail: str) -> bool:
    """`Oops, and the main deck's traps` and `Question: is this allowed` name no card."""
    is_annotated = re.match(r"\W*\d|\W*[x×]\d|\s*[-–(\[|/\t]", tail)
    return fold(name) in EVERYDAY and not is_annotated and len(words_of(tail)) > 3


def _may_be_another(names: Names, text: str, entry: Typed) -> bool:
    """`Jinzo - Lrod` is not Jinzo with a remark, and nor is `Jinzo - Lord` if the catalog lacks it."""
    tail = text.partition(entry.line.name)[2]
    if not re.match(r" [-–] \w|[,:] \w", tail):
        return False
    return names.is_partial or bool(set(names.mistyped(text)) - {entry.card})


def _with_tail(names: Names, entry: Typed, tail: str) -> Typed | None:
    """What follows the name. Nothing, if it could be more of a name, or could change the count."""
    at, remarks, marks = 0, [], tail.strip(" \t-–:()[]")
    if not entry.is_counted and (copies := tally_in(marks)) and (copies > 1 or marks == "I"):
        return entry._replace(line=entry.line._replace(copies=copies), is_counted=True)
    while (gap := _BETWEEN.match(tail, at)) and any(map(str.isalnum, tail[gap.end() :])):
        at, line = gap.end(), entry.line
        if found := _CODE.match(tail, at):
            line = _coded(line, found[found.lastindex or 0])
            entry = entry._replace(
                line=line, card=names.catalog.by_passcode(line.passcode or 0) or entry.card
            )
        elif (found := _COUNT.match(tail, at)) and (
            copies := _number(found[found.lastindex or 0])
        ) is not None:
            if entry.is_counted and copies != line.copies:
                return None
            entry = entry._replace(line=line._replace(copies=copies), is_counted=True)
        elif not entry.is_counted and (found := _NUMBER.match(tail, at)):
            entry = entry._replace(line=line._replace(copies=int(found[1] or found[2])), is_counted=True)
        elif found := _REMARK.match(tail, at):
            is_apart = bool(gap[0].strip(" ")) or not found[0][0].isalnum() or bool(at > len(gap[0]))
            if not entry.is_counted and (copies := copies_in(found[0]) or _copies_by_printing(found[0])):
                entry = entry._replace(line=line._replace(copies=copies), is_counted=True)
            elif (group := group_of(found[0])) not in (None, Group.ASIDE) and not re.search(r"\d", found[0]):
                entry = entry._replace(line=line._replace(section=(group and group.section) or line.section))
            elif not _is_remark(found[0], is_apart=is_apart):
                return None
            elif not _is_translation(names, entry, found[0]):
                remarks.append(found[0])
        at = found.end() if found else len(tail)
    return entry._replace(remark=" ".join(remarks))


def _copies_by_printing(text: str) -> int:
    """`(1 Secret, 2 Common)`."""
    parts = [_PLAIN.fullmatch(part.strip()) for part in re.split("[,+/]", text.strip("()[]"))]
    if not all(part and is_a_printing(part[2]) for part in parts):
        return 0
    return sum(int(part[1]) for part in parts if part)


def is_a_printing(text: str) -> bool:
    words = set(words_of(text))
    return words <= PRINTINGS and not words.isdisjoint(RARITIES)


def _is_translation(names: Names, entry: Typed, text: str) -> bool:
    """Not `Name, Name`, which is two copies."""
    is_another_copy = not entry.is_counted and text[0] not in "([" and fold(text) == fold(entry.line.name)
    return not is_another_copy and entry.card in names.catalog.by_name(text.strip("()[] ")).cards


def _is_remark(text: str, *, is_apart: bool) -> bool:
    if Group.SIDE in groups_in(text) and re.search(r"\d", text):
        return False
    return is_apart or (all(word in PRINTINGS for word in words_of(text)) and not text.isdecimal())


def _unknown(names: Names, text: str, copies: int) -> Line:
    line = Line(copies)
    if names.catalog.takes_any_name:
        return line._replace(name=text)
    if (len(text) > 2 or text == "0") and (coded := _coded(line, text)) != line:
        return coded
    if last := _CODE_LAST.fullmatch(text):
        return _coded(line._replace(name=last[1]), last[2])
    if (first := _CODE_FIRST.match(text)) and first[1].isdecimal() and len(first[1]) > 6:
        return _coded(line._replace(name=text[first.end() :].lstrip("-#/ ")), first[1])
    return line._replace(name=text)


def _coded(line: Line, code: str) -> Line:
    if (passcode := passcode_in(code)) is not None:
        return line._replace(passcode=passcode) if line.passcode is None else line
    return line._replace(set_code=code) if SET_CODE.fullmatch(code) else line

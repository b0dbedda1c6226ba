"""All that one line says: it may hold several headings and entries."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple
from urllib.parse import parse_qs

from deckcheck.deckfiles.wording.entries import FEW_COPIES, Typed, read_entry
from deckcheck.deckfiles.wording.headings import (
    LEGEND,
    Heading,
    group_of,
    groups_in,
    headings_in,
    read_heading,
)
from deckcheck.deckfiles.wording.names import Names, remembered
from deckcheck.deckfiles.wording.numbers import copies_in, copies_of_each, count_in
from deckcheck.deckfiles.wording.sentences import in_prose, shared_out
from deckcheck.deckfiles.wording.words import (
    LIMITS,
    OPPONENTS,
    SWAPS,
    TITLES,
    Group,
    gives_an_example,
    says,
    words_of,
)


class Each(NamedTuple):
    """A count for every card that follows: `3-ofs:`. None, if it is 0."""

    copies: int


Piece = Typed | Heading | Each | int | str
"""A number is a count with no card. A text is a label before entries."""

_PRICE_OR_TIME = re.compile(r"[^\w\s]? ?\d{1,4}[.,:]\d\d? ?(?:[€$£%]|eur|usd|[ap]m)?", re.IGNORECASE)
_COUNT_KEY = re.compile(
    r"^(?:count|qty|quantity|copies|amount|quantité|qté|anzahl) ?: ?(?=\d$)", re.IGNORECASE
)
_EACH_FIRST = re.compile(r"[\W_]*([^:]{1,60}?)[*_ ]*:[*_ ]*(?=$|.*[;,/] )")
_EACH_LAST = re.compile(
    r"[-–(:,]? ?\(?((?:all |both )(?:at )?[x×]?\d[x×]?|[x×]?\d[x×]? (?:\w+ )?(?:each|chacune?))\)?$",
    re.IGNORECASE,
)
_EXAMPLE = re.compile(r"\([^()]*\)")
_MASK = "\ufffd"
_MASS_ENTRY = re.compile(r"https?://\S*massentry\S*?\?(.*)", re.IGNORECASE)
_BRACKETED = re.compile(r"(?<=[\w\ufffd]) ?\([^()]*\)")
_SEPARATOR = re.compile(
    r"(?!(?<=\d),\d\d\b)[,;|·•\t、，]+| [/+](?: |$)|/(?=\d)| (?:and|et|und|y|&) (?=[\d\ufffd])|\. (?=\d)"
    r"|(?:(?<=[x×]\d)|(?<=\d\))|(?<=\ufffd \d)) [-–] (?=\ufffd)"
)
_WORD = re.compile(r"[^\W\d]+")
_AFTER_HEADING = re.compile(
    r"[\s*_]*(?:[(\[][^)\]\ufffd]*[)\]])?[\s*_\]]*(?P<colon>(?:\d+ ?\w* ?)?[:：]|[-–—=>→]+ )?[\s*_]*"
)
_LABEL = re.compile(r"([^:\ufffd]{1,80}):[\s*_]+(?=\S)")
_COUNT_FIRST = re.compile(
    r"(?<=[\w\ufffd)]) +(?=[x×]?[1-9][x×]? ?(?:[x×] )?(?:\ufffd|[^\W\d]{2}))", re.IGNORECASE
)
_COUNT_LAST = re.compile(r"(?<=[x×( ][1-9]) +(?=[^\W\dx]|\ufffd)|(?<=\([1-9]\)) +", re.IGNORECASE)
_ADJACENT = re.compile(r"(?<=\ufffd)(?: +| [-–] )(?=\ufffd)|(?<=\d{6}) +(?=\d{5})|(?<=\ufffd) [-–] (?=\d)")
_SWAP = re.compile(r"(?:^|[\s:,])([-−+])\d ?x? ?\ufffd")
_MOST_WORDS = 4


@remembered
def pieces_of(names: Names, text: str) -> Sequence[Piece]:
    is_blank = not any(map(str.isalnum, text.strip("_x× ") if "__" in text else text))
    if is_blank or _PRICE_OR_TIME.fullmatch(text):
        return ()
    if LEGEND.match(text) and groups_in(text):
        return (text,)
    if "(" in text:
        text = _EXAMPLE.sub(lambda found: "" if gives_an_example(found[0]) else found[0], text).strip()
    if counted := _with_one_count(names, text):
        return counted
    bare = _COUNT_KEY.sub("", text.strip("()[]*_-•>= "))
    if (count := count_in(bare) or _count_in_words(names, bare.strip("#= "))) and count < 1000:
        return (count,)
    if address := _MASS_ENTRY.fullmatch(text):
        text = "||".join(parse_qs(address[1]).get("c", [text]))
    entry = read_entry(names, text)
    if not (entry.card and entry.is_counted and not entry.remark) and (shares := shared_out(names, text)):
        return shares
    if entry.card and not entry.remark and (entry.line.name or len(re.findall(r"\d{5,}", text)) < 2):
        return (entry,)
    # Where any name is a card, `2 Trap` is one.
    if names.catalog.takes_any_name and entry.is_counted and entry.line.copies <= FEW_COPIES:
        return (entry,)
    names_a_card = entry.card or any(each.cards or not group_of(text) for each in names.mentions(text))
    if not names_a_card and (headings := headings_in(text)):
        # `2 Forbidden Lance` may be a card that the catalog lacks.
        is_like_a_card = (entry.is_counted and entry.line.copies <= FEW_COPIES) or (
            names.is_partial and text.istitle() and ":" not in text
        )
        if not (headings[0].is_loose and is_like_a_card):
            return headings
    several = _several(names, text, entry)
    is_read = bool(several) and all(each.card for each in several if isinstance(each, Typed))
    return (() if is_read else in_prose(names, text)) or several or (entry,)


def _count_in_words(names: Names, text: str) -> int | None:
    """`3 copies`, `Playsets`, `Limited (1)`."""
    if names.catalog.takes_any_name or "/" in text or groups_in(text.lower().replace("deck", "")):
        return None
    return copies_in(text, LIMITS) or copies_of_each(text)


def _with_one_count(names: Names, text: str) -> Sequence[Piece]:
    """`3-ofs:`, `2 each: Name, Other`, `Name, Other (x3 each)`."""
    if (first := _EACH_FIRST.match(text)) and (copies := _count_in_words(names, first[1])):
        rest = text[first.end() :]
        return (Each(copies), *pieces_of(names, rest)) if rest or not first[1].isdecimal() else ()
    if (last := _EACH_LAST.search(text[-40:])) and (copies := copies_in(last[1])):
        rest = text.removesuffix(last[0]).strip()
        return (Each(copies), *pieces_of(names, rest), Each(0)) if rest else ()
    return ()


def _several(names: Names, text: str, whole: Typed) -> Sequence[Piece]:
    masked = _masked(names, text)
    if _is_swap(masked):
        return Heading(Group.PLAN), text
    found: list[Piece] = []
    start = 0
    for heading, before, after in [*_inline_headings(text, masked), (None, len(text), 0)]:
        run = text[start:before], masked[start:before]
        if not start and heading is None and (label := _LABEL.match(masked)):
            return _labelled(names, text, masked, label)
        if not start and (label := _LABEL.match(run[1])) and (first := _labelled(names, *run, label)):
            found, run = [*first], ("", "")  # `My list: 3 Name, 2 Name. Side: …`
        found += [*_entries(names, *run), *([heading] if heading else [])]
        start = after
    entries = [piece for piece in found if isinstance(piece, Typed)]
    if len(entries) < len(found):
        return found if _are_entries(names, entries, least=1) else ()
    # `Name, a remark` is one entry.
    is_list = _are_entries(names, entries, least=2) and _is_entry(names, entries[0])
    return found if is_list and not (whole.card and _is_comment(entries)) else ()


def _labelled(names: Names, text: str, masked: str, label: re.Match[str]) -> Sequence[Piece]:
    """`Engine: 3 Name, 2 Name`, but not `Favourite card: Name`."""
    entries = _entries(names, text[label.end() :], masked[label.end() :])
    heading = read_heading(f"{label[1]}:")
    least = 1 if heading or (entries and entries[0].is_counted and entries[0].card) else 2
    if says(label[1], TITLES) or gives_an_example(label[0]) or not _are_entries(names, entries, least=least):
        return ()
    return heading or f"{label[1]}:", *entries


def _masked(names: Names, text: str) -> str:
    """The text, with each name blotted out, so that nothing is cut inside one."""
    parts, end = [], 0
    for name in names.spans(text):
        if not text[name.start : name.end].isdecimal():
            parts += [text[end : name.start], _MASK * (name.end - name.start)]
            end = name.end
    return "".join([*parts, text[end:]])


def _is_swap(masked: str) -> bool:
    """`vs Yummy: -2 Name, +2 Name`, or `Out: Name. In: Name`."""
    words = words_of(masked)
    signs = {found[1] == "+" for found in _SWAP.finditer(masked)}
    is_matchup = bool(words) and words[0] in OPPONENTS and ":" in masked
    moves = [word for word in words if word in SWAPS]
    is_labelled = re.search(r"\w\s?:", masked) and len(set(moves)) > 1 and len(words) < 12
    return _MASK in masked and bool((is_matchup and (signs or moves)) or is_labelled)


def _inline_headings(text: str, masked: str) -> Iterator[tuple[Heading, int, int]]:
    """Each heading that has entries after it on its line, with where it starts and ends."""
    words, end = list(_WORD.finditer(masked)), 0
    for at, word in enumerate(words):
        lead = masked[max(end, word.start() - 12) : word.start()].rstrip("*_[#! ")
        if word.start() < end or lead.endswith("(") or (lead[-1:].isalpha() and not lead.endswith(_MASK)):
            continue
        for last in reversed(words[at : at + _MOST_WORDS]):
            title = masked[word.start() : last.end()]
            after = _AFTER_HEADING.match(masked, last.end())
            if after and not re.search(r"[\d\ufffd:,;]", title) and group_of(title):
                follows = masked[after.end() : after.end() + 4]
                is_entry_next = (
                    re.match(r"\ufffd|[x×]?\d+[x×]?\W|\d{4}", follows) and not lead[-1:].isdecimal()
                )
                heading = read_heading(text[word.start() : after.end()]) or read_heading(title)
                # `Name - side in 3 against combo` is a remark.
                is_remark = _MASK in masked[: word.start()] and not re.search(
                    r"\ufffd|\d{5}", masked[last.end() :]
                )
                if heading and follows and (after["colon"] or (is_entry_next and not is_remark)):
                    yield heading, word.start(), after.end()
                    end = after.end()
                    break


def _entries(names: Names, text: str, masked: str) -> list[Typed]:
    masked = _BRACKETED.sub(lambda found: re.sub(r"[,;/+&|]", " ", found[0]), masked)
    parts: list[str] = []
    start = 0
    for cut in [*_SEPARATOR.finditer(masked), None]:
        end = cut.start() if cut else len(text)
        parts += _unspaced(text[start:end], masked[start:end])
        start = cut.end() if cut else end
    parts = [part for raw in parts if any(map(str.isalnum, part := _unquoted(raw.strip(" []*_"))))]
    return [read_entry(names, part) for part in _rejoined(names, parts)]


def _unquoted(text: str) -> str:
    return text[1:-1] if len(text) > 2 and text[0] == text[-1] in "'\"" else text


def _unspaced(text: str, masked: str) -> list[str]:
    """Entries with only spaces between them are cut at their counts, or else between their names."""
    if len(re.findall(r"\ufffd+|\d{5,}", masked)) < 2 or "(" in re.sub(r"\(x?\d\)", "", masked):
        return [text]
    is_count_first = re.match(r"\W*[x×]?\d", masked.replace(_MASK, "a"))
    cuts = [*(_COUNT_FIRST if is_count_first else _COUNT_LAST).finditer(masked), *_ADJACENT.finditer(masked)]
    edges = sorted({0, len(text), *(cut.end() for cut in cuts)})
    return [text[start:end].rstrip(" -–") for start, end in pairwise(edges)]


def _rejoined(names: Names, parts: list[str]) -> list[str]:
    """A comma may also stand between a count and its card, or inside a name that is not known."""
    joined: list[str] = []
    is_count_first = bool(parts) and count_in(parts[0]) is not None and len(parts[0]) < 4
    for part in parts:
        entry = read_entry(names, part)
        previous = read_entry(names, joined[-1]) if joined else None
        if previous and is_count_first and count_in(joined[-1]) is not None and len(joined[-1]) < 4:
            joined[-1] += f" {part}"
        elif (previous and not is_count_first and count_in(part) is not None and len(part) < 4) or (
            previous and not entry.card and _is_rest_of_a_name(names, joined[-1], previous, part, entry)
        ):
            joined[-1] += f", {part}"
        else:
            joined.append(part)
    return joined


def _is_rest_of_a_name(names: Names, before: str, previous: Typed, part: str, entry: Typed) -> bool:
    if entry.line.passcode is not None or re.match(r"[x×]?\d", part) or re.search(r"\d\)?$", before):
        return False
    return (previous.is_counted and not previous.card) or bool(names.mistyped(f"{before}, {part}"))


def _is_entry(names: Names, entry: Typed) -> bool:
    is_counted = entry.is_counted and entry.line.copies <= FEW_COPIES
    return bool(
        entry.card or is_counted or (entry.line.passcode or 0) > 9999 or names.mistyped(entry.line.name)
    )


def _are_entries(names: Names, entries: Sequence[Typed], *, least: int) -> bool:
    """Mostly, and not a sentence that names some cards."""
    sure = sum(_is_entry(names, entry) for entry in entries)
    is_anchored = any(entry.card or entry.line.passcode for entry in entries) or names.is_partial
    return is_anchored and sure >= least and sure * (4 if names.is_partial else 1.5) >= len(entries)


def _is_comment(entries: Sequence[Typed]) -> bool:
    """`Name / its name in another language`, or `3 Name, Other Name is better`."""
    first, *others = entries
    return len(others) == 1 and others[0].card == first.card and others[0].line.name != first.line.name

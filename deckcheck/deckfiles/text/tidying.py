"""Undoing what chats, mail and editors do to a list: prefixes, line numbers and wrapping."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deckcheck.deckfiles.codes import ydke
from deckcheck.deckfiles.ledger.claims import Ledger
from deckcheck.deckfiles.ledger.pages import Cell
from deckcheck.deckfiles.wording.entries import FEW_COPIES, Typed
from deckcheck.deckfiles.wording.headings import read_heading
from deckcheck.deckfiles.wording.names import Names
from deckcheck.deckfiles.wording.pieces import pieces_of

_TIME = (
    r"(?:\d{1,4}[/.-]\d\d?[/.-]\d{1,4},? )?(?:à |at |um )?\d\d?[:h]\d\d(?::\d\d)?(?:\s?[AP]M)?(?:, [\d/.-]+)?"
)
_CHAT = re.compile(
    rf"(?:> ?)+|(?:\[{_TIME}\]|{_TIME}(?: -)?) (?:<[^>]{{1,40}}>|[^:]{{1,40}}:)\s*"
    rf"|:[a-z_]{{2,30}}: |<@?\w{{1,30}}> |\[{_TIME}\] ",
    re.IGNORECASE,
)
_SENDER = re.compile(
    rf"(?:\[{_TIME}\]|{_TIME}(?: -)?) ([^:]{{1,40}}):|(.{{2,40}}) — .*\d:\d\d", re.IGNORECASE
)
_SPEAKER = re.compile(r"([^:]{2,30}): (?=\S)")
_ORDINAL = re.compile(r"[#(]?(\d{1,4})(?:\s?[.):/-]+\s*|\s+)(?=\S)")
_LEFT_OPEN = re.compile(r"[·•,;|/] ?\d+x?$")
_COUNT_AFTER_A_MARK = re.compile(r"[·•,;|/] ?\d+x? [^\W\d]")
_COUNT_WRAPPED = re.compile(r"(?:[x×]?[1-4]|\([x×]?[1-4]\))(?:[,; ]|$)")
_COUNT_LEFT = re.compile(r"(?:^| )[1-4]x?$")
_FOOTNOTE = re.compile(r"(\[\d\]|\(\d\)|[¹²³]):? ?[^\W\d]")
_MOST_FOOTNOTES = 4
_OF_A_YDK = re.compile(r"\d{6,9}|#main|#extra|!side")
_MOST_LINES = 3


class Written(NamedTuple):
    """A line, with the text that is left to read of it."""

    cell: Cell
    text: str
    last: Cell
    """Where it ends, if it was wrapped."""


def tidied(cells: Sequence[Cell], ledger: Ledger) -> list[Written]:
    texts = [cell.text[found.end() :] if (found := _CHAT.match(cell.text)) else cell.text for cell in cells]
    texts = _unnumbered(_without_footnote_marks(_without_speakers(texts, ledger.names), ledger.names))
    return list(_unwrapped([Written(*each, each[0]) for each in zip(cells, texts, strict=True)], ledger))


def sender_of(text: str) -> str:
    """Of a chat's message, if the line names one."""
    found = _SENDER.match(text)
    return (found[1] or found[2]).strip() if found else ""


def lines_apart(first: Cell, second: Cell) -> int:
    return second.line - first.line if first.row == second.row else second.row - first.row


def _without_speakers(texts: list[str], names: Names) -> list[str]:
    """In a chat, one name starts many lines."""
    found = [_SPEAKER.match(text) if ": " in text else None for text in texts]
    speakers = {
        speaker
        for speaker, lines in Counter(each[1] for each in found if each).items()
        if lines > 2
        and not (read_heading(f"{speaker}:") or speaker[0].isdecimal())
        and not any(names.at_start(text) for text in texts if text.startswith(f"{speaker}:"))
    }
    return [
        text[each.end() :] if each and each[1] in speakers else text
        for text, each in zip(texts, found, strict=True)
    ]


def _without_footnote_marks(texts: list[str], names: Names) -> list[str]:
    """The `[2]` after a name is no count, if a note begins with it."""
    notes = (found for text in texts[-_MOST_FOOTNOTES:] if (found := _FOOTNOTE.match(text)))
    for mark in {note[1] for note in notes if not names.mentions(note.string)}:
        if 0 < sum(text.endswith(mark) for text in texts) <= _MOST_FOOTNOTES < len(texts) / 2:
            texts = [text.removesuffix(mark).removeprefix(mark).strip() for text in texts]
    return texts


def _unnumbered(texts: list[str]) -> list[str]:
    """`3. Name` is three copies, unless the numbers run on: 1, 2, 3, 4, 5."""
    found = {at: each for at, text in enumerate(texts) if (each := _ORDINAL.match(text))}
    runs: list[list[int]] = []
    for at, each in found.items():
        last = int(found[runs[-1][-1]][1]) if runs else 0
        steps = (0, 1, 2) if last > FEW_COPIES else (1,)  # A number may be skipped, or given twice.
        if runs and int(each[1]) - last in steps:
            runs[-1].append(at)
        else:
            runs.append([at])
    long = [run for run in runs if len(run) > FEW_COPIES]
    styles = {_style(found[at]) for run in long for at in run}
    is_all_numbered = all(int(found[run[0]][1]) == 1 for run in runs if _style(found[run[0]]) in styles)
    numbered = {
        at for run in (runs if is_all_numbered else long) for at in run if _style(found[at]) in styles
    }
    return [text[found[at].end() :] if at in numbered else text for at, text in enumerate(texts)]


def _style(ordinal: re.Match[str]) -> str:
    return ordinal.string[ordinal.end(1) : ordinal.end()].strip()


def _unwrapped(lines: list[Written], ledger: Ledger) -> Iterator[Written]:
    at = 0
    while at < len(lines):
        parts = [lines[at]]
        while more := _continuation(
            parts, lines[at + len(parts) : at + len(parts) + _MOST_LINES - 1], ledger.names
        ):
            parts += more
        at += len(parts)
        if len(parts) == 1:
            yield parts[0]
        else:
            gap = "" if ydke.is_cut_short(parts[0].text) else " "
            text = gap.join(part.text for part in parts)
            yield Written(ledger.join([part.cell for part in parts], text), text, parts[-1].cell)


def _continuation(parts: Sequence[Written], following: Sequence[Written], names: Names) -> Sequence[Written]:
    """The next lines, if a name or a link runs on into them."""
    if not following or lines_apart(parts[-1].cell, following[0].cell) > 1:
        return ()
    text, after = parts[-1].text, following[0].text
    if ydke.is_cut_short("".join(part.text for part in parts) if len(parts) < 50 else ""):
        return following[:1] if re.match(r"[\w+/=%!-]*(?:$|(?<=!))", after) else ()
    if _OF_A_YDK.fullmatch(text) or _OF_A_YDK.fullmatch(after):
        return ()
    if _LEFT_OPEN.search(text) and _COUNT_AFTER_A_MARK.search(text):
        return following[:1]
    if _parts_a_count(parts, after, names):
        return following[:1]
    if _is_plain(names, text) and _is_plain(names, after):
        return ()
    end = text[-80:]
    for size in range(1, len(following) + 1):
        joined = " ".join([end, *(line.text[:80] for line in following[:size])])
        last_break = len(joined) - len(following[size - 1].text[:80])
        for name in names.spans(joined):
            if (
                name.start < len(end)
                and name.end > last_break
                and _is_one_name(joined, name.start, len(end), name.end)
            ):
                return following[:size]
    return following[:1] if "·" in text and re.match(r"[·\[]", after) else ()


def _parts_a_count(parts: Sequence[Written], after: str, names: Names) -> bool:
    """Whether a line of several entries was wrapped between a name and its count."""
    is_left, is_wrapped = _COUNT_LEFT.search(parts[-1].text), _COUNT_WRAPPED.match(after)
    if not is_left and (not is_wrapped or parts[0].text[:1].isdecimal()):
        return False
    opening, end = (" ".join(part.text for part in some) for some in (parts[:2], parts[-2:]))
    first, last = names.spans(opening), names.spans(end)
    if not (first and last) or (len(first) < 2 and len(names.spans(after)) < 2):
        return False
    ends_with_a_name = not any(map(str.isalnum, end[last[-1].end :]))
    if _COUNT_LEFT.search(opening[: first[0].start].rstrip()):
        return bool(is_left) and not ends_with_a_name and after[:1].isalpha() and not read_heading(after)
    return bool(is_wrapped and ends_with_a_name and _COUNT_WRAPPED.match(opening[first[0].end :].lstrip()))


def _is_one_name(text: str, start: int, cut: int, end: int) -> bool:
    """Not `Harpie Lady` before the `3` of another entry, nor a name and the article of the next."""
    return any(map(str.isalpha, text[cut:end])) and (text[start:cut].strip().isdecimal() is False)


def _is_plain(names: Names, text: str) -> bool:
    entries = [piece for piece in pieces_of(names, text) if isinstance(piece, Typed)]
    lacks_its_last_count = len(entries) > 1 and entries[-2].is_counted and not entries[-1].is_counted
    return all(entry.card and not entry.remark for entry in entries) and not lacks_its_last_count

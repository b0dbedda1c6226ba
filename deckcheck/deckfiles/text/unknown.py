"""Text that the catalog does not know: a card all the same, a label, or chat around the list?"""

import re
from collections.abc import Sequence
from enum import Enum, auto

from deckcheck.deckfiles.decklist import Use
from deckcheck.deckfiles.ledger.claims import Ledger
from deckcheck.deckfiles.outline.items import Break, Headed, Item, Label, Listed
from deckcheck.deckfiles.wording.entries import FEW_COPIES
from deckcheck.deckfiles.wording.headers import is_header_line
from deckcheck.deckfiles.wording.headings import KINDS, OPENINGS, groups_in
from deckcheck.deckfiles.wording.names import LONGEST
from deckcheck.deckfiles.wording.words import (
    CATEGORIES,
    CHAT,
    DECKS,
    NOTHING,
    PLAYERS,
    Group,
    says,
    words_of,
)
from deckcheck.text import fold

_ADDRESS_OR_TIME = re.compile(
    r"://|www\.|\w@\w|\d[:h]\d\d|\d[/.-]\d+[/.-]\d|\d{6}|\d\d \d\d|\d[.,]\d\d|[€$£]"
)
_FIELD = re.compile(r"[^\W\d][^:\d]{0,30}: ?\S")
_MOST_WORDS = 9


class _Sort(Enum):
    CARD = auto()
    PERHAPS = auto()
    LABEL = auto()
    CHAT = auto()
    UNREAD = auto()
    HEADER = auto()


def sorted_out(items: Sequence[Item], ledger: Ledger) -> list[Item]:
    if all(item.card for item in items if isinstance(item, Listed)):
        return list(items)
    sorter, kept = _Sorter(items, ledger), list[Item]()
    for at, item in enumerate(items):
        if not isinstance(item, Listed) or item.card or item.is_stated:
            kept.append(item)
            continue
        sort = sorter.sort(at, item, kept[-1] if kept else None)
        if sort in (_Sort.CARD, _Sort.PERHAPS):
            kept.append(item._replace(is_sure=sort is _Sort.CARD))
        elif sort is _Sort.UNREAD:
            advice = "Write one card a line, or remove it."
            ledger.unread(item.cell, advice, room=max(FEW_COPIES - 1, len(item.line.name) // 4))
        elif sort is _Sort.HEADER:
            ledger.claim(item.cell, Use.HEADING)
        else:
            ledger.remark(item.cell)
            kept.append(Label(item.cell, item.cell.text if sort is _Sort.LABEL else ""))
    return kept


class _Sorter:
    """Judges a line by its own words, by its neighbours, and by how the rest of the list is written."""

    def __init__(self, items: Sequence[Item], ledger: Ledger) -> None:
        self._items, self._names = items, ledger.names
        sure = {
            at: item
            for at, item in enumerate(items)
            if isinstance(item, Listed) and self._is_like_a_card(item)
        }
        headings = {at: item.heading for at, item in enumerate(items) if isinstance(item, Headed)}
        self._sure = sure.keys()
        self._first, self._last = min([*sure, *headings], default=0), max(sure, default=-1)
        self._has_opening = self._first in headings and headings[self._first].group in OPENINGS
        typed = [item for item in sure.values() if not item.is_stated]
        bare = sum(not item.is_counted for item in typed)
        self._has_bare_names = bare > 0 or not sure
        self._writes_ones = bare < 2 and any(item.is_counted and item.line.copies == 1 for item in typed)
        self._is_of_codes = sum(not item.line.name for item in typed) * 2 > len(typed)
        has_heading = any(
            each.group in (*OPENINGS, *KINDS, Group.EXTRA, Group.SIDE) and not each.is_loose
            for each in headings.values()
        )
        has_header = any(isinstance(item, Listed) and is_header_line(item.line.name) for item in items[:3])
        self._is_anchored = bool(sure) or has_heading or has_header or self._names.catalog.takes_any_name
        self._is_anchored &= bool(typed) or not sure or has_heading  # Beside a code, text is only text.
        self._labelled_blocks = sum(
            items[at - 1] is Break.GAP and at - 2 >= 0 and at not in sure and at + 1 in sure
            for at, item in enumerate(items)
            if isinstance(item, Listed)
        )

    def sort(self, at: int, item: Listed, before: Item | None) -> _Sort:
        line, follows_card = item.line, isinstance(before, Listed) and not before.is_stated
        is_inside = self._first < at < self._last
        if line.passcode is not None or line.set_code:
            is_card = item.is_counted or self._is_of_codes or (follows_card and is_inside) or not self._sure
            return _Sort.CARD if is_card and not (line.name and _is_chat(line.name)) else _Sort.CHAT
        if (
            not item.is_counted
            and is_header_line(line.name)
            and not (follows_card and self._names.is_partial)
        ):
            return _Sort.HEADER
        if (
            fold(line.name) in NOTHING
            and not item.is_counted
            and isinstance(before, Headed)
            and not self._is_of_codes
        ):
            return _Sort.HEADER
        if self._names.mistyped(line.name):
            return _Sort.CARD
        touches = follows_card or isinstance(before, Headed) or at + 1 in self._sure
        if len(line.name) > LONGEST:
            return _Sort.UNREAD if is_inside and follows_card else _Sort.CHAT
        if item.is_counted:
            return self._sort_counted(item, is_inside=is_inside, touches=touches)
        if (
            self._is_of_codes
            and (is_inside or (touches and at > self._first))
            and not (_is_chat(line.name) and not line.name.isdecimal())
        ):
            return _Sort.UNREAD
        return self._sort_bare(at, line.name, before)

    def _sort_counted(self, item: Listed, *, is_inside: bool, touches: bool) -> _Sort:
        name, text = item.line.name, item.cell.text
        if self._names.catalog.takes_any_name and touches:
            return _Sort.CARD
        is_field = bool(_FIELD.match(text)) and not is_inside
        if is_field or name.endswith(":") or (_is_chat(name) and not (is_inside and touches)):
            return _Sort.CHAT
        if item.line.copies > FEW_COPIES and not (is_inside or self._names.is_partial):
            return _Sort.CHAT
        is_plain = not (self._is_sentence(name) or _is_chat(name) or len(self._names.spans(name)) > 1)
        return _Sort.CARD if is_plain and (is_inside or self._names.is_partial) else _Sort.PERHAPS

    def _sort_bare(self, at: int, text: str, before: Item | None) -> _Sort:
        follows_card = isinstance(before, Listed) and not before.is_stated
        leads_cards = at + 1 in self._sure
        is_category = says(text, CATEGORIES) and len(words_of(text)) <= 3
        if (
            _is_chat(text)
            and not text.endswith(":")
            and not (self._names.is_partial and follows_card and leads_cards)
        ):
            return _Sort.CHAT
        if is_category or len(groups_in(text)) > 2 or self._is_sentence(text) or not self._is_anchored:
            return _Sort.LABEL
        if at < self._first:
            is_set_apart = self._has_opening or Break.GAP in self._items[at : self._first]
            is_title = is_set_apart or not self._has_bare_names or says(text, DECKS | PLAYERS)
            return (
                _Sort.LABEL
                if self._has_opening or (is_title and not self._is_bare_and_partial)
                else _Sort.PERHAPS
            )
        if self._is_bare_and_partial:
            return _Sort.CARD if at < self._last else _Sort.PERHAPS
        if at > self._last and not (follows_card or isinstance(before, Headed)):
            return _Sort.CHAT
        if self._writes_ones:
            return _Sort.PERHAPS if follows_card and self._could_be_short_for_a_card(text) else _Sort.LABEL
        is_label = (
            not follows_card and leads_cards and (self._labelled_blocks > 1 or not self._has_bare_names)
        )
        return _Sort.LABEL if is_label else _Sort.PERHAPS

    @property
    def _is_bare_and_partial(self) -> bool:
        return self._names.is_partial and self._has_bare_names and not self._writes_ones

    def _is_like_a_card(self, item: Listed) -> bool:
        line = item.line
        is_counted = item.is_counted and line.copies <= FEW_COPIES and not _FIELD.match(item.cell.text)
        is_passcode = line.passcode is not None and 4 < len(item.cell.text) < 10
        return bool(item.card or is_passcode or (is_counted and not _is_chat(line.name)))

    def _is_sentence(self, text: str) -> bool:
        """A name may end in `!`, `?` or a full stop, so that tells nothing where many names are unknown."""
        endings = (",", ":") if self._names.is_partial else (",", ":", ";", ".", "!", "?", "…")
        is_field = bool(_FIELD.match(text)) and not self._names.is_partial
        return is_field or text.rstrip("*_ )").endswith(endings) or len(words_of(text)) > _MOST_WORDS

    def _could_be_short_for_a_card(self, text: str) -> bool:
        """`Imperm`, `MST`."""
        if self._names.is_partial or (text.isupper() and len(text) <= 4):
            return True
        return len(fold(text)) > 2 and 0 < len(self._names.catalog.containing(text)) <= 5


def _is_chat(text: str) -> bool:
    words = words_of(text)
    is_greeting = any("".join(words[:size]) in CHAT for size in (1, 2, 3))
    return is_greeting or bool(_ADDRESS_OR_TIME.search(text)) or (len(words) > 3 and words[-1] in CHAT)

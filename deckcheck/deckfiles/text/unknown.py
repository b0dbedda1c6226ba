"""Text that the catalog does not know: a card all the same, a label, or chat around the list?"""

import re
from collections.abc import Sequence
from enum import Enum, auto
from itertools import count, takewhile

from deckcheck.core.message import Message
from deckcheck.core.text import fold
from deckcheck.deckfiles.decklist import Use
from deckcheck.deckfiles.ledger.claims import MOST_COPIES, Ledger
from deckcheck.deckfiles.outline.items import Break, Headed, Item, Label, Listed
from deckcheck.deckfiles.wording.entries import FEW_COPIES, is_a_printing
from deckcheck.deckfiles.wording.headers import is_header_line, is_label
from deckcheck.deckfiles.wording.headings import OPENINGS, group_of, groups_in
from deckcheck.deckfiles.wording.names import LONGEST
from deckcheck.deckfiles.wording.words import (
    BELONGINGS,
    CATEGORIES,
    CHAT,
    DECKS,
    NOTHING,
    OPPONENTS,
    PLAYERS,
    Group,
    says,
    words_of,
)

_ADDRESS_OR_TIME = re.compile(
    r"://|www\.|\w@\w|\d[:h]\d\d|\d[/.-]\d+[/.-]\d|\d{6}|\d\d \d\d|\d[.,]\d\d|[€$£©]"
)
_FIELD = re.compile(r"[^\W\d][^:\d]{0,30}: ?\S")
_A_COUNT = re.compile(r"\b[x×]?[1-3]x? [^\W\d]|[x×][1-3]\b")
_NICKNAMES = re.compile(r"(?:^|: )[1-3]x? [^\W\d][^,;]*[,;] [1-3]x? [^\W\d]")
"""`Tenyi: 3 Ashuna, 2 Vishuda`"""
_PLAYER_ID = re.compile(r"0\d{9}")
"""Or a telephone number."""
_MOST_WORDS = 9
_FORM_TITLE = fold("Deck registration")


class _Sort(Enum):
    CARD = auto()
    PERHAPS = auto()
    """It is counted, and no error may rest on it."""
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
        if use := _field_in(item):
            ledger.claim(item.cell, use)
            kept.append(Label(item.cell, item.cell.text))
            continue
        sort = sorter.sort(at, item, kept[-1] if kept else None)
        if sort in (_Sort.CARD, _Sort.PERHAPS):
            kept.append(item._replace(is_sure=sort is _Sort.CARD))
        elif sort is _Sort.UNREAD:
            room = max(MOST_COPIES, len(item.line.name) // 4)
            ledger.unread(item.cell, Message("Write one card a line, or remove it."), room=room)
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
        cards = {
            at: item for at, item in enumerate(items) if isinstance(item, Listed) and self._is_a_card(item)
        }
        headings = {
            at: item.starts
            for at, item in enumerate(items)
            if isinstance(item, Headed)
            and item.starts not in (None, Group.ASIDE)
            and not item.heading.is_loose
        }
        typed = [item for item in cards.values() if not item.is_stated]
        bare = sum(not item.is_counted for item in typed)
        self._cards = cards.keys()
        self._first, self._last = min([*cards, *headings], default=0), max(cards, default=-1)
        self._has_opening = headings.get(self._first) in OPENINGS
        self._has_bare_names = bare > len(typed) / 10 or not cards
        self._writes_ones = not self._has_bare_names and any(item.line.copies == 1 for item in typed)
        self._is_of_codes = sum(not item.line.name for item in typed) * 2 > len(typed)
        has_header = any(isinstance(item, Listed) and is_header_line(item.line.name) for item in items[:3])
        self._is_a_list = bool(typed or headings) or has_header or self._names.catalog.takes_any_name
        self._has_labelled_blocks = sum(map(self._starts_a_block, range(2, len(items)))) > 1

    def sort(self, at: int, item: Listed, before: Item | None) -> _Sort:
        line = item.line
        follows_card = isinstance(before, Listed) and not before.is_stated
        is_inside = self._first < at < self._last
        if line.passcode is not None or line.set_code:
            is_card = item.is_counted or self._is_of_codes or (follows_card and is_inside) or not self._cards
            is_signed = at > self._last and isinstance(before, Label) and _PLAYER_ID.fullmatch(item.cell.text)
            return _Sort.CARD if is_card and not (is_signed or _is_chat(line.name)) else _Sort.CHAT
        if not item.is_counted and self._is_part_of_the_frame(line.name, before):
            return _Sort.HEADER
        if item.is_counted and is_a_printing(line.name) and not self._names.catalog.takes_any_name:
            return _Sort.CHAT  # `2 Ultra`, under a card.
        if self._is_a_subtotal(at, item) or self._speaks_of_a_card(item):
            return _Sort.LABEL
        if self._names.mistyped(line.name):
            return _Sort.CARD
        if group_of(line.name) and not self._names.is_partial:
            return _Sort.LABEL
        if len(line.name) > LONGEST:
            return _Sort.UNREAD if is_inside and follows_card else _Sort.CHAT
        touches = follows_card or isinstance(before, Headed) or at + 1 in self._cards
        if is_inside and touches and not item.is_counted and _NICKNAMES.search(line.name):
            return _Sort.UNREAD
        if item.is_counted:
            return self._sort_counted(item, is_inside=is_inside, touches=touches)
        if self._is_of_codes and (is_inside or (touches and at > self._first)):
            is_talk = _is_chat(line.name) or (line.name.endswith(":") and len(words_of(line.name)) > 3)
            return _Sort.CHAT if is_talk and not line.name.isdecimal() else _Sort.UNREAD
        return self._sort_by_words(at, line.name, before) or self._sort_by_place(at, line.name, before)

    def _is_part_of_the_frame(self, text: str, before: Item | None) -> bool:
        """`Card name` above the list, or `none` under `Side Deck`."""
        if isinstance(before, Headed) and fold(text) in NOTHING:
            return not self._is_of_codes
        if before is None and fold(text).startswith(_FORM_TITLE):
            return True
        return is_header_line(text) and not (isinstance(before, Listed) and self._names.is_partial)

    def _is_a_subtotal(self, at: int, item: Listed) -> bool:
        """`Tenyi package (9)`, above so many cards."""
        below = takewhile(self._cards.__contains__, count(at + 1))
        copies = [each.line.copies for row in below if isinstance(each := self._items[row], Listed)]
        is_like_a_card = item.line.copies <= FEW_COPIES and not says(item.line.name, CATEGORIES)
        return item.is_counted and not is_like_a_card and sum(copies) == item.line.copies

    def _speaks_of_a_card(self, item: Listed) -> bool:
        """`vs Jinzo` and `For Jinzo:` are a few letters from a name, and no slip."""
        text = item.line.name
        is_a_label = text.endswith(":") or not OPPONENTS.isdisjoint(words_of(text)[:1])
        return is_a_label and not item.is_counted and bool(self._names.spans(text))

    def _sort_counted(self, item: Listed, *, is_inside: bool, touches: bool) -> _Sort:
        """`3 Some New Card`, but also `3 hr. ago` and `Table: 4`."""
        name, is_partial = item.line.name, self._names.is_partial
        if self._names.catalog.takes_any_name and touches:
            return _Sort.CARD
        is_talk = _is_chat(name) or (
            _is_chat(item.cell.text.removeprefix(str(item.line.copies))) and not touches
        )
        if (
            name.endswith(":")
            or not (is_partial or any(map(str.isalpha, name)))
            or (is_talk and not (is_inside and touches))
        ):
            return _Sort.CHAT
        if not is_inside and (
            _FIELD.match(item.cell.text) or (item.line.copies > FEW_COPIES and not is_partial)
        ):
            return _Sort.CHAT
        is_figure = is_talk or item.line.copies > FEW_COPIES  # `Hand size: 5`
        is_plain = not (self._is_sentence(name) or is_figure or len(self._names.spans(name)) > 1)
        if is_partial and (touches or not name[0].islower()):
            return _Sort.CARD if is_plain else _Sort.PERHAPS
        if is_inside:
            return _Sort.CARD if is_plain and touches and name[0].isupper() else _Sort.PERHAPS
        is_above = not touches and self._has_opening and not self._items.index(item) > self._first
        return _Sort.PERHAPS if not is_above and (touches or self._could_be_a_card(name)) else _Sort.CHAT

    def _sort_by_words(self, at: int, text: str, before: Item | None) -> _Sort | None:
        is_among_cards = isinstance(before, Listed) and at + 1 in self._cards
        if _is_chat(text) and not text.endswith(":") and not (self._names.is_partial and is_among_cards):
            return _Sort.CHAT
        is_category = (says(text, CATEGORIES) and len(words_of(text)) <= 3) or len(groups_in(text)) > 2
        return _Sort.LABEL if is_category or self._is_sentence(text) or not self._is_a_list else None

    def _sort_by_place(self, at: int, text: str, before: Item | None) -> _Sort:
        follows_card = isinstance(before, Listed) and not before.is_stated
        if at < self._first and self._has_opening:
            return _Sort.LABEL
        if self._names.is_partial and self._has_bare_names:  # Here an unknown name is nothing unusual.
            return _Sort.CARD if self._first < at < self._last else _Sort.PERHAPS
        if at < self._first:
            is_set_apart = Break.GAP in self._items[at : self._first]
            is_title = is_set_apart or not self._has_bare_names or says(text, DECKS | PLAYERS)
            return _Sort.LABEL if is_title else _Sort.PERHAPS
        if at > self._last and not (follows_card or isinstance(before, Headed)):
            return _Sort.CHAT
        if self._writes_ones:
            return _Sort.PERHAPS if follows_card and self._is_short_for_a_card(text) else _Sort.LABEL
        if at > self._last:
            return _Sort.PERHAPS if self._could_be_a_card(text) else _Sort.LABEL
        is_one_of_several = self._has_labelled_blocks or not self._has_bare_names
        return (
            _Sort.LABEL if not follows_card and at + 1 in self._cards and is_one_of_several else _Sort.PERHAPS
        )

    def _is_a_card(self, item: Listed) -> bool:
        """Surely enough to tell where the list is, and how it is written."""
        line = item.line
        if item.card or (line.passcode is not None and 4 < len(item.cell.text) < 10):
            return True
        if not self._names.is_partial:
            return bool(self._names.mistyped(line.name))
        is_counted = item.is_counted and line.copies <= FEW_COPIES
        return is_counted and not (_FIELD.match(item.cell.text) or _is_chat(line.name))

    def _starts_a_block(self, at: int) -> bool:
        is_unknown = isinstance(self._items[at], Listed) and at not in self._cards
        return is_unknown and self._items[at - 1] is Break.GAP and at + 1 in self._cards

    def _is_sentence(self, text: str) -> bool:
        """A name may end in `!`, `?` or a full stop, so that tells nothing where many names are unknown."""
        endings = (",", ":") if self._names.is_partial else (",", ":", ";", ".", "!", "?", "…")
        is_field = bool(_FIELD.match(text)) and not self._names.is_partial
        return is_field or text.rstrip("*_ )").endswith(endings) or len(words_of(text)) > _MOST_WORDS

    def _could_be_a_card(self, text: str) -> bool:
        """One that is too new for the catalog, or a nickname."""
        if is_label(text) or says(text, DECKS | PLAYERS):
            return False
        return (text[0].isupper() and len(words_of(text)) > 1) or self._is_short_for_a_card(text)

    def _is_short_for_a_card(self, text: str) -> bool:
        """`Imperm`, `MST`."""
        if self._names.is_partial or (text.isupper() and 2 < len(text) <= 4):
            return True
        return len(fold(text)) > 2 and 0 < len(self._names.catalog.containing(text)) <= 5


def _field_in(item: Listed) -> Use | None:
    """`Player: Ann Lee` and `Mat: Jinzo` say what they are, whatever the catalog lacks."""
    label, _, value = item.line.name.partition(":")
    if item.is_counted or not value.strip() or _A_COUNT.search(value):
        return None
    return Use.PLAYER if fold(label) in PLAYERS else Use.TITLE if fold(label) in BELONGINGS else None


def _is_chat(text: str) -> bool:
    words = words_of(text)
    is_greeting = any("".join(words[:size]) in CHAT for size in (1, 2, 3))
    return is_greeting or bool(_ADDRESS_OR_TIME.search(text)) or (len(words) > 3 and words[-1] in CHAT)

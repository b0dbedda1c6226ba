"""Reading lines: each gives cards, headings, counts, or text that is sorted out once all are read."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from deckcheck.core import limits
from deckcheck.core.errors import InputError
from deckcheck.deckfiles.codes import omega, ydk, ydke
from deckcheck.deckfiles.decklist import Line, Use
from deckcheck.deckfiles.ledger.claims import Ledger
from deckcheck.deckfiles.ledger.pages import PICTURE, Cell
from deckcheck.deckfiles.outline.items import Break, Headed, Item, Label, Listed
from deckcheck.deckfiles.text.counts import Count, Token, with_counts
from deckcheck.deckfiles.text.tidying import Written, lines_apart, sender_of, tidied
from deckcheck.deckfiles.text.unknown import sorted_out
from deckcheck.deckfiles.wording.entries import Typed, read_entry
from deckcheck.deckfiles.wording.headings import KINDS, Heading, group_of
from deckcheck.deckfiles.wording.pieces import Each, pieces_of
from deckcheck.deckfiles.wording.words import Group

_COMMENT = re.compile(r"#(?!\d{1,3}\W+\w)|//")
_YDK_ON_ONE_LINE = re.compile(
    r"(?:#created by [^#]*)?(#main(?: +(?:\d{3,10}|#extra|!side))+)$", re.IGNORECASE
)
"""As a form's short answer holds it."""
_WHOLE_DECK = 100
_SHORTEST_CODE = 12


def read_lines(cells: Sequence[Cell], ledger: Ledger) -> list[Item]:
    return settled(tokens_of(cells, ledger), ledger)


def settled(tokens: Sequence[Token], ledger: Ledger) -> list[Item]:
    return sorted_out(with_counts(tokens, ledger), ledger)


def tokens_of(cells: Sequence[Cell], ledger: Ledger) -> list[Token]:
    limits.CARDS.enforce(sum(cell.text.isdecimal() for cell in cells))
    lines = tidied(cells, ledger)
    reader = _LineReader(ledger, is_ydk=ydk.is_ydk([line.text for line in lines]))
    read, size = [], 0
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        if found := list(reader.tokens(line, following)):
            read.append((line, found))
            size += sum(each.line.copies for each in found if isinstance(each, Listed) and each.card)
            ledger.enforce_size(size)
    steps = [1, *(lines_apart(before.last, after.cell) for (before, _), (after, _) in pairwise(read))]
    usual = max(1, sorted(steps)[len(steps) // 2])  # A list may be double-spaced.
    tokens: list[Token] = []
    for step, (_, found) in zip(steps, read, strict=False):
        tokens += [Break.GAP, *found] if step > usual else found
    return _with_marks(tokens)


def stated_items(lines: Sequence[tuple[Line, Cell]], ledger: Ledger) -> list[Item]:
    """The cards of a code, or of a program's file."""
    return [
        Break.CODE,
        *(Listed(line, cell, ledger.card_of(line), is_counted=True, is_stated=True) for line, cell in lines),
    ]


class _LineReader:
    def __init__(self, ledger: Ledger, *, is_ydk: bool) -> None:
        self._ledger, self._names, self._is_ydk = ledger, ledger.names, is_ydk
        self._is_in_trailer = False
        self._each = 0
        """The count that a line gave to all the cards below it."""

    def tokens(self, line: Written, following: Written | None) -> Iterator[Token]:
        cell, text = line.cell, line.text
        self._is_in_trailer = ydk.starts_trailer(text) or (self._is_in_trailer and text[:1] in "#$")
        if self._is_in_trailer:
            self._ledger.claim(cell, Use.TRAILER)
        elif self._is_ydk and (passcode := ydk.passcode_on(text)) is not None:
            card = self._names.catalog.by_passcode(passcode)
            yield Listed(Line(1, passcode=passcode), cell, card)
        elif self._is_ydk and text.startswith("!") and not self._is_heading(text):
            yield Headed(Heading(Group.SIDE), cell)  # As the simulators read it.
        elif len(text) >= _SHORTEST_CODE - 2 and (link := ydke.find(text)):
            yield from self._around_link(cell, text, link)
        elif len(text) >= _SHORTEST_CODE and " " not in text and omega.is_whole(text):
            yield from self._code(cell, omega.read(text))
        elif run_on := _YDK_ON_ONE_LINE.match(text):
            yield from (token for word in run_on[1].split() for token in self._pieces(cell, word))
        elif _COMMENT.match(text) and not self._is_heading(text):
            yield from self._comment(cell, text, following)
        elif sender_of(text) and not read_entry(self._names, text).is_counted:
            self._ledger.claim(cell, Use.TITLE)  # Players call themselves after cards.
            yield Label(cell, "")
        elif text != PICTURE:
            yield from self._pieces(cell, text)

    def _is_heading(self, text: str) -> bool:
        first = next(iter(pieces_of(self._names, text)), None)
        return isinstance(first, Heading) and not text.lower().startswith(ydk.SIGNATURES)

    def _comment(self, cell: Cell, text: str, following: Written | None) -> Iterator[Token]:
        below = read_entry(self._names, following.text) if following else None
        if below and below.card and not below.line.name:
            named = {card for mention in self._names.mentions(text) for card in mention.cards}
            if named == {below.card}:
                self._ledger.claim(cell, Use.DETAIL)
                return
        yield Label(cell, text)

    def _pieces(self, cell: Cell, text: str) -> Iterator[Token]:
        for piece in pieces_of(self._names, text):
            if isinstance(piece, Each):
                self._each = piece.copies
                self._ledger.claim(cell, Use.COUNT)
            elif isinstance(piece, Typed):
                if piece.is_counted:
                    self._each = 0
                elif self._each and (piece.card or self._names.may_be_a_card(piece.line.name)):
                    piece = piece._replace(line=piece.line._replace(copies=self._each), is_counted=True)
                if piece.remark and not self._is_ydk:
                    self._ledger.remark(cell, piece.remark)
                yield Listed(piece.line, cell, piece.card, piece.is_counted)
            elif isinstance(piece, Heading):
                self._each = 0
                yield Headed(piece, cell)
            else:
                yield Count(piece, cell) if isinstance(piece, int) else Label(cell, piece)

    def _around_link(self, cell: Cell, text: str, link: re.Match[str]) -> Iterator[Token]:
        before, after = text[: link.start()], text[link.end() :].lstrip("! ")
        # What leads up to a link introduces it, as `Main and Side:` does.
        yield from (
            each for each in self._pieces(cell, before) if isinstance(each, Listed) and each.is_counted
        )
        if group_of(before) is Group.SIDE:
            yield Headed(Heading(Group.SIDE), cell)
        try:
            yield from self._code(cell, ydke.read(link[0]))
        except InputError as error:
            self._ledger.fail(cell, error, room=_WHOLE_DECK)
        pieces = pieces_of(self._names, after)
        if more := ydke.find(after):
            yield from self._around_link(cell, after, more)
        elif len(pieces) == 1 and isinstance(pieces[0], Typed) and not pieces[0].is_counted:
            # Some builders put the deck's name there.
            if not text[link.end() :].startswith(" "):
                self._ledger.title = after.partition("&")[0].strip("! \"'`<>")
                self._ledger.claim(cell, Use.TITLE)
        else:
            yield from self._pieces(cell, after)

    def _code(self, cell: Cell, lines: Sequence[Line]) -> Iterator[Token]:
        yield from stated_items([(line, cell) for line in lines], self._ledger)
        self._ledger.has_list = True
        self._ledger.claim(cell, Use.HEADING if lines else Use.TRAILER)


def _with_marks(tokens: list[Token]) -> list[Token]:
    """`Side: 2 Name` is a heading, unless several lines begin so: then it marks its own line alone."""
    pairs = [
        (token.cell, token.heading.group)
        for token, after in pairwise(tokens)
        if isinstance(token, Headed) and isinstance(after, Listed) and token.cell == after.cell
        if token.heading.group and (token.heading.group.section or token.heading.group in KINDS)
    ]
    lines = Counter(group for _, group in pairs)
    # The Main Deck and the Side Deck may each have a line of `Monsters: …`.
    marks = {cell: group.section for cell, group in pairs if lines[group] > (1 if group.section else 3)}
    if not marks:
        return tokens
    return [
        each._replace(line=each.line._replace(section=marks[each.cell]))
        if isinstance(each, Listed) and marks.get(each.cell)
        else each
        for each in tokens
        if not (isinstance(each, Headed) and each.cell in marks)
    ]

"""Counts that stand on lines of their own, above or below their cards."""

from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple, TypeGuard

from deckcheck.core.message import Message
from deckcheck.deckfiles.decklist import Use
from deckcheck.deckfiles.ledger.claims import Ledger, Query, cited
from deckcheck.deckfiles.ledger.pages import Cell
from deckcheck.deckfiles.outline.items import Break, Headed, Item, Label, Listed
from deckcheck.deckfiles.wording.entries import FEW_COPIES
from deckcheck.deckfiles.wording.headings import Heading

_FARTHEST = 10
"""A page that was copied may have a card's type and price between its name and its count."""


class Count(NamedTuple):
    number: int
    cell: Cell


Token = Item | Count


def with_counts(tokens: Sequence[Token], ledger: Ledger) -> list[Item]:
    read = list(tokens)
    if any(isinstance(token, Count) for token in read):
        read = _with_columns_joined(_without_page_numbers(read, ledger), ledger)
    counts = [at for at, token in enumerate(read) if isinstance(token, Count) and token.number <= FEW_COPIES]
    if _head_groups(read, counts):
        read, counts = _with_groups(read, counts, ledger), []
    step = _direction(read, counts, ledger) if counts else 0
    for at in counts:
        count, owner = read[at], _owner(read, at, step, ledger)
        if isinstance(count, Count) and owner is not None and isinstance(card := read[owner], Listed):
            read[owner] = card.with_count(count.number)
            read[at] = Label(count.cell, "")
            ledger.claim(count.cell, Use.COUNT)
    items: list[Item] = []
    for token in read:
        if isinstance(token, Count):
            _add_number(items, token, ledger)
        elif not isinstance(token, Label) or token.text:
            items.append(token)
    return items


def _without_page_numbers(tokens: list[Token], ledger: Ledger) -> list[Token]:
    """In a list that writes its counts beside the names, a lone number may be a page's, or of likes."""
    lone = [token for token in tokens if isinstance(token, Count) and token.number <= FEW_COPIES]
    beside = sum(isinstance(token, Listed) and token.is_counted for token in tokens)
    if not lone or beside < 2 * len(lone) or not all(token.cell.text.isdecimal() for token in lone):
        return tokens
    are_in_order = len(lone) > 1 and all(two.number == one.number + 1 for one, two in pairwise(lone))
    problem = Message("{text} may be no count.", text=cited(lone[0].cell))
    query = Query(problem, Message("Write the count beside each name."))
    if not (are_in_order or ledger.takes_other_way("lone number", query)):
        return tokens
    for number in lone:
        ledger.claim(number.cell, Use.NOTE)
    return [token for token in tokens if token not in lone]


def _with_columns_joined(tokens: list[Token], ledger: Ledger) -> list[Token]:
    """Text that is copied from a PDF may give a whole column of counts, then its column of names."""
    runs = [list(run) for _, run in groupby(tokens, lambda token: (type(token), _is_bare(token)))]
    for at, run in enumerate(runs):
        counts = [token for token in run if isinstance(token, Count) and token.number <= FEW_COPIES]
        if len(counts) < max(len(run), 2):
            continue
        columns = ([*filter(_is_bare, each)] for each in (*runs[at + 1 : at + 2], *runs[:at][-1:]))
        if names := next((column for column in columns if len(column) == len(counts)), None):
            joined = {name: name.with_count(count.number) for name, count in zip(names, counts, strict=True)}
            for each in runs[max(0, at - 1) : at + 2]:
                each[:] = [joined.get(token, token) if isinstance(token, Listed) else token for token in each]
            for count in counts:
                ledger.claim(count.cell, Use.COUNT)
            run.clear()
        elif len(counts) > FEW_COPIES:
            ledger.unread(counts[0].cell, Message("Write each beside its card."), room=ledger.least)
            run.clear()
    return [token for run in runs for token in run]


def _head_groups(tokens: Sequence[Token], counts: Sequence[int]) -> bool:
    """Whether each count stands above all the cards that have it: 3, then 2, then 1."""
    bare = [at for at, token in enumerate(tokens) if _is_bare(token) and token.card]
    if not counts or len(bare) <= 1.5 * len(counts) or bare[0] < counts[0]:
        return False
    marks = [token for at, token in enumerate(tokens) if at in counts or isinstance(token, Headed)]
    return not any(
        isinstance(one, Count) and isinstance(other, Count) and one.number == other.number
        for one, other in pairwise(marks)
    )


def _with_groups(tokens: Sequence[Token], counts: Sequence[int], ledger: Ledger) -> list[Token]:
    read: list[Token] = []
    copies = 0
    for at, token in enumerate(tokens):
        if isinstance(token, Count) and at in counts:
            copies = token.number
            ledger.claim(token.cell, Use.COUNT)
            continue
        if isinstance(token, Headed):
            copies = 0
        is_card = _is_bare(token) and (token.card or ledger.names.may_be_a_card(token.line.name))
        read.append(token.with_count(copies) if copies and is_card and isinstance(token, Listed) else token)
    return read


def _is_bare(token: Token) -> TypeGuard[Listed]:
    return isinstance(token, Listed) and not token.is_counted


def _direction(tokens: Sequence[Token], counts: Sequence[int], ledger: Ledger) -> int:
    """1 if counts come before their cards, -1 if after: whichever leaves fewer with no card."""
    before, after = (sum(_owner(tokens, at, step, ledger) is None for at in counts) for step in (1, -1))
    if before == after:
        before, after = (
            sum(tokens[at + step : at + step + 1] == [Break.GAP] for at in counts) for step in (1, -1)
        )
    if before != after or before == len(counts):
        return 1 if before < after else -1
    query = Query(
        Message("The counts on lines of their own were given to the cards above them."),
        Message("Write each beside its card."),
    )
    return 1 if ledger.takes_other_way("counts", query, "ignored-text") else -1


def _owner(tokens: Sequence[Token], at: int, step: int, ledger: Ledger) -> int | None:
    unknown = None
    for other in range(at + step, at + step * (_FARTHEST + 1), step):
        token = tokens[other] if 0 <= other < len(tokens) else None
        if token is Break.GAP or isinstance(token, Label):
            continue
        if not isinstance(token, Listed) or token.is_counted:
            break
        if token.card or ledger.names.mistyped(token.line.name):
            return other
        # Text at the edge of the list is a title or a signature.
        beyond = tokens[max(0, other + step) : other + step + 1]
        is_inside = any(isinstance(each, Count | Headed | Listed) for each in beyond)
        unknown = other if unknown is None and (is_inside or ledger.names.is_partial) else unknown
    return unknown


def _add_number(items: list[Item], count: Count, ledger: Ledger) -> None:
    """A number that is no card's count."""
    last = items[-1] if items else None
    if isinstance(last, Headed) and last.heading.size is None:
        items[-1] = last._replace(heading=last.heading._replace(size=count.number))
        ledger.claim(count.cell, Use.TOTAL)
    elif count.number <= FEW_COPIES and isinstance(last, Listed) and (last.card or last.is_counted):
        ledger.unread(count.cell, Message("It is a count with no card. Write the name beside it."))
    elif isinstance(last, Listed) and last.card:
        items.append(Headed(Heading(None, count.number, is_total=True), count.cell))

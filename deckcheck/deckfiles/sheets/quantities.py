"""Which column of a lane gives the copies: small numbers beside cards, unless they are something else."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from deckcheck.core.deck import Section
from deckcheck.core.finding import Finding
from deckcheck.core.message import Message, Prose
from deckcheck.core.phrases import quoted
from deckcheck.deckfiles.ledger.claims import MOST_COPIES, Ledger, Query
from deckcheck.deckfiles.ledger.places import column_letter
from deckcheck.deckfiles.sheets.contents import Column
from deckcheck.deckfiles.sheets.lanes import Lane
from deckcheck.deckfiles.wording.entries import FEW_COPIES
from deckcheck.deckfiles.wording.headers import header_of, header_word
from deckcheck.deckfiles.wording.headings import groups_in
from deckcheck.deckfiles.wording.words import (
    ASIDES,
    HEADERS,
    MATCHUPS,
    NEEDS,
    PLANS,
    VAGUE_QUANTITIES,
    Header,
    says,
)

_MAY_BE_COUNTS = (None, Header.QUANTITY, Header.NAME, Header.CODE)
_INITIALS = {"M": Section.MAIN, "E": Section.EXTRA, "X": Section.EXTRA, "S": Section.SIDE}


class Quantities(NamedTuple):
    columns: Mapping[int, Section | None]
    """One, or one for each section."""
    includes_side: bool = False
    """Whether the column with no section also counts the Side Deck's copies."""
    blank: int | None = None
    """What a blank means, if the table shows it."""
    flags: Mapping[int, Section] = {}
    """The columns in which a 1 only ticks a section."""


def quantities_of(lane: Lane, ledger: Ledger) -> Quantities:
    columns = [column for column in lane.others if _could_count(column, lane)]
    sections = {column.number: section for column in columns if (section := section_named(column.title))}
    initials = {each.number: _INITIALS.get(each.title.upper()) for each in lane.others if each.is_numeric}
    if Section.MAIN in initials.values() and Section.SIDE in initials.values():
        return Quantities({number: section for number, section in initials.items() if section})
    unnamed = [column for column in columns if column.number not in sections]
    if not sections and _add_up(unnamed, lane, ledger):
        return Quantities({column.number: None for column in unnamed})
    plain = _best(unnamed, lane, ledger)
    if plain and _are_flags([each for each in columns if each.number in sections], plain, ledger):
        return Quantities({plain.number: None}, flags=sections)
    if len(sections) + bool(plain) > 1:
        if plain and Section.MAIN not in sections.values():
            side = [column for column in columns if sections.get(column.number) is Section.SIDE]
            includes = bool(side) and _includes(plain, side[0], ledger)
            return Quantities({plain.number: None, **sections}, includes)
        return Quantities(sections)
    only = plain or next((column for column in columns if column.number in sections), None)
    if only is None:
        for column in lane.others:
            if (
                column.is_numeric
                and column.title
                and header_of(column.title) is None
                and not _is_a_row_a_copy(lane)
            ):
                problem = Message("The column {column} was not taken for the copies.", column=_named(column))
                fix = Message("If it gives them, head it Quantity.")
                ledger.notes.append(Finding("ignored-text", problem, fix))
        return Quantities({})
    return Quantities({only.number: None}, blank=_meaning_of_blank(only, lane))


def section_named(title: str) -> Section | None:
    """`Side`, `Side Qty`, `In the Side Deck?`. Not `Side out`, nor `Extra copies owned`."""
    named = {group.section for group in groups_in(title)} - {None}
    is_of_something_else = header_of(title) in (Header.DETAIL, Header.OWNED) or says(title, PLANS | MATCHUPS)
    return named.pop() if len(named) == 1 and not is_of_something_else else None


def _could_count(column: Column, lane: Lane) -> bool:
    header = header_of(column.title)
    if header in (Header.QUANTITY, Header.OWNED) and not section_named(column.title):
        return bool(column.texts) and not _counts_rows(column, lane)
    beside = {row: count for row, count in column.counts.items() if row in lane.rows}
    if not (beside and column.is_numeric):
        return False
    if section := section_named(column.title):
        cards = [card for row, card in lane.cards.cards.items() if column.counts.get(row)]
        is_of_spares = section is Section.EXTRA and sum(
            card.is_extra_deck_monster for card in cards
        ) * 2 < len(cards)
        return not (numbers_rows(column, lane) or is_of_spares)
    if (header not in _MAY_BE_COUNTS and header_word(column.title) not in VAGUE_QUANTITIES) or says(
        column.title, ASIDES
    ):
        return False
    if lane.cards.has_own_counts or (says(column.title, NEEDS) and _gaps(column, lane)):
        return False
    # Under a short list, its total would outweigh the copies.
    copies = [count for row, count in beside.items() if row in lane.cards.rows] or list(beside.values())
    is_small = sum(count <= FEW_COPIES for count in copies) >= 0.8 * len(copies)
    # A total beside the table fills few cells. Counts that are left blank for one copy are next to the names.
    is_dense = len(beside) * 3 > len(lane.rows) or abs(column.number - lane.cards.number) == 1
    is_vague = header_word(column.title) in VAGUE_QUANTITIES or not column.title
    return (
        (is_small or (is_vague and len(lane.rows) > 100) or (len(lane.rows) < 3 and is_vague))
        and is_dense
        and not (
            numbers_rows(column, lane)
            or _is_level(column, lane)
            or (_is_a_row_a_copy(lane) and not is_vague)
            or _counts_rows(column, lane)
        )
    )


def numbers_rows(column: Column, lane: Lane) -> bool:
    rows = lane.rows
    beside = [count for row, count in column.counts.items() if row in rows]
    steps = [after - before for before, after in pairwise(beside)]
    return len(steps) > 2 and steps.count(1) >= 0.8 * len(steps)


def _is_level(column: Column, lane: Lane) -> bool:
    levels = {row: card.level for row, card in lane.cards.cards.items() if card.level}
    return len(levels) > 2 and all(column.counts.get(row) == level for row, level in levels.items())


def _is_a_row_a_copy(lane: Lane) -> bool:
    cards = list(lane.cards.texts.values())
    return sum(before == after for before, after in pairwise(cards)) * 4 > len(cards)


def _counts_rows(column: Column, lane: Lane) -> bool:
    """In a table with a row a copy, a column may repeat how many rows each card has, or number them."""
    if not _is_a_row_a_copy(lane):
        return False
    texts, seen = lane.cards.texts, Counter[str]()
    rows, fitting = Counter(texts.values()), 0
    for row, text in texts.items():
        seen[text] += 1
        fitting += column.counts.get(row) in (rows[text], seen[text])
    return fitting > 0.9 * len(texts) and set(column.counts.values()) != {1}


def _gaps(column: Column, lane: Lane) -> int:
    """The cards to which it gives no copy."""
    return sum(not column.counts.get(row) for row in lane.cards.cards)


def _add_up(columns: Sequence[Column], lane: Lane, ledger: Ledger) -> bool:
    """`Foil` and `Plain`: only together do they count a deck."""
    if len(columns) < 2 or any(header_of(column.title) for column in columns):
        return False
    sums = [sum(column.counts.get(row, 0) for column in columns) for row in lane.cards.cards]
    is_a_deck = sum(sums) >= ledger.least and all(0 < copies <= MOST_COPIES for copies in sums)
    return is_a_deck and all(sum(column.counts.values()) < 0.8 * sum(sums) for column in columns)


def _best(columns: Sequence[Column], lane: Lane, ledger: Ledger) -> Column | None:
    def rank(column: Column) -> tuple[int, int]:
        header, word = header_of(column.title), header_word(column.title)
        if header is Header.QUANTITY:
            words = HEADERS[header]
            return 0, words.index(word) if word in words else len(words)
        is_vague = word in VAGUE_QUANTITIES or word == "deck"
        if is_vague or header is Header.OWNED:
            return (1, 0) if is_vague else (3, 0)
        # A column of what is missing or on order leaves out many cards, and one of limits hardly varies.
        is_partial = _gaps(column, lane) * 4 >= len(lane.rows)
        return 2, is_partial + (set(column.counts.values()) == {MOST_COPIES})

    if not columns:
        return None
    best = min(map(rank, columns))
    first, *rivals = sorted(
        (column for column in columns if rank(column) == best),
        key=lambda column: abs(column.number - lane.cards.number),
    )
    if best[0] == 2 and ledger.is_collection:
        return next((column for column in columns if header_of(column.title) is Header.OWNED), first)
    for rival in [column for column in rivals if column.counts != first.counts][:2]:
        problem = Message(
            "The column {first} and the column {second} could both be the copies, and the first was taken.",
            first=_named(first),
            second=_named(rival),
        )
        query = Query(problem, Message("Head the right one, and only it, Quantity."))
        if ledger.takes_other_way(f"counts {rival.number}", query, "ignored-text"):
            return rival
    return first


def _are_flags(columns: Sequence[Column], plain: Column, ledger: Ledger) -> bool:
    """`is_side`, with nothing but 0 and 1, beside cards that have their copies in another column."""
    counts = [
        (count, plain.counts.get(row, 0)) for each in columns for row, count in each.counts.items() if count
    ]
    if (
        not all(count == 1 and copies for count, copies in counts)
        or sum(copies > 1 for _, copies in counts) < 2
    ):
        return False
    problem = Message(
        "The column {column} was read as ticks, and may give copies.", column=_named(columns[0])
    )
    query = Query(problem, Message("Head one column Main, and one Side."))
    is_sure = len(columns) > 1 or columns[0].title.lower().startswith("is") or "?" in columns[0].title
    return is_sure or not ledger.takes_other_way("flags", query, "ignored-text")


def _includes(plain: Column, side: Column, ledger: Ledger) -> bool:
    sided = {row: count for row, count in side.counts.items() if count}
    if not sided or any(plain.counts.get(row, 0) < count for row, count in sided.items()):
        return False
    if sum(plain.counts[row] == count for row, count in sided.items()) > 2 or "total" in header_word(
        plain.title
    ):
        return True
    problem = Message(
        "The column {column} was read as the Main Deck's copies, and may include those of the column {side}.",
        column=_named(plain),
        side=_named(side),
    )
    query = Query(problem, Message("Head one column Main, and one Side."))
    return ledger.takes_other_way("includes side", query, "ignored-text")


def _meaning_of_blank(column: Column, lane: Lane) -> int | None:
    """A list that never writes 1 leaves it out. In a collection's column for the deck, a blank is 0."""
    blanks = lane.cards.cards.keys() - column.texts.keys()
    if len(blanks) + len(column.counts) > 3 and {0, 1}.isdisjoint(column.counts.values()):
        return 1
    has_owned = any(header_of(other.title) is Header.OWNED and other is not column for other in lane.others)
    return 0 if has_owned and len(blanks) > 1 else None


def _named(column: Column) -> Prose:
    return quoted(column.title) if column.title else column_letter(column.number)

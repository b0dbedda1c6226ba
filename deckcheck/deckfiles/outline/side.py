"""Finding a Side Deck that has no heading."""

from collections.abc import Iterator
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from deckcheck.core.deck import Section
from deckcheck.core.message import Message, Plural, Prose
from deckcheck.deckfiles.decklist import Use
from deckcheck.deckfiles.ledger.claims import Query, cited
from deckcheck.deckfiles.ledger.pages import PICTURE, Cell
from deckcheck.deckfiles.outline.division import FULL_SIDE, MOST_IN_A_SIDE, Division
from deckcheck.deckfiles.outline.items import Break, Label
from deckcheck.deckfiles.outline.unnamed import find_side_by_mark
from deckcheck.deckfiles.wording.headings import groups_in, read_heading
from deckcheck.deckfiles.wording.words import CATEGORIES, NOTHING, PLANS, WITHOUT, Group, says, words_of

_USUAL_EXTRA = 15
_LARGE_SIDE = 10
_MAY_SPEAK_OF_A_SIDE = {Use.NOTE, Use.TOTAL, Use.TITLE, Use.HEADING, Use.COUNT, Use.QUOTED}
_FIX = Message('Write "Side Deck" above them if they are, and "Side Deck: none" at the end if they are not.')


class _Side(NamedTuple):
    """Entries that may be the Side Deck."""

    start: int
    end: int
    is_likely: bool
    is_settled: bool = False


def find_side(division: Division) -> None:
    ledger = division.ledger
    is_empty = _is_said_to_be_empty(division)
    mention = None if is_empty else _mention_of_side(division)
    side = _second_code(division) or _after_extra_deck(division)
    if not (is_empty or side):
        side, above = _set_apart(division, is_mentioned=mention is not None), _set_above(division)
        if side and above and not side.is_settled and _is_other_way(division, above):
            return
        side = side or above
    if side:
        size, place = division.size(None, side.start, side.end), division.cards[side.start].cell.place
        query = _query(size, place, is_likely=side.is_likely)
        if side.is_settled:
            ledger.notes.append(query.finding("assumed-side"))
        is_flipped = not side.is_settled and ledger.takes_other_way(
            "side", query, "assumed-side" * side.is_likely
        )
        if side.is_likely is not is_flipped:
            division.move(side.start, side.end, Section.SIDE)
    if division.size(Section.SIDE) or (not is_empty and find_side_by_mark(division, mention)) or side:
        return
    if mention:
        problem = Message("{text} speaks of a Side Deck, and none was found.", text=cited(mention))
        ledger.doubt_division(
            Query(problem, Message('Write "Side Deck" above its cards, or "Side Deck: none".'))
        )
    elif picture := next((cell for cell in ledger.cells() if cell.text == PICTURE), None):
        problem = Message(
            "There is a picture ({place}), which cannot be read, and no Side Deck.", place=picture.place
        )
        ledger.doubt(Query(problem, Message("Ask whether the picture is part of the list.")))


def run_on_from_a_mark(division: Division) -> None:
    """One `SB:` or `(side)` may stand for the cards below it too."""
    cards = division.cards
    sided = [at for at in range(len(cards)) if division.home(at) is Section.SIDE]
    marked = [at for at, card in enumerate(cards) if card.line.section]
    if len(sided) != 1 or marked != sided or not division.is_whole(start := sided[0]):
        return
    last = max((at for at, card in enumerate(cards) if not card.is_extra), default=start)
    end = min([last + 1, *(at for at in (*division.apart, *division.headed) if at > start)])
    size = division.size(None, start, end)
    if _LARGE_SIDE <= size <= MOST_IN_A_SIDE:
        query = _query(size, cards[start].cell.place, is_likely=True)
        if not division.ledger.takes_other_way("side", query, "assumed-side"):
            division.move(start, end, Section.SIDE)


def _is_other_way(division: Division, side: _Side) -> bool:
    """Take a second guess at the Side Deck, in a reading of its own."""
    size, place = division.size(None, side.start, side.end), division.cards[side.start].cell.place
    if is_taken := division.ledger.takes_other_way("other side", _query(size, place, is_likely=False)):
        division.move(side.start, side.end, Section.SIDE)
    return is_taken


def _is_said_to_be_empty(division: Division) -> bool:
    """A bare heading does not say so in a key below the cards, nor in a .ydk beside typed ones."""
    if Section.SIDE not in division.said:
        return False
    is_key = min(division.headed, default=0) == len(division.cards)
    could_hide_one = division.size(Section.MAIN) >= division.ledger.least - 1 + _LARGE_SIDE
    is_beside_a_file = len({bool(card.line.name) for card in division.cards if card.card}) > 1
    is_none = any(total.group is Group.SIDE and not total.size for total in division.totals)
    return is_none or not (is_beside_a_file or (is_key and could_hide_one))


def _second_code(division: Division) -> _Side | None:
    """A few cards in a code of their own, after the code of a deck."""
    start = max((at for at, opener in division.apart.items() if opener is Break.CODE), default=0)
    cards, main = division.cards[start:], division.size(Section.MAIN, 0, start)
    if not division.is_whole(start) or all(card.is_extra for card in cards):
        return None
    is_few = division.size(None, start) <= MOST_IN_A_SIDE
    return _Side(start, len(division.cards), main >= division.ledger.least) if is_few else None


def _query(size: int, place: Prose, *, is_likely: bool) -> Query:
    read = Plural(
        "The {count:,} card from {place} has no heading, and was read as the Side Deck.",
        "The {count:,} cards from {place} have no heading, and were read as the Side Deck.",
        size,
        place=place,
    )
    perhaps = Plural(
        "The {count:,} card from {place} has no heading, and may be the Side Deck.",
        "The {count:,} cards from {place} have no heading, and may be the Side Deck.",
        size,
        place=place,
    )
    return Query(read if is_likely else perhaps, _FIX)


def _mention_of_side(division: Division) -> Cell | None:
    ledger = division.ledger
    if written := [total for total in division.totals if total.group is Group.SIDE]:
        return written[0].cell if written[0].size else None
    listed = {card.cell: card.line.name for card in division.cards}
    for cell in ledger.cells():
        text = cell.text.replace(listed[cell], " ") if listed.get(cell) else cell.text
        if len(text) > 1 and Group.SIDE in groups_in(text) and "://" not in text:
            uses = {cell.page.use, *(claim.use for claim in ledger.claims_on(cell))}
            heading = read_heading(text)
            is_plan = says(text, PLANS) and Use.HEADING not in uses
            is_denied = (
                (heading and heading.is_total)
                or is_plan
                or says(text, WITHOUT)
                or words_of(text)[-1] in NOTHING
            )
            is_name = any(
                Group.SIDE in groups_in(text[each.start : each.end]) for each in ledger.names.spans(text)
            )
            is_question = cell.page.use is Use.HEADING  # Of a form, whose answer is blank.
            if uses <= _MAY_SPEAK_OF_A_SIDE and not (is_denied or is_name or is_question):
                return cell
    return None


def _after_extra_deck(division: Division) -> _Side | None:
    """Main Deck cards that come after the Extra Deck's monsters can only be sided."""
    cards, least = division.cards, division.ledger.least
    first = next((at for at, card in enumerate(cards) if card.is_extra), len(cards))
    tail = next(
        (at for at in range(first, len(cards)) if cards[at].card and not cards[at].is_extra), len(cards)
    )
    is_headed = division.sections[tail - 1] is Section.EXTRA
    gaps = [at for at in range(first + 1, min(tail + 1, len(cards))) if at in division.apart]
    fitting = [at for at in gaps if division.size(None, first, at) <= _USUAL_EXTRA] or gaps
    if tail == len(cards) and not (fitting and division.size(None, first) > _USUAL_EXTRA):
        return None
    start = fitting[-1] if fitting else tail
    main, size = division.size(Section.MAIN, 0, first), division.size(None, start)
    is_marked = any(at in division.headed or cards[at].line.section for at in range(start, len(cards)))
    if is_marked or size > MOST_IN_A_SIDE or (is_headed and Section.SIDE in division.said):
        return None
    if is_headed:
        is_side = bool(gaps) or len(cards) - tail > 1
        return _Side(start, len(cards), True, bool(gaps) and tail < len(cards)) if is_side else None
    if main < least * 0.75 or not (_repeats_a_kind(division, start, len(cards)) or tail == len(cards)):
        return None
    is_clear = (
        (bool(gaps) or tail - first > 1) and (main >= least or size >= _LARGE_SIDE) and tail < len(cards)
    )
    if not gaps and (cut := _where_extra_deck_is_full(division, first, tail)):
        return _Side(cut, len(cards), True, True)
    return _Side(start, len(cards), is_clear or main >= least, is_clear)


def _where_extra_deck_is_full(division: Division, first: int, tail: int) -> int | None:
    """A Side Deck may itself begin with Extra Deck monsters."""
    return next((at for at in range(first, tail) if division.size(None, first, at) == _USUAL_EXTRA), None)


def _set_apart(division: Division, *, is_mentioned: bool) -> _Side | None:
    """A last block of the Main Deck, parted from it by a gap, a total, or a return to Monsters."""
    cards, least = division.cards, division.ledger.least
    main = [at for at, card in enumerate(cards) if division.home(at) is Section.MAIN and not card.is_extra]
    if not main:
        return None
    # The Extra Deck may come last, and the block may end with monsters for it.
    bounds = {*division.apart, *division.headed, len(cards)}
    end = min(at for at in bounds if at > main[-1])
    end = main[-1] + 1 if division.size(None, main[-1] + 1, end) >= _LARGE_SIDE else end
    before = [
        0,
        *accumulate(
            cards[at].line.copies * (division.home(at) is Section.MAIN and not cards[at].is_extra)
            for at in range(end)
        ),
    ]
    written = {total.group: total.size for total in division.totals}
    restarts = set(_restarts(division, main))
    gaps = [at for at in division.apart if main[0] < at <= main[-1]]
    found: list[tuple[tuple[bool, bool, int], _Side]] = []
    for start in range(max(main[0] + 1, end - MOST_IN_A_SIDE), main[-1] + 1):
        size, opener = division.size(None, start, end), division.apart.get(start)
        if size > MOST_IN_A_SIDE or any(card.is_stated or card.line.section for card in cards[start:end]):
            continue
        is_parted = (start in gaps or start in restarts) and _repeats_a_kind(division, start, end)
        is_parted = (is_parted and (start not in division.headed or start in restarts)) or (
            opener is Break.SHEET and start not in division.headed
        )
        agrees = written.get(Group.SIDE) == size or before[start] in map(
            written.get, (Group.MAIN, Group.DECK, None)
        )
        is_large, is_full = size >= _LARGE_SIDE, before[start] >= least
        is_near = before[start] >= least - (5 if is_large else 3 if len(gaps) == 1 else 1)
        if (
            written.get(Group.MAIN) == before[end]
            or not (agrees or is_parted)
            or not (is_near or (agrees and is_parted))
        ):
            continue
        is_settled = (agrees and (is_parted or Group.SIDE in written)) or (
            (is_mentioned or opener is Break.SHEET) and is_parted and is_large
        )
        is_category = isinstance(opener, Label) and says(opener.text, CATEGORIES)
        is_usual = is_full and size <= FULL_SIDE and (is_large or (len(gaps) == 1 and start in gaps))
        side = _Side(start, end, is_settled or (is_usual and not is_category), is_settled)
        found.append(((agrees, start in gaps, -abs(size - FULL_SIDE)), side))
    return max(found)[1] if found else None


def _set_above(division: Division) -> _Side | None:
    """The first block, if the others are a Main Deck without it: an e-mail's text, and its file."""
    cards = division.cards
    main = {at for at, card in enumerate(cards) if division.home(at) is Section.MAIN and not card.is_extra}
    bounds = sorted({0, *division.apart, *division.headed, len(cards)})
    blocks = [(start, end) for start, end in pairwise(bounds) if not main.isdisjoint(range(start, end))]
    if len(blocks) < 2:
        return None
    (start, end), (rest, _) = blocks[:2]
    if len(blocks) > 2 and len({each.card.kind for each in cards[start:end] if each.card}) < 2:
        return None
    opener = division.apart.get(rest)
    is_headed = start in division.headed and opener is not Break.SHEET
    if is_headed or (isinstance(opener, Label) and says(opener.text, CATEGORIES)):
        return None
    is_a_side = _LARGE_SIDE <= division.size(None, start, end) <= FULL_SIDE + 1
    is_a_deck = division.size(Section.MAIN, rest) >= division.ledger.least - 1
    is_marked = any(card.line.section for card in cards[start:end])
    is_parted = _repeats_a_kind(division, rest, len(cards)) and not is_marked
    return _Side(start, end, is_likely=False) if is_a_side and is_a_deck and is_parted else None


def _restarts(division: Division, main: list[int]) -> Iterator[int]:
    """Where a list in order of Monsters, Spells and Traps starts that order again."""
    known = [(at, card.kind) for at in main if (card := division.cards[at].card)]
    runs = [(kind, next(run)[0]) for kind, run in groupby(known, lambda each: each[1])]
    for number, (kind, at) in enumerate(runs):
        if kind in [earlier for earlier, _ in runs[:number]]:
            yield at
            return


def _repeats_a_kind(division: Division, start: int, end: int) -> bool:
    """False for the Traps of a list in order of type."""
    earlier, here = (
        {each.card.kind for each in part if each.card and not each.is_extra}
        for part in (division.cards[:start], division.cards[start:end])
    )
    return not here.isdisjoint(earlier)

"""Wishes as `wishes.schema.json` lays them out, and as a sheet: a row a card, a column a matchup."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from deckcheck.catalog import Catalog
from deckcheck.core.card import Card
from deckcheck.core.deck import Going
from deckcheck.core.errors import InputError
from deckcheck.core.message import Message, Prose, Word
from deckcheck.core.phrases import lines, located, quoted
from deckcheck.core.schema import validate
from deckcheck.core.text import printable
from deckcheck.core.wordings import is_wording_of
from deckcheck.deckfiles.ledger.pages import Page, Row
from deckcheck.deckfiles.sheets.grid import squared
from deckcheck.deckfiles.sheets.plans import GOING, MATCHUP, card_in_label, going_named
from deckcheck.siding.fifteen.wishes import LARGEST_NUMBER, MOST_CANDIDATES, Wish, Wishes

SHARE, SLOTS = Word("Wishes sheet", "Share"), Word("Wishes sheet", "Slots")
EXTRA_SLOTS = Word("Wishes sheet", "Extra slots")
HEADINGS = (MATCHUP, GOING, SHARE, SLOTS, EXTRA_SLOTS)
_MOST_UNKNOWN = 10


def from_document(document: Any, catalog: Catalog) -> Wishes:
    matchups = validate(document, "wishes")["matchups"]
    names = {name: f"$.matchups[{at}]" for at, each in enumerate(matchups) for name in each["values"]}
    cards, columns = _cards(names, catalog), []
    for at, each in enumerate(matchups):
        try:
            values = _once_each((cards[name], value) for name, value in each["values"].items())
            reasons = {cards[name]: text for name, text in each.get("reasons", {}).items() if name in cards}
            head = matchup_name(each["matchup"]), Going(each["going"]), each["share"], each["slots"]
        except InputError as error:
            raise error.at(f"$.matchups[{at}]") from error
        columns.append(Wish(*head, values, each.get("extra_slots"), reasons))
    return Wishes(columns, _guesses(cards, catalog))


def to_document(wishes: Wishes, catalog: Catalog) -> dict[str, Any]:
    names = {card: reference_to(card, catalog) for card in wishes.candidates}
    matchups = []
    for wish in wishes.columns:
        each: dict[str, Any] = {
            "matchup": wish.matchup,
            "going": wish.going.value,
            "share": wish.share,
            "slots": wish.slots,
        }
        if wish.extra_slots is not None:
            each["extra_slots"] = wish.extra_slots
        each["values"] = {names[card]: value for card, value in wish.values.items()}
        if reasons := {names[card]: str(why) for card, why in wish.reasons.items() if card in names}:
            each["reasons"] = reasons
        matchups.append(each)
    return {"version": 1, "matchups": matchups}


def reference_to(card: Card, catalog: Catalog) -> str:
    """Its English name, or its passcode where the name is another card's too."""
    return str(card.passcode) if len(catalog.lookup(card.reference)) > 1 else card.reference


def from_sheets(sheets: Sequence[Page], catalog: Catalog) -> Wishes | None:
    """None if no sheet is one of wishes."""
    for sheet in (squared(each, first_column=1) for each in sheets):
        heads = {heading: row for row in sheet.rows[: len(HEADINGS)] if (heading := _heading(row))}
        if all(heading in heads for heading in (MATCHUP, GOING, SHARE, SLOTS)):
            rows = [row for row in sheet.rows if row not in heads.values()]
            return _Sheet(sheet, heads, rows).wishes(catalog)
    return None


def number_in(text: str) -> float:
    """As a player types it: `7,5`, `30%`, or nothing for 0."""
    try:
        number = float(text.strip().removesuffix("%").replace(",", ".").replace("−", "-") or 0)
    except ValueError:
        number = math.nan
    if not abs(number) <= LARGEST_NUMBER:
        raise InputError(Message("{text} was not understood.", text=quoted(text)), Message("Write a number."))
    return int(number) if number.is_integer() else number


def share_in(text: str) -> float:
    if (share := number_in(text)) < 0:
        raise InputError(Message("a share cannot be below 0."), Message("Correct it."))
    return share


def slots_in(text: str) -> int:
    if (slots := number_in(text)) < 0 or not isinstance(slots, int) or not text.strip():
        raise InputError(Message("write how many cards can leave, such as 6."))
    return slots


def matchup_name(text: str) -> str:
    if not text.strip() or printable(text) != text:
        problem = Message("A matchup cannot be named {name}.", name=quoted(printable(text)))
        raise InputError(problem, Message("Use one line of text."))
    return text.strip()


def _heading(row: Row) -> Message | None:
    return next((each for each in HEADINGS if is_wording_of(each, row.cells.get(0, ""))), None)


class _Sheet:
    def __init__(self, sheet: Page, heads: Mapping[Message, Row], rows: Sequence[Row]) -> None:
        self._sheet, self._heads, self._rows = sheet, heads, rows

    def wishes(self, catalog: Catalog) -> Wishes:
        for row in self._rows:
            if 0 not in row.cells:
                problem = InputError(Message("this row has no card."), Message("Name its card in column A."))
                raise problem.at(self._sheet.place(row.number))
        names = [card_in_label(row.cells[0]) for row in self._rows]
        places = [self._sheet.place(row.number) for row in self._rows]
        cards = _cards(dict(zip(names, places, strict=True)), catalog)
        rows = _once_each(zip(map(cards.__getitem__, names), self._rows, strict=True))
        columns = sorted({column for row in self._sheet.rows for column in row.cells} - {0})
        wishes = [self._wish(column, rows) for column in columns]
        return Wishes(wishes, [*_guesses(cards, catalog), *_odd_shares(wishes)])

    def _wish(self, column: int, rows: Mapping[Card, Row]) -> Wish:
        def cell(row: Row, read: Callable[[str], Any]) -> Any:
            try:
                return read(row.cells.get(column, ""))
            except InputError as error:
                raise error.at(self._sheet.place(row.number, column)) from error

        heads, extra = self._heads, self._heads.get(EXTRA_SLOTS)
        return Wish(
            cell(heads[MATCHUP], matchup_name),
            cell(heads[GOING], _going),
            cell(heads[SHARE], share_in),
            cell(heads[SLOTS], slots_in),
            {card: cell(row, number_in) for card, row in rows.items()},
            cell(extra, slots_in) if extra and column in extra.cells else None,
        )


def _going(text: str) -> Going:
    if going := going_named(text):
        return going
    raise InputError(Message("write first or second."))


def _cards(places: Mapping[str, Prose], catalog: Catalog) -> dict[str, Card]:
    """Every name that matches no card is told at once."""
    if len(places) > MOST_CANDIDATES:
        problem = Message("the limit is {cards:,} cards.", cards=MOST_CANDIDATES)
        raise InputError(problem, Message("Remove the least likely."))
    cards, problems = {}, []
    for name, place in places.items():
        try:
            cards[name] = catalog.find(name)
        except InputError as error:
            problems.append(located(place, error.message))
            if len(problems) == _MOST_UNKNOWN:
                break
    if problems:
        raise InputError(lines(problems, indent=2))
    return cards


def _guesses(cards: Mapping[str, Card], catalog: Catalog) -> list[Message]:
    return [
        Message("{text} was taken for {card}.", text=quoted(name), card=card)
        for name, card in cards.items()
        if card not in catalog.lookup(name)
    ]


def _odd_shares(wishes: Sequence[Wish]) -> list[Message]:
    """A spreadsheet keeps a typed 30% as 0.3."""
    largest = max((wish.share for wish in wishes), default=0)
    return [
        Message(
            "The share of {matchup} is {share:g}, beside one of {largest:g}. "
            "If it was typed with %, type it without.",
            matchup=matchup,
            share=share,
            largest=largest,
        )
        for matchup, share in dict.fromkeys((wish.matchup, wish.share) for wish in wishes)
        if 0 < share < 1 < largest
    ]


def _once_each(pairs: Iterable[tuple[Card, Any]]) -> dict[Card, Any]:
    found = {}
    for card, value in pairs:
        if card in found:
            raise InputError(Message("{card} is named twice.", card=card), Message("Keep one."))
        found[card] = value
    return found

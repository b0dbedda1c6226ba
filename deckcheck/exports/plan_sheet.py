"""Side plans as a sheet of cards by matchups, which `deckfiles.sheets.plans` reads back."""

from deckcheck.core.card import Card
from deckcheck.core.deck import Deck, Plan, Section
from deckcheck.core.message import Message
from deckcheck.core.phrases import Joined, copies_of
from deckcheck.deckfiles.decklist import namesakes
from deckcheck.deckfiles.ledger.places import column_letter
from deckcheck.deckfiles.sheets.plans import BALANCE, FIRST_PLAN, GOING, MATCHUP, NOTE, TITLE
from deckcheck.exports.spreadsheets import Colour, Formula, SheetTable, Value

_HELP = Message("-2 out, +2 in")
_SIGNED = "+0;-0;0"
_SPARE_COLUMNS = 4


def plans_table(deck: Deck) -> SheetTable:
    """A column a plan. The Side Deck's cards come first, on a blue ground."""
    plans, side = deck.plans, deck.copies(Section.SIDE)
    planned = [card for plan in plans for card in (*plan.cards_in, *plan.cards_out)]
    cards = list(dict.fromkeys([*side, *deck.copies(), *planned]))
    shared = namesakes(cards)
    copies = {section: deck.copies(section) for section in Section}
    columns = range(FIRST_PLAN, FIRST_PLAN + len(plans) + _SPARE_COLUMNS)
    top: list[list[Value]] = [
        [GOING, Message("first or second"), *(plan.going.label for plan in plans)],
        [NOTE, None, *(plan.note for plan in plans)],
        [
            BALANCE,
            Message("must be 0"),
            *(_balance(column, len(cards)) for column in columns[: len(plans) or 1]),
        ],
    ]
    rows: list[list[Value]] = [
        [
            f"{card.name} [{card.passcode}]" if card in shared else _name(deck, card),
            Joined(
                ", ", [copies_of(section.short, held[card]) for section, held in copies.items() if held[card]]
            ),
            *(_swap(plan, card) for plan in plans),
        ]
        for card in cards
    ]
    return SheetTable(
        TITLE,
        [MATCHUP, _HELP, *(plan.matchup for plan in plans)],
        top + rows,
        colours=dict.fromkeys(range(len(top)), Colour.GREY)
        | dict.fromkeys(range(len(top), len(top) + len(side)), Colour.BLUE),
        number_formats=dict.fromkeys(columns, _SIGNED),
        frozen="C5",
        widest=22,
    )


def _name(deck: Deck, card: Card) -> str:
    """In the reader's language, unless another card bears that name too."""
    is_clear = card.local_name and deck.catalog and list(deck.catalog.cards_named(card.local_name)) == [card]
    return card.local_name if is_clear else card.reference


def _balance(column: int, cards: int) -> Formula:
    letter = column_letter(column)
    return Formula(f"=SUM({letter}5:{letter}{cards + 100})")


def _swap(plan: Plan, card: Card) -> Value:
    out, into = plan.cards_out.get(card, 0), plan.cards_in.get(card, 0)
    return f"-{out} +{into}" if out and into else into - out or None

"""Cards, for the terminal."""

from collections.abc import Sequence

from click import style

from deckcheck.app.cards import Lookup, Status
from deckcheck.captions.cards import numbers_line, type_line
from deckcheck.cli.prose import wrapped
from deckcheck.cli.tables import Styled, table
from deckcheck.core.card import Card
from deckcheck.core.message import tr
from deckcheck.core.text import printable

_MOST_CANDIDATES = 50


def card_report(card: Card, lookup: Lookup) -> str:
    details = lookup.catalog.details(card)
    artworks = ", ".join(map(str, details.artworks))
    facts = [
        card.name if card.local_name else "",
        type_line(card),
        numbers_line(card),
        artworks and tr("Other passcodes: {passcodes}", passcodes=artworks),
        card.shared_name and tr("Shares its three copies as {name}.", name=card.shared_name),
    ]
    heading = "\n".join([style(printable(str(card)), bold=True), *map(printable, filter(None, facts))])
    text = "\n".join(map(wrapped, details.text.splitlines()))
    return "\n\n".join(filter(None, [heading, text, _statuses_table(lookup.statuses(card))]))


def candidates_table(cards: Sequence[Card]) -> str:
    rows = [
        (card.passcode or "", card, type_line(card)) for card in sorted(cards, key=str)[:_MOST_CANDIDATES]
    ]
    return table([tr("Passcode"), tr("Card"), tr("Type")], rows, right=[0])


def _statuses_table(statuses: Sequence[Status]) -> str:
    rows = [(status.format.name, _coloured(status), status.since or "") for status in statuses]
    return table([tr("Format"), tr("On {day}", day=statuses[0].format.day), tr("Since")], rows)


def _coloured(status: Status) -> Styled:
    return Styled(status.label, "red" if status.is_barred else "green" if status.is_free else "yellow")

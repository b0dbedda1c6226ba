"""A list, the changes between two, and one card's past, for the terminal."""

from click import style

from deckcheck.app.banlists import ListChanges, Listing, Past
from deckcheck.captions import banlists as captions
from deckcheck.cli.tables import table
from deckcheck.core.card import Card
from deckcheck.core.text import printable


def list_report(listing: Listing) -> str:
    lines = [style(printable(listing.banlist.title), bold=True)]
    for status, cards in captions.by_status(listing):
        lines.append(style(f"\n{status.worded()} ({len(cards)})", bold=True))
        lines += [printable(f"  {_number(card)}  {card}") for card in cards]
    return "\n".join(lines)


def changes_report(changes: ListChanges) -> str:
    title, rows = style(printable(captions.changes_title(changes)), bold=True), captions.changes_rows(changes)
    return f"{title}\n\n{table(captions.CHANGES_HEADERS, rows)}" if rows else title


def past_report(past: Past) -> str:
    rows = captions.past_rows(past)
    parts = [
        style(printable(past.card), bold=True),
        table(captions.PAST_HEADERS, rows) if rows else "",
        printable(captions.never_listed(past)),
    ]
    return "\n\n".join(filter(None, parts))


def _number(card: Card) -> str:
    return f"{card.passcode:08}" if card.passcode else " " * 8

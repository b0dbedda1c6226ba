"""Suggested side plans. Importing this loads numpy."""

from deckcheck.app.siding.suggesting import Suggested
from deckcheck.captions.chances import chance_text
from deckcheck.captions.side import suggestions as words
from deckcheck.captions.side.plans import copies_text
from deckcheck.cli.prose import wrapped
from deckcheck.cli.tables import coloured_points, table
from deckcheck.siding.suggest import Shortlist


def suggestions_text(suggested: Suggested) -> str:
    shortlist = suggested.shortlist
    plans = _plans_table(shortlist) if shortlist.suggestions else wrapped(words.no_plan(shortlist))
    notes = "\n".join(map(wrapped, words.notes(suggested)))
    return "\n\n".join([wrapped(words.title(suggested)), plans, notes])


def _plans_table(shortlist: Shortlist) -> str:
    rows = []
    for number, (cards_out, cards_in, chance) in enumerate(shortlist.suggestions, 1):
        points = coloured_points(100 * (chance.probability - shortlist.before.probability))
        rows.append([number, chance_text(chance), points, copies_text(cards_out), copies_text(cards_in)])
    return table(words.HEADERS, rows, right=range(3))

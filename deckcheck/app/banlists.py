"""The lists and the formats of any day."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from deckcheck.app.workspace import OpenDeck, Result, Workspace
from deckcheck.catalog import Catalog
from deckcheck.core.card import Card
from deckcheck.core.errors import InputError
from deckcheck.core.message import Advice, Message
from deckcheck.core.phrases import sentences
from deckcheck.core.text import fold
from deckcheck.legality.formats import formats_on
from deckcheck.legality.lists.banlist import Banlist, History, Key, Unit
from deckcheck.legality.lists.files import card_on, load_history, shipped_histories
from deckcheck.legality.regulation import Regulation
from deckcheck.legality.rules.construction import Judge, stale_lists


class Listing(NamedTuple):
    banlist: Banlist
    cards: Sequence[tuple[Key, Card]]
    """The strictest first."""
    notes: Sequence[Message]
    """What makes it less than certain."""


class ListChanges(NamedTuple):
    before: Banlist
    after: Banlist
    cards: Sequence[tuple[Key, Card]]
    notes: Sequence[Message]


class Past(NamedTuple):
    card: Card
    histories: Sequence[History]

    @property
    def changes(self) -> list[tuple[History, date | None, int]]:
        """Each with its day, if its list has one, and the card's new value."""
        return [
            (history, None if day == date.min else day, value)
            for history in self.histories
            for day, value in history.of(self.card)
        ]


def list_in_force(workspace: Workspace) -> Listing:
    regulation = workspace.regulation()
    if not regulation.lists:
        raise InputError(Message("{format} has no list.", format=regulation.format.name))
    banlist = regulation.lists[0]
    return Listing(banlist, _strictest_first(banlist, banlist.values, workspace.catalog), _notes(regulation))


def list_changes(workspace: Workspace, since: date) -> ListChanges:
    before, after = list_in_force(replace(workspace, day=since)), list_in_force(workspace)
    cards = _strictest_first(after.banlist, after.banlist.changes_from(before.banlist), workspace.catalog)
    return ListChanges(before.banlist, after.banlist, cards, [*before.notes, *after.notes])


def past_of(workspace: Workspace, name: str) -> Past:
    """In every shipped list, unless a format is asked for."""
    card = workspace.catalog.find(name)
    if workspace.format_name:
        return Past(card, [each.history for each in workspace.regulation().lists])
    shipped = reversed(shipped_histories())
    return Past(card, [load_history(each, workspace.catalog, workspace.home.folder) for each in shipped])


def every_format(workspace: Workspace) -> list[Regulation]:
    """Those that exist on the day."""
    return [workspace.in_format(rules.id).regulation() for rules in formats_on(workspace.day)]


def in_every_format(workspace: Workspace, opened: OpenDeck) -> list[Result]:
    regulations = {each.format.id: each for each in (*every_format(workspace), opened.judge.regulation)}
    # The cards of one game mean nothing in another.
    same_game = [each for each in regulations.values() if each.format.cards == opened.format.cards]
    return [replace(opened, judge=Judge(each)).result() for each in same_game]


def _notes(regulation: Regulation) -> list[Message]:
    shown, rules = regulation.lists[0], regulation.format
    notes = [finding.message for finding in stale_lists(regulation)]
    notes += [doubt.reason for doubt in shown.history.doubts if doubt.period.holds(shown.day)]
    if regulation.by_region:
        problem = Message(
            "The regions' lists differ on {day}, and this is the one of the Americas.", day=shown.day
        )
        notes.append(sentences(problem, Advice("see-europe", "Choose Europe to see its own.")))
    if copies := rules.forbidden_copies:
        notes.append(
            Message("{format} allows {count} of each Forbidden card.", format=rules.name, count=copies)
        )
    return notes


def _strictest_first(banlist: Banlist, keys: Iterable[Key], catalog: Catalog) -> list[tuple[Key, Card]]:
    sign = -1 if banlist.history.unit is Unit.POINTS else 1
    cards = [(key, card_on(banlist.history, key, catalog)) for key in keys]
    return sorted(cards, key=lambda pair: (sign * banlist.value(pair[0]), fold(str(pair[1]))))

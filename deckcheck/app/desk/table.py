"""The table check: the deck in a player's hands against their list."""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from deckcheck.app.desk.desk import Desk, Seat, open_desk
from deckcheck.app.desk.events import changing
from deckcheck.app.desk.players import player_named
from deckcheck.app.exporting import Registrant
from deckcheck.app.opening import open_whole
from deckcheck.app.siding.verifying import Verified, verify_deck
from deckcheck.app.sources import Entered, Source
from deckcheck.app.workspace import OpenDeck, Workspace
from deckcheck.core import limits
from deckcheck.core.card import Card, Kind
from deckcheck.core.deck import Deck, Entry, Section
from deckcheck.core.text import unaccented
from deckcheck.library.events.records import DeskAction, DeskEntry
from deckcheck.siding.rules import section_of
from deckcheck.siding.swap import Verification, verify

_KINDS = list(Kind)
_FRAMES = ("link", "xyz", "synchro", "fusion")
"""The last to be laid out first."""


class SortedPile(NamedTuple):
    """One section, to be ticked off."""

    section: Section
    registered: Mapping[Card, int]
    """As a judge sorts them: monsters, Spells, then Traps, each by name."""
    sideable: Sequence[Card]
    """The list's other cards that siding could have put here."""


def draw(desk: Desk, count: int, seed: int | None = None) -> list[Seat]:
    """At random, among those who have been checked the least."""
    checks = Counter(entry.player for entry in checks_made(desk))
    seats = [seat for seat in desk.seats if not seat.result.error]
    random.Random(seed).shuffle(seats)
    return sorted(seats, key=lambda seat: checks[seat.player.number])[:count]


def checks_made(desk: Desk) -> list[DeskEntry]:
    return [entry for entry in desk.log if entry.action == DeskAction.TABLE_CHECK]


def registered_deck(workspace: Workspace, name: str, player: str) -> OpenDeck:
    """A list that was read in part cannot be compared."""
    return open_whole(workspace, Entered(name, player))


def registrant_of(workspace: Workspace, name: str, player: str) -> Registrant:
    desk = open_desk(workspace, name)
    seat = desk.seat(player)
    return Registrant(seat.player.name, seat.player_id, desk.settings.name, desk.settings.day)


def piles_of(deck: Deck) -> list[SortedPile]:
    piles = []
    for section in Section:
        own = deck.copies(section)
        others = deck.copies() if section is Section.SIDE else deck.copies(Section.SIDE)
        fitting = [
            card for card in others if section is Section.SIDE or section_of(deck, card) in (section, None)
        ]
        sideable = _sorted([card for card in fitting if card not in own] if deck.side else [])
        if own or sideable or section is Section.MAIN:
            piles.append(SortedPile(section, {card: own[card] for card in _sorted(list(own))}, sideable))
    return piles


def check_ticked(
    workspace: Workspace,
    name: str,
    player: str,
    seen: Mapping[Section, Mapping[str, int]],
    others: Mapping[Section, Sequence[tuple[str, int]]],
) -> Verification:
    """`seen` has copies by `str(card.key)`, and `others` the cards that the judge had to type in."""
    registered = registered_deck(workspace, name, player)
    cards = {str(card.key): card for card in registered.deck.copies()}
    presented = replace(registered.deck, notes=())
    for section in Section:
        ticked = [Entry(cards[key], copies) for key, copies in seen.get(section, {}).items() if key in cards]
        typed = [Entry(registered.catalog.find(text), copies) for text, copies in others.get(section, ())]
        presented = presented.with_entries(section, [entry for entry in ticked + typed if entry.copies > 0])
    limits.CARDS.enforce(presented.size())
    return _logged(workspace, name, player, verify(registered.deck, presented))


def check_presented(workspace: Workspace, name: str, player: str, presented: Source) -> Verified:
    verified = verify_deck(workspace, registered_deck(workspace, name, player), presented)
    _logged(workspace, name, player, verified.verification)
    return verified


def _logged(workspace: Workspace, name: str, player: str, verification: Verification) -> Verification:
    counts = [(card, -copies) for card, copies in verification.missing.items()]
    detail = "; ".join(
        f"{copies:+} {card.reference}" for card, copies in (*counts, *verification.unregistered.items())
    )
    with changing(workspace, name) as event:
        number = player_named(event, player).number
        event.record(
            DeskAction.TABLE_CHECK, number, detail.encode(errors="replace").decode(), verification.outcome
        )
    return verification


def _sorted(cards: Sequence[Card]) -> list[Card]:
    return sorted(
        cards,
        key=lambda card: (
            _KINDS.index(card.kind),
            [each in card.types for each in _FRAMES],
            unaccented(str(card)).casefold(),
        ),
    )

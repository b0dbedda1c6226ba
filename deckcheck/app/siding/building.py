"""Choosing the Side Deck from wishes, and saving it with draft plans."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from deckcheck.app.library.changes import Changed, Edit, Target, edit
from deckcheck.app.library.collection import NO_COLLECTION, owned_cards
from deckcheck.app.library.items import items_in
from deckcheck.app.sources import File, Saved, Upload
from deckcheck.app.workspace import OpenDeck, Workspace
from deckcheck.catalog import Catalog
from deckcheck.core import files
from deckcheck.core.card import Card
from deckcheck.core.deck import Deck, Entry, Plan, Section
from deckcheck.core.errors import InputError
from deckcheck.core.language import ENGLISH
from deckcheck.core.message import Advice, Message, Plural
from deckcheck.core.phrases import series
from deckcheck.core.schema import parse_json
from deckcheck.deckfiles import kinds
from deckcheck.library.decks import Library
from deckcheck.siding.fifteen.choosing import Choice, choose
from deckcheck.siding.fifteen.document import from_document, from_sheets
from deckcheck.siding.fifteen.drafts import draft_plan, with_side
from deckcheck.siding.fifteen.room import room_beside
from deckcheck.siding.fifteen.wishes import Wishes
from deckcheck.siding.naming import DeckNames
from deckcheck.siding.plans import with_plans
from deckcheck.siding.rules import in_play


class Built(NamedTuple):
    opened: OpenDeck
    """As it was."""
    wishes: Wishes
    choice: Choice

    @property
    def former_score(self) -> float:
        return self.wishes.score(self.opened.deck.copies(Section.SIDE))

    def plans(self) -> list[Plan]:
        # It loads numpy, which choosing does without.
        from deckcheck.app.siding.suggesting import engine_of

        deck, engine = with_side(self.opened.deck, self.choice.side), engine_of(self.opened)
        return [
            draft_plan(deck, self.wishes, wish, self.opened.catalog, engine) for wish in self.wishes.columns
        ]

    def drafted(self) -> OpenDeck:
        """The deck with the new Side Deck, and a draft plan for each matchup."""
        deck = with_side(self.opened.deck, self.choice.side)
        return replace(self.opened, deck=with_plans(deck, self.plans()))

    def notes(self) -> list[Message]:
        """What the check would say of the chosen cards, as when their place in the pool is unknown."""
        side, before = self.choice.side, self.opened.findings()
        deck = with_side(self.opened.deck, side)
        found = [
            each.message
            for each in self.opened.judge.findings(deck)
            if any(card in side for card in each.cards) or (not each.cards and each not in before)
        ]
        return [*found, *self._partners_left_out(deck)]

    def _partners_left_out(self, deck: Deck) -> Iterator[Message]:
        """A score adds up single cards, and cannot see that a PSY-Framegear is dead without its Driver."""
        held = deck.copies()
        known = dict.fromkeys([*self.opened.deck.copies(Section.SIDE), *self.wishes.candidates])
        for partner in (card for card in known if card not in held):
            named = f'"{partner.name}"'
            if cards := [card for card in held if named in self.opened.catalog.text(card, ENGLISH)]:
                yield Message(
                    "{partner} is left out, though it is named by {cards}. Keep it if it is needed.",
                    partner=partner,
                    cards=series(cards),
                )


def read_wishes(source: File | Upload, catalog: Catalog) -> Wishes:
    """From the JSON document, or from any kind of spreadsheet."""
    data = source.read()
    start_again = Advice("start-from-wishes", "Start from the workbook of wishes that a field gives.")
    try:
        if not data.strip():
            raise InputError(Message("it is empty."), start_again)
        if data[:1000].lstrip(b"\xef\xbb\xbf\xff\xfe\x00 \t\r\n").startswith((b"{", b"[")):
            return from_document(parse_json(files.decode(data)), catalog)
        if wishes := from_sheets([page.shown(with_hidden=True) for page in kinds.load(data).pages], catalog):
            return wishes
        raise InputError(
            Message("it has no sheet of wishes, with Matchup, Going, Share and Slots down column A."),
            start_again,
        )
    except InputError as error:
        raise error.at(source.label) from error


def cards_to_keep(opened: OpenDeck, wishes: Wishes, texts: Sequence[str]) -> Counter[Card]:
    """From `2 droll, nibiru`. With no count, as many as the Side Deck has now, or else one."""
    side = opened.deck.copies(Section.SIDE)
    known = Deck(side=tuple(Entry(card, 1) for card in dict.fromkeys([*side, *wishes.candidates])))
    names, kept = DeckNames(known, opened.catalog), Counter[Card]()
    for text in texts:
        for name, copies in items_in([text], known, opened.catalog, copies=0):
            card = names.find(name, side) or opened.catalog.find(name)
            kept[card] += copies or side[card] or 1
    return kept


def build_side(
    workspace: Workspace,
    opened: OpenDeck,
    wishes: Wishes,
    kept: Counter[Card] | None = None,
    *,
    only_owned: bool = False,
) -> Built:
    kept, owned = kept or Counter(), owned_cards(workspace) if only_owned else None
    if only_owned and not owned:
        raise InputError(NO_COLLECTION)
    if owned:  # A card to keep is at hand, whatever the collection says.
        held = in_play(opened.deck)
        owned |= Counter({card: held[card] + copies for card, copies in kept.items()})
    regulation = opened.judge.regulation
    # A format that demands a size may need today's cards to reach it.
    size = regulation.format.sizes[Section.SIDE]
    fillers = opened.deck.copies(Section.SIDE) if size.least or size.exactly else ()
    room = room_beside(opened.deck, regulation, [*kept, *wishes.candidates, *fillers], owned)
    return Built(opened, wishes, choose(wishes, room, kept))


def save_side(workspace: Workspace, built: Built, based_on: int | None = None) -> Changed:
    """One revision. The plans for the wishes' matchups are replaced, and keep their notes."""
    origin = built.opened.origin
    if not isinstance(origin, Saved):
        fix = Advice("save-side-elsewhere", "Save the deck in the library first.")
        raise InputError(Message("it is no saved deck. Nothing was saved."), fix).at(built.opened.source)
    plans = built.plans()
    summary = Plural(
        "Built the Side Deck, with {count} draft plan",
        "Built the Side Deck, with {count} draft plans",
        len(plans),
    )

    def change(latest: OpenDeck, library: Library) -> Edit:
        return Edit(with_plans(with_side(latest.deck, built.choice.side), plans), summary)

    return edit(workspace, Target(origin.name, based_on or built.opened.revision), change)

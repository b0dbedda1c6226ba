"""Editing the cards of a saved deck. However many cards an edit names, it is one revision or none."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

from deckcheck.app.library.changes import Changed, Edit, Target, edit
from deckcheck.app.library.items import Item, items_in
from deckcheck.app.workspace import OpenDeck, Workspace
from deckcheck.core.card import Card
from deckcheck.core.deck import Section
from deckcheck.core.errors import InputError
from deckcheck.core.message import Message
from deckcheck.core.phrases import copies_of, lines, listed, series
from deckcheck.library import edits
from deckcheck.library.decks import Library
from deckcheck.siding.rules import in_play, section_of

Done = TypeVar("Done")
Where = TypeVar("Where")


class _Draft:
    """A deck in the course of one edit."""

    def __init__(self, opened: OpenDeck, library: Library) -> None:
        self.deck = self._first = opened.deck
        self.catalog = opened.catalog
        self._library = library

    def held(self, text: str, likely: Iterable[Card] = ()) -> Card:
        return edits.held_card(self.deck, self.catalog, text, likely)

    def add(self, item: Item, *, to_side: bool, even_unknown: bool) -> tuple[Section, Message]:
        entry = edits.new_entry(self.deck, self.catalog, item.text, item.copies, even_unknown=even_unknown)
        section = Section.SIDE if to_side else section_of(self.deck, entry.card) or Section.MAIN
        self.deck = edits.add(self.deck, entry, section, self._library.past(self._first.name))
        return section, copies_of(entry.card, item.copies)

    def each(self, items: Iterable[Where], step: Callable[[Where], Done]) -> list[Done]:
        """Every step is tried, so that all of the problems are told at once."""
        done, errors = [], []
        for item in items:
            try:
                done.append(step(item))
            except InputError as error:
                errors.append(error)
        if errors:
            raise errors[0] if len(errors) == 1 else InputError(lines(error.message for error in errors))
        return done


def add_cards(
    workspace: Workspace,
    target: Target,
    texts: Sequence[str],
    copies: int = 1,
    *,
    to_side: bool = False,
    even_unknown: bool = False,
) -> Changed:
    """`copies` is for each card that has no count of its own. An unknown name is taken as it is written."""

    def change(opened: OpenDeck, library: Library) -> Edit:
        draft = _Draft(opened, library)
        is_literal = even_unknown or opened.catalog.takes_any_name
        items = (
            [Item(text, copies) for text in texts]
            if is_literal
            else items_in(texts, opened.deck, opened.catalog, copies)
        )
        added = draft.each(items, lambda item: draft.add(item, to_side=to_side, even_unknown=even_unknown))
        summary = series(
            Message("Added {cards} to {section}", cards=cards, section=section.the)
            for section, cards in _grouped(added).items()
        )
        return Edit(draft.deck, summary)

    return edit(workspace, target, change)


def remove_cards(
    workspace: Workspace, target: Target, texts: Sequence[str], copies: int = 1, *, from_side: bool = False
) -> Changed:
    def change(opened: OpenDeck, library: Library) -> Edit:
        draft = _Draft(opened, library)

        def remove(item: Item) -> tuple[Section, Message]:
            card = draft.held(
                item.text, draft.deck.copies(Section.SIDE) if from_side else in_play(draft.deck)
            )
            draft.deck, section = edits.remove(draft.deck, card, item.copies, from_side=from_side)
            return section, copies_of(card, item.copies)

        removed = draft.each(items_in(texts, opened.deck, opened.catalog, copies), remove)
        summary = series(
            Message("Removed {cards} from {section}", cards=cards, section=section.the)
            for section, cards in _grouped(removed).items()
        )
        return Edit(draft.deck, summary)

    return edit(workspace, target, change)


def move_cards(
    workspace: Workspace, target: Target, texts: Sequence[str], copies: int = 1, to: Section | None = None
) -> Changed:
    def change(opened: OpenDeck, library: Library) -> Edit:
        draft = _Draft(opened, library)
        goals: dict[Card, Section] = {}  # A card named twice goes the same way, and not there and back.

        def move(item: Item) -> tuple[tuple[Section, Section], Message]:
            elsewhere = (card for each in Section if each is not to for card in draft.deck.copies(each))
            card = draft.held(item.text, elsewhere)
            draft.deck, source, goal = edits.move(draft.deck, card, item.copies, goals.get(card, to))
            goals[card] = goal
            return (source, goal), copies_of(card, item.copies)

        moved = draft.each(items_in(texts, opened.deck, opened.catalog, copies), move)
        summary = series(
            Message(
                "Moved {cards} from {source} to {target}", cards=cards, source=source.the, target=goal.the
            )
            for (source, goal), cards in _grouped(moved).items()
        )
        return Edit(draft.deck, summary)

    return edit(workspace, target, change)


def swap_cards(
    workspace: Workspace,
    target: Target,
    pairs: Sequence[tuple[str, str]],
    copies: int = 1,
    *,
    in_side: bool = False,
) -> Changed:
    """Each new card takes the old one's place, and as many copies unless it has a count of its own."""

    def change(opened: OpenDeck, library: Library) -> Edit:
        draft = _Draft(opened, library)

        def swap(pair: tuple[str, str]) -> Message:
            old = _only(items_in(pair[:1], opened.deck, opened.catalog, copies))
            card = draft.held(old.text, draft.deck.copies(Section.SIDE) if in_side else in_play(draft.deck))
            section = edits.holding(draft.deck, card, Section)
            from_side = in_side or section is Section.SIDE
            draft.deck, section = edits.remove(draft.deck, card, old.copies, from_side=from_side)
            new = _only(items_in(pair[1:], opened.deck, opened.catalog, old.copies))
            placed, added = draft.add(new, to_side=from_side, even_unknown=False)
            taken = copies_of(card, old.copies)
            if placed is not section:
                return Message(
                    "Swapped {old} in {source} for {new} in {target}",
                    old=taken,
                    source=section.the,
                    new=added,
                    target=placed.the,
                )
            return Message("Swapped {old} for {new} in {section}", old=taken, new=added, section=section.the)

        summary = series(draft.each(pairs, swap))
        return Edit(draft.deck, summary)

    return edit(workspace, target, change)


def mend_card(workspace: Workspace, target: Target, written: str, meant: str) -> Changed:
    """Every copy of a card that was not known becomes the one that was meant."""

    def change(opened: OpenDeck, library: Library) -> Edit:
        draft = _Draft(opened, library)
        card = draft.held(written)
        for section in Section:
            if copies := draft.deck.copies(section)[card]:
                draft.deck = edits.take(draft.deck, card, copies, section)
                draft.add(Item(meant, copies), to_side=section is Section.SIDE, even_unknown=False)
        return Edit(draft.deck, Message("Corrected {old} to {new}", old=card, new=draft.held(meant)))

    return edit(workspace, target, change)


def set_format(workspace: Workspace, target: Target, format_name: str) -> Changed:
    rules = workspace.in_format(format_name).regulation().format
    summary = Message("Set the format to {format}", format=rules.name)
    return edit(workspace, target, lambda opened, _: Edit(replace(opened.deck, format=rules.id), summary))


def _grouped(done: Iterable[tuple[Where, Message]]) -> dict[Where, Message]:
    groups: dict[Where, list[Message]] = {}
    for where, cards in done:
        groups.setdefault(where, []).append(cards)
    return {where: listed(cards) for where, cards in groups.items()}


def _only(items: Sequence[Item]) -> Item:
    if len(items) != 1:
        problem = Message("A swap is of one card for one other.")
        raise InputError(problem, Message("Give each pair in turn: the old card, then the new one."))
    return items[0]

"""The cards that a player owns, and those that their decks still need."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from pathlib import Path
from typing import NamedTuple

from deckcheck.app.library.items import items_in
from deckcheck.app.sources import File, Upload
from deckcheck.app.workspace import OpenDeck, Workspace
from deckcheck.catalog import Catalog
from deckcheck.core.card import Card
from deckcheck.core.deck import Deck, Entry
from deckcheck.core.errors import InputError
from deckcheck.core.message import Advice, Message, Plural, Prose
from deckcheck.core.phrases import listed, quoted, sentences
from deckcheck.core.text import fold
from deckcheck.library.collection import BY_HAND, Collection, Need, needs
from deckcheck.library.database import reading, writing
from deckcheck.library.inventory import MOST_COPIES, Matches, read_collection
from deckcheck.siding.naming import DeckNames

NO_COLLECTION = sentences(
    Message("There is no collection yet."),
    Advice("import-collection", "Run `deckcheck collection import FILE`."),
)
_LIKE_A_NAME = 80
"""Out of 100, how near an unmatched row must be to a card's name to be pointed out."""


class Stocked(NamedTuple):
    """What an import did."""

    files: Sequence[tuple[Prose, Matches]]
    remarks: Sequence[Message]

    @property
    def is_whole(self) -> bool:
        return all(matches.is_whole for _, matches in self.files)


class Counted(NamedTuple):
    card: Card
    change: int
    owned: int


class Missing(NamedTuple):
    needs: Sequence[Need]
    priced_on: date | None
    notes: Sequence[Message]


def import_collection(
    workspace: Workspace, sources: Iterable[File | Upload], *, adds: bool = False
) -> Stocked:
    """These files become the collection, or with `adds` join it. A file that it has is read anew."""
    catalog = workspace.regulation().catalog
    found = {_kept_as(source): (source.label, _matches_in(source, catalog)) for source in sources}
    every = [matches for _, matches in found.values()]
    filled = {key: lines for key, (_, each) in found.items() if (lines := each.matched + each.unmatched)}
    with writing(workspace.home.folder) as database:
        owned = Collection(database)
        before = owned.files()
        if before and not adds and not any(each.matched for each in every):
            filled.clear()  # The wrong file must not cost the player their collection.
        if filled and not adds:
            owned.clear()
        for key, lines in filled.items():
            owned.store(key, lines)
        after = owned.files()
    remarks = []
    if filled and catalog.is_starter and any(each.unmatched for each in every):
        fix = Advice("update-to-count", "Run `deckcheck update`: unknown cards will then count.")
        remarks.append(sentences(Message("Only the starter index is installed."), fix))
    if gone := [file for file in before if file not in after]:
        fix = Advice("keep-files", "To keep several files, add them to the collection.")
        remarks.append(sentences(Message("This replaces the cards of {files}.", files=_names(gone)), fix))
    if not filled:
        remarks.append(Message("No card was matched, so the collection is unchanged."))
    elif len(after) > 1:
        remarks.append(Message("The collection is now {files}.", files=_names(after)))
    return Stocked(list(found.values()), remarks)


def owned_cards(workspace: Workspace) -> Counter[Card]:
    """By name."""
    with reading(workspace.home.folder) as database:
        owned = Collection(database).copies(workspace.regulation().catalog)
    return Counter({card: owned[card] for card in sorted(owned, key=lambda card: fold(str(card)))})


def add_owned(workspace: Workspace, texts: Sequence[str], copies: int = 1) -> list[Counted]:
    catalog, added = workspace.regulation().catalog, Counter[Card]()
    with writing(workspace.home.folder) as database:
        collection = Collection(database)
        for text, count in items_in(texts, Deck(), catalog, copies):
            if count > MOST_COPIES:
                problem = Message("{row} has over {most:,} copies.", row=quoted(text), most=MOST_COPIES)
                raise InputError(problem, Message("Correct the count."))
            card = catalog.find(text)
            collection.add(card, count)
            added[card] += count
        owned = collection.copies(catalog)
    return [Counted(card, count, owned[card]) for card, count in added.items()]


def remove_owned(workspace: Workspace, texts: Sequence[str], copies: int = 1) -> list[Counted]:
    catalog, removed = workspace.regulation().catalog, Counter[Card]()
    with writing(workspace.home.folder) as database:
        collection = Collection(database)
        owned = collection.copies(catalog)
        binder = Deck(main=tuple(Entry(card, count) for card, count in owned.items()))
        for text, count in items_in(texts, binder, catalog, copies):
            card = DeckNames(binder, catalog).find(text) or catalog.find(text)
            if owned[card] < count:
                problem = Plural(
                    "You own {count} copy of {card}. Nothing was changed.",
                    "You own {count} copies of {card}. Nothing was changed.",
                    owned[card],
                    card=card,
                )
                raise InputError(problem)
            collection.remove(card, count, catalog)
            owned[card] -= count
            removed[card] += count
    return [Counted(card, -count, owned[card]) for card, count in removed.items()]


def missing_cards(workspace: Workspace, decks: Sequence[OpenDeck], *, together: bool = False) -> Missing:
    """Decks built `together` each need their own copies."""
    catalog = decks[0].catalog
    with reading(workspace.home.folder) as database:
        collection = Collection(database)
        found = needs([(opened.deck, opened.catalog) for opened in decks], collection, together=together)
        owned = collection.copies(catalog)
    notes = list(_doubts(found, owned, catalog)) if owned else [NO_COLLECTION]
    if len(decks) > 1 and not together:
        fix = Advice("build-together", "Decks built all at once need more.")
        notes.append(sentences(Message("cards are taken to move from deck to deck."), fix))
    return Missing(found, catalog.priced_on() if any(need.prices for need in found) else None, notes)


def _doubts(found: Sequence[Need], owned: Counter[Card], catalog: Catalog) -> Iterator[Message]:
    """Rows of the collection that matched no card may be the very cards that seem to be missing."""
    from rapidfuzz import fuzz, process

    needed = {need.card for need in found}
    unmatched = [card for card in owned if not card.is_known and card not in needed] if found else []
    names = {name: card for card in needed for name in (card.name, *catalog.names_of(card).values())}
    others = 0
    for row in unmatched:
        near = process.extractOne(
            row.name, list(names), scorer=fuzz.WRatio, processor=fold, score_cutoff=_LIKE_A_NAME
        )
        meant = {*catalog.lookup(row.reference), *(() if row.name else catalog.suggest(row))} & needed
        if card := next(iter(meant), names[near[0]] if near and row.name else None):
            yield Message(
                "your collection has {count} × {row}, which matched no card and might be {card}. "
                "Look before you buy.",
                count=owned[row],
                row=quoted(row),
                card=card,
            )
        else:
            others += 1
    if others:
        yield Plural(
            "{count:,} unmatched row of your collection was not counted, and might be one of these cards.",
            "{count:,} unmatched rows of your collection were not counted, and might be among these cards.",
            others,
        )


def _kept_as(source: File | Upload) -> str:
    return str(Path(source.path).resolve() if isinstance(source, File) else source.label)


def _matches_in(source: File | Upload, catalog: Catalog) -> Matches:
    data = source.read()
    try:
        return read_collection(data, catalog)
    except InputError as error:
        raise error.at(source.label) from error


def _names(files: Iterable[str]) -> Message:
    return listed(Message("your own additions") if file == BY_HAND else Path(file).name for file in files)

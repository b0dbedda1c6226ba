"""JSON: our own deck document, or any site's, whose keys name the sections."""

from typing import Any

from deckcheck.core import limits
from deckcheck.core.errors import InputError
from deckcheck.core.message import Message
from deckcheck.core.schema import parse_json, validate
from deckcheck.core.text import fold
from deckcheck.deckfiles.codes import document as own
from deckcheck.deckfiles.codes import ydke
from deckcheck.deckfiles.decklist import Decklist, Use
from deckcheck.deckfiles.kinds.site_json import LISTS, SiteDeck, group_of_key
from deckcheck.deckfiles.kinds.source import Source
from deckcheck.deckfiles.ledger.pages import Document, margin, stated_page
from deckcheck.deckfiles.wording.headings import OPENINGS


def load(source: Source) -> Document:
    limits.DECK_FILE.enforce(len(source.data))
    value = parse_json(source.unfenced)
    if _is_ours(value):
        return _own_document(own.from_document(validate(value, "deck")))
    items = _decks_in(value)
    decks = [SiteDeck(item, path) for path, item in items]
    if not any(deck.has_cards for deck in decks):
        raise InputError(
            Message(
                "it is JSON, but no deck that deckcheck knows: export the deck as a .ydk or a ydke:// link."
            )
        )
    if len(decks) == 1:
        return Document(decks[0].pages(), Decklist((), decks[0].name, is_generated=True))
    parts = [
        (deck.name, path, deck.pages())
        for (path, _), deck in zip(items, decks, strict=True)
        if deck.has_cards
    ]
    return Document([], Decklist((), is_generated=True), parts=parts)


def _is_ours(value: Any) -> bool:
    """Other programs have a `version` too, but not with a `main` of our entries."""
    if not isinstance(value, dict) or "version" not in value:
        return False
    main = value.get("main")
    if main is None:
        return not any(group_of_key(key) or fold(key) in LISTS for key in value.keys() - {"extra", "side"})
    first = main[0] if isinstance(main, list) and main else {}
    is_entry = isinstance(first, dict) and not first.keys() & {"id", "amount", "card", "quantity", "qty"}
    return isinstance(value["version"], int | float) and is_entry


def _own_document(decklist: Decklist) -> Document:
    details = [(f"{line.place}.tags", tag) for line in decklist.lines for tag in line.tags]
    details += [(f"$.goals.{name}", text) for name, text in decklist.goals.items()]
    plans = [
        (f"$.plans[{at}]", "\n".join([plan.matchup, plan.note, *plan.cards_out, *plan.cards_in]))
        for at, plan in enumerate(decklist.plans)
    ]
    cards = stated_page((line.name or str(line.passcode), line) for line in decklist.lines)
    pages = [margin([("$.name", decklist.name), *details], Use.DETAIL), cards, margin(plans, Use.PLAN)]
    return Document(pages, decklist, is_exact=True)


def _decks_in(value: Any, path: str = "$") -> list[tuple[str, Any]]:
    """The items of an array of decks, at the top or under one key; or else the whole."""
    if isinstance(value, list) and len(value) > 1 and all(map(_is_a_deck, value)):
        return [(f"{path}[{at}]", item) for at, item in enumerate(value)]
    if isinstance(value, dict) and path == "$" and not _is_a_deck(value, 1):
        for key, member in value.items():
            if len(decks := _decks_in(member, f"$.{key}")) > 1:
                return decks
    return [(path, value)]


def _is_a_deck(value: Any, depth: int = 2) -> bool:
    """Whether it has a Main Deck or a link, or holds what does."""
    return isinstance(value, dict) and any(
        (group_of_key(key) in OPENINGS and isinstance(member, list | str) and len(member) > 5)
        or (isinstance(member, str) and bool(ydke.find(member)))
        or (depth > 1 and _is_a_deck(member, depth - 1))
        for key, member in value.items()
    )

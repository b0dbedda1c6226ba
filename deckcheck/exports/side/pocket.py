"""The pocket guide as one page with no scripts, as sleeve-sized cards, and as pictures."""

from collections.abc import Callable, Sequence

from deckcheck.captions.side import pocket as words
from deckcheck.captions.side.guide import POLICY
from deckcheck.captions.side.plans import WAY_BACK, copies_text
from deckcheck.core.files import distinct_stems
from deckcheck.core.message import Message
from deckcheck.exports.pages import render
from deckcheck.siding.guide import Guide
from deckcheck.siding.plans import by_matchup


def pocket_page(guide: Guide, links: Sequence[tuple[Message, str]] = ()) -> bytes:
    """`links` are for a page that is served, and lead to copies that need no server."""
    pocket = words.pocket_of(guide)
    shared = {"words": words, "policy": POLICY, "way_back": WAY_BACK, "copies_text": copies_text}
    return render("pocket.html", title=pocket.title, pocket=pocket, links=links, **shared)


def pocket_pdf(guide: Guide) -> bytes:
    from deckcheck.exports.side.leaves import sleeve_cards

    return sleeve_cards(words.pocket_of(guide))


def pocket_picture(guide: Guide, matchup: str) -> bytes:
    from deckcheck.exports.side.leaves import phone_picture

    return phone_picture(words.pocket_of(guide), matchup)


def picture_stems(guide: Guide) -> dict[str, str]:
    """By matchup, a part of a file's name that no other has."""
    matchups = by_matchup(guide.deck.plans)
    return dict(zip(matchups, distinct_stems(matchups), strict=True))


WRITERS: dict[str, Callable[[Guide], bytes]] = {".html": pocket_page, ".pdf": pocket_pdf}

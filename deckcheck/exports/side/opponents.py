"""A page on each opponent of a field."""

from collections.abc import Sequence

from deckcheck.app.siding.field import Scouted
from deckcheck.captions.side import field as words
from deckcheck.exports.pages import render


def opponents_page(deck: str, scouted: Sequence[Scouted]) -> bytes:
    profiles = list(map(words.profile_of, scouted))
    return render("opponents.html", title=words.opponents_title(deck), profiles=profiles, words=words)

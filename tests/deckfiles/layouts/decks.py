"""Two legal decks of cards from the starter index, and their illegal twins."""

from typing import NamedTuple

from deckcheck.catalog import Catalog
from deckcheck.core.deck import Section
from deckcheck.deckfiles.reader import DeckReader
from deckcheck.deckfiles.resolve import Resolver
from tests.paths import SAMPLES

CATALOG = Catalog()
FORBIDDEN = "Pot of Greed"
KINDS = ("monster", "spell", "trap")


class Row(NamedTuple):
    section: str
    copies: int
    name: str
    french: str
    passcode: int
    kind: str
    level: int


def row(section, copies, card):
    french = CATALOG.names_of(card).get("fr", card.name)
    return Row(section, copies, card.name, french, card.passcode, card.kind.value, card.level or 0)


def sample(name):
    deck = Resolver(CATALOG).resolve(DeckReader(CATALOG).read((SAMPLES / f"{name}.ydk").read_bytes()))
    rows = [
        row(section.value, copies, card)
        for section in Section
        for card, copies in deck.copies(section).items()
    ]
    return sorted(rows, key=lambda each: (list(Section).index(each.section), KINDS.index(each.kind)))


def part(deck, section, kind=None):
    return [each for each in deck if each.section == section and kind in (None, each.kind)]


def sizes(deck):
    return [sum(each.copies for each in part(deck, section)) for section in Section]


def _less(deck, section):
    last = max(part(deck, section), key=lambda each: each.copies)
    return [each._replace(copies=each.copies - (each is last)) for each in deck]


def _more(deck, section, name):
    new = row(section, 1, CATALOG.find(name))
    at = deck.index(part(deck, section, new.kind)[-1]) + 1
    return [*deck[:at], new, *deck[at:]]


def _fourth_copy(deck):
    third = next(each for each in part(deck, "main", "monster") if each.copies == 3)
    return _more(_less(deck, "side"), "side", third.name)


def _short(deck):
    while sizes(deck)[0] >= 40:
        deck = _less(deck, "main")
    return deck


LEGAL = [sample("swordsoul"), sample("blue-eyes")]
TWINS = {
    "forbidden in the main": lambda deck: _more(_less(deck, "main"), "main", FORBIDDEN),
    "forbidden in the side": lambda deck: _more(_less(deck, "side"), "side", FORBIDDEN),
    "short": _short,
    "sixteen in the side": lambda deck: _more(deck, "side", "Dark Hole"),
    "sixteen in the extra": lambda deck: _more(deck, "extra", "Number 39: Utopia"),
    "a fourth copy": _fourth_copy,
}

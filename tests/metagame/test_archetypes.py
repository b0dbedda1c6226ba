"""Naming decks from their cards."""

import csv
import lzma

import pytest

from deckcheck.catalog import open_catalog
from deckcheck.core.card import Card, Kind
from deckcheck.core.deck import Deck, Entry
from deckcheck.core.text import fold
from deckcheck.deckfiles.codes import ydke
from deckcheck.deckfiles.decklist import Decklist
from deckcheck.deckfiles.resolve import Resolver
from deckcheck.metagame import archetypes_of
from deckcheck.metagame.field import as_counted
from tests.paths import TOPS


class Invented:
    """A card is named for its archetypes, and then for its role: `Moth+Lamp 1 handtrap`."""

    def archetypes(self, card):
        return tuple(card.name.split()[0].split("+"))

    def roles(self, card):
        return frozenset(card.name.split()[2:])


def engine(name, cards, copies=3, kind=Kind.MONSTER, role=""):
    return tuple(Entry(Card(f"{name} {number} {role}", kind=kind), copies) for number in range(cards))


@pytest.mark.parametrize(
    ("main", "expected"),
    [
        (engine("Moth", 2) + engine("Lamp", 4), ("Lamp", "Moth")),
        (engine("Moth", 3) + engine("Lamp", 2, role="handtrap"), ("Moth",)),
        (engine("Moth", 3) + engine("Lamp", 4, kind=Kind.TRAP), ("Moth",)),
        (engine("Moth+Mothking", 3) + engine("Lamp", 1), ("Mothking",)),
        (sum((engine(f"Aa{size}", size) for size in range(2, 8)), ()), ("Aa7", "Aa6", "Aa5", "Aa4")),
        (engine("Lamp", 1), ("Lamp",)),
        (engine("Lamp", 1, copies=1), ()),
    ],
)
def test_a_deck_is_named_for_its_largest_engines(main, expected):
    assert archetypes_of(Deck(main=main, side=engine("Sided", 5)), Invented()) == expected


@pytest.mark.realdata
@pytest.mark.usefixtures("full_catalog")
def test_the_chief_archetype_is_in_the_published_name(home):
    catalog = open_catalog(home)
    resolver = Resolver(catalog)
    with lzma.open(TOPS, "rt", encoding="utf-8") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        # The rules were chosen on the other two thirds.
        tops = [row for row in rows if row["format"] == "tcg"][2::3]
    named = 0
    for top in tops:
        names = archetypes_of(resolver.resolve(Decklist(ydke.read(top["ydke"]))), catalog)
        named += bool(names) and fold(names[0]) in fold(top["archetype"])
    assert named >= 0.96 * len(tops) > 2_000


@pytest.mark.parametrize(
    ("given", "counted"),
    [
        ("", ["Moth", "Lamp"]),
        ("lamp / moth", ["Moth", "Lamp"]),
        ("LAMP", ["Lamp"]),
        ("Moth Burn", ["Moth Burn"]),
        ("?", ["?"]),
    ],
)
def test_a_given_name_counts_as_the_archetypes_that_it_strings_together(given, counted):
    assert as_counted(given, ["Moth", "Lamp"]) == counted

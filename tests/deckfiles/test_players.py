"""Files with several players: each gets their own cards, or nobody gets a verdict."""

from itertools import zip_longest

import pytest

from tests.deckfiles.helpers import delimited, workspace, xlsx
from tests.deckfiles.layouts.decks import LEGAL, TWINS, part, sizes

DECKS = {"Ann Lee": LEGAL[1], "Ann Roy": TWINS["forbidden in the side"](LEGAL[0]), "Bob Roy": LEGAL[0]}
TITLES = {"main": "Main Deck", "extra": "Extra Deck", "side": "Side Deck"}


def lines(deck, section):
    return [f"{row.copies} {row.name}" for row in part(deck, section)]


def answers(deck, between="\n"):
    return [between.join(lines(deck, section)) for section in TITLES]


def rows(deck):
    return [(row.section, row.copies, row.name) for row in deck]


def abreast(column):
    return [list(DECKS), *zip_longest(*map(column, DECKS.values()))]


def a_tab_a_section(sheet):
    return xlsx({title: sheet(section) for section, title in TITLES.items()})


def players_rows(section):
    return [(name, row.name, row.copies) for name, deck in DECKS.items() for row in part(deck, section)]


def grid():
    counts = [{f"{TITLES[r.section]} [{r.name}]": r.copies for r in deck} for deck in DECKS.values()]
    asked = list(counts[0] | counts[1] | counts[2])
    given = ((name, *(each.get(card, 0) for card in asked)) for name, each in zip(DECKS, counts, strict=True))
    return delimited([("Name", *asked), *given])


FILES = {
    "a tab a section": lambda: a_tab_a_section(lambda each: [("Player", "Card", "Qty"), *players_rows(each)]),
    "a tab a section, with no headers": lambda: a_tab_a_section(players_rows),
    "a tab a section, a column a player": lambda: a_tab_a_section(
        lambda section: abreast(lambda deck: lines(deck, section))
    ),
    "a column a player": lambda: xlsx(
        abreast(lambda deck: [line for each, title in TITLES.items() for line in (title, *lines(deck, each))])
    ),
    "a form on its side": lambda: xlsx(
        [("Player", *DECKS), *zip(TITLES.values(), *map(answers, DECKS.values()), strict=True)]
    ),
    "first and last names": lambda: delimited(
        [
            ("First name", "Last name", "Section", "Qty", "Card"),
            *((*name.split(), *row) for name, deck in DECKS.items() for row in rows(deck)),
        ]
    ),
    "two rows of headers": lambda: delimited(
        [
            ("Your name", *TITLES.values()),
            ["Open-Ended Response"] * 4,
            *((name, *answers(deck)) for name, deck in DECKS.items()),
        ]
    ),
    "coded line breaks": lambda: delimited(
        [("Name", *TITLES.values()), *((name, *answers(deck, "<br />")) for name, deck in DECKS.items())]
    ),
    "the Side Decks on the last sheets": lambda: xlsx(
        {
            **{name: rows([row for row in deck if row.section != "side"]) for name, deck in DECKS.items()},
            **{f"Side {name}": rows(part(deck, "side")) for name, deck in DECKS.items()},
        }
    ),
    "a grid of choices": grid,
    "a roster of decks named after cards": lambda: xlsx(
        {
            "Roster": [("Player", "Deck"), *((name, "Dark Magician") for name in DECKS)],
            **{name: rows(deck) for name, deck in DECKS.items()},
        }
    ),
}


def results(data):
    checker = workspace()
    return {
        each.player: checker.open_decklist(each.read(), "file", "deck").result()
        for each in checker.reader.lists_in(data)
    }


@pytest.mark.parametrize("layout", FILES)
def test_each_player_gets_their_own_cards(layout):
    found = results(FILES[layout]())
    assert [each.verdict for each in found.values()] == ["legal", "illegal", "legal"]
    assert {name: list(each.counts.values()) for name, each in found.items()} == {
        name: sizes(deck) for name, deck in DECKS.items()
    }


def test_side_decks_under_other_names_leave_no_deck_legal():
    sheets = {
        "Main": [("Name", "List"), *((name, answers(deck)[0]) for name, deck in DECKS.items())],
        "Side": [("Name", "List"), *((f"Table {at}", answers(LEGAL[0])[2]) for at in (1, 2, 3))],
    }
    assert {each.verdict for each in results(xlsx(sheets)).values()} == {"unverified"}


def test_a_sheet_of_side_decks_that_names_nobody_leaves_no_deck_legal():
    sheets = {
        "Side": [(row.copies, row.name) for row in part(LEGAL[0], "side")],
        **{name: rows(part(deck, "main")) for name, deck in DECKS.items()},
    }
    assert {each.verdict for each in results(xlsx(sheets)).values()} == {"unverified"}

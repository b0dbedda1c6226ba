"""One reader serves every file of a server, in each reader's language."""

import pickle

from deckcheck.catalog import Catalog
from deckcheck.deckfiles.reader import DeckReader
from deckcheck.deckfiles.wording import names as names_module
from deckcheck.deckfiles.wording.names import Names
from tests.deckfiles.helpers import ASH, JINZO, xlsx


def test_what_is_remembered_of_users_text_is_bounded(monkeypatch):
    monkeypatch.setattr(names_module, "_MOST_REMEMBERED", 20_000)
    names = Names(Catalog())
    for number in range(50):
        assert names.mentions(f"{number} {'.' * 100 * number**2} {JINZO}")
        assert sum(len(text) for _, text in names.memory) <= 20_000


def test_a_place_is_data():
    data = xlsx({"Main": [["Qty", "Card"], [3, ASH]]})
    first, second = (DeckReader(Catalog()).read(data).lines[0].place for _ in range(2))
    assert str(first) == "sheet Main, cell B2"
    assert {first} == {second} == {pickle.loads(pickle.dumps(first))}

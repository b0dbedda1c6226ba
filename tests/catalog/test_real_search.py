"""What players type, against every real card."""

import pytest

from deckcheck.catalog import open_catalog
from deckcheck.core.errors import InputError

pytestmark = pytest.mark.realdata


@pytest.fixture(scope="module")
def catalog(real_folder):
    return open_catalog(real_folder / "home")


def test_what_players_call_a_card_finds_it(catalog):
    meant = {
        "ryzeal ice": "Ice Ryzeal",
        "ash blosom": "Ash Blossom & Joyous Spring",
        "ash blossom and joyous spring": "Ash Blossom & Joyous Spring",
        "floraison cendres": "Ash Blossom & Joyous Spring",
        "うらら": "Ash Blossom & Joyous Spring",
        "imperm": "Infinite Impermanence",
        "sp little": "S:P Little Knight",
        "nibiru": "Nibiru, the Primal Being",
        "fuwa": "Mulcharmy Fuwalos",
        "mst": "Mystical Space Typhoon",
        "BEWD": "Blue-Eyes White Dragon",
    }
    assert {words: catalog.find(words).name for words in meant} == meant


@pytest.mark.parametrize("words", ["ash", "dragon", "kuriboh kuribah", "ttt"])
def test_words_that_fit_several_cards_or_only_faintly_take_none(catalog, words):
    with pytest.raises(InputError):
        catalog.find(words)


def test_a_pendulum_effect_is_kept_in_both_languages(catalog):
    card = catalog.find("Astrograph Sorcerer")
    assert all(catalog.text(card, language).startswith("[ Pendulum Effect ]") for language in ("en", "fr"))

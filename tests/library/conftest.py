import pytest

from tests.library.saved import SAMPLE, write_json


@pytest.fixture
def swordsoul(run):
    assert run("deck", "import", SAMPLE).exit_code == 0


@pytest.fixture
def install(run, tmp_path):
    """Make the catalog these invented cards, each `(passcode, name, is_fusion)`."""

    def install(*cards):
        records = [
            {
                "id": passcode,
                "name": name,
                "type": "Fusion Monster" if is_fusion else "Normal Monster",
                "frameType": "fusion" if is_fusion else "normal",
                "card_images": [{"id": passcode}],
                "card_prices": [{"cardmarket_price": "1.50", "tcgplayer_price": "2.25"}],
                "misc_info": [{"formats": ["TCG"], "tcg_date": "2020-01-01"}],
            }
            for passcode, name, is_fusion in cards
        ]
        result = run("update", "--from", write_json(tmp_path / "cardinfo.json", {"data": records}))
        assert result.exit_code == 0, result.output

    return install

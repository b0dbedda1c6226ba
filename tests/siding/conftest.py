import pytest

from tests.library.saved import SAMPLE


@pytest.fixture
def document(tmp_path):
    """A copy of the sample deck document."""
    path = tmp_path / "swordsoul.json"
    path.write_bytes(SAMPLE.read_bytes())
    return path


@pytest.fixture(params=["saved deck", "deck document"])
def holder(request, run, document):
    """Each of the two places where plans live."""
    if request.param == "deck document":
        return document
    run("deck", "import", document)
    return "swordsoul"

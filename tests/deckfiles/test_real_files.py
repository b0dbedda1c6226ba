import pytest

from deckcheck.app.exporting import export
from deckcheck.app.sources import File
from deckcheck.exports.decks import KINDS
from tests.deckfiles.helpers import contents, notes, workspace
from tests.paths import SHARED

pytestmark = [pytest.mark.realdata, pytest.mark.usefixtures("full_catalog")]
DECKS = SHARED / "data" / "decks"


def test_every_typed_list_is_read_whole():
    checker, paths = workspace(), sorted((DECKS / "text").iterdir())
    assert paths
    assert [path.name for path in paths if "unread-line" in notes(checker.open(File(str(path))).deck)] == []


@pytest.mark.parametrize(
    ("name", "sizes"),
    [
        ("text/one-per-copy_blank-line-before-side_generaider.txt", [43, 15, 15]),
        ("text/omega-old_no-headings_en-dash.txt", [40, 15, 0]),
        ("text/inline-dots_wrapped_passcodes_edison-fragment.md", [0, 15, 15]),
        ("text/markdown-bullets_bold-headings_tomato-may2003.md", [40, 15, 15]),
        ("text/one-per-copy_role-tags_spright.txt", [40, 0, 0]),
        ("sheets/row-per-copy_one-deck.csv", [40, 15, 15]),
        ("sheets/handmade-inventory_Yugioh.xlsx", [1502, 116, 0]),
        ("codes/vonas-examples/omega.txt", [40, 3, 10]),
        ("codes/vonas-examples/json.json", [40, 3, 10]),
        ("codes/duelingbook/download-sample.xml", [5, 0, 1]),
    ],
)
def test_sizes(name, sizes):
    result = workspace().check(File(str(DECKS / name)))
    assert list(result.counts.values()) == sizes
    assert "unknown-card" not in [finding.code for finding in result.findings]


@pytest.mark.parametrize(
    "names",
    [
        ("edopro-same-deck/deck.ydk", "edopro-same-deck/names.txt"),
        ("omega-2026-same-deck/deck.ydk", "omega-2026-same-deck/omega.txt"),
    ],
)
def test_files_of_the_same_deck(names):
    first, second = (contents(workspace().open(File(str(DECKS / "codes" / name))).deck) for name in names)
    assert first == second


@pytest.mark.parametrize("language", ["en", "fr", "ja"])
def test_real_decks_convert_to_every_kind(language):
    checker = workspace(language=language)
    for path in sorted((DECKS / "ydk").rglob("*ycs-guatemala*"))[:2]:
        opened = checker.open(File(str(path)))
        for name, kind in KINDS.items():
            if not kind.is_deck:
                continue
            copy = checker.open_bytes(export(opened, kind).data, name, name).deck
            assert (contents(copy), notes(copy)) == (contents(opened.deck), [])

"""Any input gives a deck or an `InputError`, and what is too large is refused before it is expanded."""

import base64
import json
import struct
import zlib
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from deckcheck.app.events.checking import Event
from deckcheck.app.home import Home
from deckcheck.app.sources import Code, File
from deckcheck.core import limits
from deckcheck.core.errors import InputError
from deckcheck.core.finding import Verdict
from tests.deckfiles.helpers import (
    ASH,
    JINZO,
    NIBIRU,
    PASSCODES,
    ROWS,
    UTOPIA,
    contents,
    delimited,
    notes,
    ods,
    read,
    unzipped,
    workspace,
    xlsx,
    zipped,
)  # fmt: skip
from tests.deckfiles.layouts import saving

XML = f"""<?xml version="1.0"?><deck name="Test"><side><card id="1" passcode="77585513">Jinzo</card></side>
<main><card id="2" passcode="05318639">MST</card><card id="3" passcode="">{UTOPIA}</card></main></deck>"""
WORDS = [
    *(ASH, JINZO, NIBIRU, UTOPIA, "Kuribohh", "3 Jinzo", "Jinzo x2", "14558127", "5318639.0"),
    *("PSV-000", "ydke://!!!", "||", "(", "sep="),
    *("0", "1", "3", "40", "-2", "²", "٣", "9" * 40, "", "", "", " ", "\n", "#", '"', "=A1", " · "),
    *("Main", "Extra", "Side", "Monsters", "Total", "Qty", "Name", "Card", "ID", "Section", "Type"),
    *("Player", "Deck"),
    *("Matchup", "Going", "first", "Goal", "Tags", "3 Jinzo\n2 Jinzo\n1 Jinzo", "!side", "#main"),
]  # fmt: skip
cells = st.sampled_from(WORDS) | st.text(max_size=4)
grids = st.lists(st.lists(cells, max_size=6), max_size=8)


def omega(data):
    return base64.b64encode(zlib.compress(data, wbits=-15)).decode()


@pytest.fixture(scope="module")
def check(tmp_path_factory):
    path = tmp_path_factory.mktemp("fuzz") / "input"
    checker = replace(workspace(), home=Home(path.parent))

    def check(data):
        path.write_bytes(data.encode(errors="replace") if isinstance(data, str) else data)
        event = Event(checker, [File(str(path))])
        results = [event.check(at).result for at in range(len(event))]
        assert results
        assert all(bool(result.error) == (result.verdict is Verdict.UNREADABLE) for result in results)

    return check


@st.composite
def damaged(draw, data):
    start = draw(st.integers(0, len(data)))
    patch = draw(st.binary(max_size=3) | st.sampled_from([b"9" * 12, b"-1", b'"', b"<a>", b"&x;"]))
    return data[:start] + patch + data[start + draw(st.integers(0, 4)) :]


@settings(max_examples=300)
@given(st.lists(st.lists(cells, max_size=4).map(" ".join)).map("\n".join) | st.binary())
def test_any_text(check, text):
    check(text)


@settings(max_examples=400)
@given(grids, st.sampled_from(",;\t"))
def test_any_table(check, rows, separator):
    check(delimited(rows, separator))


@given(st.data(), st.sampled_from([xlsx(ROWS), ods(ROWS), zipped({"a.ydk": "#main\n1", "b.txt": "3 Jinzo"})]))
def test_any_damage_to_a_zip_or_inside_it(check, data, whole):
    check(data.draw(damaged(whole)))
    members = unzipped(whole)
    name = data.draw(st.sampled_from(sorted(members)))
    check(zipped(members | {name: data.draw(damaged(members[name]))}))


@given(damaged(XML.encode()) | damaged(b'{"main": [1, {"name": "a"}], "side": [2]}') | st.binary().map(omega))
def test_any_xml_json_or_omega_code(check, data):
    check(data)


@pytest.mark.parametrize("cover", [b"", struct.pack("<I", PASSCODES[ASH])])
def test_an_omega_code_with_or_without_a_cover_card(cover):
    code = omega(bytes([2, 1]) + struct.pack("<3I", *map(PASSCODES.get, (UTOPIA, ASH, JINZO))) + cover)
    assert contents(workspace().open(Code(code)).deck) == {
        "main": {ASH: 1},
        "extra": {UTOPIA: 1},
        "side": {JINZO: 1},
    }


def test_duelingbook_xml():
    deck = read(XML)
    assert (deck.name, notes(deck)) == ("Test", [])
    assert contents(deck) == {"main": {"Mystical Space Typhoon": 1, UTOPIA: 1}, "side": {JINZO: 1}}
    assert (
        notes(read("<deck><spare><card>Jinzo</card></spare><main><card/></main></deck>"))
        == ["unread-line"] * 2
    )


@pytest.mark.parametrize("card", [77585513, {"id": 2, "name": "Jinzo", "serial_number": "77585513"}])
def test_json_of_other_programs(card):
    assert contents(read(json.dumps({"main": [card] * 2, "side": [card]}))) == {
        "main": {JINZO: 2},
        "side": {JINZO: 1},
    }


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: omega(bytes(50_000_000)), "over the limit"),
        (lambda: omega(bytes([60, 0, *range(240)]))[:-20], "cut short"),
        (lambda: '<!DOCTYPE deck [<!ENTITY a "a">]><deck><main><card>&a;</card></main></deck>', "DOCTYPE"),
        (lambda: "[" * 100_000, "64 nested levels"),
        (lambda: '[{"name": "Jinzo"}]', "JSON, but no deck"),
        (lambda: "Qty,Name\n1,Jinzo" + ",1" * 20_000, "16,384 columns"),
        (lambda: "<cards><a/></cards>", "no DuelingBook"),
        (lambda: "3 Jinzo\n" * 130_000, "1 MB"),
        (lambda: "Qty,Name\n" + "1,a\n" * 1_000_001, "1,000,000 rows"),
        (lambda: ods([(1, JINZO)], repeats=2_000_000_000), "1,000,000 rows"),
        (
            lambda: zipped(
                unzipped(xlsx(ROWS)) | {"xl/worksheets/sheet1.xml": b"<row><c><v>1</v></c></row>" * 1_000_001}
            ),
            "1,000,000 rows",
        ),
        (lambda: ods([[JINZO] * 6], repeats=900_000), "5,000,000 cells"),
        (lambda: "Qty,Name\n" + ("1," * 50 + "\n") * 100_001, "5,000,000 cells"),
        (lambda: b"PK\x03\x04" + bytes(50_000_000), "50 MB"),
        (lambda: xlsx(ROWS)[:-100], "cut short"),
        (lambda: xlsx([]), "empty"),
        (lambda: xlsx([("Shopping",), ("milk",)]), "sheet Sheet1, cell A1: no table of cards"),
        (lambda: b"\xd0\xcf\x11\xe0\xa1\xb1", "Save it as .xlsx"),
        (lambda: b"%PDF-1.4", "a PDF"),
    ],
)
def test_refusals_name_their_cause(make, cause):
    with pytest.raises(InputError, match=cause):
        read(make())


@pytest.mark.parametrize("cells", ['<c r="XFD{}" s="0"/>', ""])
def test_empty_cells_and_rows_cost_nothing(cells):
    members, sheet = unzipped(xlsx([("Qty", "Card"), (3, JINZO)])), "xl/worksheets/sheet1.xml"
    rows = "".join(f'<row r="{at}" customFormat="1">{cells.format(at)}</row>' for at in range(3, 1_048_577))
    members[sheet] = members[sheet].replace(b"</sheetData>", f"{rows}</sheetData>".encode())
    assert contents(read(zipped(members))) == {"main": {JINZO: 3}}


DOCUMENT = {"Sheet1": ["Main", (3, JINZO), (2, ASH), "Side", f"1 {NIBIRU}"]}


@pytest.mark.parametrize("save", [saving.docx, saving.odt])
@settings(max_examples=40)
@given(st.data())
def test_any_damage_to_a_text_document(check, save, data):
    members = unzipped(save(DOCUMENT))
    name = "word/document.xml" if "word/document.xml" in members else "content.xml"
    check(zipped(members | {name: data.draw(damaged(members[name]))}))


@pytest.mark.parametrize("save", [saving.rtf, saving.html, saving.mail, saving.xls, saving.pdf])
@settings(max_examples=60)
@given(st.data())
def test_any_damage_to_another_document(check, save, data):
    check(data.draw(damaged(save(DOCUMENT))))


@settings(max_examples=200)
@given(
    st.recursive(
        cells | st.integers() | st.none(),
        lambda inner: (
            st.lists(inner, max_size=4)
            | st.dictionaries(
                cells | st.sampled_from(["main", "side", "card", "count", "ids", "m"]), inner, max_size=4
            )
        ),
        max_leaves=12,
    )
)
def test_any_json(check, value):
    check(json.dumps({"main": value, "name": value}))


def test_a_zip_is_refused_by_its_stated_size():
    data = bytearray(xlsx(ROWS))
    struct.pack_into("<I", data, data.rindex(b"PK\x01\x02") + 24, limits.UNPACKED.most + 1)
    with pytest.raises(InputError, match="500 MB unpacked"):
        read(bytes(data))

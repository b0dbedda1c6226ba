import pytest

from deckcheck.core.errors import InputError
from tests.deckfiles.helpers import (
    ASH,
    DECK,
    JINZO,
    MIRROR,
    MST,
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

HEADER = ("Section", "Quantity", "Card name")
CLEAN = [HEADER, *ROWS]
_ = None


def under_headings(row, headings=("Main Deck", "Extra Deck", "Side Deck"), lead=()):
    return [
        line
        for heading, cards in zip(headings, DECK.values(), strict=True)
        for line in [(*lead, heading), *(row(copies, name) for name, copies in cards.items())]
    ]


LAYOUTS = {
    "clean": CLEAN,
    "no header": ROWS,
    "no header, names first": [(name, section, copies) for section, copies, name in ROWS],
    "no header, numbered rows": [(at, *row) for at, row in enumerate(ROWS, start=1)],
    "no header, passcodes": [(section, PASSCODES[name], copies) for section, copies, name in ROWS],
    "no header, both": [(PASSCODES[name], name, copies, section) for section, copies, name in ROWS],
    "title, blanks, total": [
        ("My deck",),
        ("Date:", "2026-10-24"),
        (),
        *CLEAN[:3],
        (),
        *CLEAN[3:],
        ("Total", 14),
    ],
    "subtotals": [*CLEAN[:5], ("Main", 8, "Total"), CLEAN[5], (_, 2), *CLEAN[6:], ("Total side", 4), (_, 14)],
    "margin": [(), *((_, _, *row) for row in CLEAN)],
    "French": [("NOM", "nombre", "Partie"), *((n, c, s.replace("side", "Réserve")) for s, c, n in ROWS)],
    "German": [
        ("Bereich", "Anzahl", "Kartenname"),
        *((s.replace("main", "Hauptdeck"), c, n) for s, c, n in ROWS),
    ],
    "Spanish": [
        ("Sección", "Cantidad", "Nombre"),
        *((s.replace("main", "Mazo Principal"), c, n) for s, c, n in ROWS),
    ],
    "Italian": [("Sezione", "Quantità", "Nome carta"), *ROWS],
    "Portuguese": [("Seção", "Qtd.", "Nome da carta"), *ROWS],
    "unknown name header": [("Section", "Qty", "Intitulé"), *ROWS],
    "passcodes as floats": [("deck", "qty", "id"), *((s, f"{c}.0", f"{PASSCODES[n]}.0") for s, c, n in ROWS)],
    "grouped passcodes": [(*HEADER, "Passcode"), *((s, f"x{c}", n, f"{PASSCODES[n]:,}") for s, c, n in ROWS)],
    "row ids": [("ID", *HEADER), *((at, *row) for at, row in enumerate(ROWS, start=1))],
    "a row a copy": [("name", "deck"), *((n, f"{s}_deck") for s, c, n in ROWS for _ in range(c))],
    "a card on two rows": [HEADER, ("main", 1, ASH), ("main", 2, ASH), ("side", 0, ASH), *ROWS[1:]],
    "merged sections": [HEADER, ROWS[0], *((_, c, n) for s, c, n in ROWS[1:4]), *ROWS[4:6], (_, 1, MST)],
    "only the side is marked": [HEADER, *((s if s == "side" else _, c, n) for s, c, n in ROWS)],
    "type and section": [("Type", *HEADER), *(("Monster", *row) for row in ROWS)],
    "type and section, no header": [("Monster", *row) for row in ROWS],
    "sections under Type": [
        ("Type", "Qty", "Card"),
        *((s.replace("main", "Spell"), c, n) for s, c, n in ROWS),
    ],
    "repeated header": [*CLEAN[:5], HEADER, *CLEAN[5:]],
    "totals beside": [
        (*HEADER, _, "Main", 8),
        (*ROWS[0], _, "Extra", 2),
        (*ROWS[1], _, "Side", 4),
        *ROWS[2:],
    ],
    "totals above": [("Main", 8, "Extra", 2, "Side", 4), *CLEAN],
    "heading rows": [("Qty", "Name"), *under_headings(lambda c, n: (c, n))],
    "heading rows among names": [("Qty", "Name"), *under_headings(lambda c, n: (c, n), lead=[_])],
    "heading rows, no header": under_headings(lambda c, n: (n, c), ("MAIN (8)", "EXTRA (2)", "SIDE (4)")),
    "heading rows, passcodes": under_headings(lambda c, n: (c, PASSCODES[n])),
    "a header under each heading": [
        row
        for section, cards in DECK.items()
        for row in [(section,), ("Card", "Copies"), *cards.items(), ("Total", sum(cards.values())), ()]
    ],
    "one column": under_headings(lambda c, n: (f"{c}x {n}",)),
    "a count for each section": [
        ("Card", "Main", "Extra", "Side"),
        *((name, *(cards.get(name) for cards in DECK.values())) for name in PASSCODES),
        ("Total", 8, 2, 4),
    ],
    "blocks with headers": [
        ("Main Deck", _, _, "Extra Deck", _, _, "Side Deck"),
        ("Qty", "Name", _, "Qty", "Name", _, "Qty", "Name"),
        (3, ASH, _, 2, UTOPIA, _, 3, JINZO),
        (2, NIBIRU, _, _, _, _, 1, MST),
        (2, MST),
        (1, MIRROR),
    ],
    "blocks, counts after": [
        ("Main", _, "Extra", _, "Side"),
        (ASH, 3, UTOPIA, 2, JINZO, 3),
        (NIBIRU, 2, _, _, MST, 1),
        (MST, 2),
        (MIRROR, 1),
    ],
    "blocks, headings with totals": [
        ("Main", 8, "Extra", 2, "Side", 4),
        (ASH, 3, UTOPIA, 2, JINZO, 3),
        (NIBIRU, 2, _, _, MST, 1),
        (MST, 2),
        (MIRROR, 1),
    ],
    "blocks of typed entries": [
        ("Main", "Extra", "Side"),
        (f"3 {ASH}", f"{UTOPIA} x2", f"3x {JINZO}"),
        (f"2 {NIBIRU}", _, MST),
        (f"2 {MST}",),
        (MIRROR,),
    ],
    "registration form": [
        ("Name:", "Player 1", _, "Event:", "Regional"),
        ("Player ID:", "0123456789", _, "Date:", "2026-10-24"),
        (),
        ("Qty", "Monster Cards", "Qty", "Spell Cards", "Qty", "Trap Cards"),
        (3, ASH, 2, MST, 1, MIRROR),
        (2, NIBIRU),
        (),
        (5, "<<< Total Monster Cards", 2, "<<< Total Spell Cards", 1, "<<< Total Trap Cards"),
        ("Qty", "Side Deck", "Qty", "Extra Deck"),
        (3, JINZO, 2, UTOPIA),
        (1, MST),
        (4, "Total Side Deck", 2, "Total Extra Deck"),
    ],
    "blocks with the section in each header": [
        ("Main Qty", "Main Card", "Extra Qty", "Extra Card", "Qty (Side)", "Side Deck"),
        (3, ASH, 2, UTOPIA, 3, JINZO),
        (2, NIBIRU, _, _, 1, MST),
        (2, MST),
        (1, MIRROR),
    ],
    "a count for each section, spelt out": [
        ("Card", "Main Qty", "Extra Qty", "Side Qty"),
        *((name, *(cards.get(name) for cards in DECK.values())) for name in PASSCODES),
    ],
    "a phrase for the quantity": [("Section", "Nb d'exemplaires joués", "Nom"), *ROWS],
    "Konami ids of cards": [("Konami ID", *HEADER), *((4000 + 7 * at, *row) for at, row in enumerate(ROWS))],
    "blank cells of odd spaces": [*CLEAN, ("\u2003", "\x85", "\u2003")],
    "five blocks": [
        ("Name", "Player 1", _, "ID", "0123456789"),
        ("Event", "Regional", _, "Round", 1),
        (_, "Monstres", _, "Magies", _, "Pièges", _, "Side", _, "Extra"),
        (3, ASH, 2, MST, 1, MIRROR, 3, JINZO, 2, UTOPIA),
        (2, NIBIRU, _, _, _, _, 1, MST),
        (5, _, 2, _, 1, _, 4, _, 2),
    ],
}


@pytest.mark.parametrize("save", [xlsx, ods, delimited])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_deck(layout, save):
    deck = read(save(LAYOUTS[layout]))
    assert (contents(deck), [str(note.message) for note in deck.notes if note.code != "ignored-text"]) == (
        DECK,
        [],
    )


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("layout", ["French", "no header"])
def test_separators_and_encodings(layout, separator, encoding):
    deck = read(delimited(LAYOUTS[layout], separator, encoding))
    assert (contents(deck), notes(deck)) == (DECK, [])


@pytest.mark.parametrize("line", [b"sep=^\r\n", b'"sep=^"\n'])
def test_a_declared_separator(line):
    assert contents(read(line + delimited(CLEAN, "^"))) == DECK


def test_a_declared_separator_that_is_not_the_file_s():
    assert contents(read(b"sep=,\n" + delimited(CLEAN, ";"))) == DECK


@pytest.mark.parametrize("separator", ":^~ ")
def test_a_rare_separator_is_told_by_the_header(separator):
    assert contents(read(delimited(CLEAN, separator))) == DECK


def test_a_typed_list_under_a_header_is_not_cut_at_its_spaces():
    assert contents(read(f"Qty Name\n\n3 {ASH}\n1 {JINZO}")) == {"main": {ASH: 3, JINZO: 1}}


def test_numbers_as_other_programs_write_them():
    assert contents(read('Passcode,Qty\n="05318639",3.00E+00')) == {"main": {MST: 3}}


def test_a_name_with_a_comma_and_no_quotes():
    assert contents(read(f"Name,Qty\n{NIBIRU},2\n{JINZO},1")) == {"main": {NIBIRU: 2, JINZO: 1}}


def test_a_markdown_table():
    assert contents(read(f"| Qty | Card |\n|---|:---|\n| 2 | {NIBIRU} |")) == {"main": {NIBIRU: 2}}


@pytest.mark.parametrize("save", [xlsx, ods])
@pytest.mark.parametrize("names", [("Main", "Extra", "Side"), ("Feuil1", "Extra Deck", "Réserve")])
def test_a_sheet_a_section(save, names):
    sheets = {
        name: [("Card", "Qty"), *cards.items()] for name, cards in zip(names, DECK.values(), strict=True)
    }
    deck = read(save(sheets | {"Notes": [("Remember to bring dice",)], "Empty": []}))
    assert (contents(deck), notes(deck)) == (DECK, ["ignored-text"])


def test_a_formula_gives_its_saved_value():
    members = unzipped(xlsx([HEADER, ("Main", "=1+2", ASH)]))
    sheet = "xl/worksheets/sheet1.xml"
    members[sheet] = members[sheet].replace(b"<v />", b"<v>3</v>").replace(b"<v></v>", b"<v>3</v>")
    assert contents(read(zipped(members))) == {"main": {ASH: 3}}


@pytest.mark.parametrize(
    ("row", "code", "told"),
    [
        (("Main", "=1+2", JINZO), "unread-line", "cell B9) was not understood. Open the file"),
        (("=A2", "=B2", "=C2"), "unread-line", "formula"),
        (("Main", "some", JINZO), "unread-line", "cell B9) was not understood. Its count is no whole"),
        (("Main", 2.5, JINZO), "unread-line", "no whole number"),
        (("Main", -1, JINZO), "unread-line", "no whole number"),
        (("Main", "1.000", JINZO), "unread-line", "no whole number"),
        (("Main", _, JINZO), "unread-line", "count is missing"),
        (("Main", 3, _), "unread-line", "sheet Sheet1, cell C9"),
        (("Side", 1, _), "unread-line", "a count but no card"),
        (("Upstairs", 1, JINZO), "unread-line", "cell A9) was not understood. Its section is not known"),
        ((_, 1, JINZO), "unread-line", "section is missing"),
        ((JINZO,), "unread-line", "cell A9) names Jinzo, which was not counted"),
        (("Main", 1, MIRROR, _, _, JINZO), "unread-line", "cell F9"),
        (("Main", 1, _, "1.46E+07"), "unread-line", "passcode is damaged"),
        (("Main", 1, JINZO, PASSCODES[ASH]), "ambiguous-card", "cell C9) has the passcode 14558127"),
        (("Total", 15), "total-mismatch", "is 15, but the cards add up to 14"),
    ],
)
def test_what_is_ambiguous_names_its_cell(row, code, told):
    (note,) = read(xlsx([(*HEADER, "Passcode"), *ROWS, row])).notes
    assert note.code == code
    assert told in str(note.message)


def test_a_bullet_alone_names_no_card():
    assert notes(read(f"Card name,Section\n{JINZO},Main\n•,Main")) == ["unread-line"]


@pytest.mark.parametrize("title", ["Side", "Side Qty", "In Side", "SB"])
def test_a_column_of_side_copies_is_never_passed_over(title):
    rows = f"\n{JINZO},3,2\n{MST},1,"
    assert contents(read(f"Card,Main,{title}{rows}")) == {"main": {JINZO: 3, MST: 1}, "side": {JINZO: 2}}
    deck = read(f"Card,Qty,{title}{rows}")
    assert (contents(deck)["side"], notes(deck)) == ({JINZO: 2}, ["ignored-text"])
    assert contents(deck.doubts.others[0][0]) == {"main": {JINZO: 1, MST: 1}, "side": {JINZO: 2}}


@pytest.mark.parametrize(("title", "yes", "no"), [("Side Deck?", "x", ""), ("Sideboard", "TRUE", "FALSE")])
def test_a_column_of_ticks(title, yes, no):
    deck = read(f"Card,Qty,{title}\n{JINZO},3,{yes}\n{MST},1,{no}")
    assert (contents(deck), notes(deck)) == ({"main": {MST: 1}, "side": {JINZO: 3}}, [])


@pytest.mark.parametrize(
    ("text", "place"),
    [
        (f"Card,Qty,Side Deck?\n{JINZO},3,x\n{MST},1,perhaps", "cell C3"),
        (f"Card,Qty,Main?,Side?\n{JINZO},3,x,x\n{MST},1,x,", "cell C2"),
        (f"Card,Qty,Main,Side\n{JINZO},3,2,1\n{MST},1,,", "cell C3"),
    ],
)
def test_a_card_whose_section_is_unclear_is_reported(text, place):
    (note,) = [note for note in read(text).notes if note.code == "unread-line"]
    assert place in str(note.message)


def test_two_columns_of_counts_are_both_tried():
    deck = read(delimited([(3, ASH, 1), (2, JINZO, 2)]))
    assert [each.size() for each in (deck, deck.doubts.others[0][0])] == [5, 3]
    assert "could both be the copies" in str(deck.notes[0].message)


def test_small_numbers_under_an_unknown_header_are_counts_and_others_are_pointed_out():
    assert contents(read(f"Card,Combien\n{JINZO},3")) == {"main": {JINZO: 3}}
    (note,) = read(f"Card,Combien\n{JINZO},6").notes
    assert '"Combien" was not taken for the copies' in str(note.message)


def test_a_sheet_of_cards_beside_the_sections_is_not_dropped():
    deck = read(xlsx({"Main": [(3, ASH)], "Spares": [(3, JINZO)]}))
    assert (contents(deck), [note.cards[0].name for note in deck.notes]) == ({"main": {ASH: 3}}, [JINZO])


def test_several_decks_are_only_for_a_check():
    with pytest.raises(InputError, match=r"2 decks \(sheet Old; sheet New\)"):
        read(xlsx({"Old": CLEAN, "New": CLEAN}))


def test_a_game_with_no_catalog_keeps_its_columns():
    rows = [
        ("Nom", "Quantité", "Coût", "Type", "Rareté", "Effets", "Entretien", "Vie"),
        ("Golem", 2, 0, "Sort", "Rare", "a, b", 1, 4),
    ]
    (entry,) = read(xlsx(rows), "duels-de-sorciers").main
    assert (entry.card.name, entry.copies) == ("Golem", 2)
    assert entry.card.columns == {
        "cost": "0", "type": "Sort", "rarity": "Rare", "effects": "a, b", "upkeep": "1", "life": "4",
    }  # fmt: skip


def test_an_inventory_may_be_larger_than_a_deck():
    data = delimited(
        [("Quantity", "Card Name", "Set Code", "Card Number"), (20_000, JINZO, "PSV", "PSV-000")]
    )
    (line,) = workspace().reader.read_collection(data).lines
    assert (line.copies, line.name, line.set_code) == (20_000, JINZO, "PSV-000")
    with pytest.raises(InputError, match="10,000 cards"):
        read(data)


@pytest.mark.parametrize("total", ["Total", "<<< Total Traps"])
def test_the_total_under_a_short_list_does_not_hide_its_counts(total):
    rows = [
        ("Monsters", _, "Traps", _),
        (3, ASH, 3, MIRROR),
        (2, JINZO, 3, "Infinite Impermanence"),
        (1, NIBIRU, 6, total),
    ]
    assert contents(read(xlsx(rows))) == {
        "main": {ASH: 3, JINZO: 2, NIBIRU: 1, MIRROR: 3, "Infinite Impermanence": 3}
    }

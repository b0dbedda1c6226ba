import pytest

from deckcheck.core.errors import InputError
from tests.deckfiles.helpers import ASH, DECK, JINZO, MIRROR, MST, NIBIRU, UTOPIA, contents, notes, read


@pytest.mark.parametrize(
    "line",
    [
        "2 Jinzo", "2x Jinzo", "2xJinzo", "2 x jinzo", "x2 Jinzo", "[2] Jinzo", "(2) Jinzo", "２ Jinzo",
        "Jinzo x2", "Jinzo x 2", "Jinzo×2", "Jinzo * 2", "Jinzo\t2", "Jinzo (2)", "Jinzo (x2)", "Jinzo 2x",
        "Jinzo: 2", "- 2x Jinzo", "• 2 Jinzo", "- x2 Jinzo", "    2x   Jinzo", "1. 2x Jinzo", "**2x Jinzo**",
        "2 Jinzo [77585513]", "2 77585513", "2 | PSV-000 | Jinzo", "Jinzo\nJinzo", "1 Jinzo||1 Jinzo",
        "1 Jinzo, 1 Jinzo", "2 Jinzo [PSV-000]", "2 - Jinzo",
        "https://www.tcgplayer.com/massentry?productline=YuGiOh&c=1%20Jinzo%7C%7C1%20Jinzo",
    ],
)  # fmt: skip
def test_ways_to_write_two_copies(line):
    deck = read(f"{line}\n" if "http" in line else f"3 {MIRROR}\n{MST}\n{line}\n1 {ASH}")
    assert (contents(deck)["main"][JINZO], notes(deck)) == (2, [])


@pytest.mark.parametrize(
    "line",
    [
        "2 Jinzo (V.2 - Ultra Rare)",
        "2 Jinzo [PSV-000] Secret Rare",
        "2 Jinzo -Floodgate",
        "Jinzo x2 (new)",
        "2 Jinzo // ok",
    ],
)
def test_a_remark_is_left_out_and_told(line):
    deck = read(line)
    assert (contents(deck), notes(deck)) == ({"main": {JINZO: 2}}, ["ignored-text"])


@pytest.mark.parametrize("line", ["Jinzo - Lord", "1 Jinzo (x2)", "3 Jinzo (1 in the side)"])
def test_what_could_change_the_deck_is_no_remark(line):
    assert not read(f"Main\n{line}").main[0].card.is_known


def test_a_remark_is_swept_like_any_other_text():
    (doubt,) = [note for note in read(f"1 {JINZO} // 2 {MIRROR}").notes if note.code == "unread-line"]
    assert [card.name for card in doubt.cards] == [MIRROR]


@pytest.mark.parametrize(
    ("line", "name", "copies"),
    [
        ("Harpie Lady 3", "Harpie Lady 3", 1),
        ("Harpie Lady ×3", "Harpie Lady", 3),
        ("Harpie Lady (3)", "Harpie Lady", 3),
        ("2 Harpie Lady 1", "Harpie Lady 1", 2),
        ("Monster Reborn", "Monster Reborn", 1),
        ("7 Colored Fish", "7 Colored Fish", 1),
        ("3 7 Colored Fish", "7 Colored Fish", 3),
        ("7 Jinzo", JINZO, 7),
    ],
)
def test_a_whole_line_is_tried_as_a_name_first(line, name, copies):
    assert contents(read(f"Main\n{line}")) == {"main": {name: copies}}


@pytest.mark.parametrize(
    "headings",
    [
        "Main Deck:|||Extra Deck:|Side Deck:",
        "Monster|Spell|Trap|Extra|Side",
        "#main|||#extra|!side",
        "|||[Extra Deck]|[Side Deck]",
        "### Main deck (8)\n```\n**Monsters (5)**|SPELLS: (2)|[1] Traps|```\nFusion Deck|== Sideboard ==",
        "Monsters: 5|Magic: 2|Traps: 1|Total: 8\nSynchros|Side Deck\nMonsters (4)",
        "Monstres (5)|Cartes Magie|Pièges|Extra Deck|Réserve",
        "Monsterkarten|Zauber|Fallen|Extra-Deck|Side-Deck",
        "Cartas de Monstruo|Mágicas|Trampas|Deck Extra|Deck Lateral",
        "Mostri|Magie|Trappole|Extra Deck|Side Deck",
        "Monstros|Magias|Armadilhas|Deck Adicional|Deck Auxiliar",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_headings(headings, encoding):
    cards = [f"3 {ASH}\n2 {NIBIRU}", f"2 {MST}", MIRROR, f"2 {UTOPIA}", f"3 {JINZO}\n1 {MST}"]
    text = "\r\n".join(
        f"{heading}\r\n{part}" for heading, part in zip(headings.split("|"), cards, strict=True)
    )
    deck = read(text.encode(encoding))
    assert (contents(deck), notes(deck)) == (DECK, [])


def test_a_side_deck_may_have_headings_of_its_own():
    deck = read(f"Monsters\n{ASH}\nSide\nMonsters\n{JINZO}\nSpells\n{MST}\nXyz\n{UTOPIA}")
    assert contents(deck) == {"main": {ASH: 1}, "side": {JINZO: 1, MST: 1, UTOPIA: 1}}


def test_only_a_list_that_marks_its_sections_can_misplace_a_card():
    assert contents(read(f"Monsters\n{UTOPIA}")) == {"extra": {UTOPIA: 1}}
    assert contents(read(f"Main Deck\n{UTOPIA}")) == {"main": {UTOPIA: 1}}


def test_entries_between_dots_may_wrap_anywhere():
    text = f"**Main (6):** 3 {ASH} · 2 Mirror\nForce [44095762] · 1\n{MST}.\n"
    text += f"**Side:** 1 {JINZO} · 1 {MST} · 1 {JINZO}"
    assert contents(read(text)) == {"main": {ASH: 3, MIRROR: 2, MST: 1}, "side": {JINZO: 2, MST: 1}}


def test_a_total_that_differs_is_a_warning():
    (note,) = read(f"Main Deck (4)\n3 {ASH}").notes
    assert (note.code, note.severity, note.limit, note.found) == ("total-mismatch", "warning", 4, 3)


@pytest.mark.parametrize(
    "top", ["My deck\nMain Deck", "Dark Magician\nMain Deck", "My deck\n", "2026 Regional\nMonsters"]
)
def test_a_title_is_told_and_not_counted(top):
    deck = read(f"{top}\n3 {ASH}")
    assert (contents(deck), notes(deck)) == ({"main": {ASH: 3}}, ["ignored-text"])


@pytest.mark.parametrize(
    "text", [f"Jinzoo\n3 {ASH}", f"Jinzoo\n\n{ASH}", f"Jinzoo\nSide\n3 {ASH}", f"3 {ASH}\n\nJinzoo"]
)
def test_what_could_be_a_card_is_one(text):
    assert contents(read(text))["main"]["Jinzoo"] == 1


def test_a_comment_that_may_start_the_side_deck_is_not_skipped():
    assert notes(read(f"3 {ASH}\n## What I side against Labrynth\n3 {JINZO}")) == ["unread-line"]


def lines(count, name):
    return "\n".join([name] * count)


@pytest.mark.parametrize(
    ("blocks", "side", "told"),
    [
        ([(39, ASH), (2, UTOPIA), (15, JINZO)], 15, ["assumed-side"]),
        ([(40, ASH), (15, JINZO)], 15, ["assumed-side"]),
        ([(39, ASH), (15, JINZO)], 0, []),
        ([(30, ASH), (10, JINZO)], 0, []),
        ([(30, ASH), (10, MST), (5, MIRROR)], 0, []),
        ([(40, ASH), (15, UTOPIA)], 0, []),
        ([(40, ASH), (16, JINZO)], 0, []),
    ],
)
def test_a_last_block_may_be_the_side_deck(blocks, side, told):
    deck = read("\n\n".join(lines(*block) for block in blocks))
    assert (len(deck.side), notes(deck)) == (side, told)


def test_double_spacing_parts_nothing():
    assert notes(read("\n\n".join([JINZO] * 45))) == []


def test_a_table_whose_headings_are_all_on_one_line():
    top = "Monster Zauber Fallen Extra Deck Side Deck\n"
    assert len(read(f"{top}{lines(40, ASH)}\n2 {UTOPIA}\n{lines(3, JINZO)}").side) == 3
    assert "unread-line" in notes(read(f"{top}{lines(20, ASH)}\n{lines(20, MST)}"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [("Dear judge,\nhere is my list.", "no card was found"), ("999999999x Kuriboh", "10,000 cards")],
)
def test_refusals(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


def test_a_count_after_a_dash_is_not_part_of_a_name():
    assert contents(read("Harpie Lady - 3\nHarpie Lady 2")) == {
        "main": {"Harpie Lady": 3, "Harpie Lady 2": 1}
    }


@pytest.mark.realdata
@pytest.mark.usefixtures("full_catalog")
def test_a_bare_count_may_follow_a_known_name():
    assert contents(read("Jinzo 2\nHarpie Lady 3")) == {"main": {JINZO: 2, "Harpie Lady 3": 1}}


@pytest.mark.parametrize("text", ['{"version": 1, "main": [{"name": "Jinzo"}]}', "#main\n77585513"])
def test_any_kind_may_be_pasted_in_a_code_fence(text):
    assert contents(read(f"```\n{text}\n```\n")) == {"main": {JINZO: 1}}


def test_json_under_a_comment_is_no_typed_list():
    with pytest.raises(InputError, match="cannot hold a comment"):
        read('// mine\n{"version": 1, "main": []}')


def test_any_run_of_spaces_is_one():
    assert contents(read(f"{' ' * 900_000}3{' ' * 200}{JINZO}\n{MST}  \t 2")) == {"main": {JINZO: 3, MST: 2}}


@pytest.mark.parametrize("top", ["Main Deck:", "Monster Cards"])
@pytest.mark.parametrize("heading", ["## Trap Cards", "Trap Cards"])
def test_a_heading_of_two_words_makes_no_table(top, heading):
    assert contents(read(f"{top}\n3 {JINZO}\n{heading}\n2 {MIRROR}")) == {"main": {JINZO: 3, MIRROR: 2}}


@pytest.mark.parametrize("line", ["Jinzo (4 copies)", "Jinzo - 4 exemplaires", "4 copies of Jinzo"])
def test_copies_that_are_spelt_out_count(line):
    assert contents(read(line)) == {"main": {JINZO: 4}}


def test_numbers_that_run_on_are_no_counts():
    text = "\n".join(f"{number}. {name}" for number, name in enumerate([JINZO, JINZO, MST, MST, MIRROR], 1))
    assert contents(read(text)) == {"main": {JINZO: 2, MST: 2, MIRROR: 1}}

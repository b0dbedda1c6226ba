"""A layout that is not understood proves nothing, and a plainly written list stays what it is."""

import json
from email.message import EmailMessage
from io import BytesIO
from itertools import zip_longest
from textwrap import wrap

import pytest
from reportlab.pdfgen.canvas import Canvas

from deckcheck.core.errors import InputError
from tests.deckfiles.helpers import workspace, xlsx
from tests.deckfiles.layouts.decks import FORBIDDEN, KINDS, LEGAL, TWINS, part
from tests.deckfiles.layouts.forms import ydke
from tests.deckfiles.layouts.typed import SECTIONS, each
from tests.decks import ydk
from tests.paths import SAMPLES

DECK, SIXTEEN = LEGAL[0], TWINS["sixteen in the side"](LEGAL[0])


def result(data):
    return workspace().open_bytes(data, "file", "deck").result()


def typed(deck, form="{n} {name}"):
    return "\n".join(SECTIONS["plain"](deck, each(form))).encode()


def marked(deck, marks):
    rows = sorted((row.name, row.copies, marks[row.section]) for row in deck)
    return xlsx([("Card", "Qty", "Box"), *rows])


@pytest.mark.parametrize(
    "data",
    [
        typed(DECK, "{name}"),
        typed(DECK, "{name} ({n} in green sleeves)"),
        typed(SIXTEEN).replace(b"3 Evenly Matched", b"Evenly Matched (my 3 are foil)"),
        typed(DECK).replace(b"1 Swordsoul Blackout", b"that one swordsoul thing"),
        typed(DECK).replace(b"Side Deck", b"Cards I side in"),
        xlsx(
            [
                ("Section", "Qty", "Card", "Bag"),
                *((r.section, r.copies, r.name, "?") for r in DECK + LEGAL[1]),
            ]
        ),
        marked(SIXTEEN, {"main": "A", "extra": "B", "side": "C"}),
    ],
    ids=["no counts", "counts in words", "one count lost", "a nickname", "a plan", "two decks", "marks"],
)
def test_what_may_be_misread_is_unverified(data):
    assert result(data).verdict == "unverified"


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (typed([row._replace(copies=1) for row in DECK]), "main-size"),
        (typed([row._replace(copies=2 * row.copies) for row in DECK]), "main-size"),
        (typed([*DECK, *(row._replace(section="side") for row in part(LEGAL[1], "main")[:6])]), "side-size"),
        (b"40 Jinzo", "too-many-copies"),
        (typed([*DECK, DECK[0]._replace(name=FORBIDDEN)], "{name}"), "forbidden"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_plain_list_is_illegal_however_odd(data, code):
    checked = result(data)
    assert checked.verdict == "illegal"
    assert code in [finding.code for finding in checked.findings]


def test_fifteen_cards_with_a_mark_of_their_own_are_the_side_deck():
    assert list(result(marked(DECK, {"main": "A", "extra": "B", "side": "C"})).counts.values()) == [
        40,
        15,
        15,
    ]


def test_a_template_s_example_and_empty_slots_are_no_cards():
    rows = [(at, row.name, row.copies) for at, row in enumerate(part(DECK, "main"), start=1)]
    slots = [(at,) for at in range(len(rows) + 1, 61)]
    checked = result(xlsx([("#", "Card", "Qty"), ("Example", "Jinzo", 3), *rows, *slots]))
    assert (checked.verdict, sum(checked.counts.values())) == ("legal", 40)
    assert [finding.code for finding in checked.findings if finding.code == "total-mismatch"] == []


def test_a_reason_after_a_card_is_a_remark():
    checked = result(typed(DECK).replace(b"Cosmic Cyclone", b"Cosmic Cyclone (for Mirror Force)"))
    assert (checked.verdict, checked.counts["side"]) == ("legal", 15)


def table(header, cells):
    return xlsx([header, *map(cells, DECK)])


def numbered(section):
    names = [row.name for row in part(DECK, section) for _ in range(row.copies)]
    return [(f"{section.title()} Deck", None), *enumerate(names, start=1)]


def lined(deck, line):
    return "\n".join(SECTIONS["plain"](deck, lambda rows: [*map(line, rows)])).encode()


def printed(lines):
    canvas = Canvas(output := BytesIO())
    for number, own in enumerate((lines[:20], lines[20:]), start=1):
        canvas.drawString(20, 825, "7/10/26, 9:14 PM"), canvas.drawString(250, 825, "Mail - Decklist")
        canvas.drawString(20, 15, "https://example.org/mail"), canvas.drawString(560, 15, f"{number}/2")
        for at, line in enumerate(own):
            canvas.drawString(40, 790 - 14 * at, line)
        canvas.showPage()
    canvas.save()
    return output.getvalue()


def paired(deck, form):
    """A line a card, with its copies in the deck and in the Side Deck."""
    counts = {row.name: [0, 0] for row in deck}
    for row in deck:
        counts[row.name][row.section == "side"] += row.copies
    return "\n".join(form(name, *each) for name, each in counts.items()).encode()


def of_which(name, played, sided):
    return f"{played + sided} {name}" + (f", dont {sided} en side" if sided else "")


KEY_CARDS = f"Key cards:\n{DECK[0].name}\n{DECK[1].name}\n".encode()
NO_HEADINGS = "\n".join(SECTIONS["no headings"](DECK, each("{n} {name}"))).encode()
YDK = (SAMPLES / "swordsoul.ydk").read_bytes()
ONCE_MISREAD = {
    "key cards on top": lambda: KEY_CARDS + typed(DECK),
    "a blank template on top": lambda: b"Main Deck:\nExtra Deck:\nSide Deck:\n\n" + NO_HEADINGS,
    "a second language below": lambda: typed(DECK, "{n} {name}\n{french}"),
    "figures after the name": lambda: typed(DECK, "{n} {name} (Level {level} - 1700/1800)"),
    "counts lined up with tabs": lambda: typed(
        [row._replace(name=row.name + "\t" * (6 - len(row.name) // 8)) for row in DECK], "{name}{n}"
    ),
    "sections in the counts": lambda: table(("Card", "Qty"), lambda r: (r.name, f"{r.copies} ({r.section})")),
    "matchups in the Side Deck": lambda: typed(DECK).replace(b"Side Deck", b"Side Deck\nCombo matchups"),
    "flags of 0 and 1": lambda: table(
        ("name", "qty", "is_side"), lambda r: (r.name, r.copies, int(r.section == "side"))
    ),
    "need and have": lambda: table(
        ("Section", "Card", "Need", "Have"), lambda r: (r.section, r.name, r.copies, r.copies - 1)
    ),
    "foil and plain": lambda: table(
        ("Section", "Card", "Foil", "Plain"), lambda r: (r.section, r.name, r.copies // 2, -(-r.copies // 2))
    ),
    "slots under the headings": lambda: xlsx(
        [
            [cell for pair in row for cell in pair]
            for row in zip_longest(*map(numbered, ("main", "extra", "side")), fillvalue=(None, None))
        ]
    ),
    "a sender named after a card": lambda: "Jinzo — Today at 18:02\n".encode() + typed(DECK),
    "a form's example": lambda: typed(DECK).replace(b"Main Deck", b"Main Deck\nOne a line (ex : 3 Jinzo)"),
    "an example on its own line": lambda: typed(DECK).replace(b"Main Deck", b"Main Deck\nExample: 3 Jinzo"),
    "an example in the first row": lambda: xlsx(
        [
            ("Section", "Card", "Qty"),
            ("Main", "ex : Jinzo", 3),
            *((r.section, r.name, r.copies) for r in DECK),
        ]
    ),
    "a tab after each heading": lambda: typed(DECK, "{name} x{n}").replace(b" Deck\n", b" Deck\t"),
    "one message of several": lambda: typed(DECK).replace(b"Main Deck", b"Main Deck (1/2)"),
    "numbered parts": lambda: typed(DECK).replace(b"Main Deck", b"1/ Main Deck"),
    "lettered parts": lambda: typed(DECK).replace(b"Side Deck", b"C. Traps (0)\nD. Side Deck"),
    "a comma after most lines": lambda: typed(DECK, "{n} {name},").replace(b"Primal Being,", b"Primal Being"),
    "things named after cards": lambda: typed(DECK) + b"\n\nThanks!\n\nMat: Jinzo",
    "a deck named after a card": lambda: b"Deck: Jinzo\nPlayer: Ann Lee\n" + NO_HEADINGS,
    "a player nearly named like a card": lambda: b"Player: Mira Force\n" + typed(DECK),
    "two counts a card": lambda: paired(DECK, "{} {}/{}".format),
    "of which some in the Side Deck": lambda: paired(DECK, of_which),
    "filled and empty dots": lambda: lined(DECK, lambda r: f"{r.name} {'●' * r.copies:○<3}"),
    "a count that was changed": lambda: typed(DECK, "{name} {n}").replace(b"Matched 3", b"Matched 1 -> 3"),
    "copies by rarity": lambda: lined(DECK, lambda r: f"{r.name} ({r.copies} Ultra)"),
    "rarities under a card": lambda: typed(DECK).replace(b"Matched", b"Matched\n- 2 ultra\n- 1 secret"),
    "a third copy": lambda: typed(DECK).replace(b"3 Evenly", b"2 Evenly Matched\n3rd Evenly"),
    "sections as numbers": lambda: table(
        ("Zone", "Card", "Qty"), lambda r: (len(r.section) + (r.section == "side") * 2, r.name, r.copies)
    ),
    "page numbers": lambda: typed(DECK).replace(b"Extra Deck", b"1\n\nExtra Deck") + b"\n\n2",
    "a footnote": lambda: (
        lined(DECK, lambda r: r.name + f" x{r.copies}" * (r.copies > 1)).replace(b"Blackout", b"Blackout [2]")
        + b"\n[2] Thanks to Tom."
    ),
    "a column of counts, then of names": lambda: "\n".join(
        SECTIONS["plain"](DECK, lambda rows: [*(str(r.copies) for r in rows), *(r.name for r in rows)])
    ).encode(),
    "two sections abreast": lambda: "\n".join(
        [
            *("Main Deck", bare(part(DECK, "main")), "Side Deck Extra Deck"),
            *(
                " ".join(bare([row]) for row in pair if row)
                for pair in zip_longest(part(DECK, "side"), part(DECK, "extra"))
            ),
        ]
    ).encode(),
    "forgotten in the Main Deck": lambda: (
        typed(DECK).replace(b"1 Swordsoul Blackout\n", b"") + b"\nforgot in main:\n1 Swordsoul Blackout"
    ),
    "Traps that overflowed": lambda: (
        typed(DECK).replace(b"1 Swordsoul Blackout\n", b"") + b"\nTraps (cont.)\n1 Swordsoul Blackout"
    ),
    "a side under each kind": lambda: "\n".join(
        [
            *(f"{k}s\n{bare(part(DECK, 'main', k))}\nside:\n{bare(part(DECK, 'side', k))}" for k in KINDS),
            f"Extra\n{bare(part(DECK, 'extra'))}",
        ]
    ).encode(),
    "a number skipped": lambda: "\n".join(
        SECTIONS["plain"](
            DECK, lambda rows: [f"{at + (at > 9)} {r.name} x{r.copies}" for at, r in enumerate(rows, start=1)]
        )
    ).encode(),
    "a sheet of totals": lambda: xlsx(
        {
            "Deck": [(row.section, row.copies, row.name) for row in DECK],
            "Totals": [(row.name, row.copies) for row in DECK],
        }
    ),
    "counts between two lists": lambda: xlsx(
        [
            ("Main", None, None, "Side"),
            *(
                (one.name, one.copies, other and other.copies, other and other.name)
                for one, other in zip_longest(unsided(DECK), part(DECK, "side"))
            ),
        ]
    ),
    "columns of a plan": lambda: table(
        ("Deck", "Card", "Qty", "vs Yummy side", "Extra copies"),
        lambda r: (r.section, r.name, r.copies, len(r.name) % 2, len(r.name) % 3),
    ),
    "the Side Deck in a mail and its file": lambda: attached(
        f"My side is:\n{bare(part(DECK, 'side'))}", DECK
    ),
    "a browser's printout": lambda: printed(typed(DECK).decode().split("\n")),
    "dashes in a template's empty slots": lambda: xlsx(
        [
            ("Main", None, "Side", None, "Extra"),
            *(
                [cell for r in rows[:3] for cell in ((r.copies, r.name) if r else (0, "-"))]
                for rows in zip_longest(*(part(DECK, name) for name in ("main", "side", "extra")), range(60))
            ),
        ]
    ),
    "marks of direction": lambda: typed(DECK, "{n}\u200e \u202a{name}\u202c"),
    "a matchup named after a card": lambda: typed(DECK).replace(b"Side Deck", b"Side Deck\nvs Dark Magician"),
    "a card's targets": lambda: typed(DECK).replace(b"Extra Deck", b"Extra Deck\nPot of Desires targets:"),
    "guillemets": lambda: typed(DECK, "«\xa0{french}\xa0»\xa0: {n}"),
    "accents garbled by Excel": lambda: typed(DECK, "{n} {french}").decode("cp1252").encode(),
    "a .ydk on one line": lambda: YDK.replace(b"\n", b" "),
    "an ID below a .ydk": lambda: YDK + b"\nRegards,\n0412345678",
    "the sheet behind a menu": lambda: xlsx(
        {
            "Deck": [(row.section, row.copies, row.name) for row in DECK],
            "Lists": [(name,) for name in sorted({row.name for row in DECK + LEGAL[1]})],
        }
    ),
    "a sheet a kind": lambda: xlsx(
        {
            f"{kind.title()}s": [(row.section, row.copies, row.name) for row in DECK if row.kind == kind]
            for kind in KINDS
        }
    ),
}


@pytest.mark.parametrize("layout", ONCE_MISREAD)
def test_layouts_that_were_once_misread(layout):
    checked = result(ONCE_MISREAD[layout]())
    assert (checked.verdict, list(checked.counts.values())) == ("legal", [40, 15, 15])


@pytest.mark.parametrize(("header", "verdict"), [("Use?", "unverified"), ("Legal?", "illegal")])
def test_a_no_beside_a_card_means_what_its_header_says(header, verdict):
    rows = [(row.section, row.name, row.copies, "yes") for row in DECK]
    data = xlsx([("Section", "Card", "Qty", header), *rows, ("main", FORBIDDEN, 1, "no")])
    assert result(data).verdict == verdict


SHORT = TWINS["short"](DECK)


@pytest.mark.parametrize(
    "data",
    [
        typed(SHORT).replace(b"Main Deck", b"Main Deck\nWrite it so: 3 Jinzo"),
        typed(DECK).replace(b"Side Deck", b"Jinzo\nSide Deck"),
        typed(DECK).replace(b"3 Evenly Matched", f"Maybe vs backrow:\n1 {FORBIDDEN}".encode()),
        xlsx([("Card", "Qty"), *((row.name, row.copies) for row in part(DECK, "main")), ("Opening hand", 5)]),
        lined(DECK, lambda r: r.name + f" x{r.copies}" * (r.copies > 1)).replace(
            b"Side Deck", b"2\nSide Deck"
        ),
        typed(DECK).replace(
            b"1 Swordsoul Blackout", b"1 Swordsoul Blackout\nTenyi: 1 Nahata, 2 Mapura\n1 Jinzo"
        ),
        "\n\n".join(
            "\n".join(f"{row.copies} {row.name}" for row in part(SHORT, section))
            for section in ("side", "main")
        ).encode(),
    ],
    ids=[
        "a form's model line",
        "a sender's bare name",
        "a maybe in the Side Deck",
        "a figure for odds",
        "a lone number",
        "nicknames",
        "a block above",
    ],
)
def test_no_verdict_hangs_on_a_card_that_may_not_be_played(data):
    assert result(data).verdict == "unverified"


def test_a_card_marked_main_is_never_taken_for_the_side_deck():
    rows = [*part(DECK, "main"), *(row for row in part(DECK, "side") if row.kind != "trap")]
    checked = result(xlsx([("Section", "Qty", "Card"), *(("Main", row.copies, row.name) for row in rows)]))
    assert (checked.verdict, checked.counts["side"]) == ("legal", 0)


def bare(rows):
    return "\n".join(f"{row.copies} {row.name}" for row in rows)


def unsided(deck):
    return [row for row in deck if row.section != "side"]


def side_as_a_deck(deck):
    return [row._replace(section="main") for row in part(deck, "side")]


def attached(text, deck):
    message = EmailMessage()
    message.set_content(text)
    passcodes = [[row.passcode for row in part(deck, name) for _ in range(row.copies)] for name in PARTS]
    message.add_attachment(ydk(*passcodes), filename="deck.ydk")
    return bytes(message)


PARTS = ("main", "extra", "side")
SIDE_ELSEWHERE = {
    "a legend": lambda deck: "\n".join(
        [*sorted(bare([row]) + "*" * (row.section == "side") for row in deck), "* = side deck"]
    ),
    "in the e-mail's text": lambda deck: attached(
        f"Main and extra attached. I forgot the side:\n{bare(part(deck, 'side'))}", unsided(deck)
    ),
    "in a second code": lambda deck: f"Main: {ydke(unsided(deck))}\nSide: {ydke(side_as_a_deck(deck))}",
    "above the code": lambda deck: f"Side:\n{bare(part(deck, 'side'))}\n\nThe rest:\n{ydke(unsided(deck))}",
    "a cell a line": lambda deck: "\n".join(f"{r.copies}\n{r.name}\n{r.section.title()}" for r in deck),
    "beside an old list": lambda deck: xlsx(
        {
            name: [(row.section, row.copies, row.name) for row in rows]
            for name, rows in (("Saturday", deck), ("Do not use", LEGAL[1]))
        }
    ),
}


@pytest.mark.parametrize("layout", SIDE_ELSEWHERE)
def test_a_side_deck_is_found_and_fills_no_short_deck(layout):
    for deck, verdict in ((DECK, "legal"), (SHORT, "illegal")):
        data = SIDE_ELSEWHERE[layout](deck)
        checked = result(data.encode() if isinstance(data, str) else data)
        assert (checked.verdict, checked.counts["side"]) == (verdict, 15)


@pytest.mark.parametrize(
    "data",
    [
        xlsx([("Card", "Qty", None, "red = side"), *sorted((row.name, row.copies) for row in SHORT)]),
        f"{bare(sorted(SHORT, key=lambda row: row.name))}\n\nMain Deck\nExtra Deck\nSide Deck".encode(),
        f"{bare(part(SHORT, 'main'))}\nSB: {bare(part(SHORT, 'side'))}".encode(),
        f"New side, the rest stays:\n{bare(part(DECK, 'side'))}\n\n".encode() + typed(SIXTEEN),
        "\n".join(SECTIONS["plain"](DECK, lambda rows: [*(r.name for r in rows for _ in range(r.copies))]))
        .replace("\n\nExtra", " (40)\n\nExtra")
        .encode(),
        f"{ydke(unsided(SHORT))}\n{ydke(side_as_a_deck(SHORT))}".encode(),
        xlsx(
            [
                (name if at == 3 else None, row.copies, row.name)
                for name in PARTS
                for at, row in enumerate(part(DECK, name))
            ]
        ),
    ],
    ids=[
        "a key to colours",
        "a key below",
        "one mark for all",
        "a new side on top",
        "a total on a card's line",
        "two bare codes",
        "labels halfway down",
    ],
)
def test_sections_that_cannot_be_seen_are_a_doubt(data):
    assert result(data).verdict == "unverified"


@pytest.mark.parametrize("line", ["~1 {}~", "❌ 1 {}", "; 1 {}", "1 {} (removed)"])
def test_no_error_hangs_on_a_card_that_is_crossed_out(line):
    data = typed(DECK).replace(b"Side Deck", f"Side Deck\n{line.format(FORBIDDEN)}".encode())
    assert result(data).verdict == "unverified"


def test_json_that_numbers_its_sections_is_not_guessed_at():
    cards = [{"id": row.passcode, "count": row.copies, "zone": PARTS.index(row.section)} for row in SHORT]
    with pytest.raises(InputError, match="no deck that deckcheck knows"):
        result(json.dumps({"cards": cards}).encode())


@pytest.mark.parametrize("form", ["{n} {name}", "{name} x{n}", "{name} ({n})"])
@pytest.mark.parametrize(("between", "width"), [(" - ", 50), (", ", 61), (" + ", 72)])
def test_a_paragraph_may_be_wrapped_between_a_name_and_its_count(form, between, width):
    wrapped = SECTIONS["plain"](DECK, lambda rows: wrap(between.join(each(form)(rows)), width))
    checked = result("\n".join(wrapped).encode())
    assert (checked.verdict, list(checked.counts.values())) == ("legal", [40, 15, 15])

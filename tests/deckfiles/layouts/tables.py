"""Lists in spreadsheets, and in the tables of documents."""

from functools import partial
from itertools import zip_longest

from tests.deckfiles.helpers import delimited, ods, xlsx
from tests.deckfiles.layouts import saving
from tests.deckfiles.layouts.decks import KINDS, part

_ = None
SECTIONS = ("main", "extra", "side")


def columns(*makers):
    """Each is a header and how to fill its cell."""
    return [title for title, _ in makers], lambda row: [make(row) for _, make in makers]


def count(title):
    return title, lambda row: row.copies


def name(title):
    return title, lambda row: row.name


COLUMNS = {
    "plain": columns(count("Qty"), name("Card name")),
    "names first": columns(name("Card"), count("Copies")),
    "French": columns(("Nom de la carte", lambda row: row.french), count("Nb")),
    "German": columns(count("Anzahl"), name("Karte")),
    "unknown headers": columns(count("Combien"), name("Intitulé")),
    "a phrase for the count": columns(name("Name"), count("Num Cards")),
    "no headers": columns(count(_), name(_)),
    "no headers, names first": columns(name(_), count(_)),
    "counts with an x": columns(name("Card"), ("#", lambda row: f"x{row.copies}")),
    "counts left blank for one": columns(
        ("Qty", lambda row: row.copies if row.copies > 1 else _), name("Card")
    ),
    "one cell": columns(("Card", lambda row: f"{row.copies}x {row.name}")),
    "owned": columns(name("Card"), ("Owned", lambda row: 3), count("In deck")),
    "levels": columns(name("Card"), ("Level", lambda row: row.level or _), count("Run")),
    "prices": columns(
        count("Qty"), name("Card"), ("Price", lambda row: 2), ("Cost", lambda row: 2 * row.copies)
    ),
    "types": columns(("Type", lambda row: row.kind.title()), name("Card"), count("Qty")),
    "notes": columns(
        count("Qty"), name("Card"), ("Notes", lambda row: "good against Dark Hole" if row.copies == 2 else _)
    ),
    "two languages": columns(count("Qté"), ("Nom français", lambda row: row.french), name("Nom anglais")),
    "passcodes too": columns(("Passcode", lambda row: row.passcode), name("Name"), count("Count")),
    "a tick a copy": columns(
        name("Card"), *((f"Copy {at}", lambda row, at=at: "✓" if row.copies >= at else _) for at in (1, 2, 3))
    ),
    "a tick under the count": columns(
        name("Card"), *((f"{at}x", lambda row, at=at: "x" if row.copies == at else _) for at in (1, 2, 3))
    ),
    "ratios": columns(name("Card"), ("Ratio", lambda row: f"{row.copies}-of")),
    "tallies": columns(name("Card"), ("Tally", lambda row: "I" * row.copies)),
    "Soll and Ist": columns(name("Karte"), ("Ist", lambda row: row.copies - 1), count("Soll")),
    "prices and no headers": columns(
        name(_), (_, lambda row: 1.59), count(_), (_, lambda row: 1.59 * row.copies)
    ),
    "only passcodes": columns(("ID", lambda row: row.passcode), count("Qty")),
}


def header(titles):
    return [titles] if any(titles) else []


def size(rows):
    return sum(row.copies for row in rows)


def one(sheet):
    return lambda *given: {"Sheet1": list(sheet(*given))}


def marks(title, words, *, first=True, again=...):
    def sheet(deck, titles, cells):
        def with_mark(mark, rest):
            return [mark, *rest] if first else [*rest, mark]

        yield from [with_mark(title, titles)] if any(titles) else []
        for section, word in zip(SECTIONS, words, strict=True):
            for at, row in enumerate(part(deck, section)):
                yield with_mark(again if at and again is not ... else word, cells(row))

    return one(sheet)


def stacked(words=("Main Deck", "Extra Deck", "Side Deck"), *, repeats=False, gap=0, totals=_, as_text=False):
    def sheet(deck, titles, cells):
        yield from [] if repeats else header(titles)
        for section, word in zip(SECTIONS, words, strict=True):
            rows = part(deck, section)
            if word:
                heading = [each.format(n=size(rows)) for each in word.split("|")]
                yield heading[0] if as_text else heading
            yield from header(titles) if repeats else []
            yield from map(cells, rows)
            yield from [[totals.format(section=section.title()), size(rows)]] if totals else []
            yield from [[]] * gap

    return one(sheet)


def beside(blocks, titles, cells, gap):
    """`blocks` are headings and rows."""
    laid = [
        [
            *([heading.format(n=size(rows)).split("|")[: len(titles)]] if heading is not None else []),
            *(header(titles) if heading is not None else []),
            *map(cells, rows),
        ]
        for heading, rows in blocks
    ]
    width = len(titles) + gap
    return [
        [cell for row in rows for cell in [*row, *[_] * width][:width]]
        for rows in zip_longest(*laid, fillvalue=[])
    ]


def side_by_side(words, gap=1):
    return one(
        lambda deck, *rest: beside(
            [(word, part(deck, each)) for word, each in zip(words, SECTIONS, strict=True)], *rest, gap
        )
    )


def kinds_of(deck, section, words):
    return [(word, part(deck, section, kind)) for word, kind in zip(words, KINDS, strict=True)]


def konami(deck, *rest):
    yield from beside(kinds_of(deck, "main", ("Monster Cards", "Spell Cards", "Trap Cards")), *rest, 0)
    yield []
    yield from beside([("Side Deck", part(deck, "side")), ("Extra Deck", part(deck, "extra"))], *rest, 0)


def five(deck, *rest):
    others = [("Extra ({n})", part(deck, "extra")), ("Side ({n})", part(deck, "side"))]
    return beside([*kinds_of(deck, "main", ("Monstres", "Magies", "Pièges")), *others], *rest, 1)


def bands(deck, titles, cells):
    yield from beside(kinds_of(deck, "main", ("Monster", "Spell", "Trap")), titles, cells, 0)
    yield from [[], ["Extra Deck"], *map(cells, part(deck, "extra")), [], ["Side Deck"]]
    yield from beside(kinds_of(deck, "side", [_] * 3), titles, cells, 0)


def a_count_a_section(*words):
    def sheet(deck, *_rest):
        yield ["Card", *dict.fromkeys(words)]
        for card in dict.fromkeys(row.name for row in deck):
            copies = {words[SECTIONS.index(row.section)]: row.copies for row in deck if row.name == card}
            yield [card, *map(copies.get, dict.fromkeys(words))]

    return one(sheet)


def ticks(deck, titles, cells):
    yield [*(title or "" for title in titles), "Side?"]
    yield from ([*cells(row), "x" if row.section == "side" else _] for row in deck)


def summary_on_top(deck, titles, cells):
    yield from [*([section.title(), size(part(deck, section))] for section in SECTIONS), []]
    yield from stacked((_, "Extra Deck", "Side Deck"))(deck, titles, cells)["Sheet1"]


def summary_beside(deck, titles, cells):
    rows = marks("Section", SECTIONS)(deck, titles, cells)["Sheet1"]
    totals = [[_, section.title(), size(part(deck, section))] for section in SECTIONS]
    return [[*row, *total] for row, total in zip_longest(rows, [[], *totals], fillvalue=[])]


def legend(deck, titles, cells):
    rows = [*header(titles), *map(cells, deck)]
    keys = [[_, _, f"{section.title()} Deck"] for section in SECTIONS]
    return [[*row, *key] for row, key in zip_longest(rows, [[], *keys], fillvalue=[])]


def copies(deck, section):
    return [row.name for row in part(deck, section) for _ in range(row.copies)]


def across(deck, *_rest):
    for section in SECTIONS:
        yield [section.title(), *(row.name for row in part(deck, section))]
        yield ["Qty", *(row.copies for row in part(deck, section))]


def grid(deck, *_rest):
    for section in SECTIONS:
        names = copies(deck, section)
        yield from [[f"{section.title()} Deck"], *(names[at : at + 10] for at in range(0, len(names), 10))]


def wrapped(deck, *_rest):
    for section in SECTIONS:
        rows = part(deck, section)
        yield [f"{section.title()} Deck"]
        yield from (
            [cell for row in rows[at : at + 3] for cell in (row.copies, row.name)]
            for at in range(0, len(rows), 3)
        )


def a_column_a_count(deck, *_rest):
    for section in SECTIONS:
        lanes = [[row.name for row in part(deck, section) if row.copies == copies] for copies in (3, 2, 1)]
        yield from [[f"{section.title()} Deck"], ["x3", "x2", "x1"], *zip_longest(*lanes), []]


def parallel_cells(deck, *_rest):
    for section in SECTIONS:
        rows = part(deck, section)
        yield [f"{section.title()} Deck"]
        yield ["\n".join(str(row.copies) for row in rows), "\n".join(row.name for row in rows)]


def a_cell_a_section(deck, *_rest):
    return [
        [f"{section.title()} Deck", "\n".join(f"{row.copies} {row.name}" for row in part(deck, section))]
        for section in SECTIONS
    ]


def a_sheet_a_section(names, headings=(_, _, _)):
    return lambda deck, titles, cells: {
        sheet: [*([[heading]] if heading else []), *header(titles), *map(cells, part(deck, section))]
        for sheet, heading, section in zip(names, headings, SECTIONS, strict=True)
    }


SHAPES = {
    "a column of sections": marks("Section", ("Main", "Extra", "Side")),
    "a last column of sections": marks("Where", ("Main Deck", "Extra Deck", "Side Deck"), first=False),
    "M/E/S": marks("Deck", "MES"),
    "MD/ED/SD": marks("Part", ("MD", "ED", "SD"), first=False),
    "only the side is marked": marks("Remarks", (_, _, "side"), first=False),
    "merged sections": marks("Zone", ("Main", "Extra", "Side"), again=_),
    "ditto marks": marks("Section", ("Main", "Extra", "Side"), again="〃"),
    "ticks": one(ticks),
    "heading rows": stacked(),
    "headings with limits": stacked(
        ("Main Deck (40-60)", "Extra Deck (max 15)", "Side Deck (max 15)"), gap=1
    ),
    "headings with totals": stacked(
        ("Main Deck|Total: {n}", "Extra Deck|Total: {n}", "Side Deck|Total: {n}")
    ),
    "a header under each heading": stacked(repeats=True, gap=1, totals="Total"),
    "headings as text": stacked(repeats=True, as_text=True),
    "closed by totals": stacked((_, _, _), totals="Total {section} Deck"),
    "parted by blank rows": stacked((_, _, _), gap=1),
    "colours, with a legend": one(legend),
    "a summary on top": one(summary_on_top),
    "a summary beside": one(summary_beside),
    "side by side": side_by_side(("Main Deck", "Extra Deck", "Side Deck")),
    "side by side, touching": side_by_side(("MAIN ({n})", "EXTRA ({n})", "SIDE ({n})"), gap=0),
    "side by side, with totals": side_by_side(("Main|Total: {n}", "Extra|Total: {n}", "Side|Total: {n}")),
    "side by side, an unknown word": side_by_side(("Main", "Extra", "Game 2")),
    "as Konami's form": one(konami),
    "five blocks": one(five),
    "bands": one(bands),
    "a count for each section": a_count_a_section("Main", "Extra", "Side"),
    "a count for the deck and the side": a_count_a_section("Deck", "Deck", "Side"),
    "a row a copy": one(
        lambda deck, *_rest: [
            ["name", "deck"],
            *([n, f"{s}_deck"] for s in SECTIONS for n in copies(deck, s)),
        ]
    ),
    "a column a section": one(
        lambda deck, *_rest: [SECTIONS, *zip_longest(*(copies(deck, each) for each in SECTIONS))]
    ),
    "across": one(across),
    "three cards a row": one(wrapped),
    "a column a count": one(a_column_a_count),
    "counts in one cell, names in the next": one(parallel_cells),
    "a grid": one(grid),
    "a cell a section": one(a_cell_a_section),
    "a sheet a section": a_sheet_a_section(("Main", "Extra", "Side")),
    "a heading on each sheet": a_sheet_a_section(
        ("Sheet1", "Sheet2", "Sheet3"), ("Main Deck", "Extra Deck", "Side Deck")
    ),
    "three nameless sheets": a_sheet_a_section(("Feuil1", "Feuil2", "Feuil3")),
}


def on_top(*rows):
    return lambda sheets: {
        name: [*rows, *items] if not at else items for at, (name, items) in enumerate(sheets.items())
    }


def indented(sheets):
    return {
        name: [[], *(item if isinstance(item, str) else [_, *item] for item in items)]
        for name, items in sheets.items()
    }


EXTRAS = {
    "none": on_top(),
    "a title": on_top(["Dark Magician deck, October"], []),
    "details": on_top(["Name:", "Player 1"], ["Konami ID:", "0123456789"], ["Event:", "Regional"], []),
    "details in a row": on_top(["Player", "Player 1", "Date", "2026-10-24"], []),
    "a margin": indented,
    "a footer": lambda sheets: {
        name: [*items, [], ["Checked by the judge"]] for name, items in sheets.items()
    },
    "a sheet of side plans": lambda sheets: (
        sheets | {"Siding": [["Matchup", "In", "Out"], ["Yummy", "2 Dark Hole", "2 Effect Veiler"]]}
    ),
    "a sheet of notes": lambda sheets: sheets | {"Notes": [["Remember to bring dice"]]},
    "a maybeboard": lambda sheets: (
        sheets | {"Maybeboard": [["Maybeboard"], [1, "Graceful Charity"], [2, "Dark Hole"]]}
    ),
}


def csv(separator, encoding):
    def save(sheets):
        return delimited(
            [row for rows in saving.rows_of(sheets).values() for row in [*rows, []]], separator, encoding
        )

    return save


FILES = {
    "xlsx": lambda sheets: xlsx(saving.rows_of(sheets)),
    "ods": lambda sheets: ods(saving.rows_of(sheets)),
    "xls": saving.xls,
    "csv": csv(",", "utf-8"),
    "French csv": csv(";", "utf-8-sig"),
    "tsv": csv("\t", "utf-16"),
    "docx": saving.docx,
    "odt": saving.odt,
    "rtf": saving.rtf,
    "html": saving.html,
    "pdf": saving.pdf,
    "pdf with no rules": partial(saving.pdf, is_ruled=False),
    "Markdown": saving.markdown,
    "lined up with spaces": saving.spaced,
    "pasted in a mail": saving.mail,
}
FEATURES = {"shape": SHAPES, "columns": COLUMNS, "extras": EXTRAS, "file": FILES}


def draft(deck, shape, columns, extras, file):
    return saving.Draft(extras(shape(deck, *columns)), file)

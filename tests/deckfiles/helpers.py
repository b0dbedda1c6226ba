"""Making files as other programs would, and reading them with the starter index."""

import csv
from datetime import date
from io import BytesIO, StringIO
from zipfile import ZIP_DEFLATED, ZipFile

from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow
from odf.text import P
from openpyxl import Workbook

from deckcheck.app.workspace import Workspace
from deckcheck.core.deck import Section

ASH, NIBIRU, UTOPIA = "Ash Blossom & Joyous Spring", "Nibiru, the Primal Being", "Number 39: Utopia"
MST, MIRROR, JINZO = "Mystical Space Typhoon", "Mirror Force", "Jinzo"
DECK = {"main": {ASH: 3, NIBIRU: 2, MST: 2, MIRROR: 1}, "extra": {UTOPIA: 2}, "side": {JINZO: 3, MST: 1}}
PASSCODES = {
    ASH: 14558127,
    NIBIRU: 27204311,
    MST: 5318639,
    MIRROR: 44095762,
    UTOPIA: 84013237,
    JINZO: 77585513,
}
ROWS = [(section, copies, name) for section, cards in DECK.items() for name, copies in cards.items()]


def workspace(format_name=None, language="en"):
    return Workspace(format_name, date(2026, 10, 24), language)


def read(data, format_name=None):
    return (
        workspace(format_name)
        .open_bytes(data.encode() if isinstance(data, str) else data, "file", "deck")
        .deck
    )


def contents(deck):
    return {
        section.value: {card.reference: copies for card, copies in deck.copies(section).items()}
        for section in Section
        if deck.entries(section)
    }


def notes(deck):
    return [note.code for note in deck.notes]


def delimited(rows, separator=",", encoding="utf-8"):
    text = StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue().encode(encoding)


def xlsx(sheets):
    """`sheets` is one sheet's rows, or rows by sheet name."""
    workbook = Workbook()
    workbook.remove(workbook.active)
    for name, rows in _named(sheets):
        sheet = workbook.create_sheet(name)
        for row in rows:
            sheet.append(list(row))
    workbook.save(output := BytesIO())
    return output.getvalue()


def ods(sheets, repeats=1):
    document = OpenDocumentSpreadsheet()
    for name, rows in _named(sheets):
        document.spreadsheet.addElement(table := Table(name=name))
        for values in rows:
            table.addElement(row := TableRow(numberrowsrepeated=repeats))
            for value in values:
                is_number = isinstance(value, int | float)
                row.addElement(
                    cell := TableCell(valuetype="float", value=value) if is_number else TableCell()
                )
                if value is not None:
                    cell.addElement(P(text=str(value)))
    document.write(output := BytesIO())
    return output.getvalue()


def zipped(members):
    with ZipFile(output := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return output.getvalue()


def unzipped(data):
    with ZipFile(BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def _named(sheets):
    return sheets.items() if isinstance(sheets, dict) else [("Sheet1", sheets)]

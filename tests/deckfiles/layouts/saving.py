"""Saving a draft as any kind of file, as other programs would."""

from collections.abc import Callable
from email.message import EmailMessage
from html import escape
from io import BytesIO
from typing import NamedTuple

import docx as word
import xlwt
from odf.opendocument import OpenDocumentText
from odf.table import Table, TableCell, TableRow
from odf.text import P
from reportlab.lib.pagesizes import A3, landscape
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.platypus import Paragraph, SimpleDocTemplate, Spacer
from reportlab.platypus import Table as PdfTable


class Draft(NamedTuple):
    """Lines of text and rows of cells, by sheet, and how to save them."""

    sheets: dict[str, list]
    save: Callable

    def data(self):
        return self.save(self.sheets)


def text_of(value):
    return "" if value is None else str(value)


def blocks(sheets):
    """Each line, and each run of rows as one table of equal rows."""
    table = []
    for item in [*(item for items in sheets.values() for item in [*items, ""]), ""]:
        if isinstance(item, str):
            if table:
                width = max(*map(len, table), 1)
                yield [[*map(text_of, row), *[""] * (width - len(row))] for row in table]
            table = []
            yield item
        else:
            table.append(item)


def rows_of(sheets):
    return {
        name: [(item,) if isinstance(item, str) else item for item in items] for name, items in sheets.items()
    }


def _lines(sheets, table):
    return "\n".join(block if isinstance(block, str) else "\n".join(table(block)) for block in blocks(sheets))


def txt(sheets):
    return _lines(sheets, lambda rows: ("\t".join(row).rstrip() for row in rows))


def markdown(sheets):
    def table(rows):
        lines = [f"| {' | '.join(row)} |" for row in rows]
        return [lines[0], "|" + "---|" * len(rows[0]), *lines[1:]]

    return _lines(sheets, table).encode()


def spaced(sheets):
    def table(rows):
        widths = [max(map(len, column)) + 4 for column in zip(*rows, strict=True)]
        return ("".join(map(str.ljust, row, widths)).rstrip() for row in rows)

    return _lines(sheets, table).encode()


def docx(sheets):
    document = word.Document()
    for block in blocks(sheets):
        if isinstance(block, str):
            document.add_paragraph(block)
            continue
        table = document.add_table(len(block), len(block[0]))
        for row, values in zip(table.rows, block, strict=True):
            for cell, value in zip(row.cells, values, strict=True):
                cell.text = value
    document.save(output := BytesIO())
    return output.getvalue()


def odt(sheets):
    document = OpenDocumentText()
    for block in blocks(sheets):
        document.text.addElement(table := P(text=block) if isinstance(block, str) else Table())
        for values in () if isinstance(block, str) else block:
            table.addElement(row := TableRow())
            for value in values:
                row.addElement(cell := TableCell())
                for line in value.split("\n"):
                    cell.addElement(P(text=line))
    document.write(output := BytesIO())
    return output.getvalue()


def rtf(sheets):
    def coded(text):
        units = text.encode("utf-16-le")
        numbers = [
            int.from_bytes(units[at : at + 2], "little", signed=True) for at in range(0, len(units), 2)
        ]
        plain = (chr(n) if 31 < n < 127 and chr(n) not in "\\{}" else f"\\u{n}?" for n in numbers)
        return "".join(plain).replace("\\u10?", "\\par ")

    def table(rows):
        for row in rows:
            yield (
                "\\trowd\\cellx999" + "".join(f"\\pard\\intbl {coded(text)}\\cell" for text in row) + "\\row"
            )

    parts = (
        f"\\pard {coded(block)}\\par" if isinstance(block, str) else "".join(table(block))
        for block in blocks(sheets)
    )
    return ("{\\rtf1\\ansi{\\fonttbl{\\f0 Arial;}}\n" + "\n".join(parts) + "}").encode()


def html(sheets):
    def cells(row):
        return "".join(f"<td>{escape(text)}</td>".replace("\n", "<br>") for text in row)

    parts = (
        f"<div>{escape(block) or '<br>'}</div>"
        if isinstance(block, str)
        else f"<table>{''.join(f'<tr>{cells(row)}</tr>' for row in block)}</table>"
        for block in blocks(sheets)
    )
    return (
        f"<!DOCTYPE html><html><head><title>List</title></head><body>{''.join(parts)}</body></html>".encode()
    )


def mail(sheets, *, attached=None, is_rich=False):
    message = EmailMessage()
    message["From"], message["Subject"] = "Player 1 <player1@example.org>", "My list for Saturday"
    message.set_content("Hello,\n\nMy list is attached.\n\nThanks" if attached else txt(sheets))
    if is_rich:
        message.add_alternative(html(sheets).decode(), subtype="html")
    if attached:
        message.add_attachment(attached(sheets), "application", "octet-stream", filename="list")
    return message.as_bytes()


def pdf(sheets, *, is_ruled=True):
    def printable(text):
        return text.encode("cp1252", "ignore").decode("cp1252").replace("\t", "  ")

    style = [("FONTSIZE", (0, 0), (-1, -1), 7), *[("GRID", (0, 0), (-1, -1), 0.5, "black")] * is_ruled]
    story = [
        (Paragraph(escape(printable(block)), getSampleStyleSheet()["Normal"]) if block else Spacer(0, 12))
        if isinstance(block, str)
        else PdfTable([list(map(printable, row)) for row in block], style=style)
        for block in blocks(sheets)
    ]
    width = max([len(block[0]) * 150 for block in blocks(sheets) if not isinstance(block, str)], default=0)
    size = (max(width, 600), landscape(A3)[0] * 2) if width else A3
    SimpleDocTemplate(output := BytesIO(), pagesize=size).build(story)
    return output.getvalue()


def xls(sheets):
    book = xlwt.Workbook()
    for name, rows in rows_of(sheets).items():
        sheet = book.add_sheet(name)
        for number, row in enumerate(rows):
            for column, value in enumerate(row):
                if value is not None:
                    sheet.write(number, column, value)
    book.save(output := BytesIO())
    return output.getvalue()

"""Word documents.

python-docx passes over text boxes, content controls and tracked insertions, where a card would be lost.
"""

import re
from collections.abc import Mapping

from deckcheck.core.message import Word
from deckcheck.deckfiles.kinds.flow import Flow
from deckcheck.deckfiles.kinds.office.markup import Paragraphs, Walker
from deckcheck.deckfiles.kinds.source import Source
from deckcheck.deckfiles.ledger.pages import Document
from deckcheck.deckfiles.ledger.places import A_COMMENT, A_FOOTNOTE

_PLACES = {
    "header": Word("place", "a header"),
    "footer": Word("place", "a footer"),
    "comment": A_COMMENT,
    "footnote": A_FOOTNOTE,
    "endnote": Word("place", "an endnote"),
}
_MARGINS = re.compile(rf"word/({'|'.join(_PLACES)})\w*\.xml")
_HIDING = ("strike", "dstrike", "vanish")
_CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}


def load(source: Source) -> Document:
    flow, styles = Flow(), _Styles()
    if source.has("word/styles.xml"):
        with source.archive.open("word/styles.xml") as member:
            styles.walk(member)
    with source.archive.open("word/document.xml") as member:
        _Body(flow, styles.hiding).walk(member)
    for found in filter(None, map(_MARGINS.fullmatch, source.archive.namelist())):
        with source.archive.open(found[0]) as member:
            (paragraphs := Paragraphs()).walk(member)
        for _, parts in paragraphs.texts:
            flow.aside(_PLACES[found[1]], "".join(parts))
    return flow.document()


def _is_on(name: str, attributes: Mapping[str, str]) -> bool:
    return name in _HIDING and attributes.get("val") not in ("0", "false", "off")


class _Styles(Walker):
    def __init__(self) -> None:
        super().__init__()
        self.hiding: set[str] = set()
        self._style = ""

    def start(self, name: str, attributes: Mapping[str, str]) -> None:
        if name == "style":
            self._style = attributes.get("styleId", "")
        elif _is_on(name, attributes):
            self.hiding.add(self._style)


class _Body(Walker):
    def __init__(self, flow: Flow, hiding_styles: set[str]) -> None:
        super().__init__()
        self._flow, self._hiding_styles = flow, hiding_styles
        self._is_paragraph_hidden = self._is_run_hidden = False

    def start(self, name: str, attributes: Mapping[str, str]) -> None:
        flow = self._flow
        if (
            "Fallback" in self.open or "rPrChange" in self.open
        ):  # A text box's twin, and a format that was changed.
            return
        if step := {
            "tbl": flow.start_table,
            "tr": flow.start_row,
            "tc": flow.start_cell,
            "blip": flow.picture,
        }.get(name):
            step()
        elif name == "gridSpan":
            flow.span(int(attributes.get("val", 1)))
        elif name == "p":
            flow.end_line(if_begun=True)
            self._is_paragraph_hidden = False
        elif name == "r":
            self._is_run_hidden = self._is_paragraph_hidden
        elif name == "pStyle":
            self._is_paragraph_hidden = attributes.get("val") in self._hiding_styles
        elif name == "rStyle" or name in _HIDING:
            self._is_run_hidden |= _is_on(name, attributes) or attributes.get("val") in self._hiding_styles
        elif name in _CHARACTERS and self.open[-2] == "r":
            flow.write(_CHARACTERS[name])

    def end(self, name: str) -> None:
        if name == "p" and "Fallback" not in self.open:
            self._flow.end_line()
        elif name == "tbl" and "Fallback" not in self.open:
            self._flow.end_table()

    def characters(self, content: str) -> None:
        if self.open[-1] in ("t", "delText") and not {"Fallback", "moveFrom"} & {*self.open}:
            self._flow.write(content, is_hidden=self._is_run_hidden or "del" in self.open)

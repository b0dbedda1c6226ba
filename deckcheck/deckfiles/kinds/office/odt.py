"""OpenDocument texts."""

from collections.abc import Mapping

from deckcheck.deckfiles.kinds.flow import Flow
from deckcheck.deckfiles.kinds.office.opendocument import OpenDocumentWalker
from deckcheck.deckfiles.kinds.source import Source
from deckcheck.deckfiles.ledger.pages import Document


def load(source: Source) -> Document:
    (text := _Text()).walk_all(source)
    for place, parts in text.margins:
        text.flow.aside(place, "".join(parts))
    return text.flow.document()


class _Text(OpenDocumentWalker):
    def __init__(self) -> None:
        super().__init__()
        self.flow = flow = Flow()
        self._steps = {"table": flow.start_table, "table-row": flow.start_row, "image": flow.picture}

    def write(self, text: str) -> None:
        self.flow.write(text)

    def start_body(self, name: str, attributes: Mapping[str, str]) -> None:
        if name in self._steps:
            self._steps[name]()
        elif name in ("table-cell", "covered-table-cell"):
            self.flow.start_cell()
            self.flow.span(int(attributes.get("number-columns-repeated", 1)))
        elif name in ("p", "h"):
            self.flow.end_line(if_begun=True)

    def end_body(self, name: str) -> None:
        if name in ("p", "h"):
            self.flow.end_line()
        elif name == "table":
            self.flow.end_table()

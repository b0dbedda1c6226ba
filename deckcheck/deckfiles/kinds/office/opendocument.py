"""What OpenDocument's texts and spreadsheets share: styles that hide, comments, and spacing."""

from collections.abc import Mapping

from deckcheck.core.message import Prose
from deckcheck.deckfiles.kinds.office.markup import Walker
from deckcheck.deckfiles.kinds.source import Source
from deckcheck.deckfiles.ledger.pages import hidden
from deckcheck.deckfiles.ledger.places import A_COMMENT, A_FOOTNOTE, A_HEADER_OR_FOOTER

_SPACING = {"s": " ", "tab": "\t", "line-break": "\n"}
_MARGINS = {"annotation": A_COMMENT, "note-body": A_FOOTNOTE, "master-styles": A_HEADER_OR_FOOTER}


class OpenDocumentWalker(Walker):
    def __init__(self) -> None:
        super().__init__()
        self.margins: list[tuple[Prose, list[str]]] = []
        self.hiding_styles: set[str] = set()
        self._style = ""
        self._hiding_depth = self._margin_depth = 0

    def walk_all(self, source: Source) -> None:
        for name in filter(source.has, ("styles.xml", "content.xml")):
            with source.archive.open(name) as member:
                self.walk(member)

    def write(self, text: str) -> None:
        """Text of the body."""

    def start_body(self, name: str, attributes: Mapping[str, str]) -> None:
        """An element of the body."""

    def end_body(self, name: str) -> None:
        """An element of the body."""

    def start(self, name: str, attributes: Mapping[str, str]) -> None:
        if name == "style":
            self._style = attributes.get("name", "")
            if attributes.get("parent-style-name") in self.hiding_styles:
                self.hiding_styles.add(self._style)
        elif name in ("text-properties", "table-properties"):
            is_struck = attributes.get("text-line-through-style", "none") != "none"
            if is_struck or attributes.get("display") in ("none", "false"):
                self.hiding_styles.add(self._style)
        elif name in _MARGINS and not self._margin_depth:
            self._margin_depth = len(self.open)
            self.margins.append((_MARGINS[name], []))
        elif name in _SPACING:
            self._add(_SPACING[name] * min(int(attributes.get("c", 1)), 100))
        elif not self._margin_depth:
            if not self._hiding_depth and (
                name == "deletion" or attributes.get("style-name") in self.hiding_styles
            ):
                self._hiding_depth = len(self.open)
            self.start_body(name, attributes)

    def end(self, name: str) -> None:
        if self._margin_depth:
            self.margins[-1][1].append("\n" if name == "p" else "")
        else:
            self.end_body(name)
        if len(self.open) < self._margin_depth:
            self._margin_depth = 0
        if len(self.open) < self._hiding_depth:
            self._hiding_depth = 0

    def characters(self, content: str) -> None:
        if "p" in self.open or "h" in self.open:
            self._add(content)

    def _add(self, text: str) -> None:
        if self._margin_depth:
            self.margins[-1][1].append(text)
        else:
            self.write(hidden(text) if self._hiding_depth else text)

"""Walking the XML inside an office file, element by element."""

from collections.abc import Mapping
from typing import IO
from xml.sax import SAXException
from xml.sax.handler import ContentHandler
from xml.sax.xmlreader import AttributesImpl

from defusedxml.sax import parse


class Walker(ContentHandler):
    """Elements and attributes go by their names without a prefix."""

    def __init__(self) -> None:
        super().__init__()
        self.open: list[str] = []
        """The elements that have started and not ended, the outermost first."""

    def walk(self, file: IO[bytes]) -> None:
        try:
            parse(file, self, forbid_dtd=True)
        except SAXException as error:
            raise ValueError(error) from error

    def start(self, name: str, attributes: Mapping[str, str]) -> None:
        """`name` is now the last of `open`."""

    def end(self, name: str) -> None:
        """`name` has left `open`."""

    def startElement(self, name: str, attrs: AttributesImpl) -> None:  # noqa: N802
        self.open.append(name.rpartition(":")[2])
        if len(self.open) > 500:
            raise ValueError("nested too deep")
        self.start(self.open[-1], {key.rpartition(":")[2]: value for key, value in attrs.items()})

    def endElement(self, name: str) -> None:  # noqa: N802
        self.end(self.open.pop())


class Paragraphs(Walker):
    """The text of comments, footers and text boxes, in Word and Excel."""

    def __init__(self) -> None:
        super().__init__()
        self.texts: list[tuple[str, list[str]]] = [("", [])]
        """With the cell that each is on, if any."""

    def start(self, name: str, attributes: Mapping[str, str]) -> None:
        if name in ("p", "comment", "threadedComment"):
            self.texts.append((attributes.get("ref", ""), []))
        elif name in ("br", "tab"):
            self.texts[-1][1].append("\n")

    def characters(self, content: str) -> None:
        if self.open[-1] in ("t", "text"):
            self.texts[-1][1].append(content)

"""Every kind of file that is read. A kind is a row of `KINDS`, and a module whose `load` gives its pages."""

import re
from collections.abc import Callable
from importlib import import_module
from typing import NamedTuple

from deckcheck.core.errors import InputError
from deckcheck.core.message import Advice, Message
from deckcheck.deckfiles.kinds.source import PICTURES, ZIP, Source
from deckcheck.deckfiles.ledger.pages import Document
from deckcheck.deckfiles.refusals import ASK

_OLE = b"\xd0\xcf\x11\xe0"
_MAIL = re.compile(
    r"(?:from .*\n)?(?:[\w-]+:.*\n(?:[ \t].*\n)*)*?"
    r"(?:mime-version|content-type|message-id|received|return-path):"
)
_HTML = re.compile(
    r"(?:<\?xml[^>]*>\s*)?(?:<!--.*?-->\s*)*"
    r"<(?:!doctype html|html|head|body|meta|table|div|p|h\d|ul|ol|pre|span|b|style)[\s>]",
    re.DOTALL,
)
_JSON = re.compile(r"(?:```\w*\s*)?(?:\{\s*[\"}]|\{\s*$|\[\s*(?:\{|\[\s*[\[{\d\"]|\"|\d{4,}\s*,))")
_COMMENTED_JSON = re.compile(r"(?:(?://|#|/\*).*\n){1,20}\s*\{\s*\"")


class FileKind(NamedTuple):
    fits: Callable[[Source], object]
    module: str = ""
    refusal: tuple[Message, Message] | None = None
    """For a kind that is known, and cannot be read: what it is, and what to do."""


def _ole_with(stream: str) -> Callable[[Source], bool]:
    return lambda file: file.data.startswith(_OLE) and stream.encode("utf-16-le") in file.data


# The first that fits. A module, and its library, is imported only when such a file comes.
KINDS = (
    FileKind(lambda file: file.has("xl/workbook.xml"), "office.xlsx"),
    FileKind(lambda file: file.has("word/document.xml"), "office.docx"),
    FileKind(lambda file: file.is_open_document("spreadsheet"), "office.ods"),
    FileKind(lambda file: file.is_open_document("text"), "office.odt"),
    FileKind(
        lambda file: file.has("Index/Document.iwa"),
        refusal=(Message("it is a Pages or Numbers file."), Message("Export it as .docx or .xlsx.")),
    ),
    FileKind(
        lambda file: file.data.startswith(ZIP),
        refusal=(
            Message("it is a zip, but no workbook or text document."),
            Advice("check-zip", "Only `deckcheck check` reads a zip of decks."),
        ),
    ),
    FileKind(
        _ole_with("__substg1.0_"),
        refusal=(Message("it is an Outlook message."), Message("Save it as text, or save its attachment.")),
    ),
    FileKind(
        _ole_with("WordDocument"), refusal=(Message("it is an old Word .doc."), Message("Save it as .docx."))
    ),
    FileKind(
        _ole_with("EncryptedPackage"),
        refusal=(Message("it is locked."), Message("Save it again with no password.")),
    ),
    FileKind(lambda file: file.data.startswith(_OLE), "office.xls"),
    FileKind(lambda file: file.data[:1024].lstrip().startswith(b"%PDF-"), "pdf"),
    FileKind(
        lambda file: PICTURES.match(file.data),
        refusal=(Message("it is a picture (a photo, a scan or Neuron's export), not text."), ASK),
    ),
    FileKind(lambda file: file.start.startswith("{\\rtf"), "office.rtf"),
    FileKind(lambda file: _MAIL.match(file.start), "mail"),
    FileKind(lambda file: _HTML.match(file.start), "html"),
    FileKind(
        lambda file: re.match(r"(?:```\w*\s*)?<(?:[?!]|deck\b|\w+[^<>\n]*>\s*<)", file.start), "duelingbook"
    ),
    FileKind(
        lambda file: _COMMENTED_JSON.match(file.start),
        refusal=(
            Message("it is JSON under a comment, and JSON cannot hold a comment."),
            Message("Remove it."),
        ),
    ),
    FileKind(lambda file: _JSON.match(file.start), "json_file"),
    FileKind(lambda file: True, "plain"),
)


def load(data: bytes) -> Document:
    """The kind is told from the content, never from a name."""
    source = Source(data, load)
    if not data.startswith((*ZIP, _OLE, b"%PDF-")):
        return _load(source)
    from deckcheck.deckfiles.kinds.archive import DAMAGE

    try:
        return _load(source)
    except (
        *DAMAGE,
        SyntaxError,
        LookupError,
        TypeError,
        AttributeError,
        ArithmeticError,
        AssertionError,
    ) as error:
        # Readers of XML have no error of their own for a part that is missing or makes no sense.
        raise InputError(Message("the file is damaged."), Message("Open it and save it again.")) from error


def _load(source: Source) -> Document:
    kind = next(kind for kind in KINDS if kind.fits(source))
    if kind.refusal:
        raise InputError(*kind.refusal)
    document: Document = import_module(f"{__name__}.{kind.module}").load(source)
    return document

"""Saved e-mails: the message, and the files attached to it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from email import message_from_bytes, policy
from email.errors import MessageError
from email.message import EmailMessage
from typing import cast

from deckcheck.core.errors import InputError
from deckcheck.core.files import decode
from deckcheck.core.finding import Finding
from deckcheck.core.message import Message, Word
from deckcheck.deckfiles.decklist import Decklist, Use
from deckcheck.deckfiles.kinds import html
from deckcheck.deckfiles.kinds.plain import page_of
from deckcheck.deckfiles.kinds.source import PICTURES, Source
from deckcheck.deckfiles.ledger.pages import PICTURE, Document, Page, margin
from deckcheck.deckfiles.wording.headings import group_of

_DAMAGE = (MessageError, LookupError, ValueError, OverflowError, AttributeError, TypeError, RecursionError)
_NO_LIST = (
    "application/pgp-signature",
    "application/pkcs7-signature",
    "text/calendar",
    "text/vcard",
    "text/css",
)


def load(source: Source) -> Document:
    notes: list[Finding] = []
    with opened(source.text.encode() if b"\0" in source.data else source.data) as message:
        pages = [
            margin([(Word("place", "the sender"), str(message.get("from", "")))], Use.PLAYER),
            margin([(Word("place", "the subject"), f"Subject: {message.get('subject', '')}")]),
            *_pages(message, source, notes),
        ]
    return Document(pages, Decklist((), notes=notes), is_one_players=True)


@contextmanager
def opened(data: bytes) -> Iterator[EmailMessage]:
    """Its parts are parsed only when they are read, so damage may show anywhere in the block."""
    data = data.removeprefix(b"\xef\xbb\xbf").lstrip()
    try:
        yield message_from_bytes(data if b"\n" in data else data.replace(b"\r", b"\n"), policy=policy.default)
    except _DAMAGE as error:
        raise InputError(
            Message("the e-mail is damaged."), Message("Save its text, or its attachment, on its own.")
        ) from error


def body_of(message: EmailMessage) -> str:
    """As plain text."""
    if not (body := cast("EmailMessage | None", message.get_body(("plain", "html")))):
        return ""
    if body.get_content_subtype() == "plain":
        return _text(body)
    return "\n".join(row.text for page in html.read(_text(body)).pages for row in page.rows)


def _pages(part: EmailMessage, source: Source, notes: list[Finding]) -> Iterator[Page]:
    kind, name = part.get_content_type(), part.get_filename()
    if part.is_multipart():
        parts = cast("list[EmailMessage]", part.get_payload())
        # Of two forms of one text, the last is the richer: it shows tables, and what is struck through.
        for each in parts[-1:] if kind == "multipart/alternative" else parts:
            yield from _pages(each, source, notes)
        if kind == "multipart/alternative":
            others = [_text(each) for each in parts[:-1] if each.get_content_type() == "text/plain"]
            yield margin(
                ((Word("place", "the plain form of the message"), text) for text in others), Use.REPEAT
            )
    elif part.get_content_maintype() == "image" or PICTURES.match(_data(part)):
        yield margin([(_attachment(name) if name else Word("place", "in the message"), PICTURE)])
    elif kind in ("text/plain", "text/html") and not name:
        yield from html.read(_text(part)).pages if kind == "text/html" else [page_of(_text(part))]
    elif kind not in _NO_LIST:
        try:
            attached = source.load(_data(part))
        except InputError as error:
            problem = Message(
                "The attachment {name} was not read: {problem}", name=name or kind, problem=error.problem
            )
            notes.append(Finding("unread-line", problem, error.fix))
            return
        for number, page in enumerate(attached.pages):
            stem = (name or "").rpartition(".")[0]  # `side.txt`
            yield replace(
                page.inside(_attachment(name or kind)),
                attachment=stem,
                name=page.name or (stem if not number and group_of(stem) else ""),
                is_sheet=page.is_sheet or not number,
            )


def _attachment(name: str) -> Message:
    return Word("place", "attachment {name}", name=name)


def _data(part: EmailMessage) -> bytes:
    return cast("bytes", part.get_payload(decode=True)) or b""


def _text(part: EmailMessage) -> str:
    data = _data(part)
    try:
        text = data.decode(part.get_content_charset() or "ascii")
    except (LookupError, UnicodeError):
        text = decode(data)
    return text.replace("\r\n", "\n")

"""Replies as files: text to paste, a sheet for a mail merge, or drafts for a mail program."""

from collections.abc import Callable, Sequence
from email.message import EmailMessage
from email.policy import SMTP
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from deckcheck.captions.desk.replies import Reply
from deckcheck.core.files import distinct_stems
from deckcheck.core.message import tr
from deckcheck.exports.spreadsheets import csv_bytes

_BETWEEN = f"\n\n{'-' * 72}\n\n"


def replies_text(replies: Sequence[Reply]) -> str:
    def text(reply: Reply) -> str:
        to = f"{reply.player} <{reply.address}>" if reply.address else reply.player
        return "\n".join(
            [tr("To: {player}", player=to), tr("Subject: {text}", text=reply.subject), "", reply.body]
        )

    return _BETWEEN.join(map(text, replies))


def replies_csv(replies: Sequence[Reply]) -> bytes:
    rows = (
        (
            each.player,
            each.address,
            str(each.seat.result.verdict) if each.seat else "",
            each.subject,
            each.body,
        )
        for each in replies
    )
    return csv_bytes(("Player", "E-mail", "Verdict", "Subject", "Body"), rows)


def replies_zip(replies: Sequence[Reply]) -> bytes:
    output = BytesIO()
    with ZipFile(output, "w", ZIP_DEFLATED) as archive:
        for reply, stem in zip(replies, distinct_stems(each.player for each in replies), strict=True):
            mail = EmailMessage(SMTP)
            mail["Subject"], mail["X-Unsent"] = reply.subject, "1"
            if reply.address:
                mail["To"] = reply.address
            mail.set_content(reply.body)
            archive.writestr(f"{stem}.eml", bytes(mail))
    return output.getvalue()


REPLIES: dict[str, Callable[[Sequence[Reply]], bytes]] = {
    ".txt": lambda replies: f"{replies_text(replies)}\n".encode(),
    ".csv": replies_csv,
    ".zip": replies_zip,
}

"""Whose list a saved e-mail holds."""

import re
from typing import TYPE_CHECKING, NamedTuple

from deckcheck.app.desk.answers import ADDRESS, YEARS, PlayerDetails, signature_in
from deckcheck.app.desk.names import is_anonymous
from deckcheck.core.errors import InputError
from deckcheck.core.text import fold

if TYPE_CHECKING:
    from datetime import datetime
    from email.message import EmailMessage

_STARTS = re.compile(rb"(?:\xef\xbb\xbf)?(?:From .*\n)?[\w-]+:")
_FORWARDED = re.compile(r"\W*(?:fwd?|tr|wg|rv|enc|i) ?:", re.IGNORECASE)
_FIRST_SENDER = re.compile(
    r"^[> *]*(?:from|de|von|da) ?:[ *]*(.{0,200}@.{1,200})", re.IGNORECASE | re.MULTILINE
)
_LONGEST_HEADER = 1000
_SHORTEST_CUT = 30
"""A long subject is cut short in the name of its file."""


class Letter(NamedTuple):
    name: str
    """The one that its text gives, or else its sender's."""
    player_id: str
    subject: str
    details: PlayerDetails

    def player(self, file_name: str) -> str:
        """A mail program names a file after the subject. Any other name, the judge chose."""
        subject = fold(self.subject)[:_SHORTEST_CUT]
        is_chosen = not is_anonymous(file_name) and not (subject and fold(file_name).startswith(subject))
        return file_name if is_chosen else self.name


def letter_in(data: bytes) -> Letter | None:
    """None for any other kind of file."""
    if not _STARTS.match(data) or not re.search(rb"(?:^|[\r\n])Date:", data):
        return None
    from deckcheck.deckfiles.kinds.mail import opened

    try:
        with opened(data) as message:
            return _letter(message)
    except InputError:
        return None


def _letter(message: "EmailMessage") -> Letter:
    from deckcheck.deckfiles.kinds.mail import body_of

    subject, text = str(message.get("subject", ""))[:_LONGEST_HEADER], body_of(message)
    sender, reply_to = (str(message.get(key, ""))[:_LONGEST_HEADER] for key in ("from", "reply-to"))
    if _FORWARDED.match(subject):  # Whoever passed it on is not the player.
        enclosed = (str(part["from"]) for part in message.walk() if part is not message and part["from"])
        sender, reply_to = next(enclosed, None) or next(iter(_FIRST_SENDER.findall(text)), ""), ""
    elif reply_to and not ((own := ADDRESS.search(sender)) and own[0] in reply_to):  # A form wrote it.
        sender = reply_to
    address = ADDRESS.search(sender)
    shown = sender[: address.start()].removesuffix("mailto:").strip(" \"'<[*") if address else ""
    name, player_id = signature_in(text)
    return Letter(
        name or shown, player_id, subject, PlayerDetails(_sent(message), address[0] if address else "")
    )


def _sent(message: "EmailMessage") -> "datetime | None":
    sent: datetime | None = getattr(message["date"], "datetime", None)
    return sent if sent and sent.year in YEARS else None

"""The names of saved decks, and the labels of their revisions."""

import re
import unicodedata

from deckcheck.core.errors import InputError
from deckcheck.core.message import Message
from deckcheck.core.phrases import quoted
from deckcheck.core.text import printable
from deckcheck.deckfiles.reader import is_code

LONGEST_NAME = 200
_WITH_REVISION = re.compile(r"(.+)@([0-9]{1,18})", re.DOTALL)


def split_revision(text: str) -> tuple[str, int | None]:
    """`Branded@3` is revision 3 of Branded."""
    found = _WITH_REVISION.fullmatch(text)
    return (found[1], int(found[2])) if found else (text, None)


def key_of(name: str) -> str:
    """Names differ by more than case and spacing."""
    return " ".join(unicodedata.normalize("NFC", printable(name)).casefold().split())


def usable_name(name: str) -> str:
    """The name, if it can be given back as a DECK."""
    name = name.strip()
    if not is_one_line(name):
        reason = Message("a name is one line of 1 to {most} characters", most=LONGEST_NAME)
    elif split_revision(name)[1] is not None:
        reason = Message("@ and a number name a revision")
    elif name == "-" or is_code(name):
        reason = Message("it would be read as standard input or as a deck code")
    else:
        return name
    problem = Message("A deck cannot be named {name}: {reason}.", name=quoted(printable(name)), reason=reason)
    raise InputError(problem, Message("Choose another name."))


def usable_label(label: str) -> str:
    label = label.strip()
    if is_one_line(label) and "@" not in label and not label.isdecimal():
        return label
    raise InputError(
        Message("A revision cannot be labelled {label}.", label=quoted(printable(label))),
        Message("Use one short line of text that is no number, and has no @."),
    )


def is_one_line(text: str) -> bool:
    return bool(text) and printable(text) == text and len(text) <= LONGEST_NAME

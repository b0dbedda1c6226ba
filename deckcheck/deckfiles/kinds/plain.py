"""Plain text: a typed list, a .ydk, a code, or a table with any separator."""

import re
from dataclasses import replace

from deckcheck.core import limits
from deckcheck.core.errors import InputError
from deckcheck.core.message import Message, Prose
from deckcheck.deckfiles.codes import omega
from deckcheck.deckfiles.kinds import aligned, delimited
from deckcheck.deckfiles.kinds.source import Source
from deckcheck.deckfiles.ledger.pages import Document, Page, hidden, stated_page, text_page

_STRUCK = re.compile(
    r"(?<!~)~~(?=[^\s~])([^~\n]{1,300})~~(?!~)|^~(\d[^~\n]{1,300})~$|((?:[^\n]\u0336)+)", re.MULTILINE
)
_MARKUP = re.compile(
    r"\[/?(?:\*|[biu]|card|c|list|url|color|size|center|spoiler|quote|code)(?:=[^\]\n]{0,200})?\]"
    r"|\[\[|\]\]|\[(?=[^\[\]\n]{0,200}\]\(http)|\]\(http[^)\n]{0,500}\)|\x1b\[[\d;]{0,20}m",
    re.IGNORECASE | re.MULTILINE,
)
"""A forum's tags, Markdown's links, and a terminal's colours."""
_QUOTED_MAIL = re.compile(
    r"^>|wrote:$|a écrit ?:$|schrieb.*:$|^-+ ?(?:Original|Forwarded|Message)", re.MULTILINE
)


def load(source: Source) -> Document:
    text = source.text
    if not text.strip():
        raise InputError(Message("it is empty."), Message("Save the deck again."))
    if table := delimited.read(_with_strokes(text)):
        return Document([table])
    limits.DECK_FILE.enforce(len(source.data))
    if omega.is_omega(text):
        return Document([stated_page((str(line.passcode), line) for line in omega.read(text))], is_exact=True)
    return Document([page_of(text, is_delimited=False)], is_one_players=bool(_QUOTED_MAIL.search(text)))


def page_of(text: str, label: Prose = "", *, is_delimited: bool = True) -> Page:
    """Running text, unless it is laid out in columns."""
    text = _MARKUP.sub("", _with_strokes(text))
    table = (delimited.read(text) if is_delimited else None) or aligned.read(text)
    return replace(table, label=label, has_lines=True) if table else text_page(text, label)


def _with_strokes(text: str) -> str:
    """Chats strike text through with `~~` or `~`, and some keyboards with a combining stroke."""
    if "~" not in text and "\u0336" not in text:
        return text
    return _STRUCK.sub(lambda found: hidden(found[1] or found[2] or found[3].replace("\u0336", "")), text)

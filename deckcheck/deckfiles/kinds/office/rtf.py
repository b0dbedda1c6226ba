"""Rich Text. striprtf gives the text; what it would lose is first marked so that it comes through."""

import re

from striprtf.striprtf import rtf_to_text

from deckcheck.core.errors import InputError
from deckcheck.core.message import Message
from deckcheck.deckfiles.kinds.flow import Flow
from deckcheck.deckfiles.kinds.source import Source
from deckcheck.deckfiles.ledger.pages import Document

_TOKEN = re.compile(r"(?:\\\*)?\\([a-z]+)(-?\d+)? ?|\\.|[{}]", re.DOTALL)
_HIDING = ("strike", "striked", "v", "deleted")
_KEPT = re.compile(r"(?:header|footer)[lrf]?|footnote|annotation|shpinst|shptxt|shp")
# Characters that no text uses, by what each stands for.
_HIDE, _SHOW, _CELL, _ROW, _IN_TABLE, _PICTURE = map(chr, range(0xF8F0, 0xF8F6))
_MARKS = {"cell": _CELL, "nestcell": _CELL, "row": _ROW, "nestrow": _ROW, "intbl": _IN_TABLE}


def load(source: Source) -> Document:
    try:
        text = rtf_to_text(_marked(source.text), errors="replace")
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    except (LookupError, ValueError, TypeError, OverflowError) as error:
        raise InputError(
            Message("the Rich Text is damaged."), Message("Open it and save it again as .docx.")
        ) from error
    flow, is_hidden, is_in_table, is_in_row = Flow(), False, False, False
    if "\\pict" in source.text:
        flow.picture()
    for part in re.findall(f"[^\n{_CELL}{_ROW}]*[\n{_CELL}{_ROW}]?", text):
        if not is_in_row and (_IN_TABLE in part or part.endswith(_CELL)):
            if not is_in_table:
                flow.start_table()
            flow.start_row()
            flow.start_cell()
            is_in_table = is_in_row = True
        elif is_in_table and not is_in_row:
            flow.end_table()
            is_in_table = False
        for run in re.split(f"([{_HIDE}-{_PICTURE}])", part):
            is_hidden = {_HIDE: True, _SHOW: False}.get(run, is_hidden)
            if run == _CELL:
                flow.start_cell()
            elif run == _ROW:
                is_in_row = False
            elif not _HIDE <= run <= _PICTURE:
                flow.write(run, is_hidden=is_hidden)
    return flow.document()


def _marked(rtf: str) -> str:
    hiding: list[frozenset[str]] = [frozenset()]

    def marked(token: re.Match[str]) -> str:
        word, before = token[1], bool(hiding[-1])
        if token[0] == "{":
            hiding.append(hiding[-1])
        elif token[0] == "}" and len(hiding) > 1:
            hiding.pop()
        elif word == "plain" or word in _HIDING:
            hiding[-1] = (
                frozenset()
                if word == "plain"
                else hiding[-1] - {word}
                if token[2] == "0"
                else hiding[-1] | {word}
            )
        elif word in _MARKS:
            return f" {_MARKS[word]}"
        elif word and _KEPT.fullmatch(word):
            return "\\par " if word != "shp" else ""
        change = "" if bool(hiding[-1]) == before else _SHOW if before else _HIDE
        return token[0] + change

    return _TOKEN.sub(marked, rtf)

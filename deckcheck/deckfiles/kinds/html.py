"""Saved web pages, and the HTML of e-mails."""

import re
from html import unescape
from html.parser import HTMLParser

from deckcheck.core.message import Word
from deckcheck.deckfiles.kinds.flow import Flow
from deckcheck.deckfiles.kinds.source import Source
from deckcheck.deckfiles.ledger.pages import Document
from deckcheck.deckfiles.ledger.places import A_COMMENT

_BLOCKS = frozenset(
    [
        "div",
        "li",
        "dt",
        "dd",
        "dl",
        "blockquote",
        "section",
        "article",
        "header",
        "footer",
        "nav",
        "aside",
        "pre",
        "caption",
        "summary",
        "option",
        "label",
        "textarea",
    ]
)
_SET_APART = frozenset(["p", "ul", "ol", "hr", "h1", "h2", "h3", "h4", "h5", "h6"])
_VOID = frozenset(["br", "hr", "img", "input", "meta", "link", "col", "area", "base", "wbr", "source"])
_HIDING = re.compile(r"line-through|display: ?none|visibility: ?hidden", re.IGNORECASE)
_HIDING_CLASS = re.compile(r"\.([\w-]{1,60})\s*\{([^{}]*)\}")
_TAG = re.compile(r"<[^<>]*>")
_DEEPEST = 500


def load(source: Source) -> Document:
    return read(source.text)


def read(text: str) -> Document:
    page = _Page(unescape(_TAG.sub(" ", text)))
    page.feed(text)
    page.close()
    return page.flow.document()


class _Page(HTMLParser):
    def __init__(self, words: str) -> None:
        """`words` is all of its text."""
        self._words = words
        super().__init__()
        self.flow = Flow()
        self._open: list[tuple[str, bool]] = []
        """Each element, and whether its text is hidden."""
        self._hiding_classes: set[str] = set()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        flow, attributes = self.flow, {key: value or "" for key, value in attrs}
        if tag in ("li", "p", "td", "th", "tr") and self._open and self._open[-1][0] == tag:
            self._open.pop()  # Its end tag may be left out.
        is_hidden = (
            tag in ("s", "strike", "del")
            or "hidden" in attributes
            or bool(_HIDING.search(attributes.get("style", "")))
            or not self._hiding_classes.isdisjoint(attributes.get("class", "").split())
            or self._is_hidden
        )
        if tag not in _VOID and len(self._open) < _DEEPEST:
            self._open.append((tag, is_hidden))
        if step := {"table": flow.start_table, "tr": flow.start_row, "br": flow.end_line}.get(tag):
            step()
        elif tag in ("td", "th"):
            flow.start_cell()
            flow.span(
                *(
                    int(span) if (span := attributes.get(key, "")[:3]).isdecimal() else 1
                    for key in ("colspan", "rowspan")
                )
            )
        elif tag in _BLOCKS or tag in _SET_APART:
            flow.end_line(if_begun=True)
        elif tag == "img":
            self._add_picture(attributes.get("alt") or attributes.get("title", ""), is_hidden=is_hidden)
        elif tag == "input" and attributes.get("type", "text") in ("text", "number"):
            flow.write(f" {attributes.get('value', '')} ", is_hidden=is_hidden)
        elif tag in ("span", "a"):
            flow.write(" " if attributes.get("class") else "")

    def _add_picture(self, caption: str, *, is_hidden: bool) -> None:
        """Sites show a deck as captioned pictures, and may also write each name beside its picture."""
        if not caption:
            self.flow.picture()
        elif caption not in self._words:
            self.flow.end_line(if_begun=True)
            self.flow.write(f"{caption}\n", is_hidden=is_hidden)

    def handle_endtag(self, tag: str) -> None:
        tags = [name for name, _ in self._open]
        if tag in tags:
            del self._open[len(tags) - 1 - tags[::-1].index(tag) :]
        if tag == "table":
            self.flow.end_table()
        elif tag in _BLOCKS or tag in _SET_APART:
            self.flow.end_line(if_begun=True)
            if tag in _SET_APART:
                self.flow.end_line()

    def handle_data(self, data: str) -> None:
        tags = {name for name, _ in self._open}
        if "style" in tags:
            self._hiding_classes |= {
                name for name, rules in _HIDING_CLASS.findall(data) if _HIDING.search(rules)
            }
        elif "title" in tags:
            self.flow.aside(Word("place", "the page's title"), f"Title: {data}")
        elif "script" not in tags:
            is_verbatim = "pre" in tags or "textarea" in tags
            self.flow.write(
                data if is_verbatim else re.sub(r"[ \t\n]+", " ", data),
                is_hidden=self._is_hidden and not data.isspace(),
            )

    def handle_comment(self, data: str) -> None:
        self.flow.aside(A_COMMENT, data[:2000])

    @property
    def _is_hidden(self) -> bool:
        return bool(self._open) and self._open[-1][1]

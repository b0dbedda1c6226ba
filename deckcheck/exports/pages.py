"""HTML pages that load nothing from outside, and print well.

A template words its text as a view does: `{{ _("Round {number}", number=3) }}`, `ngettext` and `pgettext`.
"""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from deckcheck.core.language import ENGLISH, translated_languages, voice
from deckcheck.core.message import Message, Prose, Word, shown, tr, trn

if TYPE_CHECKING:
    from jinja2 import Environment

_TEMPLATES = Path(__file__).with_name("templates")


def render(template: str, *, title: Prose, **values: object) -> bytes:
    """`template` extends `base.html`. Every value is escaped, and a message is worded for the reader."""
    language = voice().language if voice().language in translated_languages() else ENGLISH
    page = _pages().get_template(template).render(title=title, page_language=language, **values)
    return page.encode(errors="replace")


@cache
def _pages() -> "Environment":
    return environment(_TEMPLATES)


def environment(folder: Path) -> "Environment":
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    pages = Environment(
        loader=FileSystemLoader(folder),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        extensions=["jinja2.ext.i18n"],
        finalize=lambda value: value.worded() if isinstance(value, Message) else value,
    )
    pages.globals.update(gettext=tr, ngettext=trn, pgettext=Word)
    pages.filters["shown"] = shown
    return pages

"""The language of the reader, and the gettext catalogs in `locale/`."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from deckcheck.core.message import Message

ENGLISH = "en"
FOLDER = Path(__file__).parent.parent / "locale"


class Voice(NamedTuple):
    """How a front end speaks to its reader."""

    language: str = ENGLISH
    advice: "Mapping[str, Message]" = MappingProxyType({})
    """Its own wording of an `Advice`, by the advice's name."""


_PLAIN = Voice()
_voice = ContextVar("voice", default=_PLAIN)
voice = _voice.get


@contextmanager
def speaking(chosen: Voice) -> Iterator[None]:
    """Each thread has a voice of its own."""
    former = _voice.set(chosen)
    try:
        yield
    finally:
        _voice.reset(former)


@cache
def translated_languages() -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in FOLDER.glob("*.po")))


@cache
def translations(language: str) -> NullTranslations:
    """A language with no catalog gets English. A wheel has its catalogs compiled, and a checkout has not."""
    if language == ENGLISH or language not in translated_languages():
        return NullTranslations()
    ready = FOLDER / f"{language}.mo"
    return GNUTranslations(BytesIO(ready.read_bytes() if ready.exists() else _compiled(language)))


def _compiled(language: str) -> bytes:
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    compiled = BytesIO()
    with (FOLDER / f"{language}.po").open("rb") as source:
        write_mo(compiled, read_po(source), use_fuzzy=False)
    return compiled.getvalue()

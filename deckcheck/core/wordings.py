"""Recognising our own labels in a file that may have been written in another language."""

from deckcheck.core.language import ENGLISH, translated_languages
from deckcheck.core.message import Message
from deckcheck.core.text import fold


def is_wording_of(label: Message, text: str) -> bool:
    """In any language that deckcheck speaks."""
    folded = fold(text)
    return any(folded == fold(label.worded(language)) for language in (ENGLISH, *translated_languages()))

"""The decks of an event break the same few rules thousands of times, and wording costs more than checking."""

from deckcheck.core.language import voice
from deckcheck.core.message import Message


class Remembered(Message):
    """A message that is worded once in each language. It must hold no `Advice`, which front ends reword."""

    __slots__ = ("_wordings",)
    texts = ()

    def __init__(self, message: Message) -> None:
        super().__init__("{message}", message=message)
        self._wordings: dict[str, str] = {}

    def worded(self, language: str | None = None) -> str:
        language = language or voice().language
        if language not in self._wordings:
            self._wordings[language] = self.values["message"].worded(language)
        return self._wordings[language]

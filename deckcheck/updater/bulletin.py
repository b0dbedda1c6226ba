"""What an update has to say, step by step."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from deckcheck.core.errors import InputError
from deckcheck.core.message import Message, Prose
from deckcheck.core.phrases import located


class Bulletin(NamedTuple):
    subject: Prose
    message: Message
    is_failure: bool = False
    is_warning: bool = False

    @property
    def line(self) -> Message:
        return located(self.subject, self.message)


def attempt(subject: Prose, step: Iterable[Bulletin]) -> Iterator[Bulletin]:
    """Run a step, which is a generator. If it fails, that is a bulletin too, and the update goes on."""
    try:
        yield from step
    except InputError as error:
        yield Bulletin(subject, error.message, is_failure=True)

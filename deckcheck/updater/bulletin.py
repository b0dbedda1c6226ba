"""What an update has to say, step by step."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from deckcheck.core.errors import InputError


class Bulletin(NamedTuple):
    subject: str
    message: str
    is_failure: bool = False
    is_warning: bool = False


def attempt(subject: str, step: Iterable[Bulletin]) -> Iterator[Bulletin]:
    """Run a step, which is a generator. If it fails, that is a bulletin too, and the update goes on."""
    try:
        yield from step
    except InputError as error:
        yield Bulletin(subject, str(error), is_failure=True)

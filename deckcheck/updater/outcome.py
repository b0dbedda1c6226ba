"""What an update has to say, step by step."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from deckcheck.core.errors import InputError


class Outcome(NamedTuple):
    subject: str
    message: str
    is_failure: bool = False
    is_warning: bool = False


def attempt(subject: str, step: Iterable[Outcome]) -> Iterator[Outcome]:
    """Run a step, which is a generator. If it fails, that is an outcome too, and the update goes on."""
    try:
        yield from step
    except InputError as error:
        yield Outcome(subject, str(error), is_failure=True)

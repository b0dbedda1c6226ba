"""Reading a source entry by entry, so that an odd one costs only itself."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from deckcheck.catalog.record import Record
from deckcheck.core.card import LARGEST_PASSCODE

Entry = TypeVar("Entry")

WRONG_SHAPE = (LookupError, TypeError, ValueError, AttributeError, ArithmeticError)


def read_each(entries: Iterable[Any], read: Callable[[Any], Entry | None]) -> tuple[list[Entry], list[int]]:
    """What could be read, and the positions of the rest. If that is most, the file is of another kind."""
    good, odd = [], []
    for position, entry in enumerate(entries, start=1):
        try:
            if (value := read(entry)) is not None:
                good.append(value)
        except WRONG_SHAPE:
            odd.append(position)
    if len(odd) > len(good):
        raise ValueError("most entries cannot be read")
    return good, odd


def checked(record: Record) -> Record:
    """The record, unless it holds a value that could not be merged or stored."""
    texts = (*record.names.values(), *record.texts.values(), *record.set_codes, *record.series)
    "".join([*texts, record.monster_type, record.attribute]).encode()
    numbers = (
        record.konami_id,
        record.level,
        record.atk,
        record.defense,
        record.artwork_of,
        record.treated_as,
    )
    if not all(
        type(each) is int and abs(each) <= LARGEST_PASSCODE
        for each in [*record.passcodes, *filter(None, numbers)]
    ):
        raise ValueError("a number is out of range")
    return record

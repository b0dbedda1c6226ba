"""Refusing a piece of text unless all of it is accounted for."""

from typing import TypeVar

from deckcheck.cardtext.pieces import Piece

_V = TypeVar("_V")


class UnreadError(Exception):
    """The compiler has no meaning for this."""


def given(piece: Piece) -> set[str]:
    return {name for name, value in vars(piece).items() if value != getattr(type(piece), name, ...)} - {
        "span"
    }


def only(piece: Piece, *fields: str) -> None:
    if others := given(piece).difference(fields):
        raise UnreadError(getattr(piece, "verb", type(piece).__name__), *sorted(others))


def require(is_so: object, *what: object) -> None:
    if not is_so:
        raise UnreadError(*what)


def known(value: _V | None, *what: object) -> _V:
    if value is None:
        raise UnreadError(*what)
    return value

"""The frozen value of which every piece of a text is made."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple, Self, TypeVar, dataclass_transform

_set_fields = object.__setattr__
_P = TypeVar("_P", bound="Piece")


class Span(NamedTuple):
    """A stretch of a card's text, as the bounds of a slice."""

    start: int = 0
    end: int = 0

    def of(self, text: str) -> str:
        return text[self.start : self.end]


# Frozen dataclasses would take four times as long to make, and twice the package's budget to import.
@dataclass_transform(frozen_default=True, kw_only_default=True)
class _Frozen:
    if not TYPE_CHECKING:

        def __init__(self, **fields):
            _set_fields(self, "__dict__", fields)

        def __setattr__(self, name, value=None):
            raise AttributeError(f"{type(self).__name__} is frozen")

        __delattr__ = __setattr__


class Piece(_Frozen):
    """Pieces that mean the same are equal, wherever they stand."""

    def but(self, **changes: Any) -> Self:
        piece = object.__new__(type(self))
        _set_fields(piece, "__dict__", self.__dict__ | changes)
        return piece

    def find(self, kind: type[_P]) -> Iterator[_P]:
        """Every piece of this kind within it, at any depth."""
        within: list[object] = [self]
        for each in within:
            if isinstance(each, kind):
                yield each
            if isinstance(each, Piece):
                within += vars(each).values()
            elif type(each) is tuple:
                within += each

    def _meaning(self) -> dict[str, object]:
        return {
            name: value
            for name, value in vars(self).items()
            if name != "span" and value != getattr(type(self), name, ...)
        }

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Piece) and type(self) is type(other) and self._meaning() == other._meaning()

    def __hash__(self) -> int:
        return hash((type(self), frozenset(self._meaning().items())))

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in self._meaning().items())
        return f"{type(self).__name__}({fields})"


class Phrase(Piece):
    """A piece that knows where it stands in the text."""

    span: Span = Span()

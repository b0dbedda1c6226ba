"""What the grammar's tables share."""

from collections.abc import Mapping
from typing import Any, TypeVar

from deckcheck.cardtext.parsing.parser import merge
from deckcheck.cardtext.pieces import AnyOf, Cards, Count, Piece, Trait, Which

P = TypeVar("P", bound=Piece)

THIS = Cards(which=Which.THIS)
THAT = Cards(which=Which.THAT)
ONE = Count(least=1, most=1)
NONE = Count(least=0, most=0)
ALL = Count(least=0, every=True)

OR = "[,] (or|and/or)"
AND_OR = "[,] (or|and/or|and)"


def series(item: str, conjunction: str = OR) -> str:
    """The pattern of `a`, `a/b`, `a or b` and `a, b, or c`."""
    return f"{item} (/ {item})* ((, {item})* {conjunction} {item})*"


def items(*, items: tuple[Any, ...] = ()) -> tuple[Any, ...]:
    return items


def extended(piece: P, fields: Mapping[str, Any]) -> P | None:
    """The piece with more fields; None if it already has another value for one."""
    if not fields:
        return piece
    merged = dict(fields)
    return type(piece)(**merged) if merge(merged, vars(piece)) else None


def any_of(*, traits: tuple[Trait, ...]) -> Trait:
    return traits[0] if len(traits) == 1 else AnyOf(options=tuple([(trait,) for trait in traits]))

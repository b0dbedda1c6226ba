"""What the grammar's tables share."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from deckcheck.cardtext.parsing.parser import merge
from deckcheck.cardtext.pieces import Amount, AnyOf, Cards, Count, Piece, Related, Relation, Trait, Which

_P = TypeVar("_P", bound=Piece)
Meaning = Callable[..., object]

THIS = Cards(which=Which.THIS)
IT = Cards(which=Which.IT)
IMPLIED = Cards(which=Which.IMPLIED)
ONE = Count(least=1, most=1)
NONE = Count(least=0, most=0)
ALL = Count(least=0, every=True)

OR = "[,] (or|nor|and/or)"
AND_OR = "[,] (or|nor|and/or|and)"
DETAILS = "{...detail}*"


def series(item: str, conjunction: str = OR) -> str:
    """The pattern of `a`, `a/b`, `a or b` and `a, b, or c`."""
    return f"{item} (/ {item})* ((, {item})* {conjunction} {item})*"


def items(*, items: tuple[Any, ...] = ()) -> tuple[Any, ...]:
    return items


def given(meaning: Meaning, **fixed: Any) -> Meaning:
    """As `partial`, but a field that is both given and read is merged, not replaced."""
    return lambda **fields: meaning(**fields) if merge(fields, fixed) else None


def extended(piece: _P, fields: Mapping[str, Any]) -> _P | None:
    """The piece with more fields; None if it already has another value for one."""
    if not fields:
        return piece
    merged = dict(fields)
    return type(piece)(**merged) if merge(merged, vars(piece)) else None


def exactly(amount: Amount) -> Count:
    return Count(least=amount, most=amount)


def any_of(*, traits: tuple[Trait, ...]) -> Trait:
    return traits[0] if len(traits) == 1 else AnyOf(options=tuple([(trait,) for trait in traits]))


def related(relation: Relation) -> Meaning:
    return given(Related, relation=relation)

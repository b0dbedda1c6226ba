"""Reading the JSON that users write, with errors that name the path."""

import json
import re
from collections.abc import Iterable
from functools import cache
from itertools import accumulate
from pathlib import Path
from typing import TYPE_CHECKING, Any

from deckcheck import limits
from deckcheck.errors import InputError
from deckcheck.files import decode, read_bytes, shipped
from deckcheck.text import quoted

if TYPE_CHECKING:
    from jsonschema import Draft202012Validator, ValidationError

_STRING_OR_BRACKET = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"?|[\[\]{}]', re.DOTALL)
_NESTING = {"[": 1, "{": 1, "]": -1, "}": -1}
_MOST_ERRORS = 10


def read_json(path: Path, schema: str) -> Any:
    """The document in a user's file, valid under `schemas/<schema>.schema.json`."""
    data = read_bytes(path, limits.RULES_FILE)
    try:
        return validate(parse_json(decode(data)), schema)
    except InputError as error:
        raise InputError(f"{path}: {error}") from error


def parse_json(text: str) -> Any:
    depths = accumulate(_NESTING.get(token, 0) for token in _STRING_OR_BRACKET.findall(text))
    limits.JSON_DEPTH.enforce(max(depths, default=0))
    try:
        document = json.loads(text, object_pairs_hook=_object, parse_float=_number, parse_constant=_number)
        json.dumps(document, ensure_ascii=False, allow_nan=False).encode()
    except json.JSONDecodeError as error:
        raise InputError(
            f"line {error.lineno}, column {error.colno}: not valid JSON ({error.msg})."
        ) from error
    except ValueError as error:
        raise InputError("not valid JSON: it holds an impossible number or character.") from error
    return document


def validate(document: Any, schema: str) -> Any:
    """Return `document`, or raise with every place where it breaks the schema."""
    problems = [_explain(error) for error in _validator(schema).iter_errors(document)]
    if not problems:
        return document
    if len(problems) > _MOST_ERRORS:
        problems[_MOST_ERRORS:] = [f"and {len(problems) - _MOST_ERRORS} more"]
    raise InputError(f"{'; '.join(problems)}. The layout is in {schema}.schema.json.")


@cache
def _validator(schema: str) -> "Draft202012Validator":
    from jsonschema import Draft202012Validator

    content = json.loads((shipped("schemas") / f"{schema}.schema.json").read_bytes())
    return Draft202012Validator(content, format_checker=Draft202012Validator.FORMAT_CHECKER)


def _explain(error: "ValidationError") -> str:
    if list(error.absolute_path) == ["version"] and isinstance(error.instance, int):
        return f"$.version: this deckcheck cannot read version {error.instance}; upgrade deckcheck"
    if (error.validator, error.validator_value) == ("format", "date"):
        return f"{error.json_path}: write {quoted(str(error.instance))} as year-month-day, such as 2026-10-24"
    # A schema can word a rule that jsonschema would only quote.
    wording = error.schema.get("x-error") if isinstance(error.schema, dict) else None
    message = wording if wording and error.validator in ("anyOf", "oneOf", "pattern") else error.message
    return f"{error.json_path}: {message if len(message) < 200 else f'{message[:60]} … {message[-120:]}'}"


def _object(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    """An object, unless a repeated key would silently drop a value."""
    members: dict[str, Any] = {}
    for key, value in pairs:
        if key in members:
            raise InputError(f"the key {quoted(key)} appears twice in one object. Keep one.")
        members[key] = value
    return members


def _number(text: str) -> float:
    """JSON Schema counts 3.0 as an integer, so the code must meet it as one."""
    number = float(text)
    return int(number) if number.is_integer() else number

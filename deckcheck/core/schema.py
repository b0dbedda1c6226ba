"""Reading the JSON that users write, with errors that name the path."""

import json
import re
from collections.abc import Iterable
from functools import cache
from itertools import accumulate
from pathlib import Path
from typing import TYPE_CHECKING, Any

from deckcheck.core import limits
from deckcheck.core.errors import InputError
from deckcheck.core.files import decode, read_bytes, shipped
from deckcheck.core.message import Message, Plural, Prose
from deckcheck.core.phrases import Joined, located, quoted, series

if TYPE_CHECKING:
    from jsonschema import Draft202012Validator, ValidationError

_STRING_OR_BRACKET = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"?|[\[\]{}]', re.DOTALL)
_NESTING = {"[": 1, "{": 1, "]": -1, "}": -1}
_MOST_ERRORS = 10
_FOREIGN_KEYS = 3


def read_json(path: Path, schema: str) -> Any:
    """The document in a user's file, valid under `schemas/<schema>.schema.json`."""
    data = read_bytes(path, limits.RULES_FILE)
    try:
        return validate(parse_json(decode(data)), schema)
    except InputError as error:
        raise error.at(path) from error


def parse_json(text: str) -> Any:
    depths = accumulate(_NESTING.get(token, 0) for token in _STRING_OR_BRACKET.findall(text))
    limits.JSON_DEPTH.enforce(max(depths, default=0))
    try:
        document = json.loads(text, object_pairs_hook=_object, parse_float=_number, parse_constant=_number)
        json.dumps(document, ensure_ascii=False, allow_nan=False).encode()
    except json.JSONDecodeError as error:
        place = Message("line {line}, column {column}", line=error.lineno, column=error.colno)
        raise InputError(Message("not valid JSON ({reason}).", reason=error.msg)).at(place) from error
    except ValueError as error:
        raise InputError(Message("not valid JSON: it holds an impossible number or character.")) from error
    return document


def validate(document: Any, schema: str) -> Any:
    """Return `document`, or raise with every place where it breaks the schema."""
    if key := _telling_key(document, _validator(schema).schema):
        raise InputError(
            Message("it is JSON of another kind, with no {key}.", key=quoted(key)),
            Message("Check that it is the right file."),
        )
    problems = list(
        dict.fromkeys(
            located(error.json_path, _explain(error)) for error in _validator(schema).iter_errors(document)
        )
    )
    if not problems:
        return document
    if len(problems) > _MOST_ERRORS:
        problems[_MOST_ERRORS:] = [Message("and {count} more", count=len(problems) - _MOST_ERRORS)]
    raise InputError(
        Joined("", [series(problems), "."]), Message("The layout is in {schema}.schema.json.", schema=schema)
    )


def _telling_key(document: Any, schema: Any) -> str | None:
    """A required key that the document lacks, if it has too many foreign ones for that to be a slip."""
    if not isinstance(document, dict) or len(document.keys() - schema.get("properties", ())) < _FOREIGN_KEYS:
        return None
    return next((key for key in schema.get("required", ()) if key not in document), None)


@cache
def _validator(schema: str) -> "Draft202012Validator":
    from jsonschema import Draft202012Validator

    content = json.loads((shipped("schemas") / f"{schema}.schema.json").read_bytes())
    return Draft202012Validator(content, format_checker=Draft202012Validator.FORMAT_CHECKER)


def _explain(error: "ValidationError") -> Prose:
    if list(error.absolute_path) == ["version"] and isinstance(error.instance, int):
        return Message(
            "this deckcheck cannot read version {version}; upgrade deckcheck", version=error.instance
        )
    if (error.validator, error.validator_value) == ("format", "date"):
        return Message("write {text} as year-month-day, such as 2026-10-24", text=quoted(error.instance))
    # A schema can word a rule that jsonschema would only quote.
    wording = error.schema.get("x-error") if isinstance(error.schema, dict) else None
    if wording and error.validator in ("anyOf", "oneOf", "pattern"):
        return Message(wording)
    return _common_fault(error) or _shortened(error.message)


def _common_fault(error: "ValidationError") -> Message | None:
    """The usual faults, so that they can be translated. jsonschema words the rest, in English."""
    rule: Any = error.validator_value
    written: Any = error.instance
    schema: Any = error.schema
    values = {"value": _shortened(repr(written)), "rule": _shortened(repr(rule))}
    if error.validator == "required":
        return series(
            Message("{key} is a required property", key=repr(key)) for key in rule if key not in written
        )
    if error.validator == "additionalProperties" and "patternProperties" not in schema:
        unknown = [repr(key) for key in written if key not in schema.get("properties", ())]
        return Plural(
            "Additional properties are not allowed ({keys} was unexpected)",
            "Additional properties are not allowed ({keys} were unexpected)",
            len(unknown),
            keys=_shortened(", ".join(unknown)),
        )
    return {
        "type": Message("{value} is not of type {rule}", **values),
        "enum": Message("{value} is not one of {rule}", **values),
        "const": Message("{rule} was expected", **values),
        "minimum": Message("{value} is less than the minimum of {rule}", **values),
        "maximum": Message("{value} is greater than the maximum of {rule}", **values),
    }.get(str(error.validator))


def _shortened(text: str) -> str:
    return text if len(text) < 200 else f"{text[:60]} … {text[-120:]}"


def _object(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    """An object, unless a repeated key would silently drop a value."""
    members: dict[str, Any] = {}
    for key, value in pairs:
        if key in members:
            raise InputError(
                Message("the key {key} appears twice in one object.", key=quoted(key)), Message("Keep one.")
            )
        members[key] = value
    return members


def _number(text: str) -> float:
    """JSON Schema counts 3.0 as an integer, so the code must meet it as one."""
    number = float(text)
    return int(number) if number.is_integer() else number

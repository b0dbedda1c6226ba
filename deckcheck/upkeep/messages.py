"""Bring the gettext catalogs up to date: `python -m deckcheck.upkeep.messages [NEW_LANGUAGE]`."""

import ast
import json
import sys
from collections.abc import Iterator
from io import BytesIO
from typing import IO, Any

import click
from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from deckcheck.cli.help import OF_CLICK, paragraphs
from deckcheck.cli.main import deckcheck
from deckcheck.core import files
from deckcheck.core.language import FOLDER, translated_languages

_CALLS: dict[str, Any] = {
    "Message": (1,),
    "tr": (1,),
    "Plural": (1, 2),
    "trn": (1, 2),
    "Word": ((1, "c"), 2),
    "Advice": (2,),
    # In pages.
    "_": (1,),
    "gettext": (1,),
    "ngettext": (1, 2),
    "pgettext": ((1, "c"), 2),
}
_IN_DATA = {
    "banlists": ("reason",),
    "formats": ("description",),
    "schemas": ("x-error",),
    "duel/scenarios": ("title",),
    "duel/scripts/cards": ("label",),
    "sorciers/scenarios": ("title",),
}
"""By folder, the keys whose text a reader sees."""


def messages() -> Catalog:
    """Every message of the code, the pages, the help and the shipped data, with no translation."""
    found = Catalog()
    options = {"**.html": {"silent": "false"}}
    sources: Any = [("**.py", _calls_in), ("**.html", "jinja2.ext:babel_extract")]
    for _, _, text, _, context in extract_from_dir(FOLDER.parent, sources, options, _CALLS):
        if text:
            found.add(text, context=context)
    for text in (*_help(deckcheck), *OF_CLICK):
        found.add(text)
    for folder, keys in _IN_DATA.items():
        for path in sorted(files.shipped(folder).glob("*.json")):
            for text in _texts(json.loads(path.read_bytes()), keys):
                found.add(text)
    return found


def catalog_of(language: str) -> Catalog:
    path = FOLDER / f"{language}.po"
    return read_po(BytesIO(path.read_bytes())) if path.exists() else Catalog(language, fuzzy=False)


def save(language: str, catalog: Catalog) -> None:
    text = BytesIO()
    for message in catalog:
        message.flags &= {"fuzzy"}  # Babel takes any % for a placeholder.
    write_po(text, catalog, width=0, no_location=True, ignore_obsolete=True)
    files.write_file(FOLDER / f"{language}.po", text.getvalue().rstrip() + b"\n", force=True)


def _calls_in(source: IO[bytes], *_: object, **__: object) -> Iterator[tuple[int, str, list[Any], list[str]]]:
    """An extraction method for Babel, whose own does not look inside f-strings."""
    calls = [node for node in ast.walk(ast.parse(source.read())) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        texts = [each.value if isinstance(each, ast.Constant) else None for each in call.args]
        if isinstance(call.func, ast.Name) and call.func.id in _CALLS and texts[0]:
            yield call.lineno, call.func.id, texts, []


def _help(command: click.Command) -> Iterator[str]:
    yield from (text for text in paragraphs(command.help or "") if not text.startswith("\b"))
    yield from (each.help for each in command.params if isinstance(each, click.Option) and each.help)
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from _help(command.get_command(context, name) or command)


def _texts(value: object, keys: tuple[str, ...]) -> Iterator[str]:
    if isinstance(value, dict):
        yield from (value[key] for key in keys if isinstance(value.get(key), str))
    for part in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from _texts(part, keys)


if __name__ == "__main__":
    template = messages()
    for each in {*translated_languages(), *sys.argv[1:]}:
        kept = catalog_of(each)
        kept.update(template, no_fuzzy_matching=True, update_creation_date=False)
        save(each, kept)

"""A format that came from a browser, with the files that it names. It can name none of the server's."""

from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

from deckcheck.core import limits
from deckcheck.core.errors import InputError
from deckcheck.core.files import decode
from deckcheck.core.message import Message
from deckcheck.core.phrases import quoted
from deckcheck.core.schema import parse_json, validate
from deckcheck.legality.formats import Format, load_format
from deckcheck.legality.lists.files import SentBanlist, shipped_histories


class SentFormat(NamedTuple):
    files: tuple[SentBanlist, ...]

    def load(self, day: date) -> tuple[Format, SentBanlist | None]:
        """With its list, if that is one of the files."""
        rules = load_format(f"./{self._chief().name}", day, self._document)
        is_a_file = rules.banlist and rules.banlist not in shipped_histories()
        return rules, self._file(Path(rules.banlist or "")) if is_a_file else None

    def _chief(self) -> SentBanlist:
        """The format that no other extends."""
        texts = {file: _text(file) for file in self.files}
        for file in sorted(self.files, key=lambda file: not file.name.lower().endswith(".json")):
            if not any(file.name in text for other, text in texts.items() if other != file):
                return file
        return self.files[0]

    def _document(self, path: Path) -> Any:
        file = self._file(path)
        try:
            return validate(parse_json(_text(file)), "format")
        except InputError as error:
            raise error.at(file.name) from error

    def _file(self, path: Path) -> SentBanlist:
        for file in self.files:
            if file.name == path.name:
                return file
        raise InputError(
            Message("The format needs the file {name}.", name=quoted(path.name)),
            Message("Choose them together."),
        )


def _text(file: SentBanlist) -> str:
    limits.RULES_FILE.enforce(len(file.data), file.name)
    return decode(file.data)

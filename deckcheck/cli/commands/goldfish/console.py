"""A sitting at a terminal, or fed by a pipe."""

import codecs
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from deckcheck.app.playing.sitting import COMMANDS, Dealt, Played, Reply, Seen, Sitting
from deckcheck.app.playing.typed import commands_in, split_command
from deckcheck.captions.playing import deal_heading
from deckcheck.cli.output import is_interactive, note, say, show
from deckcheck.cli.output_file import refuse_own_input
from deckcheck.cli.prose import wrapped
from deckcheck.cli.views.menus import help_text, sitting_text
from deckcheck.core import files
from deckcheck.core.errors import DeckcheckError, InputError, RuleError
from deckcheck.core.message import Message, Word
from deckcheck.core.phrases import quoted
from deckcheck.core.text import printable

_OWN_COMMANDS = {
    "board": Message("Show the board again."),
    "log": Message("Show the game so far."),
    "save FILE [--force]": Message("Write the game to a file. Piping that file to goldfish replays it."),
    "help": Message("Show this list."),
    "quit": Word("command", "Stop."),
}


class Console:
    def __init__(self, sitting: Sitting, *, quiet: bool) -> None:
        self._sitting = sitting
        self._quiet = quiet

    def run(self) -> bool:
        """Play until the commands end. False if a line from a pipe could not be read."""
        for each in self._sitting.notes():
            for line in wrapped(Message("Note: {message}", message=each), hanging=2).splitlines():
                note(line)
        self._tell(Dealt(self._sitting.table.log()))
        is_read = True
        for number, line in self._lines():
            if split_command(line)[0] == "quit":
                break
            try:
                self._obey(line)
            except DeckcheckError as error:
                note(_complaint(error, number))
                is_read = is_read and (isinstance(error, RuleError) or number is None)
        return is_read

    def _lines(self) -> Iterator[tuple[int | None, str]]:
        """Each command, after the number of its line if it comes from a pipe."""
        if not sys.stdin.isatty():
            for number, line in commands_in(_piped_lines(), self._sitting.heed):
                self._show(printable(f"> {line}"))
                yield number, line
            return
        with suppress(ImportError):
            import readline  # noqa: F401 (importing it gives `input` its history and editing keys)
        with suppress(EOFError):
            while True:
                yield None, input("> " if is_interactive() and not self._quiet else "").strip() or "board"

    def _obey(self, line: str) -> None:
        sitting, (word, argument) = self._sitting, split_command(line)
        if word == "board":
            self._tell(Played(()))
        elif word == "log":
            self._show("\n".join(map(printable, sitting.table.log())))
        elif word == "save":
            self._save(argument)
        elif word == "help":
            self._show(help_text({**COMMANDS, **_OWN_COMMANDS, **sitting.own_commands}))
        else:
            self._tell(sitting.obey(line, _OWN_COMMANDS))

    def _save(self, argument: str) -> None:
        name = argument.removesuffix("--force").strip().strip("\"'")
        if not name or "\0" in name:
            raise InputError(Message("Name the file: `save game.txt`."))
        try:
            path = Path(name).expanduser()
            refuse_own_input(path)
            files.write_file(path, self._sitting.saved_log().encode(), force=argument.endswith("--force"))
        except (OSError, RuntimeError) as error:
            problem = Message("{name} cannot be a file's name.", name=quoted(name))
            raise InputError(problem, Message("Choose another.")) from error
        (note if self._quiet else say)(Message("Saved the game to {path}.", path=name))

    def _tell(self, reply: Reply) -> None:
        if self._quiet:
            return
        if isinstance(reply, Dealt):
            say(deal_heading(self._sitting.setup, self._sitting.seed))
        if isinstance(reply, Seen):
            show("\n".join(map(wrapped, reply.text.worded().splitlines())))
        else:
            show(sitting_text(self._sitting, reply.events))

    def _show(self, text: str) -> None:
        if not self._quiet:
            show(text)


def _complaint(error: DeckcheckError, line: int | None) -> Message:
    problem = error.message
    if isinstance(error, RuleError):
        problem = Message("Refused: {reason}", reason=problem)
    return problem if line is None else Message("Line {line}: {problem}", line=line, problem=problem)


def _piped_lines() -> Iterator[str]:
    """One at a time, so that another program can answer each board. A log saved as UTF-16 is read whole."""
    for raw in (stream := sys.stdin.buffer):
        is_wide = b"\0" in raw or raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        try:
            yield from files.decode(raw + stream.read() if is_wide else raw).splitlines()
        except InputError as error:
            raise error.at(Message("standard input")) from error

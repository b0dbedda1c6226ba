"""The goldfish's command loop, for any game: numbered actions, undo, new hands and the saved log."""

import codecs
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from deckcheck.app.naming import card_among
from deckcheck.cli.games import Setup, Table
from deckcheck.cli.output import is_interactive, note, say, show, show_json
from deckcheck.cli.output_file import refuse_own_input
from deckcheck.cli.prose import wrapped
from deckcheck.cli.views.menus import help_text, menu_text
from deckcheck.core import files
from deckcheck.core.card import Card
from deckcheck.core.errors import DeckcheckError, InputError, RuleError
from deckcheck.core.text import counted, did_you_mean, printable, quoted
from deckcheck.legality.skills import dealt

_COMMANDS = {
    "NUMBER": "Take that action. Some choices take several numbers.",
    "undo": "Take back the last action.",
    "new [SEED]": "Deal a new hand.",
    "hand CARD; CARD": "Start again with these cards in the opening hand.",
    "board": "Show the board again.",
    "log": "Show the game so far.",
    "save FILE [--force]": "Write the game to a file. Piping that file to goldfish replays it.",
    "help": "Show this list.",
    "quit": "Stop.",
}
_SHORT = {"u": "undo", "n": "new", "b": "board", "h": "help", "?": "help", "q": "quit", "exit": "quit"}
_OVER = "The game is over. Type `new`, `undo`, `save FILE` or `quit`."
_LONGEST_NUMBER = 100


class Sitting:
    """A game is its seed, its chosen cards and the lines played, so undo replays all but the last."""

    _table: Table

    def __init__(self, setup: Setup, title: str, *, quiet: bool) -> None:
        self._setup = setup
        self._solo = setup.game.solo(setup)
        self._title = title
        self._quiet = quiet
        self._seed = 0
        self._hand: list[Card] = []
        self._played: list[tuple[str, int]] = []
        """Each line, with the length of the log before it."""

    def run(self, seed: int, chosen: Sequence[str]) -> bool:
        """Play until the commands end. False if a line from a pipe could not be read."""
        hand = self._chosen_hand(chosen)
        for line in self._solo.notes():
            for part in wrapped(f"Note: {line}", hanging=2).splitlines():
                note(part)
        self._deal(seed, hand)
        is_read = True
        for place, line in self._lines():
            if _split(line)[0] == "quit":
                break
            try:
                self._obey(line)
            except DeckcheckError as error:
                note(f"{place}{'Refused: ' if isinstance(error, RuleError) else ''}{error}")
                is_read = is_read and (isinstance(error, RuleError) or not place)
        if self._quiet:
            show_json(self._document())
        return is_read

    def _lines(self) -> Iterator[tuple[str, str]]:
        """Each command, after its place if it comes from a pipe."""
        if not sys.stdin.isatty():
            for number, line in enumerate(_piped_lines(), start=1):
                if line.strip() and not line.lstrip().startswith("#"):
                    self._show(printable(f"> {line.strip()}"))
                    yield f"Line {number}: ", line.strip()
            return
        with suppress(ImportError):
            import readline  # noqa: F401 (importing it gives `input` its history and editing keys)
        with suppress(EOFError):
            while True:
                yield "", input("> " if is_interactive() and not self._quiet else "").strip() or "board"

    def _obey(self, line: str) -> None:
        word, argument = _split(line)
        if word == "undo":
            self._undo()
        elif word == "new":
            self._deal(_number(argument) if argument else self._seed + 1, [])
        elif word == "hand":
            self._deal(
                self._seed, self._chosen_hand([name for name in argument.split(";") if name.strip()] or [""])
            )
        elif word == "board":
            self._show_table()
        elif word == "log":
            self._show("\n".join(map(printable, self._table.log())))
        elif word == "save":
            self._save(argument)
        elif word == "help":
            self._show(help_text({**_COMMANDS, **self._solo.commands}))
        else:
            self._play(line)

    def _play(self, line: str) -> None:
        told = len(self._table.log())
        if (text := self._apply(line)) is not None:
            self._show(text)
            return
        self._played.append((line, told))
        self._show_table(self._table.log()[told:])

    def _apply(self, line: str) -> str | None:
        word, argument = _split(line)
        known = [usage.split()[0] for usage in self._solo.commands]
        if word in known:
            return self._table.command(word, argument)
        if not word[0].isdecimal():
            every = known + [usage.split()[0] for usage in _COMMANDS]
            raise InputError(f"There is no command {quoted(word)}.{did_you_mean(word, every)} Type `help`.")
        numbers, count = (
            [_number(each) for each in line.replace(",", " ").split()],
            len(self._table.options()),
        )
        if not count or not all(1 <= number <= count for number in numbers):
            raise RuleError(f"Type a number from 1 to {count}." if count else _OVER)
        self._table.choose([number - 1 for number in numbers])
        return None

    def _deal(self, seed: int, hand: list[Card]) -> None:
        self._seed, self._hand, self._played = seed, hand, []
        self._table = self._solo.table(seed, hand)
        self._show(f"{self._title} (seed {seed})")
        self._show_table(self._table.log())

    def _undo(self) -> None:
        if not self._played:
            raise RuleError("There is nothing to undo.")
        self._played.pop()
        self._table = self._solo.table(self._seed, self._hand)
        for line, _ in self._played:
            self._apply(line)
        self._show_table(["The last action is taken back."])

    def _chosen_hand(self, names: Sequence[str]) -> list[Card]:
        setup = self._setup
        copies = dealt(setup.deck)
        hand = [card_among(copies, name.strip(), setup.catalog) for name in names]
        if len(hand) > (size := setup.format.play.opening_hand(setup.going)):
            raise InputError(f"The opening hand has {counted(size, 'card')}, and {len(hand)} were named.")
        for card in Counter(hand) - copies:
            raise InputError(f"The Main Deck has only {counted(copies[card], 'copy', 'copies')} of {card}.")
        return hand

    def _save(self, argument: str) -> None:
        name = argument.removesuffix("--force").strip().strip("\"'")
        if not name or "\0" in name:
            raise InputError("Name the file: `save game.txt`.")
        lines = [
            f"# deckcheck goldfish log, version 1: {self._title}, {self._setup.format.name}",
            f"new {self._seed}",
        ]
        if self._hand:
            lines.append(f"hand {'; '.join(card.reference for card in self._hand)}")
        log, start = self._table.log(), 0
        for line, told in [*self._played, ("", len(log))]:
            lines += [*(f"# {event}" for event in log[start:told]), line]
            start = told
        text = "\n".join(map(printable, lines))
        try:
            path = Path(name).expanduser()
            refuse_own_input(path)
            files.write_file(path, text.encode(), force=argument.endswith("--force"))
        except (OSError, RuntimeError) as error:
            raise InputError(f"{quoted(name)} cannot be a file's name. Choose another.") from error
        (note if self._quiet else say)(f"Saved the game to {name}.")

    def _prompt(self) -> str:
        return self._table.prompt() if self._table.options() else _OVER

    def _show(self, text: str) -> None:
        if not self._quiet:
            show(text)

    def _show_table(self, events: Sequence[str] = ()) -> None:
        if not self._quiet:
            told = [wrapped(f"- {event}", hanging=2) for event in events]
            show(
                "\n".join(
                    [*told, "", self._table.view(), "", menu_text(self._prompt(), self._table.options())]
                )
            )

    def _document(self) -> dict[str, object]:
        return {
            "version": 1,
            "seed": self._seed,
            "going": self._setup.going.value,
            "log": self._table.log(),
            "position": self._table.position(),
            "prompt": self._prompt(),
            "actions": self._table.options(),
        }


def _piped_lines() -> Iterator[str]:
    """One at a time, so that another program can answer each board. A log saved as UTF-16 is read whole."""
    for raw in (stream := sys.stdin.buffer):
        is_wide = b"\0" in raw or raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        try:
            yield from files.decode(raw + stream.read() if is_wide else raw).splitlines()
        except InputError as error:
            raise InputError(f"standard input: {error}") from error


def _split(line: str) -> tuple[str, str]:
    word, *rest = line.split(maxsplit=1)
    return _SHORT.get(word.lower(), word.lower()), "".join(rest)


def _number(text: str) -> int:
    if not text.isdecimal() or len(text) > _LONGEST_NUMBER:
        raise InputError(f"{quoted(text)} is not a whole number.")
    return int(text)

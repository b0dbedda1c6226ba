"""Finding the decks in what a judge names: files, folders, zips and registration sheets."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from deckcheck.app.events.files import HandedFile, ReportFile, Walk, fail
from deckcheck.app.sources import File, Folder, OneOfMany, Source, Upload, stem
from deckcheck.app.workspace import OpenDeck, Workspace
from deckcheck.core.errors import InputError
from deckcheck.core.language import ENGLISH, translated_languages
from deckcheck.core.message import Message, Prose, shown
from deckcheck.core.phrases import Joined, did_you_mean, either, quoted
from deckcheck.core.text import fold
from deckcheck.deckfiles.reader import Handed

_MOST_NAMED = 5


class Submission(NamedTuple):
    """One list that was handed in."""

    source: Prose
    name: Prose
    open: Callable[[], OpenDeck]
    """Raises an `InputError` if it is unreadable."""
    player: Prose = ""
    """Empty for a code or a saved deck. A file is taken to bear its player's name."""
    player_id: str = ""


class ListFinder:
    def __init__(self, workspace: Workspace, report: ReportFile | None = None) -> None:
        self._workspace = workspace
        self._walk = Walk(report)
        self._found_sheet = False

    @property
    def found_event(self) -> bool:
        """Whether any source was a folder, a zip or a registration sheet."""
        return self._found_sheet or self._walk.found_several

    def find(self, sources: Iterable[Source]) -> list[Submission]:
        return [submission for source in sources for submission in self._in_source(source)]

    def _in_source(self, source: Source) -> Iterable[Submission]:
        if isinstance(source, File | Upload | Folder):
            return [each for file in self._walk.files(source) for each in self._in_file(file)]
        return [Submission(source.label, stem(source.label), partial(self._workspace.open, source))]

    def _in_file(self, file: HandedFile) -> list[Submission]:
        workspace, (source, name, player, read) = self._workspace, file
        if file.is_one_deck:
            return [Submission(source, name, lambda: workspace.open_bytes(read(), source, name), player)]
        try:
            data = read()
        except InputError as error:
            return [Submission(source, name, partial(fail, error), player)]
        try:
            lists = workspace.reader.lists_in(data)
        except InputError as error:
            return [Submission(source, name, partial(fail, error.at(source)), player)]
        if len(lists) == 1:
            opening = partial(self._open, lists[0], source, name)
            return [Submission(source, name, opening, player, lists[0].player_id)]
        self._found_sheet = True
        return [self._one_of_many(source, each) for each in lists]

    def _one_of_many(self, file: Prose, handed: Handed) -> Submission:
        source, player = Joined(", ", [file, handed.place]), handed.player or handed.place
        opening = partial(self._open, handed._replace(player=str(player)), source, str(player))
        return Submission(source, player, opening, player, handed.player_id)

    def _open(self, handed: Handed, source: Prose, name: str) -> OpenDeck:
        try:
            decklist = handed.read()
        except InputError as error:
            raise error.at(source) from error
        return self._workspace.open_decklist(
            replace(decklist, name=handed.player or decklist.name), source, name
        )


def open_one_of_many(workspace: Workspace, source: OneOfMany) -> OpenDeck:
    """By its source as a report gives it, in any language; or else by its player's name or id."""
    lists = ListFinder(workspace).find([File(source.path)])
    languages, wanted = (ENGLISH, *translated_languages()), fold(source.player)
    found = [
        each for each in lists if any(shown(each.source, "", code) == source.label for code in languages)
    ] or [each for each in lists if wanted and wanted in (fold(str(each.player)), fold(each.player_id))]
    if len(found) == 1:
        return found[0].open()
    if found:
        problem = Message(
            "it holds {count} lists of {player}.", count=len(found), player=quoted(source.player)
        )
        fix = Message(
            "Use {choices}.", choices=either(quoted(each.source, 300) for each in found[:_MOST_NAMED])
        )
    else:
        problem = Message("it holds no list of {player}.", player=quoted(source.player))
        fix = did_you_mean(source.player, (str(each.player) for each in lists)) or Message(
            "Check the spelling."
        )
    raise InputError(problem, fix).at(source.path)

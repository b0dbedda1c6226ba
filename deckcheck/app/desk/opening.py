"""Reading a kept list again from its bytes, with the judge's corrections."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from deckcheck.app.desk.arrivals import lists_in
from deckcheck.app.desk.events import as_asked, looking_at
from deckcheck.app.desk.names import name_key
from deckcheck.app.desk.players import counting, lists_of, player_named
from deckcheck.app.sources import Entered
from deckcheck.app.workspace import OpenDeck, Workspace
from deckcheck.core.errors import InputError
from deckcheck.core.message import Message, Prose, Word
from deckcheck.core.phrases import Joined
from deckcheck.deckfiles.decklist import Decklist, Line
from deckcheck.deckfiles.reader import Handed
from deckcheck.library.events.records import KeptList

Corrections = Mapping[str, tuple[str, int | None]]
"""By what was written, the name and the passcode of the card that was meant."""


class Opener:
    """Opens lists under an event's rules. It needs only their files, and so holds up no writer."""

    def __init__(self, workspace: Workspace, files: Mapping[str, bytes]) -> None:
        self.workspace = workspace
        self.files = files
        self._places: dict[str, dict[str, list[Handed]]] = {}

    def open(self, kept: KeptList, name: str) -> OpenDeck:
        decklist = replace(corrected(self.as_written(kept), corrections_of(kept)), name=name)
        return self.workspace.open_decklist(decklist, self.source_of(kept), name)

    def as_written(self, kept: KeptList) -> Decklist:
        try:
            return self.handed(kept).read()
        except InputError as error:
            raise error.at(self.source_of(kept)) from error

    def source_of(self, kept: KeptList) -> Prose:
        """As `check` gives it."""
        file = kept.label or (
            Word("source", "sent by the player") if kept.receipt else Word("source", "pasted")
        )
        try:
            return Joined(", ", [file, self.handed(kept).place]) if kept.place else file
        except InputError:
            return Joined(", ", [file, kept.place])

    def handed(self, kept: KeptList) -> Handed:
        if kept.file not in self._places:
            places: dict[str, list[Handed]] = {}
            for each in (found := lists_in(self.workspace.reader, self.files[kept.file])):
                for place in {str(each.place), *([""] if len(found) == 1 else [])}:
                    places.setdefault(place, []).append(each)
            self._places[kept.file] = places
        here = self._places[kept.file].get(kept.place, [])
        if len(here) > 1:
            here = [each for each in here if name_key(str(each.player)) == name_key(kept.name)]
        if len(here) != 1:  # The cards decide how a file is cut, and an update may know more of them.
            raise InputError(
                Message("since an update, this file is cut into other lists."),
                Message("Add it again, and remove this list."),
            )
        return here[0]


def open_entered(workspace: Workspace, source: Entered) -> OpenDeck:
    """A player's list that counts, under the event's rules but for those that the workspace asks for."""
    with looking_at(workspace, source.event) as event:
        player = player_named(event, source.player)
        kept = counting(lists_of(event, player))
        files, settings = {kept.file: event.file(kept.file)}, event.settings
    # The user's usual region must not overrule the event's.
    rules = as_asked(settings, replace(workspace, region=None) if settings.region else workspace)
    return replace(Opener(rules, files).open(kept, player.name), source=source.label, origin=source)


def corrections_of(kept: KeptList) -> Corrections:
    return {written: (name, passcode) for written, (name, passcode) in json.loads(kept.corrections).items()}


def written_in(line: Line) -> str:
    """What a correction replaces."""
    return line.name or line.set_code or str(line.konami_id or line.passcode)


def corrected(decklist: Decklist, corrections: Corrections) -> Decklist:
    """Only cards change, in every way of reading the file. The rules then judge the result afresh."""
    if not corrections:
        return decklist
    meant = {name_key(written): card for written, card in corrections.items()}

    def mended(lines: Iterable[Line]) -> Sequence[Line]:
        return [
            line._replace(name="" if card[1] else card[0], passcode=card[1], set_code="", konami_id=None)
            if (card := meant.get(name_key(written_in(line))))
            else line
            for line in lines
        ]

    return replace(
        decklist,
        lines=mended(decklist.lines),
        others=[other._replace(lines=mended(other.lines)) for other in decklist.others],
        reading=lambda: [taken._replace(lines=mended(taken.lines)) for taken in decklist.reading()],
    )

"""Cutting what a judge adds into lists, each with the bytes that it came in."""

import json
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from deckcheck.app.desk.answers import HEAD, PlayerDetails, details_of_rows, signature_in
from deckcheck.app.desk.letters import letter_in
from deckcheck.app.desk.names import is_anonymous, name_key, tidy
from deckcheck.app.events.files import HandedFile, Walk
from deckcheck.app.opening import open_whole
from deckcheck.app.sources import Code, File, Folder, Source, Upload
from deckcheck.app.workspace import Workspace
from deckcheck.core.errors import InputError
from deckcheck.core.message import Message
from deckcheck.core.phrases import lines
from deckcheck.core.text import printable
from deckcheck.deckfiles.codes.document import to_document
from deckcheck.deckfiles.ledger.pages import Shape
from deckcheck.deckfiles.reader import DeckReader, Handed
from deckcheck.library.events.records import KeptList, stored_time
from deckcheck.library.events.store import digest_of


class Arrival(NamedTuple):
    kept: KeptList
    """With no number or player yet."""
    data: bytes


class Sender(NamedTuple):
    """What is said of a list from outside it, which overrules it."""

    name: str = ""
    player_id: str = ""
    address: str = ""
    archetype: str = ""


@lru_cache(maxsize=4)
def lists_in(reader: DeckReader, data: bytes) -> Sequence[Handed]:
    """A form is cut once, however many of its players are opened."""
    return reader.lists_in(data)


def arrivals_in(
    workspace: Workspace, sources: Iterable[Source], sender: Sender
) -> Iterator[Arrival | InputError]:
    """A file that holds no readable list is still a player's. One that cannot be had at all is an error."""
    for source in sources:
        try:
            files = list(_files_of(workspace, source))
        except InputError as error:
            yield error
            continue
        for file in files:
            try:
                yield from _in_file(workspace, file, sender)
            except InputError as error:
                yield error


def _files_of(workspace: Workspace, source: Source) -> Iterable[HandedFile]:
    if isinstance(source, File | Folder | Upload):
        return Walk().files(source)
    if isinstance(source, Code):
        return [HandedFile("", source.name, source.name, source.read)]
    opened = open_whole(workspace, source)
    if doubts := [note.message for note in opened.deck.notes if note.is_problem]:
        # A deck document would lose them, and so call the deck legal.
        raise InputError(lines(doubts), Message("Add the file that it came from.")).at(source.label)
    data = json.dumps(to_document(opened.deck), indent=1).encode()
    return [HandedFile(source.label, opened.deck.name, opened.deck.name, lambda: data)]


def _in_file(workspace: Workspace, file: HandedFile, sender: Sender) -> Iterator[Arrival]:
    data = file.read()
    try:
        found = lists_in(workspace.reader, data)
    except InputError:
        found = ()
    digest, label = digest_of(data), printable(file.source) if isinstance(file.source, str) else ""
    rows = details_of_rows([each.answers for each in found], workspace.day)

    def arrival(name: str, player_id: str, place: str, details: PlayerDetails, content: str) -> Arrival:
        name, player_id = tidy(sender.name or name), tidy(sender.player_id or player_id)
        # Two files called `deck` are two players', even if they hold the same cards.
        who = label if is_anonymous(name) and not place else name_key(name)
        kept = KeptList(
            *(0, 0, digest_of(ascii((who, player_id.lstrip("0"), content)).encode()), digest, label, place),
            *(name, player_id, tidy(sender.address or details.address)),
            archetype=tidy(sender.archetype or details.archetype),
            sent=stored_time(details.sent) if details.sent else "",
        )
        return Arrival(kept, data)

    if len(found) > 1:
        for each, details in zip(found, rows, strict=True):
            name = each.player if isinstance(each.player, str) else ""
            yield arrival(name, each.player_id, str(each.place), details, _content(each, details))
    elif found and found[0].answers:
        only, details = found[0], rows[0]
        yield arrival(
            only.player or file.player, only.player_id, str(only.place), details, _content(only, details)
        )
    elif letter := letter_in(data):
        yield arrival(letter.player(file.name) or file.player, letter.player_id, "", letter.details, digest)
    else:
        name, player_id = (
            (found[0].player, found[0].player_id)
            if found and found[0].entrant
            else signature_in(data[:HEAD].decode(errors="replace"))
        )
        name = name if is_anonymous(file.player) and name else file.player
        yield arrival(name, player_id, "", PlayerDetails(), digest)


def _content(handed: Handed, details: PlayerDetails) -> str:
    """What tells one of a file's lists from any other, wherever and however the file was saved."""
    try:
        if not handed.entrant:
            decklist = handed.read()
            return ascii(
                [*(taken.text for taken in decklist.reading()), *(line[:4] for line in decklist.lines)]
            )
        pages = [page for page in handed.entrant.pages() if page.shape is not Shape.MARGIN]
    except InputError:
        pages = []
    texts = [(page.name, [list(row.cells.values()) for row in page.rows]) for page in pages]
    # A workbook drops the zeros of an id, and writes a time its own way.
    others = [" ".join(answer.split()).lstrip("0") for _, answer in handed.answers if answer != details.stamp]
    sent = details.sent and (sorted((details.sent.day, details.sent.month)), f"{details.sent:%Y %H:%M}")
    return ascii((texts, others, sent)).replace("\\r", "")

"""A whole event in one file, for another laptop: the document of `event-export.schema.json`."""

import json
from base64 import b64decode, b64encode
from datetime import date, datetime
from typing import Any, NamedTuple

from deckcheck.app.desk.events import holding_its_banlist, looking_at, new_link_key, own_files, under
from deckcheck.app.sources import File, Upload
from deckcheck.app.workspace import Workspace
from deckcheck.core import files
from deckcheck.core.errors import InputError
from deckcheck.core.limits import MB, Limit
from deckcheck.core.message import Message
from deckcheck.core.phrases import listed
from deckcheck.core.schema import parse_json, validate
from deckcheck.library.database import writing
from deckcheck.library.events.records import (
    DeskAction,
    DeskEntry,
    KeptList,
    Player,
    RosterEntry,
    Settings,
    stored_time,
)
from deckcheck.library.events.store import add_event, digest_of, every_event

VERSION = 1
KIND = "deckcheck-event"
LARGEST_EXPORT = Limit(500 * MB, Message("500 MB for an exported event"))

_AGAIN = Message("Export the event again.")


class ExportedEvent(NamedTuple):
    data: bytes
    notes: list[Message]


def export_event(workspace: Workspace, name: str) -> ExportedEvent:
    """It holds no verdict: the laptop that opens it judges every list itself."""
    with looking_at(workspace, name) as event:
        settings = holding_its_banlist(event.settings)
        digests = dict.fromkeys(each.file for each in event.lists.values())
        document = {
            "version": VERSION,
            "kind": KIND,
            "event": settings._asdict(),
            "players": [_player_json(each) for each in event.players.values()],
            "lists": [_list_json(each) for each in event.lists.values()],
            "roster": [each._asdict() for each in event.roster()],
            "log": [each._asdict() for each in event.log()],
            "files": {digest: b64encode(event.file(digest)).decode() for digest in digests},
        }
    left_out = own_files(settings)
    note = Message("The event's rules are in {files}, which must be copied too.", files=listed(left_out))
    return ExportedEvent(json.dumps(document, indent=1).encode(), [note] if left_out else [])


def import_event(workspace: Workspace, source: File | Upload, name: str = "") -> Settings:
    """Whole, or not at all."""
    data = files.read_bytes(source.path, LARGEST_EXPORT) if isinstance(source, File) else source.data
    try:
        LARGEST_EXPORT.enforce(len(data))
        document = _document(data)
        settings, players, lists, log, originals = _parts(document)
    except InputError as error:
        raise error.at(source.label) from error
    if not own_files(settings):
        under(settings, workspace).regulation()
    elif not workspace.reads_files:
        problem = Message("This event's rules are in a file on the other laptop.")
        raise InputError(problem, Message("Copy that file too, and import the event from a terminal."))
    with writing(workspace.home.folder) as database:
        if any(each.settings.link_key == settings.link_key for each in every_event(database)):
            settings = settings._replace(link_key=new_link_key())
        event = add_event(database, settings._replace(name=name.strip() or settings.name))
        for original in originals:
            event.add_file(original)
        for player in players:
            event.put(player)
        for kept in lists:
            event.put(kept)
        for entry in log:
            event.put(entry)
        event.replace_roster(_record(RosterEntry, each) for each in document["roster"])
        return event.settings


def _player_json(player: Player) -> dict[str, Any]:
    return player._asdict() | {"is_anonymous": bool(player.is_anonymous), "accepted": player.accepted.split()}


def _list_json(kept: KeptList) -> dict[str, Any]:
    flags = {"is_waiting": bool(kept.is_waiting), "is_chosen": bool(kept.is_chosen)}
    return kept._asdict() | flags | {"corrections": json.loads(kept.corrections)}


def _document(data: bytes) -> Any:
    if f'"{KIND}"'.encode() not in data:
        raise InputError(
            Message("it is no exported event."), Message("To add its lists, add it to an event.")
        )
    return validate(parse_json(files.decode(data)), "event-export")


def _parts(document: Any) -> tuple[Settings, list[Player], list[KeptList], list[DeskEntry], list[bytes]]:
    try:
        settings = _record(Settings, document["event"], day=str(date.fromisoformat(document["event"]["day"])))
        settings = settings._replace(deadline=_time(settings.deadline))
        players = [_record(Player, each, accepted=" ".join(each["accepted"])) for each in document["players"]]
        lists = [
            _record(
                KeptList,
                each,
                corrections=json.dumps(each["corrections"]),
                **{key: _time(each[key]) for key in ("sent", "received", "moment")},
            )
            for each in document["lists"]
        ]
        log = [_record(DeskEntry, each, made=_time(each["made"])) for each in document["log"]]
        log = [
            each._replace(detail=_time(each.detail)) if each.action == DeskAction.LOCKED else each
            for each in log
        ]
        originals = [b64decode(text, validate=True) for text in document["files"].values()]
    except (ValueError, OverflowError) as error:
        raise InputError(Message("the file is damaged."), _AGAIN) from error
    numbers = {each.number for each in players}
    is_whole = (
        numbers == {each.player for each in lists} == {each.player for each in lists if not each.is_waiting}
        and {each.file for each in lists} == set(map(digest_of, originals))
        and (len(numbers), len({each.number for each in lists})) == (len(players), len(lists))
        and max(numbers, default=0) <= settings.last_player
        and max((each.number for each in lists), default=0) <= settings.last_list
    )
    if not is_whole:
        raise InputError(Message("the file is damaged."), _AGAIN)
    return settings, players, lists, log, originals


def _record(kind: Any, stored: dict[str, Any], **changed: str) -> Any:
    """Keys that a later deckcheck adds are left out."""
    values = [changed.get(key, stored[key]) for key in kind._fields]
    return kind(
        *(each.encode(errors="replace").decode() if isinstance(each, str) else each for each in values)
    )


def _time(text: str) -> str:
    return text and stored_time(datetime.fromisoformat(text))

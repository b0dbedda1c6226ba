"""Players send their own lists. The link's key and a receipt give that list, and nothing else."""

import re
import secrets
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from rapidfuzz import fuzz

from deckcheck.app.desk import remarks
from deckcheck.app.desk.adding import locked, player_from
from deckcheck.app.desk.answers import ADDRESS
from deckcheck.app.desk.arrivals import Sender
from deckcheck.app.desk.events import changing, under
from deckcheck.app.desk.history import Slip, Version, slips_in, version_of
from deckcheck.app.desk.languages import languages_of
from deckcheck.app.desk.names import tidy
from deckcheck.app.desk.opening import Opener
from deckcheck.app.desk.players import after, counting, directory_of, lists_of
from deckcheck.app.mending import mended
from deckcheck.app.sources import Upload
from deckcheck.app.workspace import Workspace
from deckcheck.core.errors import InputError
from deckcheck.core.limits import MB, Limit
from deckcheck.core.message import Message
from deckcheck.core.phrases import quoted
from deckcheck.core.text import fold
from deckcheck.deckfiles.kinds.archive import open_zip
from deckcheck.deckfiles.kinds.source import ZIP
from deckcheck.library.database import reading
from deckcheck.library.events.records import KeptList, Player, Settings, now
from deckcheck.library.events.store import KeptEvent, NoSuchEventError, digest_of, every_event

LARGEST_LIST = Limit(MB, Message("1 MB for a list"))
_UNPACKED = Limit(10 * MB, Message("10 MB unpacked"))
_CARDS = Limit(300, Message("300 cards in a list"))
_MOST_MENDINGS, _MOST_WAITING, _MOST_LISTS, _MOST_BYTES = 30, 30, 20_000, 300 * MB
_RECEIPT = re.compile(r"[\w-]{20,64}", re.ASCII)
_SCAN_AGAIN = Message("Scan the code at the desk again.")
_SEE_THE_JUDGE = Message("Please see the judge.")


class SentList(NamedTuple):
    """The latest list that was sent with a receipt."""

    settings: Settings
    version: Version
    data: bytes
    counts: bool
    """False if it waits, or if the judge has put another in its place."""
    remarks: Sequence[remarks.DeskRemark]
    slips: Sequence[Slip]


def new_receipt() -> str:
    """A form holds its receipt before it is sent, so that sending it twice makes one list."""
    return secrets.token_urlsafe(16)


def event_of_link(workspace: Workspace, key: str) -> Settings:
    with reading(workspace.home.folder) as database:
        return _with_key(every_event(database), key).settings


def send_list(workspace: Workspace, key: str, receipt: str, sender: Sender, upload: Upload) -> None:
    """A list that cannot be read is refused, since its sender is there to mend it."""
    settings = event_of_link(workspace, key)
    _refuse_if_locked(settings)
    kept = _as_kept(receipt, Sender(*map(tidy, sender)), upload)
    _read(under(settings, workspace), upload.data)
    with changing(workspace, settings.name) as event:
        _refuse_if_locked(_with_key([event], key).settings)
        earlier = _sent_with(event, receipt)
        if earlier and (earlier[-1].file, earlier[-1].archetype) == (kept.file, kept.archetype):
            return
        owner = event.players[earlier[-1].player] if earlier else _namesake(event, kept)
        own = lists_of(event, owner) if owner else []
        _refuse_too_many(event, earlier, own)
        if earlier:  # A receipt mends a list, and cannot become somebody else's.
            kept = kept._replace(name=earlier[-1].name, player_id=earlier[-1].player_id)
        event.add_file(upload.data)
        event.add_list(
            kept._replace(
                player=(owner or event.add_player(player_from(kept))).number,
                moment=after(own),
                is_waiting=bool(own) and counting(own).receipt != kept.receipt,
            )
        )


def sent_with(workspace: Workspace, key: str, receipt: str) -> SentList | None:
    with reading(workspace.home.folder) as database:
        event = _with_key(every_event(database), key)
        if not (own := _sent_with(event, receipt)):
            return None
        kept, data = own[-1], event.file(own[-1].file)
        counts = counting(lists_of(event, event.players[kept.player])) == kept
    opener = Opener(under(event.settings, workspace), {kept.file: data})
    version = version_of(opener, kept, kept.name)
    if not version.opened:
        return SentList(event.settings, version, data, counts, (), ())
    languages = languages_of(opener.as_written(kept), version.opened.catalog)
    said = list(remarks.about_the_deck(kept, version.result, languages))
    return SentList(event.settings, version, data, counts, said, slips_in(opener, kept))


def mend_list(workspace: Workspace, key: str, receipt: str, written: str, card: str) -> None:
    """Send the same list again, with one name changed."""
    sent = sent_with(workspace, key, receipt)
    if sent is None or (opened := sent.version.opened) is None:
        raise InputError(Message("This is no receipt."), _SCAN_AGAIN)
    kept, upload = sent.version.kept, Upload(sent.data, "")
    sender = Sender(kept.name, kept.player_id, kept.address, kept.archetype)
    meant = opened.catalog.find(card)
    # A list is in one language, which may not be the reader's.
    names = opened.catalog.names_of(meant).values() or [str(meant)]
    meant = replace(meant, local_name=max(names, key=lambda name: fuzz.ratio(name, written, processor=fold)))
    send_list(workspace, key, receipt, sender, mended(upload, opened, written, meant))


def _with_key(events: Sequence[KeptEvent], key: str) -> KeptEvent:
    for event in events:
        if secrets.compare_digest(event.settings.link_key.encode(), key.encode(errors="replace")):
            return event
    raise NoSuchEventError(Message("This link leads to no event."), _SCAN_AGAIN)


def _sent_with(event: KeptEvent, receipt: str) -> list[KeptList]:
    digest = digest_of(receipt.encode(errors="replace"))
    return [each for each in event.lists.values() if each.receipt == digest]


def _as_kept(receipt: str, sender: Sender, upload: Upload) -> KeptList:
    if not _RECEIPT.fullmatch(receipt):
        raise InputError(Message("This is no receipt."), _SCAN_AGAIN)
    if not sender.name:
        raise InputError(
            Message("Your name is missing."), Message("Write it as you did when you registered.")
        )
    if sender.address and not ADDRESS.fullmatch(sender.address):
        problem = Message("{text} is no e-mail address.", text=quoted(sender.address))
        raise InputError(problem, Message("Correct it, or leave it out."))
    label = tidy(upload.label) if isinstance(upload.label, str) else ""
    return KeptList(
        *(0, 0, secrets.token_hex(32), digest_of(upload.data), label, "", *sender),
        received=now(),
        receipt=digest_of(receipt.encode()),
    )


def _read(workspace: Workspace, data: bytes) -> None:
    if not data.strip():
        raise InputError(Message("Your list is missing."), Message("Paste it, or choose its file."))
    try:
        LARGEST_LIST.enforce(len(data))
        if data.startswith(ZIP):
            _UNPACKED.enforce(sum(member.file_size for member in open_zip(data).infolist()))
        _CARDS.enforce(sum(line.copies for line in workspace.reader.read(data).lines))
    except InputError as error:
        raise error.at(Message("Your list")) from error


def _namesake(event: KeptEvent, kept: KeptList) -> Player | None:
    """Here a name is enough, whatever the id: the judge will tell two players apart."""
    directory = directory_of(event)
    return directory.with_id(kept.player_id) or next(iter(directory.named(kept.name)), None)


def _refuse_if_locked(settings: Settings) -> None:
    if settings.is_locked:
        raise locked(settings, _SEE_THE_JUDGE)


def _refuse_too_many(event: KeptEvent, earlier: Sequence[KeptList], own: Sequence[KeptList]) -> None:
    waiting = [each for each in own if each.is_waiting]
    is_owner = bool(earlier) and not earlier[-1].is_waiting
    if len(earlier) >= _MOST_MENDINGS or (len(waiting) >= _MOST_WAITING and not is_owner):
        raise InputError(Message("Too many lists have been sent under this name."), _SEE_THE_JUDGE)
    if len(event.lists) >= _MOST_LISTS or event.size() >= _MOST_BYTES:
        raise InputError(Message("The event can take no more lists this way."), _SEE_THE_JUDGE)

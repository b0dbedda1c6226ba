"""Starting, changing, locking and deleting events."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import date, datetime
from pathlib import Path
from typing import NamedTuple

from deckcheck.app.desk.arrivals import lists_in
from deckcheck.app.desk.names import tidy
from deckcheck.app.workspace import Workspace
from deckcheck.core import files
from deckcheck.core.errors import InputError
from deckcheck.core.limits import RULES_FILE
from deckcheck.core.message import Message
from deckcheck.core.phrases import quoted
from deckcheck.deckfiles.reader import LARGEST_FILE
from deckcheck.legality.formats import shipped_formats
from deckcheck.legality.lists.banlist import Region
from deckcheck.legality.lists.files import SentBanlist, shipped_histories
from deckcheck.library.database import compact, reading, writing
from deckcheck.library.events.records import DeskAction, Settings, now, stored_time
from deckcheck.library.events.store import KeptEvent, add_event, digest_of, event_named, every_event

MOST_POINTS = 1_000_000


class ListedEvent(NamedTuple):
    settings: Settings
    players: int


@contextmanager
def looking_at(workspace: Workspace, name: str) -> Iterator[KeptEvent]:
    with reading(workspace.home.folder) as database:
        yield event_named(database, name)


@contextmanager
def changing(workspace: Workspace, name: str) -> Iterator[KeptEvent]:
    with writing(workspace.home.folder) as database:
        yield event_named(database, name)


def settings_of(workspace: Workspace, name: str) -> Settings:
    with looking_at(workspace, name) as event:
        return event.settings


def under(settings: Settings, workspace: Workspace) -> Workspace:
    """With the event's rules in place of its own. A kept event, as a saved deck, may name a format file."""
    kept = kept_banlist(settings)
    return replace(
        workspace,
        format_name=settings.format,
        day=date.fromisoformat(settings.day),
        region=Region(settings.region) if settings.region else None,
        banlist=None if kept else settings.banlist,
        sent_list=kept,
        points=settings.points,
        reads_files=True,
    )


def as_asked(settings: Settings, workspace: Workspace) -> Workspace:
    """The event's rules, but for those that the workspace asks for. A list and a cap go with their format."""
    workspace.vet(workspace.format_name)
    rules = under(settings, workspace)
    if workspace.format_name not in (None, settings.format):
        rules = replace(rules, format_name=workspace.format_name, banlist=None, sent_list=None, points=None)
    if workspace.banlist or workspace.sent_list:
        rules = replace(rules, banlist=workspace.banlist, sent_list=workspace.sent_list)
    return replace(
        rules,
        day=workspace.day if workspace.is_day_asked else rules.day,
        region=workspace.region or rules.region,
        points=rules.points if workspace.points is None else workspace.points,
    )


def kept_banlist(settings: Settings) -> SentBanlist | None:
    """The club's list, if the event holds it and does not only name it."""
    name, is_kept, text = (settings.banlist or "").partition("\n")
    return SentBanlist(name, text.encode()) if is_kept else None


def own_files(settings: Settings) -> list[str]:
    """The user's format file and list file, if the event names any."""
    return [each for each in (_own_format(settings), _own_banlist(settings)) if each]


def holding_its_banlist(settings: Settings) -> Settings:
    """With a copy of any list file that it names."""
    path = _own_banlist(settings)
    if not (path and files.is_file(path)):
        return settings
    return settings._replace(banlist=_held(SentBanlist(Path(path).name, files.read_bytes(path, RULES_FILE))))


def new_event(workspace: Workspace, name: str) -> Settings:
    """It keeps the workspace's rules."""
    settings = _with_rules(Settings(name.strip(), "", "", None, None, None, new_link_key()), workspace)
    with writing(workspace.home.folder) as database:
        return add_event(database, settings).settings


def change_event(
    workspace: Workspace, name: str, new_name: str | None = None, *, drops_banlist: bool = False
) -> Settings:
    """Give it the rules that the workspace asks for. Every list is then judged again."""
    with changing(workspace, name) as event:
        before = event.settings._replace(banlist=None, points=None) if drops_banlist else event.settings
        settings = _with_rules(before, as_asked(before, workspace))
        if settings != event.settings:
            event.record(DeskAction.RULES, detail=settings.format, outcome=settings.day)
        event.change(settings._replace(name=settings.name if new_name is None else new_name.strip()))
        return event.settings


def list_events(workspace: Workspace) -> list[ListedEvent]:
    with reading(workspace.home.folder) as database:
        return [ListedEvent(event.settings, len(event.players)) for event in every_event(database)]


def lock(workspace: Workspace, name: str, deadline: str = "") -> Settings:
    """Now, or at a time on this machine's clock."""
    moment = _parsed(deadline) if deadline else now()
    with changing(workspace, name) as event:
        event.change(event.settings._replace(deadline=moment))
        event.record(DeskAction.LOCKED, detail=moment)
        return event.settings


def unlock(workspace: Workspace, name: str) -> Settings:
    with changing(workspace, name) as event:
        if event.settings.deadline:
            event.change(event.settings._replace(deadline=""))
            event.record(DeskAction.UNLOCKED)
        return event.settings


def renew_link(workspace: Workspace, name: str) -> Settings:
    """The players' old link stops working. Their receipts hold under the new one."""
    with changing(workspace, name) as event:
        event.change(event.settings._replace(link_key=new_link_key()))
        return event.settings


def delete_event(workspace: Workspace, name: str) -> Settings:
    """For good: nothing of it is left in the library's file."""
    with changing(workspace, name) as event:
        event.delete()
    lists_in.cache_clear()
    compact(workspace.home.folder)
    return event.settings


def refuse_own_file(workspace: Workspace, name: str, path: Path) -> None:
    """What is made from an event never replaces a file that its lists came in."""
    with looking_at(workspace, name) as event:
        digests = {each.file for each in event.lists.values()}
        labels = {each.label for each in event.lists.values()}
    if files.is_file(path) and (
        (
            path.stat().st_size <= LARGEST_FILE.most
            and digest_of(files.read_bytes(path, LARGEST_FILE)) in digests
        )
        or any(
            Path(label).name == path.name and files.is_file(label) and path.samefile(label)
            for label in labels
        )
    ):
        raise InputError(Message("{path} is one of the lists.", path=path), Message("Choose another file."))


def _with_rules(settings: Settings, workspace: Workspace) -> Settings:
    if (workspace.points or 0) > MOST_POINTS:
        raise InputError(Message("That cap on points is too high."), Message("Set a lower one."))
    chosen, banlist = workspace.regulation().format.id, workspace.banlist
    if workspace.sent_list:
        banlist = _held(workspace.sent_list)
    elif banlist and files.is_file(banlist):
        banlist = str(Path(banlist).resolve())
    return settings._replace(
        format=chosen if chosen in shipped_formats() else str(Path(chosen).resolve()),
        day=str(workspace.day),
        region=workspace.region,
        banlist=banlist,
        points=workspace.points,
    )


def _held(banlist: SentBanlist) -> str:
    return f"{tidy(banlist.name)}\n{files.decode(banlist.data)}"


def _own_format(settings: Settings) -> str:
    return "" if settings.format in shipped_formats() else settings.format


def _own_banlist(settings: Settings) -> str:
    return "" if kept_banlist(settings) or settings.banlist in shipped_histories() else settings.banlist or ""


def new_link_key() -> str:
    return secrets.token_urlsafe(16)


def _parsed(deadline: str) -> str:
    fix = Message("Write the day and the hour, such as 2026-10-24 09:30.")
    error = InputError(Message("{text} is no deadline.", text=quoted(deadline)), fix)
    if ":" not in deadline:
        raise error
    try:
        return stored_time(datetime.fromisoformat(deadline))
    except (ValueError, OverflowError, OSError):
        raise error from None

"""Adding lists to an event, at any time."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from deckcheck.app.desk.arrivals import Arrival, Sender, arrivals_in
from deckcheck.app.desk.events import changing, looking_at, under
from deckcheck.app.desk.names import is_anonymous
from deckcheck.app.desk.players import Directory, after, directory_of, is_reference, player_named
from deckcheck.app.events.players import id_key
from deckcheck.app.sources import Source
from deckcheck.app.workspace import Workspace
from deckcheck.core.errors import InputError
from deckcheck.core.message import Advice, Message
from deckcheck.library.events.records import DeskAction, KeptList, Player, Settings, local_time, now
from deckcheck.library.events.store import KeptEvent

_NOBODY = Sender()


class Added(NamedTuple):
    new: Sequence[KeptList]
    known: Sequence[KeptList]
    """Those that were there already."""
    failures: Sequence[InputError]
    """Of the sources that could not be had. Nothing was kept of them."""


def add_lists(
    workspace: Workspace,
    name: str,
    sources: Iterable[Source],
    sender: Sender = _NOBODY,
    *,
    is_late: bool = False,
) -> Added:
    """The sender's name may be a player's `reference`. Only a list that `is_late` gets past the lock."""
    with looking_at(workspace, name) as event:
        workspace = under(event.settings, workspace)
        owner = player_named(event, sender.name) if is_reference(sender.name) else None
    workspace.regulation()  # A format file that is gone is no list's fault.
    if owner:
        sender = sender._replace(name=owner.name, player_id=owner.player_id)
    found = list(arrivals_in(workspace, sources, sender))
    arrivals = [each for each in found if isinstance(each, Arrival)]
    if any(sender[:2]) and len(arrivals) > 1:
        raise InputError(
            Message("There are {count} lists, and they cannot all be one player's.", count=len(arrivals)),
            Message("Add that player's list alone."),
        )
    with changing(workspace, name) as event:
        new, known = _keep(event, arrivals, owner and player_named(event, owner.reference))
        if new and event.settings.is_locked:
            if not is_late:
                raise locked(
                    event.settings, Advice("add-late", "Add them as late lists, or unlock the event.")
                )
            for kept in new:
                event.record(DeskAction.LATE, kept.player, str(kept.number))
    return Added(new, known, [each for each in found if isinstance(each, InputError)])


def locked(settings: Settings, fix: Message) -> InputError:
    return InputError(
        Message("The lists have been locked since {time}.", time=local_time(settings.deadline)), fix
    )


def player_from(kept: KeptList) -> Player:
    """The player of a first list, with no number yet."""
    name = kept.name or kept.place or kept.player_id or f"list {kept.number}"
    return Player(0, name, kept.player_id, kept.address, is_anonymous(kept.name))


def _keep(
    event: KeptEvent, arrivals: Sequence[Arrival], owner: Player | None
) -> tuple[list[KeptList], list[KeptList]]:
    directory = directory_of(event)
    kept_by_fingerprint = {each.fingerprint: each for each in event.lists.values()}
    received, moment = now(), after([*event.lists.values()])
    stored = {each.file for each in event.lists.values()}
    new, known = [], []
    for kept, data in arrivals:
        if earlier := kept_by_fingerprint.get(kept.fingerprint):
            known.append(earlier)
            continue
        if kept.file not in stored:
            event.add_file(data)
            stored.add(kept.file)
        kept = event.add_list(kept._replace(received=received, moment=kept.sent or moment))
        kept = event.put(kept._replace(player=(owner or _player_of(event, directory, kept)).number))
        kept_by_fingerprint[kept.fingerprint] = kept
        new.append(kept)
    return new, known


def _player_of(event: KeptEvent, directory: Directory, kept: KeptList) -> Player:
    player = directory.owner(kept.name, kept.player_id)
    if player is None:
        player = event.add_player(player_from(kept))
    else:
        player_id = player.player_id if id_key(player.player_id) else kept.player_id or player.player_id
        player = event.put(player._replace(player_id=player_id, address=kept.address or player.address))
    directory.learn(player, kept)
    return player

"""What the judge decides about a player. Each decision is logged."""

import json
from collections.abc import Collection

from deckcheck.app.desk.adding import player_from
from deckcheck.app.desk.desk import open_desk
from deckcheck.app.desk.events import changing, looking_at, under
from deckcheck.app.desk.names import name_key, tidy
from deckcheck.app.desk.opening import Opener, corrections_of, written_in
from deckcheck.app.desk.players import (
    NoSuchPlayerError,
    after,
    counting,
    directory_of,
    list_numbered,
    lists_of,
    player_named,
)
from deckcheck.app.desk.remarks import DeskRemark
from deckcheck.app.desk.roster import entry_named
from deckcheck.app.events.players import id_key
from deckcheck.app.workspace import Workspace
from deckcheck.core.card import Card
from deckcheck.core.errors import InputError
from deckcheck.core.finding import Finding
from deckcheck.core.limits import Limit
from deckcheck.core.message import Message
from deckcheck.core.phrases import did_you_mean, quoted
from deckcheck.library.events.records import DeskAction, KeptList, Player
from deckcheck.library.events.store import KeptEvent

_NOTE = Limit(2_000, Message("2,000 characters in a note"))


def correct(workspace: Workspace, name: str, player: str, written: str, card: str) -> Card:
    """Read what the player wrote as that card, in their list that counts. Its bytes stay as they came."""
    with looking_at(workspace, name) as event:
        kept = counting(lists_of(event, owner := player_named(event, player)))
        opener = Opener(under(event.settings, workspace), {kept.file: event.file(kept.file)})
    meant = opener.workspace.regulation().catalog.find(card)
    texts = {name_key(text): text for text in map(written_in, opener.as_written(kept).lines)}
    if (text := texts.get(name_key(written), texts.get(written.lstrip("0")))) is None:
        problem = Message(
            "No card of {player}'s list is written {text}.", player=owner.name, text=quoted(written)
        )
        raise InputError(problem, did_you_mean(written, texts.values()) or Message("Check the spelling."))
    with changing(workspace, name) as event:
        kept = list_numbered(event, owner, kept.number)
        corrections = {**corrections_of(kept), text: (meant.name, meant.passcode)}
        if corrections != corrections_of(kept):
            event.put(kept._replace(corrections=json.dumps(corrections)))
            event.record(DeskAction.CORRECTION, owner.number, _storable(text), _storable(meant.reference))
    return meant


def undo_correction(workspace: Workspace, name: str, player: str, written: str) -> None:
    with changing(workspace, name) as event:
        kept = counting(lists_of(event, owner := player_named(event, player)))
        corrections = corrections_of(kept)
        left = {text: card for text, card in corrections.items() if name_key(text) != name_key(written)}
        if left == corrections:
            raise InputError(
                Message("{text} has not been corrected.", text=quoted(written)), did_you_mean(written, left)
            )
        event.put(kept._replace(corrections=json.dumps(left)))
        event.record(DeskAction.CORRECTION_UNDONE, owner.number, _storable(written))


def accept(
    workspace: Workspace, name: str, player: str, only: Collection[str] = ()
) -> list[Finding | DeskRemark]:
    """Accept the player's doubts and remarks, or `only` those with these codes or keys."""
    seat = open_desk(workspace, name).seat(player)
    points = {
        key: point
        for point in seat.open_points
        if (key := seat.key_of(point)) and (not only or key in only or point.code in only)
    }
    if not points:
        raise InputError(
            Message("{player} has no such doubt to accept.", player=seat.player.name),
            Message("A broken rule takes a new list, and a list that waits must be chosen or removed."),
        )
    with changing(workspace, name) as event:
        owner = player_named(event, seat.player.reference)
        event.put(owner._replace(accepted=" ".join([*owner.accepted.split(), *points])))
        for point in points.values():
            event.record(
                DeskAction.ACCEPTED, owner.number, point.code, _storable("; ".join(_subjects(point)))
            )
    return list(points.values())


def reopen(workspace: Workspace, name: str, player: str) -> Player:
    """Take back all that was accepted."""
    with changing(workspace, name) as event:
        if (owner := player_named(event, player)).accepted:
            event.record(DeskAction.REOPENED, owner.number)
        return event.put(owner._replace(accepted=""))


def leave_note(workspace: Workspace, name: str, player: str, text: str) -> Player:
    _NOTE.enforce(len(text))
    if not text.strip():
        raise InputError(Message("The note is empty."), Message("Write something."))
    with changing(workspace, name) as event:
        owner = player_named(event, player)
        event.record(DeskAction.NOTE, owner.number, _storable(text.strip()))
        return owner


def choose(workspace: Workspace, name: str, player: str, number: int) -> Player:
    """Make an earlier list count, or one that waits."""
    with changing(workspace, name) as event:
        owner = player_named(event, player)
        _make_count(event, owner, list_numbered(event, owner, number))
        event.record(DeskAction.CHOSEN, owner.number, str(number))
        return owner


def merge(workspace: Workspace, name: str, player: str, into: str) -> Player:
    """Give one player's lists to another, or to somebody on the roster who has none."""
    with changing(workspace, name) as event:
        directory = directory_of(event)
        merged = directory.find(player)
        entry = entry_named(event.roster(), into)
        try:
            heir = directory.find(into)
        except NoSuchPlayerError:
            if entry is None:
                raise
            heir = merged
        if heir == merged:
            if entry is None or (entry.name, id_key(entry.player_id) or None) in _identities(merged):
                raise InputError(Message("That is one and the same player."), Message("Name two players."))
            heir = merged._replace(
                name=entry.name, player_id=entry.player_id or merged.player_id, is_anonymous=False
            )
        else:
            for kept in lists_of(event, merged):
                event.put(kept._replace(player=heir.number))
            event.remove_player(merged, heir=heir)
        event.record(DeskAction.MERGED, heir.number, merged.name)
        accepted = " ".join({*heir.accepted.split(), *merged.accepted.split()})
        player_id, address = heir.player_id or merged.player_id, heir.address or merged.address
        return event.put(heir._replace(player_id=player_id, address=address, accepted=accepted))


def split(workspace: Workspace, name: str, player: str, number: int, new_name: str = "") -> Player:
    """Give one of a player's lists to a new player."""
    with changing(workspace, name) as event:
        kept = list_numbered(event, owner := player_named(event, player), number)
        others = [each for each in lists_of(event, owner) if each != kept]
        if not others:
            raise InputError(
                Message("{player} has only one list.", player=owner.name), Message("Rename the player.")
            )
        new = player_from(kept._replace(name=tidy(new_name) or kept.name))
        if id_key(new.player_id) == id_key(owner.player_id):
            # An id is one player's: it stays with the owner, unless only this list gave it.
            if any(id_key(each.player_id) == id_key(owner.player_id) for each in others):
                new = new._replace(player_id="")
            else:
                owner = owner._replace(player_id="")
        if owner.address == kept.address:
            owner = owner._replace(
                address=next((each.address for each in reversed(others) if each.address), "")
            )
        new = event.add_player(new)
        event.put(kept._replace(player=new.number, name=new.name, is_waiting=False))
        _settle(event, event.put(owner))
        event.record(DeskAction.SPLIT, new.number, str(number), owner.name)
        return new


def edit(workspace: Workspace, name: str, player: str, **details: str | None) -> Player:
    """Change any of `new_name`, `player_id`, `address` and `archetype`. An empty archetype is the cards'."""
    given = {key: tidy(text) for key, text in details.items() if text is not None}
    with changing(workspace, name) as event:
        directory = directory_of(event)
        kept = counting(lists_of(event, before := directory.find(player)))
        owner = before._replace(
            name=given.get("new_name") or before.name,
            player_id=given.get("player_id", before.player_id),
            address=given.get("address", before.address),
        )
        if (other := directory.with_id(owner.player_id)) and other != before:
            problem = Message("{player} has that id.", player=other.name)
            raise InputError(problem, Message("If they are one player, merge them."))
        archetype = given.get("archetype", kept.archetype)
        for old, new in zip((*before[1:4], kept.archetype), (*owner[1:4], archetype), strict=True):
            if old != new:
                event.record(DeskAction.EDITED, owner.number, old, new)
        event.put(kept._replace(archetype=archetype))
        return event.put(owner._replace(is_anonymous=owner.is_anonymous and owner.name == before.name))


def remove(workspace: Workspace, name: str, player: str, number: int | None = None) -> Player:
    """One list, or else the player with all of theirs."""
    with changing(workspace, name) as event:
        owner = player_named(event, player)
        for kept in lists_of(event, owner) if number is None else [list_numbered(event, owner, number)]:
            event.remove_list(kept)
        if lists_of(event, owner):
            _settle(event, owner)
            event.record(DeskAction.LIST_REMOVED, owner.number, str(number))
        else:
            event.remove_player(owner)
            event.record(DeskAction.PLAYER_REMOVED, detail=owner.name)
        return owner


def _make_count(event: KeptEvent, owner: Player, chosen: KeptList) -> None:
    """The sender's other lists wait no longer, but they do not count."""
    own = lists_of(event, owner)
    for kept in own:
        if kept.is_waiting and kept.receipt == chosen.receipt:
            event.put(kept._replace(is_waiting=False))
    event.put(chosen._replace(moment=after(own), is_waiting=False, is_chosen=True))


def _settle(event: KeptEvent, owner: Player) -> None:
    """With nothing left to wait behind, the first sender's latest list counts."""
    own = lists_of(event, owner)
    if all(each.is_waiting for each in own):
        _make_count(event, owner, [each for each in own if each.receipt == own[0].receipt][-1])


def _identities(player: Player) -> set[tuple[str, str | None]]:
    return {(player.name, None), (player.name, id_key(player.player_id))}


def _subjects(point: Finding | DeskRemark) -> list[str]:
    if isinstance(point, Finding):
        return [card.reference for card in point.cards]
    return [point.match.name] if point.match else []


def _storable(text: str) -> str:
    """A command line can hold bytes that are no text."""
    return text.encode(errors="replace").decode()

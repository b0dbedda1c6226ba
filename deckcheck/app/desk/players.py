"""Finding a player, and which of their lists counts."""

from collections.abc import Iterable, Mapping
from datetime import datetime, timedelta

from deckcheck.app.desk.names import is_anonymous, name_key, version_of, word_set
from deckcheck.app.events.players import id_key
from deckcheck.core.errors import InputError
from deckcheck.core.message import Advice, Message
from deckcheck.core.phrases import did_you_mean, either, quoted
from deckcheck.library.events.records import KeptList, Player, now, stored_time
from deckcheck.library.events.store import KeptEvent

_SEE_PLAYERS = Advice("see-players", "Look at the event's players.")


class NoSuchPlayerError(InputError):
    pass


class Directory:
    """The players, by every id and every name that they or their lists have borne."""

    def __init__(self, players: Mapping[int, Player], lists: Iterable[KeptList]) -> None:
        self._players = players
        self._by_id: dict[str, int] = {}
        self._by_name: dict[str, dict[int, None]] = {}
        for player in players.values():
            self.learn(player, player)
        for kept in lists:
            player = players[kept.player]
            # Anybody can type anything on a phone.
            if not kept.receipt and (kept.name, kept.player_id) != (player.name, player.player_id):
                self.learn(player, kept)

    def learn(self, player: Player, written: Player | KeptList) -> None:
        if key := id_key(written.player_id):
            self._by_id.setdefault(key, player.number)
        if not (written.is_anonymous if isinstance(written, Player) else is_anonymous(written.name)):
            self._by_name.setdefault(name_key(written.name), {})[player.number] = None

    def with_id(self, player_id: str) -> Player | None:
        return self._players.get(self._by_id.get(id_key(player_id), 0))

    def named(self, name: str) -> list[Player]:
        """Those who bear the name today, or else those who did."""
        bearers = [self._players[number] for number in self._by_name.get(name_key(name), ())]
        return [each for each in bearers if name_key(each.name) == name_key(name)] or bearers

    def owner(self, name: str, player_id: str) -> Player | None:
        """By id, else by name. Namesakes who have other ids are other players."""
        if player := self.with_id(player_id):
            return player
        namesakes = self.named(name)
        if id_key(player_id) or len(namesakes) > 1:
            namesakes = [each for each in namesakes if not id_key(each.player_id)]
        return namesakes[0] if len(namesakes) == 1 else None

    def find(self, text: str) -> Player:
        """By name, with the surname first or last, by id, or by `Player.reference`."""
        everybody = self._players.values()
        if is_reference(text):  # It never passes for a name or an id.
            if player := self._players.get(int(text[1:])):
                return player
            raise NoSuchPlayerError(Message("That player has been merged or removed."), _SEE_PLAYERS)
        found = (
            [each for each in everybody if each.name == text]
            or self.named(text)
            or [each for each in everybody if name_key(each.name) == name_key(text)]
            or list(filter(None, [self.with_id(text)]))
            or [each for each in everybody if word_set(each.name) == word_set(text)]
        )
        if len(found) == 1:
            return found[0]
        if found:
            problem = Message("{count} players are called {name}.", count=len(found), name=quoted(text))
            choices = either(each.player_id or each.reference for each in found)
            raise InputError(problem, Message("Use {choices}.", choices=choices))
        fix = did_you_mean(text, (each.name for each in everybody)) or _SEE_PLAYERS
        raise NoSuchPlayerError(Message("The event has no list from {name}.", name=quoted(text)), fix)


def is_reference(text: str) -> bool:
    return text.startswith("#") and text[1:].isdecimal() and len(text) < 12


def directory_of(event: KeptEvent) -> Directory:
    return Directory(event.players, event.lists.values())


def player_named(event: KeptEvent, text: str) -> Player:
    return directory_of(event).find(text)


def lists_of(event: KeptEvent, player: Player) -> list[KeptList]:
    return in_order(each for each in event.lists.values() if each.player == player.number)


def in_order(lists: Iterable[KeptList]) -> list[KeptList]:
    """The earliest first."""
    own = list(lists)
    return sorted(own, key=lambda each: (*standing(each), each.number)) if len(own) > 1 else own


def standing(kept: KeptList) -> tuple[str, int]:
    return kept.moment, version_of(kept.name)


def counting(lists: list[KeptList]) -> KeptList:
    """Of lists that are in order. Every player has one that does not wait."""
    return next(each for each in reversed(lists) if not each.is_waiting)


def list_numbered(event: KeptEvent, player: Player, number: int) -> KeptList:
    if (kept := event.lists.get(number)) and kept.player == player.number:
        return kept
    numbers = either(each.number for each in lists_of(event, player))
    raise InputError(
        Message("{player} has no list {number}.", player=player.name, number=number),
        Message("Use {choices}.", choices=numbers),
    )


def after(lists: Iterable[KeptList]) -> str:
    """The moment of a list that has no timestamp: now, or later still if a form's clock was ahead."""
    latest = max((each.moment for each in lists), default="")
    return max(now(), latest and stored_time(datetime.fromisoformat(latest) + timedelta(microseconds=1)))

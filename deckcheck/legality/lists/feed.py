"""Lists from the public feed, which carry a shipped history on past its confirmed day."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path

from deckcheck.catalog import Catalog
from deckcheck.catalog.index import as_passcode
from deckcheck.core.errors import InputError
from deckcheck.core.message import Message, Plural
from deckcheck.legality.lists.banlist import Amendment, Banlist, Days, Doubt, History, Key, Unit
from deckcheck.legality.lists.fetched import Fetched, store, stored

_UNRESOLVED = "konami:"
_ODD_ENTRY = Message("The list feed has an entry that could not be read, and it may be this card's.")
_DAY = timedelta(days=1)


def extended(history: History, lists: Sequence[Fetched], catalog: Catalog) -> History:
    """The shipped history wins up to its confirmed day. Days between it and a new list stay unconfirmed."""
    for fetched, following in zip(lists, [*lists[1:], None], strict=False):
        news = _News(fetched, history, catalog)
        if news.is_behind:
            continue
        first = fetched.day if news.is_new else news.current.effective or fetched.day
        confirmed = Days(first, history.habits.confirms(first, fetched.seen))
        history = replace(history, confirmed=[*history.confirmed, confirmed])
        if news.is_new:
            history = _with_change(history, news, following.day - _DAY if following else date.max)
    return history


def accept(fetched: Fetched, name: str, history: History, catalog: Catalog, home: Path) -> Message:
    """Store a list of the feed, if it is sound and adds something. Return what it changed."""
    before = len(history.on(fetched.day).values)
    if len(fetched.values) * 2 < before or not fetched.values:
        raise InputError(
            Plural(
                "its list of {day} has {count} entry, against {before} before. "
                "It was refused, and the old list kept.",
                "its list of {day} has {count} entries, against {before} before. "
                "It was refused, and the old list kept.",
                len(fetched.values),
                day=fetched.day,
                before=before,
            )
        )
    shipped_through = history.confirmed[0].last
    if fetched.seen <= shipped_through:
        return Message(
            "the list of {day} is not used: the shipped history stands through {last}",
            day=fetched.day,
            last=shipped_through,
        )
    news = _News(fetched, history, catalog)
    if news.is_behind:
        return Message("the feed is behind; the {list} is kept", list=history.on(fetched.seen).title)
    lists = {each.day: each for each in stored(home, name)}
    if (earlier := lists.get(fetched.day)) and earlier.values == fetched.values:
        fetched = fetched._replace(seen=max(earlier.seen, fetched.seen))
    store(home, name, sorted((lists | {fetched.day: fetched}).values(), key=lambda each: each.day))
    if news.is_new:
        return Message("new list of {day}", day=fetched.day)
    through = extended(history, [fetched], catalog).confirmed_through(fetched.seen)
    return Message("unchanged, and confirmed through {day}", day=through)


def is_unresolved(key: Key) -> bool:
    """Whether the key stands for a Konami id that the catalog lacks."""
    return isinstance(key, str) and key.startswith(_UNRESOLVED)


class _News:
    """A fetched list, set against the history that it would extend."""

    def __init__(self, fetched: Fetched, history: History, catalog: Catalog) -> None:
        self.day = fetched.day
        self._history = history
        self._catalog = catalog
        entries = [(self._key(text), value) for text, value in {**fetched.values, **fetched.odd}.items()]
        self._values = {key: value for key, value in entries if key and value is not None}
        shipped_through = history.confirmed[0].last
        self.current = history.on(max(fetched.day, shipped_through))
        self.differences = self._differences(self.current)
        # A card that seems to have left the list may be the one behind an entry that names no card.
        nameless = {value for key, value in entries if not key}
        left = self.differences.keys() - self._values.keys()
        self.doubtful = frozenset(
            {key for key in left if nameless & {self.current.value(key), None}}
            | {key for key, value in entries if key and value is None}
        )
        self.is_new = self._is_new()
        self.is_behind = self.is_new and (fetched.day <= shipped_through or self._is_nearer_an_old_list())

    def _key(self, text: str) -> Key | None:
        if konami_id := as_passcode(text):
            card = self._catalog.by_konami_id(konami_id)
            return card.key if card else f"{_UNRESOLVED}{konami_id}"
        named = self._catalog.by_name(text).cards
        return named[0].key if len(named) == 1 else None

    def _differences(self, banlist: Banlist) -> dict[Key, int]:
        # A card with no known Konami id cannot be seen to leave the list, so it stays.
        absent = filter(self._has_konami_id, banlist.values.keys() - self._values.keys())
        values = dict.fromkeys(absent, self._history.unit.off_the_list) | self._values
        return {key: value for key, value in values.items() if value != banlist.value(key)}

    def _has_konami_id(self, key: Key) -> bool:
        card = self._catalog.by_passcode(key) if isinstance(key, int) else None
        return is_unresolved(key) or bool(card and card.konami_id)

    def _is_new(self) -> bool:
        """It is not, if the only news is unknown ids whose values are just those of the cards with no id."""
        sure = {key: value for key, value in self.differences.items() if key not in self.doubtful}
        if not all(map(is_unresolved, sure)):
            return True
        without_id = (value for key, value in self.current.values.items() if not self._has_konami_id(key))
        return bool(sure) and sorted(sure.values()) != sorted(without_id)

    def _is_nearer_an_old_list(self) -> bool:
        """The points feed dates a list by the day that it was copied, even one that has been replaced."""
        if self._history.unit is not Unit.POINTS:
            return False
        days = (change.day for change in self._history.changes if change.day < self.day)
        distances = (len(self._differences(self._history.on(day))) for day in days)
        return any(distance < len(self.differences) for distance in distances)


def _with_change(history: History, news: _News, last_day: date) -> History:
    unresolved = filter(is_unresolved, news.differences)
    names = {key: f"Konami id {str(key).removeprefix(_UNRESOLVED)}" for key in unresolved}
    doubts = [Doubt(Days(news.day, last_day), news.doubtful, _ODD_ENTRY)] if news.doubtful else []
    changes = sorted([*history.changes, Amendment(news.day, news.differences)], key=lambda each: each.day)
    return replace(
        history, changes=changes, names={**history.names, **names}, doubts=[*history.doubts, *doubts]
    )

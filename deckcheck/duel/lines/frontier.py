"""What the search has yet to try, in two orders that take turns."""

from heapq import heappop, heappush
from typing import Generic, TypeVar

from deckcheck.duel.lines.outlook import Outlook

_Item = TypeVar("_Item")


class Frontier(Generic[_Item]):
    """One order heads for the goal. The other builds up cards to work with, for when the first is misled."""

    def __init__(self) -> None:
        self._waiting: dict[int, _Item] = {}
        self._orders: tuple[list[tuple[float, int]], ...] = ([], [])
        self._pushed = self._popped = 0

    def __bool__(self) -> bool:
        return bool(self._waiting)

    def push(self, item: _Item, outlook: Outlook, depth: int, doubt: float, *, is_new: bool) -> None:
        self._pushed += 1
        self._waiting[self._pushed] = item
        nearest, richest = self._orders
        heappush(nearest, (outlook.distance + doubt + 0.3 * depth + 3 * (not is_new), self._pushed))
        heappush(
            richest, (0.5 * outlook.distance + 0.5 * doubt - outlook.wealth + 2 * (not is_new), self._pushed)
        )

    def pop(self) -> _Item:
        self._popped += 1
        order = self._orders[self._popped % 2 == 0]
        while (number := heappop(order)[1]) not in self._waiting:
            pass
        return self._waiting.pop(number)

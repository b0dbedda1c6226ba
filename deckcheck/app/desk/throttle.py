"""How often one phone may send."""

import time
from threading import Lock

from deckcheck.core.errors import InputError
from deckcheck.core.message import Message

BURST = 120
"""A whole room may sit behind one address."""
_SECONDS_EACH = 2
_MOST_SENDERS = 10_000


class TooOftenError(InputError):
    pass


class Throttle:
    """Lets each sender through `burst` times at once, and then at a steady pace. Threads may share one."""

    def __init__(self, burst: int = BURST, seconds_each: float = _SECONDS_EACH) -> None:
        self._allowance, self._seconds_each = burst * seconds_each, seconds_each
        self._rested: dict[str, float] = {}
        """When each sender will have its whole burst again."""
        self._lock = Lock()

    def admit(self, sender: str) -> None:
        now = time.monotonic()
        with self._lock:
            if len(self._rested) > _MOST_SENDERS:
                self._rested = {each: rested for each, rested in self._rested.items() if rested > now}
            rested = max(self._rested.get(sender, now), now) + self._seconds_each
            if rested - now > self._allowance + self._seconds_each / 2:
                raise TooOftenError(
                    Message("That is too many tries."), Message("Wait a minute, and try again.")
                )
            self._rested[sender] = rested

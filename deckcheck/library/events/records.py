"""The rows of an event. A field is the column of the same name, and a time is what `stored_time` gives."""

from datetime import UTC, datetime
from enum import StrEnum
from typing import NamedTuple


class Settings(NamedTuple):
    name: str
    format: str
    day: str
    region: str | None
    banlist: str | None
    """A shipped list, a path, or a whole list file below a line with its name."""
    points: int | None
    link_key: str
    """In the link by which players send their lists."""
    deadline: str = ""
    last_player: int = 0
    last_list: int = 0
    """No number is given twice, so a page left open never acts on somebody else."""

    @property
    def is_locked(self) -> bool:
        return bool(self.deadline) and self.deadline <= now()


class Player(NamedTuple):
    number: int
    name: str
    player_id: str = ""
    address: str = ""
    is_anonymous: bool = False
    """The name is only a place in a file, and so tells nobody apart."""
    accepted: str = ""
    """The keys of the doubts and remarks that the judge has accepted, with spaces between."""

    @property
    def reference(self) -> str:
        """What names this player and no other."""
        return self.reference_to(self.number)

    @staticmethod
    def reference_to(number: int) -> str:
        return f"#{number}"


class KeptList(NamedTuple):
    number: int
    player: int
    fingerprint: str
    """The same for the same list of the same sender, even in a later export of a form."""
    file: str
    """The digest of the bytes that hold it."""
    label: str
    """Of that file. Empty for pasted text."""
    place: str
    """In English. Empty for the only list of a file."""
    name: str
    """This, the id and the address are as the list gave them."""
    player_id: str = ""
    address: str = ""
    archetype: str = ""
    sent: str = ""
    """Its own timestamp, if it has one."""
    received: str = ""
    moment: str = ""
    """Of a player's lists, the one with the latest counts."""
    receipt: str = ""
    """The digest of the receipt, if the player sent it from their phone."""
    is_waiting: bool = False
    """It was sent under a name that had a list, and the judge has not ruled on it."""
    is_chosen: bool = False
    corrections: str = "{}"
    """In JSON: by what was written, the name and the passcode of the card that was meant."""


class RosterEntry(NamedTuple):
    number: int
    name: str
    player_id: str = ""
    address: str = ""


class DeskAction(StrEnum):
    NOTE = "note"
    CORRECTION = "correction"
    CORRECTION_UNDONE = "correction-undone"
    ACCEPTED = "accepted"
    REOPENED = "reopened"
    CHOSEN = "chosen"
    LIST_REMOVED = "list-removed"
    PLAYER_REMOVED = "player-removed"
    MERGED = "merged"
    SPLIT = "split"
    EDITED = "edited"
    LATE = "late"
    LOCKED = "locked"
    UNLOCKED = "unlocked"
    RULES = "rules"
    TABLE_CHECK = "table-check"


class DeskEntry(NamedTuple):
    number: int
    made: str
    action: str
    player: int | None = None
    detail: str = ""
    outcome: str = ""


def stored_time(moment: datetime) -> str:
    """Such texts sort as their times do. A time with no zone is this machine's."""
    return moment.astimezone(UTC).isoformat(timespec="microseconds")


def now() -> str:
    return stored_time(datetime.now(UTC))


def local_time(stored: str) -> str:
    """`2026-10-23 14:10`, on this machine's clock."""
    return f"{datetime.fromisoformat(stored).astimezone():%Y-%m-%d %H:%M}"

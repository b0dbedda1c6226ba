"""Pre-release passcodes: six digits that stand for a set, then the card's number in it."""

from functools import cache

from deckcheck.catalog import facts


def printed_as(passcode: int) -> list[int | str]:
    """The printed passcode of an exception, or else the set codes that the card may have."""
    table = _table()
    if passcode in table:
        return [int(printed) for printed in table[passcode]]
    prefix, number = divmod(passcode, 1000)
    return [f"{name}{number:03}" for name in table.get(prefix, ())]


@cache
def _table() -> dict[int, list[str]]:
    return {int(number): meanings.split() for number, meanings in facts.read_table("prerelease")}

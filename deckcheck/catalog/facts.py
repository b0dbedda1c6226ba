"""The card facts that ship with deckcheck. `data/README.md` describes and credits them."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from deckcheck.core.text import fold

DATA = Path(__file__).parent / "data"


@cache
def read_table(name: str) -> Sequence[Sequence[str]]:
    """The rows of a tab-separated file, without its header. Names hold quotes, so nothing is quoted."""
    _, *lines = (DATA / f"{name}.tsv").read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines]


@cache
def starter_passcodes() -> frozenset[int]:
    return frozenset(int(passcode) for passcode, *_ in read_table("starter") if passcode)


@cache
def lookalikes() -> frozenset[str]:
    """Folded names of cards outside the starter index, whose words all fit one card within it."""
    return frozenset(fold(name) for (name,) in read_table("lookalikes"))


def former_names() -> dict[int, list[str]]:
    names = defaultdict(list)
    for passcode, name in read_table("former_names"):
        names[int(passcode)].append(name)
    return names


def shared_names() -> dict[int, str]:
    return {int(passcode): shared for shared, passcode, _ in read_table("shared_names")}


def unplayable() -> dict[int, str]:
    """The cards that sources list like any other, or as another's artwork, and that no duel allows."""
    return {int(passcode): name for passcode, name in read_table("unplayable")}

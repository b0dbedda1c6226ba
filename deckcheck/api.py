"""The Python API. Its values are its own, so that what is inside can change. Import it from `deckcheck`."""

import datetime
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import Literal, TypeVar

from deckcheck.app import exporting, odds
from deckcheck.app.home import Home
from deckcheck.app.opening import whole
from deckcheck.app.preferences import languages
from deckcheck.app.siding import plans
from deckcheck.app.sources import File, Source, Upload, source_named
from deckcheck.app.workspace import OpenDeck, Workspace
from deckcheck.core import card, files, finding
from deckcheck.core.deck import Going, Section
from deckcheck.core.errors import InputError
from deckcheck.core.language import Voice, speaking
from deckcheck.core.message import Message, shown
from deckcheck.core.phrases import either, quoted
from deckcheck.exports.decks import KINDS
from deckcheck.legality.lists.banlist import Region
from deckcheck.odds.counting import hand_size_of

_Going = Literal["first", "second"]
_Choice = TypeVar("_Choice", bound=str | StrEnum)


@dataclass(frozen=True, kw_only=True)
class Card:
    name: str
    """In the deck's language. Empty for an unknown passcode."""
    passcode: int | None


@dataclass(frozen=True, kw_only=True)
class Finding:
    code: str
    severity: Literal["error", "unverified", "warning"]
    problem: str
    fix: str
    cards: tuple[Card, ...]
    limit: int | None
    found: int | None
    source: str
    """The format or the list that the rule comes from."""

    @property
    def message(self) -> str:
        return f"{self.problem} {self.fix}".rstrip()


@dataclass(frozen=True, kw_only=True)
class Report:
    verdict: Literal["legal", "illegal", "unverified", "unreadable"]
    findings: tuple[Finding, ...]
    format: str
    date: datetime.date
    points: int | None
    """In a format that counts them."""

    @property
    def is_legal(self) -> bool:
        return self.verdict == "legal"


@dataclass(frozen=True, kw_only=True)
class Odds:
    probability: float
    """Exact, from 0 to 1."""
    hand_size: int


class Deck:
    """A deck in its format, on its day. It never changes. `open_deck` makes one."""

    def __init__(self, opened: OpenDeck, language: str) -> None:
        self._opened = opened
        self._language = language

    def __repr__(self) -> str:
        return f"<Deck {self.name!r}>"

    @property
    def name(self) -> str:
        return self._opened.deck.name

    @property
    def main(self) -> Mapping[Card, int]:
        """The copies of each card, in the player's order."""
        return self._copies(Section.MAIN)

    @property
    def extra(self) -> Mapping[Card, int]:
        return self._copies(Section.EXTRA)

    @property
    def side(self) -> Mapping[Card, int]:
        return self._copies(Section.SIDE)

    def check(self) -> Report:
        result = self._opened.result()
        rules = result.regulation.format
        findings = tuple(_finding(each, self._language) for each in result.findings)
        return Report(
            verdict=result.verdict.value,
            findings=findings,
            format=rules.id,
            date=rules.day,
            points=result.points,
        )

    def sided(self, matchup: str, *, going: _Going) -> "Deck":
        """The deck after one of its side plans."""
        return Deck(
            plans.side_for(whole(self._opened), matchup, _one_of(Going, going)).opened, self._language
        )

    def swapped(self, cards_out: Iterable[str], cards_in: Iterable[str]) -> "Deck":
        """The deck after siding these cards, named as on the command line: `["2 ash", "veiler"]`."""
        opened = whole(self._opened)
        plan = plans.plan_of(opened, "", Going.FIRST, _texts(cards_out), _texts(cards_in))
        return Deck(plans.side_by(opened, plan).opened, self._language)

    def odds(self, goal: str, *, going: _Going = "first") -> Odds:
        """The chance of opening a goal, or the saved goal of that name."""
        opened, order = whole(self._opened), _one_of(Going, going)
        hand_size = hand_size_of(opened.deck, opened.format.play, order)
        return Odds(probability=odds.chance(opened, goal, order).probability, hand_size=hand_size)

    def to_bytes(self, kind: str) -> bytes:
        """`kind` is a file's ending, such as `ydk`, or `ydke` or `omega` for a code."""
        return self._exported(kind).data

    def write(self, path: str | os.PathLike[str], *, force: bool = False) -> tuple[str, ...]:
        """Write the kind of file that the ending names. Return what that kind could not keep."""
        data, notes = self._exported(Path(path).suffix)
        files.write_file(Path(path), data, force=force)
        return tuple(note.worded(self._language) for note in notes)

    def _exported(self, kind: str) -> exporting.Export:
        with speaking(Voice(self._language)):
            return exporting.export(whole(self._opened), KINDS[_one_of(KINDS, kind.lower().lstrip("."))])

    def _copies(self, section: Section) -> dict[Card, int]:
        return {_card(each): copies for each, copies in self._opened.deck.copies(section).items()}


def open_deck(
    deck: str | bytes | os.PathLike[str],
    *,
    format: str | None = None,
    date: datetime.date | None = None,
    region: Literal["americas", "europe"] | None = None,
    lang: str = "en",
) -> Deck:
    """Open a file's content, a path, or a string that is a path, a code or a saved deck's name.

    What cannot be read raises `DeckcheckError`. An illegal deck opens.
    """
    if not isinstance(date, datetime.date | None):
        raise TypeError(f"date must be a datetime.date, not {type(date).__name__}")
    day = date.date() if isinstance(date, datetime.datetime) else date or datetime.date.today()
    workspace = Workspace(format, day, _one_of(languages(), lang), home=_home(files.home()))
    workspace = replace(workspace, region=region and _one_of(Region, region))
    return Deck(workspace.open(_source(deck)), lang)


@cache
def _home(folder: Path) -> Home:
    return Home(folder)


def _source(deck: str | bytes | os.PathLike[str]) -> Source:
    if isinstance(deck, bytes):
        return Upload(deck, Message("the deck"))
    return source_named(deck) if isinstance(deck, str) else File(os.fspath(deck))


def _one_of(choices: Iterable[_Choice], text: str) -> _Choice:
    for choice in choices:
        if choice == text:
            return choice
    problem = Message("{text} is not one of the choices.", text=quoted(text))
    raise InputError(problem, Message("Use {choices}.", choices=either(choices)))


def _texts(cards: Iterable[str]) -> list[str]:
    return [cards] if isinstance(cards, str) else list(cards)


def _card(inner: card.Card) -> Card:
    return Card(name=inner.local_name or inner.name, passcode=inner.passcode)


def _finding(inner: finding.Finding, language: str) -> Finding:
    return Finding(
        code=inner.code,
        severity=inner.severity.value,
        problem=shown(inner.problem, language=language),
        fix=shown(inner.fix, language=language),
        cards=tuple(map(_card, inner.cards)),
        limit=inner.limit,
        found=inner.found,
        source=shown(inner.source, language=language),
    )

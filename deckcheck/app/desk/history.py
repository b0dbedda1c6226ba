"""One player's lists, each as it was read, with what changed from one to the next."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import PurePath
from typing import NamedTuple

from deckcheck.app.desk.answers import Answers
from deckcheck.app.desk.desk import Desk, Seat
from deckcheck.app.desk.events import looking_at
from deckcheck.app.desk.opening import Opener, corrected, corrections_of, written_in
from deckcheck.app.desk.players import list_numbered, player_named
from deckcheck.app.desk.remarks import DeskRemark
from deckcheck.app.workspace import OpenDeck, Result, Workspace
from deckcheck.catalog.index import with_passcode
from deckcheck.core.card import Card
from deckcheck.core.difference import Change, difference
from deckcheck.core.errors import InputError
from deckcheck.core.files import safe_stem
from deckcheck.core.finding import Finding
from deckcheck.deckfiles.decklist import Explained, Use, namesakes
from deckcheck.deckfiles.resolve import Resolver
from deckcheck.library.events.records import DeskEntry, KeptList

_MOST_SLIPS = 20


class Version(NamedTuple):
    kept: KeptList
    result: Result
    opened: OpenDeck | None
    """None if it is unreadable."""
    changes: Sequence[Change] | None
    """From the list before it, or from the one that counts if it waits. None if there is none to compare."""

    @property
    def reading(self) -> Sequence[Explained]:
        return self.opened.reading() if self.opened else ()


class Slip(NamedTuple):
    """A name or a number that gives no one card for sure."""

    written: str
    card: Card
    """What it is taken for now."""
    choices: Sequence[Card]

    def concerns(self, finding: Finding | DeskRemark) -> bool:
        """Whether correcting it would settle that."""
        if not isinstance(finding, Finding):
            return False
        if finding.code == "ambiguous-card":
            return set(finding.cards) == set(self.choices)
        return finding.code == "unknown-card" and self.card in finding.cards

    def label(self, choice: Card) -> str:
        """Two choices may bear one name."""
        return with_passcode(choice) if choice in namesakes(self.choices) else str(choice)


class PlayerHistory(NamedTuple):
    seat: Seat
    versions: Sequence[Version]
    """The earliest first."""
    slips: Sequence[Slip]
    """In the list that counts."""
    answers: Answers
    """Its row of a form."""
    log: Sequence[DeskEntry]

    def slips_of(self, point: Finding | DeskRemark) -> list[Slip]:
        return [slip for slip in self.slips if slip.concerns(point)]

    @property
    def excerpt(self) -> list[Explained]:
        """The lines of the player's own text that a problem is about."""
        cards = {card for finding in self.seat.result.problems for card in finding.cards}
        return [
            line
            for line in (self.counting.reading if self.seat.result.problems else ())
            if line.use is Use.UNREAD
            or any(entry.card in cards or not entry.card.is_known for _, entry in line.cards)
        ]

    @property
    def counting(self) -> Version:
        return next(each for each in self.versions if each.kept == self.seat.kept)


class Original(NamedTuple):
    name: str
    data: bytes


def history_of(desk: Desk, seat: Seat) -> PlayerHistory:
    return histories_of(desk, [seat])[0]


def histories_of(desk: Desk, seats: Sequence[Seat]) -> list[PlayerHistory]:
    opener = opener_of(desk, [kept for seat in seats for kept in seat.lists])
    return [_history(desk, opener, seat) for seat in seats]


def _history(desk: Desk, opener: Opener, seat: Seat) -> PlayerHistory:
    read = {kept.number: version_of(opener, kept, seat.player.name) for kept in seat.lists}
    versions, before = [], None
    for version in read.values():
        base = read[seat.kept.number].opened if version.kept.is_waiting else before
        changes = difference(base.deck, version.opened.deck) if base and version.opened else None
        versions.append(version._replace(changes=changes))
        before = before if version.kept.is_waiting else version.opened
    answers: Answers = ()
    with suppress(InputError):
        answers = opener.handed(seat.kept).answers
    slips = slips_in(opener, seat.kept) if read[seat.kept.number].opened else []
    log = [entry for entry in desk.log if entry.player == seat.player.number]
    return PlayerHistory(seat, versions, slips, answers, log)


def opener_of(desk: Desk, lists: Sequence[KeptList]) -> Opener:
    with looking_at(desk.workspace, desk.settings.name) as event:
        return Opener(
            desk.workspace, {digest: event.file(digest) for digest in {each.file for each in lists}}
        )


def version_of(opener: Opener, kept: KeptList, name: str) -> Version:
    try:
        opened = opener.open(kept, name)
    except InputError as error:
        return Version(kept, opener.workspace.unreadable(opener.source_of(kept), name, error), None, None)
    return Version(kept, opened.result(), opened, None)


def every_version(desk: Desk) -> list[Version]:
    """The list that counts of each player, by name."""
    opener = opener_of(desk, [seat.kept for seat in desk.seats])
    return [version_of(opener, seat.kept, seat.player.name) for seat in desk.seats]


def slips_in(opener: Opener, kept: KeptList) -> list[Slip]:
    decklist, catalog = (
        corrected(opener.as_written(kept), corrections_of(kept)),
        opener.workspace.regulation().catalog,
    )
    resolver = Resolver(catalog)
    slips: dict[str, Slip] = {}
    for line in decklist.lines:
        card, note = resolver.identify(line, is_generated=decklist.is_generated)
        is_doubtful = not card.is_known or (note and note.is_problem)
        if is_doubtful and len(slips) < _MOST_SLIPS and (written := written_in(line)) not in slips:
            choices = (
                note.cards if note else (line.name and catalog.lookup(line.name)) or catalog.suggest(card)
            )
            slips[written] = Slip(written, card, choices)
    return list(slips.values())


def original_of(workspace: Workspace, name: str, player: str, number: int) -> Original:
    """The file that a list came in, byte for byte. A form holds the other players' too."""
    with looking_at(workspace, name) as event:
        kept = list_numbered(event, owner := player_named(event, player), number)
        file_name = PurePath(kept.label.replace("\\", "/")).name or f"{owner.name}.txt"
        return Original(safe_stem(file_name), event.file(kept.file))

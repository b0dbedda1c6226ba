"""An event as it stands: each player with their verdict, the queue, and who is missing."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, suppress
from dataclasses import dataclass, field
from functools import cached_property

from deckcheck.app.desk import remarks
from deckcheck.app.desk.events import changing, looking_at, under
from deckcheck.app.desk.judging import Judgement, Verdicts
from deckcheck.app.desk.names import alphabetical, is_of_a_file, word_set
from deckcheck.app.desk.opening import Opener, corrections_of
from deckcheck.app.desk.players import Directory, counting, directory_of, in_order
from deckcheck.app.desk.remarks import DeskRemark
from deckcheck.app.desk.roster import on_the_roster
from deckcheck.app.events.checking import OF_THE_EVENT, Checked
from deckcheck.app.workspace import Result, Workspace
from deckcheck.core.card import Card
from deckcheck.core.errors import InputError
from deckcheck.core.finding import Finding, Severity, Verdict
from deckcheck.core.message import Message, Plural
from deckcheck.core.text import fold
from deckcheck.legality.regulation import Regulation
from deckcheck.library.events.records import DeskEntry, KeptList, Player, RosterEntry, Settings
from deckcheck.library.events.store import Cached
from deckcheck.metagame.field import Field, NamedDeck, as_counted, field_of

Progress = Callable[[Message], AbstractContextManager[Callable[[int, int | None], None]]]

BATCH = 200
"""So many lists are judged in about a second, and then cached."""
_WORST_FIRST = (Verdict.UNREADABLE, Verdict.ILLEGAL)


@dataclass
class Seat:
    """One player, as the judge sees them."""

    player: Player
    lists: list[KeptList]
    """The earliest first, with those that wait."""
    judgement: Judgement
    """Of the list that counts."""
    entry: RosterEntry | None = None
    remarks: list[DeskRemark] = field(default_factory=list)

    @property
    def kept(self) -> KeptList:
        return counting(self.lists)

    @property
    def result(self) -> Result:
        return self.judgement.result

    @property
    def submissions(self) -> int:
        return sum(not each.is_waiting for each in self.lists)

    @property
    def archetypes(self) -> Sequence[str]:
        return [self.kept.archetype] if self.kept.archetype else self.judgement.archetypes

    @property
    def player_id(self) -> str:
        return self.player.player_id or (self.entry.player_id if self.entry else "")

    @property
    def address(self) -> str:
        return self.player.address or (self.entry.address if self.entry else "")

    @property
    def findings(self) -> list[Finding]:
        """But for those that concern the whole event."""
        return [finding for finding in self.result.findings if finding.code not in OF_THE_EVENT]

    def key_of(self, point: Finding | DeskRemark) -> str | None:
        """None for what cannot be accepted: a broken rule, a warning, or a list that awaits a ruling."""
        if isinstance(point, DeskRemark):
            return None if point.code == remarks.WAITING else point.key
        return remarks.key_of_doubt(self.kept, point) if point.severity is Severity.UNVERIFIED else None

    def is_accepted(self, point: Finding | DeskRemark) -> bool:
        """It then calls for no talk. The verdict stays as it is: what was not verified is not legal."""
        return bool(self.player.accepted) and self.key_of(point) in self.player.accepted.split()

    @property
    def open_points(self) -> list[Finding | DeskRemark]:
        points: list[Finding | DeskRemark] = [*self.result.problems, *self.remarks]
        return [point for point in points if not self.is_accepted(point)]

    @property
    def needs_a_word(self) -> bool:
        return bool(self.result.error or self.open_points)


@dataclass
class Desk:
    workspace: Workspace
    """With the event's rules."""
    settings: Settings
    seats: list[Seat]
    """By name."""
    has_roster: bool
    missing: list[RosterEntry]
    log: list[DeskEntry]
    directory: Directory
    verdicts: Verdicts

    @property
    def regulation(self) -> Regulation:
        return self.workspace.regulation()

    @cached_property
    def queue(self) -> list[Seat]:
        """The players to talk to, worst first."""
        return sorted((seat for seat in self.seats if seat.needs_a_word), key=_urgency)

    @property
    def unlisted(self) -> list[Seat]:
        return [seat for seat in self.seats if self.has_roster and not seat.entry]

    @cached_property
    def by_number(self) -> dict[int, Seat]:
        return {seat.player.number: seat for seat in self.seats}

    def seat(self, player: str) -> Seat:
        with suppress(StopIteration):  # An id that only the roster has.
            return next(seat for seat in self.seats if seat.entry and seat.player_id == player != "")
        return self.by_number[self.directory.find(player).number]

    def matching(self, words: str) -> list[Seat]:
        """Those whose name, id or archetypes hold every word."""
        wanted = list(map(fold, words.split()))
        if not wanted:
            return self.seats
        texts = (fold(" ".join([seat.player.name, seat.player_id, *seat.archetypes])) for seat in self.seats)
        return [
            seat for seat, text in zip(self.seats, texts, strict=True) if all(each in text for each in wanted)
        ]

    def corrections(self, seat: Seat) -> list[tuple[str, Card]]:
        """What the player wrote, and the card that the judge took it for."""
        return [(text, self.verdicts.card(Card(*meant))) for text, meant in corrections_of(seat.kept).items()]

    def checked(self, *, with_decks: bool = False) -> list[Checked]:
        """As `check` gives an event."""
        return [
            Checked(
                *(seat.result, seat.player.name, seat.player_id),
                self.verdicts.deck(seat.judgement) if with_decks else None,
                is_in_queue=seat.needs_a_word,
            )
            for seat in self.seats
        ]

    @cached_property
    def metagame(self) -> Field:
        decks = (
            (self.verdicts.deck(seat.judgement), as_counted(seat.kept.archetype, seat.judgement.archetypes))
            for seat in self.seats
        )
        return field_of([NamedDeck(deck, archetypes) for deck, archetypes in decks if deck])


def open_desk(workspace: Workspace, name: str, progress: Progress | None = None) -> Desk:
    """`progress` is called only if many lists must be judged."""
    with looking_at(workspace, name) as event:
        workspace = under(event.settings, workspace)
        verdicts = Verdicts(workspace, event.settings)
        by_player: dict[int, list[KeptList]] = {}
        for kept in event.lists.values():
            by_player.setdefault(kept.player, []).append(kept)
        lists = {number: in_order(own) for number, own in by_player.items()}
        cached = {
            each.list: each
            for each in (event.cached(workspace.language) if verdicts.are_kept else ())
            if each.list in event.lists and verdicts.holds(each, event.lists[each.list])
        }
        stale = [kept for kept in map(counting, lists.values()) if kept.number not in cached]
        files = {digest: event.file(digest) for digest in {kept.file for kept in stale}}
        players, directory, roster, log = event.players, directory_of(event), event.roster(), event.log()
    cached |= _judged(Opener(workspace, files), verdicts, stale, event.settings.name, progress)
    entered = on_the_roster(roster, players, directory)
    players = {number: _as_registered(player, entered.get(number)) for number, player in players.items()}
    seats = {
        number: Seat(
            *(players[number], own, verdicts.read(cached[counting(own).number], players[number].name)),
            entered.get(number),
        )
        for number, own in lists.items()
    }
    present = set(entered.values())
    missing = [entry for entry in roster if entry not in present]
    for player, remark in remarks.likely_matches(players, missing, entered):
        seats[player.number].remarks.append(remark)
    for seat in seats.values():
        seat.remarks += _own_remarks(seat, has_roster=bool(roster))
        seat.remarks.sort(key=lambda remark: remarks.CODES.index(remark.code))
    by_name = sorted(seats.values(), key=lambda seat: alphabetical(seat.player.name))
    return Desk(workspace, event.settings, by_name, bool(roster), missing, log, directory, verdicts)


def _judged(
    opener: Opener, verdicts: Verdicts, stale: Sequence[KeptList], name: str, progress: Progress | None
) -> dict[int, Cached]:
    fresh: dict[int, Cached] = {}
    with ExitStack() as stack:
        label = Plural("Checking {count:,} deck", "Checking {count:,} decks", len(stale))
        advance = stack.enter_context(progress(label)) if progress and len(stale) > BATCH else None
        for start in range(0, len(stale), BATCH):
            batch = stale[start : start + BATCH]
            fresh |= {kept.number: verdicts.judge(opener, kept) for kept in batch}
            if verdicts.are_kept:
                # A library that cannot be written to can still be read.
                with suppress(InputError), changing(opener.workspace, name) as event:
                    event.cache(fresh[kept.number] for kept in batch)
            if advance:
                advance(len(fresh), len(stale))
    return fresh


def _as_registered(player: Player, entry: RosterEntry | None) -> Player:
    """`decklist_ann_lee` goes by the roster's name."""
    is_renamed = entry and is_of_a_file(player.name) and word_set(player.name) == word_set(entry.name)
    return player._replace(name=entry.name) if entry and is_renamed else player


def _own_remarks(seat: Seat, *, has_roster: bool) -> Iterator[DeskRemark]:
    yield from remarks.about_the_lists(seat.player, seat.lists, seat.judgement.archetypes)
    is_offered = any(
        isinstance(each.match, RosterEntry) and not seat.is_accepted(each) for each in seat.remarks
    )
    if has_roster and not seat.entry and not is_offered:
        yield remarks.not_on_roster(seat.player)
    yield from remarks.about_the_deck(seat.kept, seat.result, seat.judgement.languages)


def _urgency(seat: Seat) -> tuple[int, int]:
    points = seat.open_points
    problems = sum(isinstance(point, Finding) for point in points)
    if seat.result.verdict in _WORST_FIRST:
        return _WORST_FIRST.index(seat.result.verdict), -problems
    return (2, -problems) if problems else (3, remarks.CODES.index(points[0].code))

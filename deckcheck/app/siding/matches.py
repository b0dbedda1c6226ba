"""The match log: a deck's rounds, its record, and the matchups met as shares."""

from collections.abc import Sequence
from typing import NamedTuple

from deckcheck.app.siding.notebook import notebook_of
from deckcheck.app.workspace import OpenDeck, Workspace
from deckcheck.core.deck import Going
from deckcheck.core.errors import InputError
from deckcheck.core.message import Advice, Message
from deckcheck.siding.fifteen.document import matchup_name
from deckcheck.siding.plans import by_matchup, matchup_key
from deckcheck.siding.record import MatchRecord, Met, Round, Score, matchups_met


class MatchLog(NamedTuple):
    deck: str
    rounds: Sequence[Round]
    """The oldest first."""

    @property
    def matchups(self) -> list[Met]:
        return matchups_met(self.rounds)

    @property
    def record(self) -> MatchRecord:
        return MatchRecord.of(self.rounds)

    @property
    def shares(self) -> dict[str, float]:
        return {each.matchup: each.share for each in self.matchups}


def match_log(workspace: Workspace, opened: OpenDeck) -> MatchLog:
    with notebook_of(workspace, opened) as notebook:
        return MatchLog(opened.deck.name, notebook.rounds())


def shares_met(workspace: Workspace, opened: OpenDeck) -> dict[str, float]:
    if shares := match_log(workspace, opened).shares:
        return shares
    raise InputError(no_rounds(opened.deck.name), Advice("log-round", "Record one in the match log."))


def no_rounds(deck: str) -> Message:
    return Message("{deck} has played no round yet.", deck=deck)


def known_matchups(opened: OpenDeck, log: MatchLog, others: Sequence[str] = ()) -> list[str]:
    """Those planned for, then those met."""
    names: dict[str, str] = {}
    for name in (*by_matchup(opened.deck.plans), *log.shares, *others):
        names.setdefault(matchup_key(name), name)
    return list(names.values())


def log_round(workspace: Workspace, opened: OpenDeck, matchup: str, going: Going, result: Score) -> Round:
    """On the workspace's day. A known matchup keeps its spelling."""
    matchup = matchup_name(matchup)
    with notebook_of(workspace, opened, writes=True) as notebook:
        known = known_matchups(opened, MatchLog(opened.deck.name, notebook.rounds()))
        name = next((name for name in known if matchup_key(name) == matchup_key(matchup)), matchup)
        return notebook.add_round(workspace.day, name, going, result)


def forget_round(workspace: Workspace, opened: OpenDeck, number: int | None = None) -> Round:
    """With no number, the last."""
    with notebook_of(workspace, opened, writes=True) as notebook:
        rounds = [each for each in notebook.rounds() if number in (None, each.number)]
        if not rounds:
            raise InputError(Message("There is no such round to remove."))
        notebook.remove_round(rounds[-1].number)
    return rounds[-1]

"""Searching for a first turn that meets a goal, and writing it as a goldfish's commands."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from deckcheck.app.playing.aiming import duel_solo, finder_for, threat_named
from deckcheck.app.playing.duel_game import DuelSolo
from deckcheck.app.playing.duel_table import DuelTable
from deckcheck.app.playing.game import Setup
from deckcheck.app.playing.sitting import chosen_hand, hand_command
from deckcheck.core.card import Card
from deckcheck.core.message import Message
from deckcheck.duel.lines.answers import AstrayError, Line, following, is_at_rest
from deckcheck.duel.lines.finder import Finder, SearchResult
from deckcheck.duel.lines.search import Budget
from deckcheck.duel.lines.telling import Told, told
from deckcheck.duel.state.board import Piece
from deckcheck.odds.goals import find_goal

PLAYS_TRIED = 5_000
_MORE_THROUGH_A_CARD = 3


class LineStep(NamedTuple):
    """One play, with all that follows from it."""

    label: Message
    events: Sequence[Message]
    commands: Sequence[str] = ()


class Interruption(NamedTuple):
    step: int
    """The number, from 1, of the step in which the opponent uses their card."""
    steps: Sequence[LineStep]
    """That step as it then goes, and the rest of the way to the goal. They have no commands."""


class Searched(NamedTuple):
    """`Sitting(setup, seed, commands, hand)` plays the line, or any number of its steps."""

    setup: Setup
    goal: str
    seed: int
    hand: Sequence[Card]
    """Those that were chosen, or else the seed's."""
    blanks: int
    threat: Card | None
    unread: Sequence[Card]
    found: bool
    is_complete: bool
    """Nothing was found, and nothing was left untried."""
    steps: Sequence[LineStep] = ()
    """With nothing found, a line that the threat stops, if there is one."""
    interruptions: Sequence[Interruption] = ()
    """For each step that the threat can answer, the longest way back to the goal."""
    stopped_at: int | None = None
    """The number of the step at which the threat stops `steps`."""

    @property
    def commands(self) -> list[str]:
        return [command for step in self.steps for command in step.commands]


def find_line(
    setup: Setup,
    goal_text: str,
    seed: int,
    hand: Sequence[str] = (),
    through: str | None = None,
    effort: int = 1,
    progress: Callable[[int, int], None] | None = None,
) -> Searched:
    """`hand` names cards, and the rest of it is blanks. With none, the seed deals it."""
    solo, threat = duel_solo(setup), threat_named(setup, through)
    goal, chosen = find_goal(setup.deck, goal_text, played=True), chosen_hand(setup, hand)
    finder = finder_for(solo, setup, goal, threat)
    budget = Budget(PLAYS_TRIED * effort * (_MORE_THROUGH_A_CARD if threat else 1), progress)
    finding = finder.find(finder.start(seed, chosen), budget)
    cards = chosen or solo.opening_hand(seed)
    blanks = setup.ground.format.play.opening_hand(setup.going) - len(cards)
    nothing = Searched(
        setup, goal.name, seed, cards, blanks, threat, solo.unread(), False, finding.is_complete
    )
    if finding.stop and not finding.found:
        return nothing._replace(steps=_steps(told(finding.stop.found.log)), stopped_at=finding.stop.play + 1)
    if not finding.found:
        return nothing
    commands = _Writer(solo, finder, seed, finding.found.line).commands(chosen, blanks)
    if commands is None:
        return nothing
    steps = [LineStep(*each, typed) for each, typed in zip(told(finding.found.log), commands, strict=True)]
    return nothing._replace(found=True, steps=steps, interruptions=_interruptions(finding))


def _steps(plays: Sequence[Told]) -> list[LineStep]:
    return [LineStep(*each) for each in plays]


def _interruptions(finding: SearchResult) -> list[Interruption]:
    longest: dict[int, list[Told]] = {}
    for index, found in finding.recoveries:
        longest[index] = max(longest.get(index, []), told(found.log)[index:], key=len)
    return [Interruption(index + 1, _steps(plays)) for index, plays in longest.items()]


class _Writer:
    """It plays the line at a real table, where other cards in the hand may raise other questions."""

    def __init__(self, solo: DuelSolo, finder: Finder, seed: int, line: Line) -> None:
        self._solo = solo
        self._finder = finder
        self._seed = seed
        self._line = line

    def commands(self, hand: Sequence[Card], blanks: int) -> list[list[str]] | None:
        """Those of each play. None if the line does not hold there."""
        with suppress(AstrayError):
            return self._played(self._solo.table(self._seed, hand))
        if not blanks:
            return None
        # The seed dealt, in place of a blank, a card that the line needs in the Deck.
        filled = [*hand, *self._spare_cards(hand)[:blanks]]
        with suppress(AstrayError):
            first, *others = self._played(self._solo.table(self._seed, filled)) or [[]]
            return [[hand_command(filled), *first], *others]
        with suppress(AstrayError):
            return self._played(self._solo.table(self._seed, hand, with_blanks=True))
        return None

    def _played(self, table: DuelTable) -> list[list[str]]:
        duel, plays = table.duel, list[list[str]]()
        duel.board.last_turn = 2 if duel.board.turn_player.number else duel.board.turn
        before: list[str] = []
        for action in following(duel, self._line):
            if is_at_rest(duel.decision):
                plays.append(before)
                before = []
            (plays[-1] if plays else before).append(table.take(action))
        if not self._finder.aim.is_met(duel.board):
            raise AstrayError
        return plays

    def _spare_cards(self, hand: Sequence[Card]) -> list[Card]:
        """The least likely to matter come first."""
        scripts = dict(self._finder.goldfish.main)
        left = Counter(card for card, _ in self._finder.goldfish.main) - Counter(hand)
        named = {meant.card for answer in self._line for meant in answer.cards}
        fetched = Counter(piece.card for piece in self._fetched(hand))
        spare = (left - fetched).elements()
        return sorted(spare, key=lambda card: (card.key in named, len(scripts[card].effects)))

    def _fetched(self, hand: Sequence[Card]) -> list[Piece]:
        duel = self._finder.start(self._seed, hand)
        deck = duel.board.players[0].deck.copy()
        with suppress(AstrayError):
            for action in following(duel, self._line):
                duel.play(action)
        return [piece for piece in deck if piece.moves]

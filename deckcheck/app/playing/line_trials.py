"""Many hands, each searched for a line."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from deckcheck.app.library.changes import Changed, Edit, Target, changing, edit, editable
from deckcheck.app.playing.aiming import duel_solo, finder_for
from deckcheck.app.playing.duel_table import events_of
from deckcheck.app.playing.game import Setup
from deckcheck.app.workspace import OpenDeck, Workspace
from deckcheck.core.card import Card
from deckcheck.core.message import Message
from deckcheck.core.phrases import listed
from deckcheck.core.workers import EVERY_CORE, in_order
from deckcheck.duel.lines.hands import HandResult, Hands
from deckcheck.library import edits
from deckcheck.odds.chance import Chance
from deckcheck.odds.goals import Goal

STARTER = "starter"

_FAILURES_KEPT = 5
_FIRST_ROUND, _LARGEST_ROUND = 40, 2_000


class Failure(NamedTuple):
    game: int
    """Its number, from 1."""
    seed: int
    hand: Sequence[Card]


class LineTrials(NamedTuple):
    goal: str
    chance: Chance
    cut: int
    """The failed hands whose search was not complete."""
    unread: Sequence[Card]
    starters: Sequence[Card]
    """Each meets the goal in a hand of blanks."""
    pairs: Sequence[tuple[Card, ...]]
    """Those that did in some hand, neither card being a starter. The commonest come first."""
    failures: Sequence[Failure]
    """The first few."""
    log: Sequence[Message] = ()
    """Of the game that was asked for."""

    @property
    def is_lower_bound(self) -> bool:
        return bool(self.cut or self.unread) and self.chance.probability < 1


def try_lines(
    setup: Setup,
    goal: Goal,
    seeds: Sequence[int],
    progress: Callable[[int, int], None] = lambda done, total: None,
    threat: Card | None = None,
    effort: int = 1,
    shown_game: int | None = None,
) -> LineTrials:
    """The same seeds give the same figures on any number of cores."""
    solo = duel_solo(setup)
    hands = Hands(finder_for(solo, setup, goal, threat), effort)
    cards = list(dict.fromkeys(card for card, _ in hands.finder.goldfish.main))
    total = len(cards) + len(seeds)
    with in_order(lambda at: hands.alone(cards[at]), len(cards), 1, EVERY_CORE) as outcomes:
        alone = []
        for outcome in outcomes:
            alone.append(outcome)
            progress(len(alone), total)
    hands.learn(alone)
    met, cut, failures, log = 0, 0, list[Failure](), list[Message]()
    openers = Counter(outcome.opener for outcome in alone if outcome.is_met)
    for game, (seed, outcome) in enumerate(zip(seeds, _outcomes(hands, seeds), strict=True), start=1):
        progress(len(cards) + game, total)
        met += outcome.is_met
        cut += outcome.is_cut
        openers[outcome.opener] += 1
        if not outcome.is_met and len(failures) < _FAILURES_KEPT:
            failures.append(Failure(game, seed, solo.opening_hand(seed)))
        if game == shown_game:
            log = events_of(hands.replayed(seed, outcome))
    by_key = {card.key: card for card in cards}
    starters = [card for card in cards if (card.key,) in openers]
    groups = (tuple(by_key[key] for key in opener) for opener, _ in openers.most_common())
    pairs = [group for group in groups if len(group) == 2 and set(group).isdisjoint(starters)]
    chance = Chance.sampled(met, len(seeds))
    return LineTrials(goal.name, chance, cut, solo.unread(), sorted(starters, key=str), pairs, failures, log)


def _outcomes(hands: Hands, seeds: Sequence[int]) -> Iterator[HandResult]:
    """In rounds, each of which knows the lines found in those before it."""
    done, size = 0, _FIRST_ROUND
    while some := seeds[done : done + size]:
        played = []
        with in_order(partial(_play, hands, some), len(some), 4, EVERY_CORE) as outcomes:
            for outcome in outcomes:
                played.append(outcome)
                yield outcome
        hands.learn(played)
        done, size = done + size, min(2 * size, _LARGEST_ROUND)


def _play(hands: Hands, seeds: Sequence[int], at: int) -> HandResult:
    return hands.play(seeds[at])


def require_saved(workspace: Workspace, target: Target) -> None:
    """To refuse before the trials what `save_starters` would refuse after them."""
    with changing(workspace) as library:
        editable(workspace, library, target)


def save_starters(workspace: Workspace, target: Target, starters: Sequence[Card]) -> Changed:
    """Cards that already have the tag keep it."""

    def change(opened: OpenDeck, _: object) -> Edit:
        deck = opened.deck
        for card in starters:
            deck = edits.tag(deck, card, [STARTER])
        return Edit(deck, Message("Tagged the starters: {cards}", cards=listed(starters)))

    return edit(workspace, target, change)

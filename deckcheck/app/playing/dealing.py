"""Setting a deck up in its format's game, and dealing its hands."""

import secrets
from collections.abc import Mapping, Sequence
from pathlib import Path

from deckcheck.app.opening import brief_notes, open_whole
from deckcheck.app.playing.duel_game import DUEL
from deckcheck.app.playing.game import Game, Ground, Setup
from deckcheck.app.playing.sorciers_game import SORCIERS
from deckcheck.app.sources import Source
from deckcheck.app.workspace import Workspace
from deckcheck.core.card import Card
from deckcheck.core.deck import Going
from deckcheck.core.errors import InputError
from deckcheck.core.message import Message
from deckcheck.core.phrases import quoted
from deckcheck.legality.formats import Format
from deckcheck.siding import sided
from deckcheck.siding.plans import matchup_named

GAMES = {"duel": DUEL, "sorciers": SORCIERS}
"""By a format's `play.engine`."""

Hands = Mapping[int, Sequence[Card]]
"""By seed."""


def game_of(rules: Format) -> Game:
    if (engine := rules.play.engine) not in GAMES:
        raise InputError(
            Message("This deckcheck has no engine {engine} to play that format.", engine=quoted(engine)),
            Message("Choose another."),
        )
    return GAMES[engine]


def set_up(
    workspace: Workspace,
    source: Source,
    going: Going = Going.FIRST,
    matchup: str | None = None,
    effect_files: Sequence[Path] = (),
    turns: int | None = None,
) -> Setup:
    """An illegal deck will do. `matchup` may be a part of a name."""
    opened = open_whole(workspace, source)
    deck, unsided = opened.deck, None
    if matchup is not None:
        matchup = matchup_named(deck, matchup)
        deck, unsided = sided(deck, matchup, going), deck
    ground = Ground(opened.format, opened.catalog, workspace.home.folder, effect_files)
    return Setup(game_of(opened.format), ground, deck, going, matchup, turns, brief_notes(opened), unsided)


def new_seed() -> int:
    """Short enough to be typed again."""
    return secrets.randbelow(1_000_000)


def deal_hands(setup: Setup, seed: int, count: int = 1) -> Hands:
    """Each is the hand of the player's first turn, after any draw."""
    solo = setup.game.solo(setup)
    return {each: solo.opening_hand(each) for each in range(seed, seed + count)}

"""What `hand`, `goldfish` and `ruling` need from a game, and the table of the games that there are."""

import secrets
from collections.abc import Callable, Iterable, Mapping, Sequence
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import click

from deckcheck.app.workspace import Workspace
from deckcheck.catalog import Catalog
from deckcheck.cli.loading import open_deck
from deckcheck.cli.views.ruling import Ruling
from deckcheck.core.card import Card
from deckcheck.core.deck import Deck, Going
from deckcheck.core.errors import InputError
from deckcheck.core.text import quoted
from deckcheck.legality.formats import Format
from deckcheck.siding import sided

# By a format's `play.engine`: the module whose `GAME` plays it.
ENGINES = {"duel": "deckcheck.cli.duel_game", "sorciers": "deckcheck.cli.sorciers_game"}

IsMet = Callable[[Iterable[Card], Iterable[Card]], bool]


class Setup(NamedTuple):
    """A deck as it will be played, after any siding."""

    deck: Deck
    format: Format
    going: Going
    catalog: Catalog
    effect_files: Sequence[Path] = ()
    turns: int | None = None
    """How many of the player's own turns a game lasts. Trials always set it."""

    @property
    def game(self) -> "Game":
        return game_of(self.format.play.engine)


class Figures(NamedTuple):
    """What a game's trials measure whatever the goal: as text, and as a JSON object for each turn."""

    text: str
    turns: Sequence[Mapping[str, object]]


class Table(Protocol):
    """One solo game in progress. What it refuses, with a `DeckcheckError`, changes nothing."""

    def log(self) -> list[str]:
        """Every event so far."""

    def view(self) -> str:
        """The board, ready to print."""

    def position(self) -> Mapping[str, object]:
        """The board, as a JSON object."""

    def prompt(self) -> str: ...

    def options(self) -> list[str]:
        """The legal actions; none once the game is over."""

    def choose(self, indexes: Sequence[int]) -> None:
        """Take the options at these indexes. Most decisions take exactly one."""

    def command(self, word: str, argument: str) -> str | None:
        """Run one of the game's own `commands`. One that only looks returns the text to show."""


class Solo(Protocol):
    """A deck ready to be played alone. A seed deals the same hand to all three uses."""

    @property
    def commands(self) -> Mapping[str, str]:
        """The game's own commands: their help, by their usage, whose first word is the command."""

    def notes(self) -> list[str]:
        """What to know before playing by hand."""

    def opening_hand(self, seed: int) -> list[Card]: ...

    def table(self, seed: int, hand: Sequence[Card]) -> Table:
        """`hand` is dealt first. It is in the Main Deck, and no larger than the opening hand."""

    def trial(self, is_met: IsMet) -> Callable[[int], int | None]:
        """Plays the game of a seed, and gives the player's own turn on which the goal was met."""

    def figures(self, seeds: Iterable[int]) -> Figures | None:
        """Plays the games of these seeds. None, at once, for a game that only measures goals."""

    def trial_note(self) -> str:
        """Which cards trials play."""


class Game(NamedTuple):
    solo: Callable[[Setup], Solo]
    ruling: Callable[[Any, Format, Catalog, Sequence[Path]], Ruling]
    """Validates a scenario document, and plays it with these effect files."""
    scenarios: Path
    """The folder of the shipped ones."""
    trial_turns: int
    """How many of the player's own turns a trial lasts, unless they say."""


def game_of(engine: str) -> Game:
    if engine not in ENGINES:
        raise InputError(
            f"This deckcheck has no engine {quoted(engine)} to play that format. Choose another."
        )
    game: Game = import_module(ENGINES[engine]).GAME
    return game


def set_up(
    workspace: Workspace,
    source: str,
    going: Going,
    matchup: str | None,
    effect_files: Sequence[Path] = (),
    turns: int | None = None,
) -> Setup:
    opened = open_deck(workspace, source)
    deck = opened.deck
    if matchup is not None:
        deck = sided(deck, matchup, going)
    return Setup(deck, opened.format, going, opened.catalog, effect_files, turns)


def _seed_or_random(context: click.Context, parameter: click.Parameter, seed: int | None) -> int:
    return secrets.randbelow(1_000_000) if seed is None else seed


seed_option = click.option(
    "--seed",
    type=click.IntRange(min=0),
    callback=_seed_or_random,
    metavar="N",
    help="The same seed deals the same cards.  [default: a new one]",
)
matchup_option = click.option("--vs", "matchup", metavar="MATCHUP", help="Apply this side plan first.")

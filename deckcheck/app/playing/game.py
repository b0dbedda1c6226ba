"""What hands, sittings, trials and rulings need from a game."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from deckcheck.catalog import Catalog
from deckcheck.core.card import Card
from deckcheck.core.deck import Deck, Going
from deckcheck.core.message import NOTHING, Message
from deckcheck.duel.flow.engine import Duel
from deckcheck.legality.formats import Format
from deckcheck.sorciers.engine import Duel as SorciersDuel
from deckcheck.sorciers.trials import TurnFigures

AnyDuel = Duel | SorciersDuel
"""Its `board` has every card, each with a number that the same deck always gives it."""
IsMet = Callable[[Iterable[Card], Iterable[Card]], bool]


class Ground(NamedTuple):
    """What a game is played with, whatever the cards."""

    format: Format
    catalog: Catalog
    home: Path
    effect_files: Sequence[Path] = ()
    as_released: bool = False
    """Only the scripts of the first release apply, as they did to whoever saved a log of version 1."""


class Setup(NamedTuple):
    """A deck as it will be played, after any siding."""

    game: "Game"
    ground: Ground
    deck: Deck
    going: Going
    matchup: str | None = None
    turns: int | None = None
    """How many of the player's own turns a game lasts. Trials always set it."""
    notes: Sequence[Message] = ()
    """What opening the deck had to report."""
    unsided: Deck | None = None
    """With a matchup, the deck before siding."""

    @property
    def title(self) -> Message:
        values = {"deck": self.deck.name, "going": self.going.label}
        if self.matchup:
            return Message("{deck}, going {going}, sided against {matchup}", matchup=self.matchup, **values)
        return Message("{deck}, going {going}", **values)


class Option(NamedTuple):
    label: Message
    command: str
    """What takes it, in any language, until the game moves on."""
    cards: tuple[int, ...] = ()
    """The numbers of the cards that it plays or picks."""


class Question(NamedTuple):
    """What the game is waiting for."""

    prompt: Message
    options: Sequence[Option] = ()
    takes_several: bool = False
    """Each option is then one card, and the answer is their commands, with spaces between."""


def numbered(options: Iterable[tuple[Message, tuple[int, ...]]]) -> list[Option]:
    """A menu, from each option's label and cards."""
    return [Option(label, str(number), cards) for number, (label, cards) in enumerate(options, start=1)]


class Table(Protocol):
    """One solo game in progress. What it refuses, with a `DeckcheckError`, changes nothing."""

    @property
    def duel(self) -> AnyDuel:
        """To read, and never to play on. The player is number 0."""

    def log(self) -> list[Message]:
        """Every event so far."""

    def bookmark(self) -> Callable[[], None] | None:
        """What brings the game back to this point; None if only a replay can."""

    def question(self) -> Question | None:
        """None once the game is over."""

    def plays_of(self, card: int) -> list[Option]:
        """What the rules let the player do now with the card of this number."""

    def free_moves_of(self, card: int) -> list[Option]:
        """Where they may move it to carry out an effect by hand."""

    def choose(self, indexes: Sequence[int]) -> None:
        """Take the question's options at these indexes."""

    def command(self, word: str, argument: str) -> Message | None:
        """Run one of the game's own `commands`. One that only looks returns what it sees."""


class Solo(Protocol):
    """A deck ready to be played alone. A seed deals the same hand to all three uses."""

    @property
    def commands(self) -> Mapping[str, Message]:
        """The game's own commands: their help, by their usage, whose first word is the command."""

    def notes(self) -> list[Message]:
        """What to know before playing by hand."""

    def opening_hand(self, seed: int) -> list[Card]: ...

    def table(self, seed: int, hand: Sequence[Card]) -> Table:
        """`hand` is dealt first. It is in the Main Deck, and no larger than the opening hand."""

    def trial(self, is_met: IsMet) -> Callable[[int], int | None]:
        """Plays the game of a seed, and gives the player's own turn on which the goal was met."""

    def trial_log(self, is_met: IsMet, seed: int) -> list[Message]:
        """The events of that game."""

    def figures(self, seeds: Iterable[int]) -> Sequence[TurnFigures] | None:
        """Plays the games of these seeds. None, at once, for a game that only measures goals."""

    def trial_note(self) -> Message:
        """Which cards trials play."""


class Refused(NamedTuple):
    code: str
    reason: Message
    rule: Message


class RulingStep(NamedTuple):
    action: Message
    turn: int
    moment: str
    """A stable name."""
    moment_label: Message
    grounds: Message = NOTHING
    refused: Refused | None = None
    events: Sequence[Message] = ()
    then: Sequence[Message] = ()
    """What followed as the players passed, before the next action."""


class Playthrough(NamedTuple):
    """A scenario, played."""

    start: AnyDuel
    opening: Sequence[Message]
    """What happened before the first action."""
    steps: Sequence[RulingStep]
    end: AnyDuel
    waiting: Message = NOTHING
    """The choice that the scenario leaves unmade."""
    unscripted: Sequence[Card] = ()

    @property
    def refusals(self) -> list[int]:
        """The numbers of the refused steps, from 1."""
        return [number for number, step in enumerate(self.steps, start=1) if step.refused]


class Game(NamedTuple):
    solo: Callable[[Setup], Solo]
    play_through: Callable[[Any, Ground], Playthrough]
    """Validates a scenario's document, and plays it."""
    scenarios: Path
    """The folder of the shipped ones."""
    trial_turns: int
    """How many of the player's own turns a trial lasts, unless they say."""

"""A deck played by hand, in any game: its commands, undo, new hands and the saved log."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from deckcheck.app.playing.game import Option, Question, Setup, Table
from deckcheck.app.playing.typed import card_typed, split_command, whole_number
from deckcheck.catalog.texts import GET_TEXTS
from deckcheck.core.card import Card
from deckcheck.core.errors import InputError, RuleError
from deckcheck.core.message import Advice, Message
from deckcheck.core.phrases import card_count, copy_count, did_you_mean, lines, quoted, sentences
from deckcheck.core.text import printable
from deckcheck.legality.rules.skills import dealt

COMMANDS = {
    "NUMBER": Message("Take that action. Some choices take several numbers."),
    "undo": Message("Take back the last action."),
    "card CARD": Message("Show its text."),
    "new [SEED]": Message("Deal a new hand."),
    "hand CARD; CARD": Message("Start again with these cards in the opening hand."),
}
_FIRST_LOGS = "# deckcheck goldfish log, version 1:"
_OVER = Advice("game-over", "The game is over.")


class Dealt(NamedTuple):
    """A new game has begun."""

    events: Sequence[Message]


class Played(NamedTuple):
    events: Sequence[Message]


class Seen(NamedTuple):
    """The command only looked, and is not kept."""

    text: Message
    """It may have several lines."""


Reply = Dealt | Played | Seen


class Sitting:
    """A game is its seed and its commands: `Sitting(setup, old.seed, old.commands)` is the same game."""

    seed: int
    table: Table

    def __init__(
        self, setup: Setup, seed: int, commands: Iterable[str] = (), hand: Sequence[str] = ()
    ) -> None:
        """`hand` names cards to deal first."""
        self.setup = setup
        self._solo = setup.game.solo(setup)
        self._deal(seed, chosen_hand(setup, hand))
        for line in commands:
            self.obey(line)

    @property
    def commands(self) -> list[str]:
        """Those that made the game what it is: none that was refused, taken back or only looked."""
        return [*self._hand_command(), *(line for line, _ in self._played)]

    @property
    def own_commands(self) -> Mapping[str, Message]:
        """What this game adds to `COMMANDS`."""
        return self._solo.commands

    @property
    def can_undo(self) -> bool:
        return bool(self._played)

    def notes(self) -> list[Message]:
        """What to know before playing."""
        return self._solo.notes()

    def question(self) -> Question:
        """It has no option once the game is over."""
        return self.table.question() or Question(_OVER)

    def obey(self, line: str, others: Iterable[str] = ()) -> Reply:
        """A `DeckcheckError` changes nothing. `others` are the front end's commands, to suggest."""
        word, argument = split_command(line)
        if word == "undo":
            return self.undo()
        if word == "card":
            return Seen(self._text_of(argument))
        if word == "new":
            return self._deal(whole_number(argument) if argument else self.seed + 1, [])
        if word == "hand":
            names = [name for name in argument.split(";") if name.strip()]
            return self._deal(self.seed, chosen_hand(self.setup, names or [""]))
        if word not in _words(self.own_commands) and not word[:1].isdecimal():
            near = did_you_mean(word, _words([*self.own_commands, *COMMANDS, *others]))
            raise InputError(
                Message("There is no command {word}.", word=quoted(word)),
                sentences(near, Advice("list-commands", "See the list of commands.")),
            )
        told, go_back = len(self.table.log()), self.table.bookmark()
        if (seen := self._apply(line)) is not None:
            return Seen(seen)
        self._played.append((line.strip(), told))
        self._ways_back.append(go_back)
        return Played(self.table.log()[told:])

    def heed(self, comment: str) -> None:
        """The heading of a log of version 1 says that its player carried out most effects by hand."""
        if comment.lstrip("\ufeff").startswith(_FIRST_LOGS):
            self.setup = self.setup._replace(ground=self.setup.ground._replace(as_released=True))
            self._solo = self.setup.game.solo(self.setup)
            self._deal(self.seed, self._hand)

    def choose(self, *options: Option) -> Reply:
        return self.obey(" ".join(option.command for option in options))

    def undo(self) -> Played:
        if not self._played:
            raise RuleError(Message("There is nothing to undo."))
        self._played.pop()
        if go_back := self._ways_back.pop():
            go_back()
        else:
            self.table = self._solo.table(self.seed, self._hand)
            for line, _ in self._played:
                self._apply(line)
        return Played([Message("The last action is taken back.")])

    def saved_log(self) -> str:
        """The commands that replay the game. Its events are comments, in the reader's language."""
        title, rules = self.setup.title.worded(), self.setup.ground.format
        version = 1 if self.setup.ground.as_released else 2
        rows = [f"# deckcheck goldfish log, version {version}: {title}, {rules.name}", f"new {self.seed}"]
        rows += self._hand_command()
        log, start = self.table.log(), 0
        for line, told in [*self._played, ("", len(log))]:
            rows += [*(f"# {event.worded()}" for event in log[start:told]), line]
            start = told
        return "\n".join(map(printable, rows))

    def _apply(self, line: str) -> Message | None:
        word, argument = split_command(line)
        if not word[0].isdecimal():
            return self.table.command(word, argument)
        numbers, question = [whole_number(each) for each in line.replace(",", " ").split()], self.question()
        if not (count := len(question.options)):
            raise RuleError(question.prompt)
        if not all(1 <= number <= count for number in numbers):
            raise RuleError(Message("Type a number from 1 to {last}.", last=count))
        self.table.choose([number - 1 for number in numbers])
        return None

    def _deal(self, seed: int, hand: list[Card]) -> Dealt:
        self.seed, self._hand, self.table = seed, hand, self._solo.table(seed, hand)
        self._played: list[tuple[str, int]] = []
        """Each line, with the length of the log before it."""
        self._ways_back: list[Callable[[], None] | None] = []
        return Dealt(self.table.log())

    def _hand_command(self) -> list[str]:
        return [hand_command(self._hand)] if self._hand else []

    def _text_of(self, name: str) -> Message:
        catalog = self.setup.ground.catalog
        card = card_typed(self.setup.deck.copies(), name, catalog)
        text = [f"{key}: {value}" for key, value in card.columns.items()] or catalog.text(card).splitlines()
        if not text:
            raise InputError(Message("The text of {card} is not installed.", card=card), GET_TEXTS)
        return lines([str(card), *text])


def chosen_hand(setup: Setup, names: Sequence[str]) -> list[Card]:
    """The cards named for an opening hand."""
    ground, copies = setup.ground, dealt(setup.deck)
    hand = [card_typed(copies, name.strip(), ground.catalog) for name in names]
    if len(hand) > (size := ground.format.play.opening_hand(setup.going)):
        raise InputError(
            Message(
                "The opening hand has {cards}, and {named} were named.",
                cards=card_count(size),
                named=len(hand),
            )
        )
    for card in Counter(hand) - copies:
        raise InputError(
            Message("The Main Deck has only {copies} of {card}.", copies=copy_count(copies[card]), card=card)
        )
    return hand


def hand_command(hand: Sequence[Card]) -> str:
    return f"hand {'; '.join(card.reference for card in hand)}"


def _words(usages: Iterable[str]) -> list[str]:
    return [usage.split()[0] for usage in usages]

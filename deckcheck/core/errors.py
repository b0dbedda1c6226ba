"""The errors that reach a user. Each names the place and the problem, and apart from them the fix."""

from deckcheck.core.message import NOTHING, Message
from deckcheck.core.phrases import located, sentences


class DeckcheckError(Exception):
    """The base of every error that deckcheck raises on purpose. `str(error)` is in English."""

    def __init__(self, problem: Message = NOTHING, fix: Message = NOTHING) -> None:
        self.problem = problem
        self.fix = fix
        super().__init__(str(self.message))

    @property
    def message(self) -> Message:
        return sentences(self.problem, self.fix)

    def __str__(self) -> str:
        return str(self.message)


class InputError(DeckcheckError):
    """A file, a name or an option cannot be used as given."""

    def at(self, place: object) -> "InputError":
        return InputError(located(place, self.problem), self.fix)


class RuleError(DeckcheckError):
    """The request is understood, and a rule of the game forbids it."""

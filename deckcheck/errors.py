"""The errors that reach a user. Each message names the place and the fix."""


class DeckcheckError(Exception):
    """The base of every error that deckcheck raises on purpose."""


class InputError(DeckcheckError):
    """A file, a name or an option cannot be used as given."""


class RuleError(DeckcheckError):
    """The request is understood, and a rule of the game forbids it."""

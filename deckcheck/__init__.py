"""Check Yu-Gi-Oh! decks against the rules and the Forbidden & Limited list of any day.

The names in `__all__` are the whole public API. The modules inside may change in any release.
"""

import datetime
import os
from typing import TYPE_CHECKING, Any

from deckcheck.core.errors import DeckcheckError

if TYPE_CHECKING:
    from deckcheck.api import Card, Deck, Finding, Odds, Report, open_deck
else:

    def __getattr__(name):
        """Every command imports this module, and need not pay for the API."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from deckcheck import api

        return getattr(api, name)


__all__ = ["Card", "Deck", "DeckcheckError", "Finding", "Odds", "Report", "check", "open_deck"]


def check(
    deck: str | os.PathLike[str], *, format: str | None = None, date: datetime.date | None = None
) -> dict[str, Any]:
    """Check a file, a code or a saved deck, and return its item of `deckcheck check --json`.

    An unreadable deck has the verdict `unreadable`. An unusable format or day raises `DeckcheckError`.
    """
    from deckcheck.app.sources import source_named, standard_input
    from deckcheck.app.workspace import Workspace
    from deckcheck.documents.check import deck_json

    source = standard_input() if deck == "-" else source_named(os.fspath(deck))
    return deck_json(Workspace(format, date or datetime.date.today()).check(source))

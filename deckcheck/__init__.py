"""Check Yu-Gi-Oh! decks against the rules and the Forbidden & Limited list of any day.

`check` and `DeckcheckError` are the whole public API. The modules inside may change in any release.
"""

import datetime
import os
from typing import Any

from deckcheck.core.errors import DeckcheckError

__all__ = ["DeckcheckError", "check"]


def check(
    deck: str | os.PathLike[str], *, format: str | None = None, date: datetime.date | None = None
) -> dict[str, Any]:
    """Check a file, a code or a saved deck, and return its item of `deckcheck check --json`.

    An unreadable deck has the verdict `unreadable`. An unusable format or day raises `DeckcheckError`.
    """
    from deckcheck.app.workspace import Workspace
    from deckcheck.cli.views.check import deck_json

    return deck_json(Workspace(format, date).check(os.fspath(deck)))

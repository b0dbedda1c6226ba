"""Events: the judge's desk. `sending` is a place of its own, for the players."""

from deckcheck.web.pages.events import desk, keeping, player, table
from deckcheck.web.pages.events.frame import pages

__all__ = ["desk", "keeping", "pages", "player", "table"]

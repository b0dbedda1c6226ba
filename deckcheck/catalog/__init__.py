"""The card index: what is stored, how names are matched, and where the data comes from."""

from deckcheck.catalog.index import Catalog, Match, NoCatalog, open_catalog
from deckcheck.catalog.texts import Found

LANGUAGES = ("en", "fr", "de", "it", "es", "pt", "ja")

__all__ = ["LANGUAGES", "Catalog", "Found", "Match", "NoCatalog", "open_catalog"]

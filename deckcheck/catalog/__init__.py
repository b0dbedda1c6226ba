"""The card index: what is stored, how names are matched, and where the data comes from."""

from deckcheck.catalog.index import Catalog, Match, NoCatalog, open_catalog

LANGUAGES = ("en", "fr", "de", "it", "es", "pt", "ja")

__all__ = ["LANGUAGES", "Catalog", "Match", "NoCatalog", "open_catalog"]

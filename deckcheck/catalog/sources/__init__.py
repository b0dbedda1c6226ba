"""One reader for each public card database. Each gives a `Snapshot`."""

CATALOGS = YAML_YUGI, EDOPRO, YGOPRODECK = "YAML Yugi", "EDOPro", "YGOPRODeck"
"""The most trusted first."""
SETS = "YGOPRODeck sets"

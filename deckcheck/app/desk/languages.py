"""Whether a list is in one language throughout, as the policy asks."""

from collections import Counter
from functools import lru_cache

from deckcheck.catalog import Catalog
from deckcheck.core.language import ENGLISH
from deckcheck.core.text import fold
from deckcheck.deckfiles.decklist import Decklist


def languages_of(decklist: Decklist, catalog: Catalog) -> list[str]:
    """The fewest that cover its names, the commonest first. None if one is enough."""
    if decklist.is_generated:
        return []
    names = [known for line in decklist.lines if line.name and (known := _languages(line.name, catalog))[0]]
    languages: list[str] = []
    while names:
        counts = Counter(language for written, _ in names for language in sorted(written))
        language = max(counts, key=lambda each: (counts[each], each == ENGLISH))
        languages.append(language)
        # A card that was never printed in the list's language can only be written in English.
        names = [
            (written, printed)
            for written, printed in names
            if language not in written and (language in printed or ENGLISH not in written)
        ]
    return languages if len(languages) > 1 else []


@lru_cache(maxsize=20_000)
def _languages(name: str, catalog: Catalog) -> tuple[frozenset[str], frozenset[str]]:
    """Those in which a card has this name, and those in which it has any."""
    names = [each for card in catalog.by_name(name).cards for each in catalog.names_of(card).items()]
    written = frozenset(language for language, own in names if fold(own) == fold(name))
    return written, frozenset(language for language, _ in names)

"""The names that a text quotes, and those that it gives its own card."""

import re
from collections.abc import Iterator

from deckcheck.cardtext.parsing.tokens import QUOTATION
from deckcheck.cardtext.pieces import Change, Effect, EffectKind, Has, Not, Place, Stat, Zone
from deckcheck.cardtext.reading.reader import read
from deckcheck.core.card import Card

_QUOTATION = re.compile(QUOTATION)
_NOUN_FOLLOWS = re.compile(
    r'(?:,? (?:or |and |and/or )?"[^"]*")* (?:monster|card|non-|(?!OR)[A-Z]|in (?:its|their) )'
)
_PLACED = re.compile(r"[Pp]lace \w+ ((?:[A-Z][a-z]+ ){1,2}Counter)")
_NOUNS = ("monster ", "monsters ", "card ", "cards ")
_RENAMES = re.compile(r"(?:always|not) treated as|name (?:becomes|is treated as) [^.]*\bDeck")


def quoted(text: str) -> Iterator[tuple[str, Stat]]:
    """Each quotation, and whether it is an archetype or the mention of a card. A noun beside it tells."""
    for found in _QUOTATION.finditer(text):
        is_archetype = _NOUN_FOLLOWS.match(text, found.end()) or text.endswith(_NOUNS, 0, found.start())
        if name := found[0][1:-1]:
            yield name, Stat.ARCHETYPE if is_archetype else Stat.MENTION
    # A card can also be searched for by the counters that it places.
    yield from ((name, Stat.MENTION) for name in (_PLACED.findall(text) if " Counter" in text else ()))


def identity(card: Card, text: str) -> Iterator[tuple[Has, bool]]:
    """The names and archetypes that it is treated as having even in the Deck (True), or as lacking."""
    if "treated as" not in text and "name becomes" not in text:
        return
    for effect in read(card, text).effects if _RENAMES.search(text) else ():
        for step in effect.steps:
            if isinstance(step, Change) and (step.always or _holds_in_deck(effect, step)):
                for trait in step.becoming:
                    yield from ((has, not isinstance(trait, Not)) for has in trait.find(Has))


def _holds_in_deck(effect: Effect, step: Change) -> bool:
    zones = {place.zone for condition in effect.conditions + step.when for place in condition.find(Place)}
    return effect.kind is EffectKind.CONTINUOUS and step.stats == (Stat.NAME,) and Zone.DECK in zones

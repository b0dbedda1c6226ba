"""The English of the cards, as tables of patterns and their meanings. `parsing.notation` has the key."""

from deckcheck.cardtext.grammar import (
    actions,
    adjectives,
    amounts,
    cards,
    changes,
    conditions,
    details,
    features,
    heads,
    limits,
    modals,
    places,
    qualifiers,
    steps,
    times,
    verbs,
)
from deckcheck.cardtext.parsing.parser import Grammar

_NOUNS = (places, amounts, adjectives, features, qualifiers, heads, cards)
_CLAUSES = (verbs, details, actions, times, conditions, modals, changes, limits, steps)
GRAMMAR = Grammar(*(part.RULES for part in (*_NOUNS, *_CLAUSES)))

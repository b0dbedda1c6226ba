"""The English of the cards, as tables of patterns and their meanings. `parsing.notation` has the key."""

from deckcheck.cardtext.grammar import (
    actions,
    amounts,
    cards,
    conditions,
    limits,
    materials,
    places,
    steps,
    times,
    traits,
    verbs,
)
from deckcheck.cardtext.parsing.parser import Grammar

GRAMMAR = Grammar(
    *(
        part.RULES
        for part in (
            places,
            amounts,
            traits,
            cards,
            verbs,
            actions,
            times,
            conditions,
            steps,
            limits,
            materials,
        )
    )
)

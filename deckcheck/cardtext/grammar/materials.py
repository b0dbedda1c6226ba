"""The materials line."""

from deckcheck.cardtext.parsing.notation import Rules
from deckcheck.cardtext.pieces import Materials

RULES: Rules = {"materials": {"{+parts:cards} (+ {+parts:cards})*": Materials}}

"""What a card is good for, by the name that goals and searches use. `cardtext` finds the roles."""

from deckcheck.core.errors import InputError
from deckcheck.core.message import Message, Word
from deckcheck.core.phrases import did_you_mean, either, quoted
from deckcheck.core.text import fold

ROLES = {
    "handtrap": Word("a card's role", "Hand trap"),
    "breaker": Word("a card's role", "Board breaker"),
    "search": Word("a card's role", "Searcher"),
    "draw": Word("a card's role", "Draws"),
    "summon-from-deck": Word("a card's role", "Summons from the Deck"),
    "self-summon": Word("a card's role", "Summons itself"),
    "send-from-deck": Word("a card's role", "Sends from the Deck"),
    "negate": Word("a card's role", "Negates"),
    "quick-from-hand": Word("a card's role", "Quick from the hand"),
    "removal": Word("a card's role", "Removal"),
    "once": Word("a card's role", "Once a turn"),
}


def role_meant(text: str) -> str | None:
    """By its name, or by its label in English or in the reader's language."""
    for role, label in ROLES.items():
        if fold(text) in map(fold, (role, str(label), label.worded())):
            return role
    return None


def role_named(text: str) -> str:
    if role := role_meant(text):
        return role
    fix = did_you_mean(text, ROLES) or Message("Use {choices}.", choices=either(ROLES))
    raise InputError(Message("There is no role {name}.", name=quoted(text)), fix)

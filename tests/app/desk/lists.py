"""Lists of cards from the starter index."""

from tests.decks import ASH, POT_OF_GREED, padded, ydk

LEGAL = ydk(side=[ASH])
ILLEGAL = ydk(padded(POT_OF_GREED), side=[ASH])


def typed(*lines):
    """A Main Deck of 39 plain cards and these lines, with a Side Deck."""
    plain = "\n".join(f"{passcode:08}" for passcode in padded(size=39))
    return "\n".join(["Main Deck:", plain, *lines, "", "Side Deck:", "1 Dark Magician", ""])


MISSPELT = typed("1 Efect Veiler")

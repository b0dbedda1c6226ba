"""The words of the best fifteen."""

from collections.abc import Sequence

from deckcheck.app.siding.building import Built
from deckcheck.captions.odds import ORDINALS
from deckcheck.core.card import Card
from deckcheck.core.deck import Going
from deckcheck.core.message import NOTHING, Message, Plural, Prose, Word
from deckcheck.core.phrases import Joined, sentences
from deckcheck.siding.fifteen.choosing import Miss
from deckcheck.siding.fifteen.wishes import Wish

PICK_HEADERS = (Message("Side card"), Word("to a score", "Adds"), Message("Comes in against"))
MISSES, LEFT_OUT = Message("The nearest that missed"), Message("Left out")
ESTIMATES = Message(
    "These values are estimates, from the cards' texts and from what the field sides. Correct them: you know "
    "your deck."
)
HOW_TO_EDIT = (
    Message("A value is what one copy is worth in that matchup, on any scale. A new row is a new candidate."),
    Message("Share is how often you expect the matchup. Slots is how many cards can leave your deck."),
    Message("Extra Deck monsters take the Extra slots. If that cell is empty, they take the other slots."),
)
_MOST_NAMED = 4


def verdict(built: Built) -> Message:
    choice = built.choice
    return sentences(
        Message("Score {score:.2f}: no Side Deck scores more.", score=choice.score)
        if choice.is_proved
        else Message("Score {score:.2f}: the best that was found in time.", score=choice.score),
        Message("The present one scores {score:.2f}.", score=built.former_score)
        if built.opened.deck.side
        else NOTHING,
    )


def free_places(count: int) -> Message:
    return Plural(
        "{count} place is free: no other candidate that fits would add to the score.",
        "{count} places are free: no other candidate that fits would add to the score.",
        count,
    )


def against(wishes: Sequence[Wish]) -> Message:
    """`Yummy, Maliss (2nd) and 3 more`."""
    orders: dict[str, list[Going]] = {}
    for wish in sorted(wishes, key=lambda wish: -wish.share):
        orders.setdefault(wish.matchup, []).append(wish.going)
    names = [
        name if len(goings) > 1 else Joined("", [name, " (", ORDINALS[goings[0]], ")"])
        for name, goings in orders.items()
    ]
    if len(names) <= _MOST_NAMED:
        return Joined(", ", names)
    some = Joined(", ", names[: _MOST_NAMED - 1])
    return Message("{matchups} and {count} more", matchups=some, count=len(names) - _MOST_NAMED + 1)


def reason_for(card: Card, wishes: Sequence[Wish]) -> Prose:
    """Of one matchup's turn orders, that of the worse, which also says that the other is better."""
    explained = [wish for wish in wishes if card in wish.reasons]
    return min(explained, key=lambda wish: wish.values[card]).reasons[card] if explained else ""


def miss_text(miss: Miss) -> Message:
    if miss.replaces is None:
        return Message("No single swap leaves room for it.")
    if not round(miss.loses, 9):
        return Message("A copy in place of {card} scores the same.", card=miss.replaces)
    return Message("A copy in place of {card} loses {loss:.3f}.", card=miss.replaces, loss=miss.loses)

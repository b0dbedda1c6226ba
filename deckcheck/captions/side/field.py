"""The words of a field, and of the page on each opponent."""

from collections.abc import Sequence
from typing import NamedTuple

from deckcheck.app.siding.field import Scouted
from deckcheck.core.deck import Section
from deckcheck.core.message import Message, Plural, Word
from deckcheck.siding.field.estimates import habit_text
from deckcheck.siding.field.habits import Habit, reliance
from deckcheck.siding.field.opponents import Opponent, Usual

FIELD_HEADERS = (Message("Archetype"), Word("of a field", "Lists"), Word("Wishes sheet", "Share"))
USAGE_HEADERS = (Message("Card"), Word("of a field", "Lists"))
HABITS, THREATS = Message("What it relies on"), Message("Likely to come in against you")
_USUAL, _RELIED_ON, _MOST_HABITS = 0.25, 0.5, 4
_TITLES = {
    Section.MAIN: Message("Usual Main Deck"),
    Section.EXTRA: Message("Usual Extra Deck"),
    Section.SIDE: Message("Usual Side Deck"),
}


class OpponentProfile(NamedTuple):
    name: str
    presence: Message
    habits: Sequence[Message]
    threats: Sequence[tuple[Usual, Message]]
    sections: Sequence[tuple[Message, Sequence[Usual]]]


def profile_of(scouted: Scouted) -> OpponentProfile:
    opponent, threats = scouted
    ranked = sorted(Habit, key=lambda habit: -reliance(habit, opponent.habits))[:_MOST_HABITS]
    usual = {each: [it for it in opponent.cards[each] if it.share >= _USUAL] for each in Section}
    return OpponentProfile(
        opponent.name,
        presence(opponent),
        [
            habit_text(habit, opponent.habits)
            for habit in ranked
            if reliance(habit, opponent.habits) >= _RELIED_ON
        ],
        threats,
        [(_TITLES[section], usages) for section, usages in usual.items() if usages],
    )


def presence(opponent: Opponent) -> Message:
    return Plural(
        "{share:.0%} of the field, {count:,} list",
        "{share:.0%} of the field, {count:,} lists",
        opponent.lists,
        share=opponent.share,
    )


def opponents_title(deck: str) -> Message:
    return Message("{deck}: the opponents", deck=deck)

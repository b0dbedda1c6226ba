"""First values for the cards that a deck might side. `docs/fifteen.md` explains them, and tests them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from deckcheck.catalog import Catalog
from deckcheck.core.card import Card, Kind
from deckcheck.core.deck import Deck, Going, Section
from deckcheck.core.message import NOTHING, Message
from deckcheck.core.phrases import sentences
from deckcheck.core.text import fold
from deckcheck.metagame import archetypes_of
from deckcheck.metagame.field import NamedDeck
from deckcheck.siding.field.answers import STAPLES, answer_of
from deckcheck.siding.field.habits import COMMON, Habit, Habits, habits_of, reliance
from deckcheck.siding.field.opponents import Opponent, Usual, usual_in
from deckcheck.siding.fifteen.wishes import USUAL_SLOTS, Wish, Wishes

_BEST = 10
_MOST_CANDIDATES = 30
_FIELD_WEIGHT = 3
"""The whole field counts as this many decks like yours, so it speaks where there are few."""
_OWN_TRUST = 0.5
_LEAST_TRUST = 0.1
"""What is left of a card that nobody sides. A text tells what a card is aimed at, not how well it hits."""
_UNREAD_RELIANCE = 0.4
_COMMON_WORTH = 0.8
_EXTRA_SLOTS = 1
_LIKELY, _MOST_LIKELY = 0.15, 6


class Candidate(NamedTuple):
    card: Card
    sided_by: float
    """The part of the decks like yours that side it."""
    is_own: bool


class Estimate(NamedTuple):
    value: float
    reason: Message


class Threat(NamedTuple):
    """A card that an opponent is likely to bring in."""

    usage: Usual
    reason: Message


def candidates_for(deck: Deck, field: Sequence[NamedDeck], catalog: Catalog) -> list[Candidate]:
    """Its own Side Deck, and what decks of its archetype side."""
    ours = list(map(fold, archetypes_of(deck, catalog)))
    chiefs = [fold(each.archetypes[0]) if each.archetypes else "" for each in field]
    alike = [
        each for each, chief in zip(field, chiefs, strict=True) if [chief] == ours[:1] and each.deck.side
    ]
    rates: dict[Card, float] = {}
    for lists, weight in ((alike, len(alike)), (field, _FIELD_WEIGHT)):
        for card, share, _ in usual_in(lists, Section.SIDE):
            rates[card] = rates.get(card, 0) + share * weight / (len(alike) + _FIELD_WEIGHT)
    own = [card for card in deck.copies(Section.SIDE) if card.is_known and card.kind is not Kind.SKILL]
    foreign = {*chiefs} - {*ours}
    proven = {card for each in alike for card in each.deck.copies(Section.SIDE)}

    def is_usable(card: Card) -> bool:
        """Another deck's own card is not, though a hand trap or a board breaker is anybody's."""
        return (
            card in proven
            or foreign.isdisjoint(map(fold, catalog.archetypes(card)))
            or bool(catalog.roles(card) & STAPLES)
        )

    others = sorted(
        (card for card in rates if card not in own and is_usable(card)), key=lambda card: -rates[card]
    )
    return [Candidate(card, rates.get(card, 0), card in own) for card in (*own, *others)]


def first_wishes(candidates: Sequence[Candidate], opponents: Sequence[Opponent], catalog: Catalog) -> Wishes:
    """Each turn order gets half of its matchup's share, in percent."""
    candidates = candidates[: max(_MOST_CANDIDATES, sum(each.is_own for each in candidates))]
    most = max((each.sided_by for each in candidates), default=0) or 1
    trust = {each.card: max(each.sided_by / most, _OWN_TRUST * each.is_own) for each in candidates}
    columns = []
    for opponent in opponents:
        for going in Going:
            values, reasons = {}, {}
            for card, sided_by, _ in candidates:
                value, reason = estimate(card, opponent.habits, going, catalog)
                values[card] = round(value * (_LEAST_TRUST + (1 - _LEAST_TRUST) * trust[card]), 1)
                reasons[card] = sentences(
                    reason, Message("{share:.0%} of decks like yours side it.", share=sided_by)
                )
            share = round(50 * opponent.share, 2)
            columns.append(Wish(opponent.name, going, share, USUAL_SLOTS, values, _EXTRA_SLOTS, reasons))
    return Wishes(columns)


def estimate(card: Card, habits: Habits, going: Going | None, catalog: Catalog) -> Estimate:
    """From the texts alone. With no turn order, in the one that suits the card."""
    answer = answer_of(card, catalog)
    if answer.habits:
        habit = max(sorted(answer.habits), key=lambda each: reliance(each, habits))
        need = reliance(habit, habits) * (_COMMON_WORTH if habit in COMMON else 1)
        reason = Message("It hits {habit}.", habit=habit_text(habit, habits))
    else:
        need, reason = _UNREAD_RELIANCE, Message("What it is aimed at could not be read from its text.")
    fit = answer.fit(going) if going else 1
    better = Going.SECOND if going is Going.FIRST else Going.FIRST
    timing = Message("It is better going {going}.", going=better.label) if fit < 1 else NOTHING
    return Estimate(_BEST * need * fit, sentences(reason, timing))


def threats_to(deck: Deck, opponent: Opponent, catalog: Catalog) -> list[Threat]:
    """Of the cards that it often sides, those that would hurt this deck most."""
    habits = habits_of([deck], catalog)
    weighed: list[tuple[float, Threat]] = []
    for usage in opponent.cards[Section.SIDE]:
        if usage.share >= _LIKELY:
            aims = sorted(answer_of(usage.card, catalog).habits)
            habit = max(aims, key=lambda each: reliance(each, habits), default=None)
            reason = Message("It hits {habit}.", habit=habit_text(habit, habits)) if habit else NOTHING
            value = estimate(usage.card, habits, None, catalog).value
            weighed.append((value * usage.share, Threat(usage, reason)))
    return [threat for harm, threat in sorted(weighed, key=lambda pair: -pair[0])[:_MOST_LIKELY] if harm]


def habit_text(habit: Habit, habits: Habits) -> Message:
    return Message("{habit} ({count} per list)", habit=HABITS[habit], count=round(habits.get(habit, 0)))


HABITS: Mapping[Habit, Message] = {
    Habit.SEARCHES: Message("cards that search"),
    Habit.GRAVEYARD: Message("cards that use the Graveyard"),
    Habit.LIGHT_AND_DARK: Message("LIGHT and DARK monsters that use the Graveyard"),
    Habit.BANISHES: Message("cards that need to banish"),
    Habit.BACKROW: Message("Traps and Spells that stay on the field"),
    Habit.SPELLS: Message("Spell Cards"),
    Habit.MONSTER_EFFECTS: Message("Effect Monsters"),
    Habit.HAND_TRAPS: Message("hand traps"),
    Habit.SUMMONS: Message("cards that Summon"),
    Habit.SUMMONS_FROM_HAND: Message("cards that Summon from the hand"),
    Habit.SUMMONS_FROM_GRAVEYARD: Message("cards that Summon from the Graveyard"),
    Habit.EXTRA_DECK: Message("Extra Deck monsters"),
    Habit.ONE_KIND: Message("Fusion, Synchro, Xyz, Ritual or Pendulum Monsters of one kind"),
    Habit.LINKS: Message("Link Monsters"),
}

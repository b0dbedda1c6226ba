"""The titles, headers and notes of a deck's odds, and the order of their rows."""

from collections import defaultdict
from collections.abc import Iterator

from deckcheck.core.card import Card
from deckcheck.core.deck import Going
from deckcheck.core.message import Advice, Message, Plural, Prose, Word
from deckcheck.core.phrases import Capitalized, Joined, card_count, either, quoted
from deckcheck.legality.rules.skills import dealt
from deckcheck.odds.goals import Goal
from deckcheck.odds.openings import Opening
from deckcheck.odds.overview import Overview
from deckcheck.odds.survey import GoalOdds, Survey

GOAL, GOING, HAND = Message("Goal"), Word("turn order", "Going"), Word("its size", "Hand")
METHOD, CARD, COPIES = Message("Method"), Message("Card"), Message("Copies")
TAG, AVERAGE = Message("Tag"), Message("Average")
BEFORE_AND_AFTER = (Word("siding", "Before"), Word("siding", "After"), Word("of percentage", "Points"))
ORDINALS = {Going.FIRST: Word("going", "1st"), Going.SECOND: Word("going", "2nd")}
ALIKE_CARDS = Message("Each of these cards")
CARDS_TITLE = Message("The chance of opening at least one copy")
REACH_RULE = Message(
    "A card reaches another if it fetches it by itself from the opening hand, with one Normal Summon "
    "at most. Each card is judged alone, even where two would need that Summon."
)
_KINDS = {
    "monster": Word("tag", "monster"),
    "spell": Word("tag", "spell"),
    "trap": Word("tag", "trap"),
}


def title(survey: Survey) -> Message:
    values = {"deck": survey.deck.name, "cards": card_count(dealt(survey.deck).total())}
    if survey.matchup is None:
        return Message("{deck}: {cards} in the Main Deck", **values)
    return Message(
        "{deck}: {cards} in the Main Deck, sided against {matchup}", matchup=survey.matchup, **values
    )


def hand_label(opening: Opening | Overview) -> Message:
    return Message("Going {going} ({cards})", going=opening.going.label, cards=card_count(opening.hand_size))


def short_hand_label(opening: Opening | Overview) -> Message:
    return _going_with(opening.going, f"({opening.hand_size})")


def tags_title(opening: Opening) -> Message:
    return Message("{hand}: how many a hand holds", hand=hand_label(opening))


def tag_label(tag: str) -> Prose:
    return _KINDS.get(tag, tag)


def dealt_cards(survey: Survey) -> list[Card]:
    """The Main Deck's cards, those with the most copies first."""
    copies = {card: spread.copies for opening in survey.openings for card, spread in opening.cards.items()}
    return sorted(copies, key=lambda card: -copies[card])


def counting_rule(goal: Goal) -> Message:
    if goal.has_once_by_role:
        return Plural(
            "Counting rule: each slot needs its own card; "
            "in a goal with a role, a once-a-turn card fills one slot at most ({count} such card).",
            "Counting rule: each slot needs its own card; "
            "in a goal with a role, a once-a-turn card fills one slot at most ({count} such cards).",
            len(goal.once),
        )
    if not goal.once:
        return Message(
            "Counting rule: each slot needs its own card; "
            "no card is tagged once, so every copy can fill a slot."
        )
    return Plural(
        "Counting rule: each slot needs its own card; "
        "a card tagged once fills one slot at most ({count} card tagged).",
        "Counting rule: each slot needs its own card; "
        "a card tagged once fills one slot at most ({count} cards tagged).",
        len(goal.once),
    )


def method_notes(survey: Survey) -> Iterator[Message]:
    """How the chances were worked out, and what they leave out."""
    yield from goal_notes(survey)
    if survey.overviews or any(odds.goal.links for odds in survey.goals):
        yield REACH_RULE
    if survey.unread:
        yield from survey.unread.notes()


def goal_notes(survey: Survey) -> Iterator[Message]:
    if not survey.goals:
        return
    yield from dict.fromkeys(counting_rule(odds.goal) for odds in survey.goals)
    for role in dict.fromkeys(role for odds in survey.goals for role in odds.goal.absent_roles):
        yield Message("No card in the deck has the role {role}.", role=quoted(role))
    chances = [chance for result in survey.results for chance in (result.chance, result.before) if chance]
    if trials := [chance.trials for chance in chances if chance.trials]:
        yield Message(
            "Chances marked ~ are too large to count: each is simulated from at least {trials:,} hands, "
            "and shown with its 95% interval.",
            trials=min(trials),
        )
    if survey.draw_cards is None:
        yield Advice("play-draw-cards", "Draw cards are not played.")
        return
    if played := survey.draw_cards.played:
        yield Message(
            "A hand that fails plays one draw card, the best it holds: {cards}.", cards=either(played)
        )
    else:
        yield Message("The Main Deck has no draw card to play.")
    for card, reason in survey.draw_cards.left_out.items():
        yield Message("{card} is not played: {reason}.", card=card, reason=reason)


def chance_headers(survey: Survey) -> list[Message]:
    return [Message("Chance")] if survey.matchup is None else list(BEFORE_AND_AFTER)


def copy_points(odds: GoalOdds) -> dict[tuple[float | None, ...], list[Card]]:
    """The cards, by the points gained with one copy fewer and one more, for each turn order.

    The points are None where the card is not in the sided deck. The best cards to add come first.
    """
    by_going = [
        {
            card: [round(100 * (chance - as_listed), 2) for chance in (fewer, more)]
            for card, fewer, more in effects
        }
        for as_listed, effects in odds.copies.values()
    ]
    alike = defaultdict(list)
    for card in {card: None for cards in by_going for card in cards}:
        alike[tuple(points for cards in by_going for points in cards.get(card, (None, None)))].append(card)
    return dict(sorted(alike.items(), key=lambda item: -max(filter(None, item[0][1::2]), default=0)))


def copies_title(survey: Survey, odds: GoalOdds) -> Message:
    size = dealt(survey.deck).total()
    plain = Message(
        "{goal}: points gained with one copy fewer ({fewer} cards) or more ({more})",
        goal=odds.goal.name,
        fewer=size - 1,
        more=size + 1,
    )
    return Message("{title}, draw cards not played", title=plain) if survey.draw_cards else plain


def copies_headers(odds: GoalOdds) -> list[Message]:
    return [_going_with(going, step) for going in odds.copies for step in ("-1", "+1")]


def _going_with(going: Going, figure: str) -> Message:
    return Joined(" ", [Capitalized(going.label), figure])

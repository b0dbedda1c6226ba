"""The odds of a deck, in the terminal and in JSON."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from deckcheck.captions.chances import chance_text, percent
from deckcheck.cli.prose import wrapped
from deckcheck.cli.tables import Styled, coloured_points, table
from deckcheck.core.card import Card
from deckcheck.core.deck import Going
from deckcheck.core.text import counted, listed
from deckcheck.documents.chances import result_json, results_json
from deckcheck.legality.skills import dealt
from deckcheck.odds.chance import GoalResult
from deckcheck.odds.goals import Goal
from deckcheck.odds.openings import Opening, Spread
from deckcheck.odds.survey import GoalOdds, Survey

NO_GOALS = "For the odds of a good hand, add a goal: --goal 'starter + extender or \"Card Name\"'"


def odds_text(survey: Survey) -> str:
    parts = [wrapped(title(survey))]
    if survey.goals:
        parts += [_results_table(survey), "\n".join(map(wrapped, method_notes(survey)))]
        parts += [_copies_text(survey, odds) for odds in survey.goals]
    else:
        parts += [_cards_table(survey), *(_tags_table(each) for each in survey.openings if each.tags)]
        parts.append(wrapped(NO_GOALS))
    return "\n\n".join(parts)


def odds_json(survey: Survey) -> dict[str, object]:
    results = [
        result_json(result) | {"copies": _copies_json(odds, going)}
        for odds in survey.goals
        for going, result in odds.results.items()
    ]
    document = results_json(()) | {"results": results, "counting": " ".join(method_notes(survey))}
    if survey.matchup is not None:
        document["matchup"] = survey.matchup
    if survey.draw_cards:
        document["draw_cards"] = [card.reference for card in survey.draw_cards.played]
    return document | {"openings": [_opening_json(opening) for opening in survey.openings]}


def title(survey: Survey) -> str:
    sided = "" if survey.matchup is None else f", sided against {survey.matchup}"
    return f"{survey.deck.name}: {counted(dealt(survey.deck).total(), 'card')} in the Main Deck{sided}"


def hand_label(opening: Opening) -> str:
    return f"Going {opening.going} ({counted(opening.hand_size, 'card')})"


def dealt_cards(survey: Survey) -> list[Card]:
    """The Main Deck's cards, those with the most copies first."""
    copies = {card: spread.copies for opening in survey.openings for card, spread in opening.cards.items()}
    return sorted(copies, key=lambda card: -copies[card])


def counting_rule(goal: Goal) -> str:
    if goal.once:
        once = f"a card tagged once fills one slot at most ({counted(len(goal.once), 'card')} tagged)"
    else:
        once = "no card is tagged once, so every copy can fill a slot"
    return f"Counting rule: each slot needs its own card; {once}."


def method_notes(survey: Survey) -> Iterator[str]:
    """How the goals' chances were worked out."""
    if not survey.goals:
        return
    yield counting_rule(survey.goals[0].goal)
    chances = [chance for result in survey.results for chance in (result.chance, result.before) if chance]
    if trials := [chance.trials for chance in chances if chance.trials]:
        yield (
            f"Chances marked ~ are too large to count: each is simulated from at least {min(trials):,} "
            "hands, and shown with its 95% interval."
        )
    if survey.draw_cards is None:
        yield "Draw cards are not played; --draw-cards plays them."
        return
    if played := survey.draw_cards.played:
        yield f"A hand that fails plays one draw card, the best it holds: {listed(played, 'or')}."
    else:
        yield "The Main Deck has no draw card to play."
    for card, reason in survey.draw_cards.left_out.items():
        yield f"{card} is not played: {reason}."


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


def chance_headers(survey: Survey) -> list[str]:
    return ["Chance"] if survey.matchup is None else ["Before", "After", "Points"]


def copies_title(survey: Survey, odds: GoalOdds) -> str:
    size = dealt(survey.deck).total()
    plain = ", draw cards not played" if survey.draw_cards else ""
    return (
        f"{odds.goal.name}: points gained with one copy fewer ({size - 1} cards) or more ({size + 1}){plain}"
    )


def copies_headers(odds: GoalOdds) -> list[str]:
    return [f"{going.capitalize()} {step}" for going in odds.copies for step in ("-1", "+1")]


def gain(result: GoalResult) -> float:
    """The points that the side plan gains."""
    return 100 * (result.chance.probability - (result.before or result.chance).probability)


def _results_table(survey: Survey) -> str:
    rows: list[list[object]] = []
    for result in survey.results:
        row: list[object] = [result.goal, result.going, result.hand_size]
        if result.before:
            row += [chance_text(result.before), chance_text(result.chance), coloured_points(gain(result))]
        else:
            row += [Styled(chance_text(result.chance), "bold")]
        rows.append([*row, result.chance.method])
    chances = chance_headers(survey)
    return table(["Goal", "Going", "Hand", *chances, "Method"], rows, right=range(2, 3 + len(chances)))


def _copies_text(survey: Survey, odds: GoalOdds) -> str:
    if not odds.copies:
        return wrapped(f"{odds.goal.name}: one copy fewer or more was not counted for this deck.")
    headers = copies_headers(odds)
    rows = [
        [*map(coloured_points, row), "; ".join(map(str, cards))] for row, cards in copy_points(odds).items()
    ]
    grid = table([*headers, "Each of these cards"], rows, right=range(len(headers)))
    return f"{wrapped(copies_title(survey, odds))}\n{grid}"


def _cards_table(survey: Survey) -> str:
    rows = []
    for card in dealt_cards(survey):
        spreads = [opening.cards.get(card) for opening in survey.openings]
        # After siding, the copies may differ from one turn order to the other.
        copies = dict.fromkeys(str(spread.copies if spread else 0) for spread in spreads)
        rows.append(
            [card, " / ".join(copies), *(percent(each.at_least(1)) if each else "" for each in spreads)]
        )
    headers = [
        "Card",
        "Copies",
        *(f"{each.going.capitalize()} ({each.hand_size})" for each in survey.openings),
    ]
    return f"The chance of opening at least one copy\n{table(headers, rows, right=range(1, len(headers)))}"


def _tags_table(opening: Opening) -> str:
    rows = [
        [
            tag,
            spread.copies,
            f"{spread.average:.2f}",
            percent(spread.at_least(1)),
            *(percent(chance) if chance else "" for chance in spread.exactly),
        ]
        for tag, spread in opening.tags.items()
    ]
    headers = ["Tag", "Copies", "Average", "1+", *map(str, range(opening.hand_size + 1))]
    return (
        f"{hand_label(opening)}: how many a hand holds\n{table(headers, rows, right=range(1, len(headers)))}"
    )


def _copies_json(odds: GoalOdds, going: Going) -> list[dict[str, object]]:
    effects = odds.copies[going].cards if going in odds.copies else ()
    return [{"name": card.reference, "one_fewer": fewer, "one_more": more} for card, fewer, more in effects]


def _opening_json(opening: Opening) -> dict[str, object]:
    def spreads(by_name: Mapping[str, Spread]) -> list[dict[str, object]]:
        return [
            {"name": name, "count": each.copies, "probability": each.at_least(1), "exactly": each.exactly}
            for name, each in by_name.items()
        ]

    return {
        "going": opening.going.value,
        "hand_size": opening.hand_size,
        "cards": spreads({card.reference: spread for card, spread in opening.cards.items()}),
        "tags": spreads(opening.tags),
    }

"""The odds of a deck's opening hands."""

from collections.abc import Iterable

from deckcheck.captions.odds import goal_notes
from deckcheck.core.card import Card
from deckcheck.core.deck import Going
from deckcheck.core.phrases import sentences
from deckcheck.documents.chances import result_json, results_json
from deckcheck.odds.openings import Opening, Spread
from deckcheck.odds.overview import Overview
from deckcheck.odds.survey import GoalOdds, Survey


def odds_json(survey: Survey) -> dict[str, object]:
    """The document of `odds.schema.json`."""
    results = [
        result_json(result) | {"copies": _copies_json(odds, going)}
        for odds in survey.goals
        for going, result in odds.results.items()
    ]
    document = results_json(()) | {"results": results, "counting": str(sentences(*goal_notes(survey)))}
    if survey.matchup is not None:
        document["matchup"] = survey.matchup
    if survey.draw_cards:
        document["draw_cards"] = _names(survey.draw_cards.played)
    if survey.unread:
        document["unread"] = _names(survey.unread.cards)
    if survey.overviews:
        document["overviews"] = [_overview_json(overview) for overview in survey.overviews]
    return document | {"openings": [_opening_json(opening) for opening in survey.openings]}


def _copies_json(odds: GoalOdds, going: Going) -> list[dict[str, object]]:
    effects = odds.copies[going].cards if going in odds.copies else ()
    return [{"name": card.reference, "one_fewer": fewer, "one_more": more} for card, fewer, more in effects]


def _opening_json(opening: Opening) -> dict[str, object]:
    return {
        "going": opening.going.value,
        "hand_size": opening.hand_size,
        "cards": [_spread_json(card.reference, spread) for card, spread in opening.cards.items()],
        "tags": [_spread_json(tag, spread) for tag, spread in opening.tags.items()],
    }


def _overview_json(overview: Overview) -> dict[str, object]:
    roles = [
        _spread_json(role, spread) | {"cards": _names(cards)}
        for role, (cards, spread) in overview.roles.items()
    ]
    key_cards = [
        _spread_json(card.reference, alone)
        | {"searchers": _names(searchers), "with_searchers": reached.at_least(1)}
        for card, (alone, searchers, reached) in overview.key_cards.items()
    ]
    repeatable = [_spread_json(card.reference, spread) for card, spread in overview.repeatable.items()]
    return {
        "going": overview.going.value,
        "hand_size": overview.hand_size,
        "roles": roles,
        "key_cards": key_cards,
        "repeats": {"probability": overview.repeat, "cards": repeatable},
    }


def _spread_json(name: str, spread: Spread) -> dict[str, object]:
    return {
        "name": name,
        "count": spread.copies,
        "probability": spread.at_least(1),
        "exactly": spread.exactly,
    }


def _names(cards: Iterable[Card]) -> list[str]:
    return [card.reference for card in cards]

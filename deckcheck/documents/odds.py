"""The odds of a deck's opening hands."""

from collections.abc import Mapping

from deckcheck.captions.odds import method_notes
from deckcheck.core.deck import Going
from deckcheck.core.phrases import sentences
from deckcheck.documents.chances import result_json, results_json
from deckcheck.odds.openings import Opening, Spread
from deckcheck.odds.survey import GoalOdds, Survey


def odds_json(survey: Survey) -> dict[str, object]:
    """The document of `odds.schema.json`."""
    results = [
        result_json(result) | {"copies": _copies_json(odds, going)}
        for odds in survey.goals
        for going, result in odds.results.items()
    ]
    document = results_json(()) | {"results": results, "counting": str(sentences(*method_notes(survey)))}
    if survey.matchup is not None:
        document["matchup"] = survey.matchup
    if survey.draw_cards:
        document["draw_cards"] = [card.reference for card in survey.draw_cards.played]
    return document | {"openings": [_opening_json(opening) for opening in survey.openings]}


def _copies_json(odds: GoalOdds, going: Going) -> list[dict[str, object]]:
    effects = odds.copies[going].cards if going in odds.copies else ()
    return [{"name": card.reference, "one_fewer": fewer, "one_more": more} for card, fewer, more in effects]


def _opening_json(opening: Opening) -> dict[str, object]:
    return {
        "going": opening.going.value,
        "hand_size": opening.hand_size,
        "cards": _spreads_json({card.reference: spread for card, spread in opening.cards.items()}),
        "tags": _spreads_json(opening.tags),
    }


def _spreads_json(by_name: Mapping[str, Spread]) -> list[dict[str, object]]:
    return [
        {"name": name, "count": each.copies, "probability": each.at_least(1), "exactly": each.exactly}
        for name, each in by_name.items()
    ]

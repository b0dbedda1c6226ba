"""The best Side Deck, and the match log."""

from typing import Any

from deckcheck.app.siding.matches import MatchLog
from deckcheck.siding.fifteen.choosing import Choice

VERSION = 1


def choice_json(choice: Choice) -> dict[str, Any]:
    """The document of `side-build.schema.json`."""
    return {
        "version": VERSION,
        "side": {card.reference: copies for card, copies in choice.side.items()},
        "score": choice.score,
        "optimal": choice.is_proved,
        "adds": {pick.card.reference: pick.adds for pick in choice.picks},
        "misses": [
            {"card": card.reference, "replaces": replaces and replaces.reference, "loses": replaces and loses}
            for card, replaces, loses in choice.misses
        ],
        "left_out": {card.reference: str(why) for card, why in choice.barred.items()},
    }


def log_json(log: MatchLog) -> dict[str, Any]:
    """The document of `side-log.schema.json`."""
    rounds = [
        {"date": day.isoformat(), "matchup": matchup, "going": going.value, "result": result.value}
        for _, day, matchup, going, result in log.rounds
    ]
    matchups = [
        {
            "matchup": matchup,
            "share": share,
            **record._asdict(),
            "win_rate": record.rate.probability,
            "interval": list(record.rate.interval),
        }
        for matchup, share, record, _ in log.matchups
    ]
    return {"version": VERSION, "rounds": rounds, "matchups": matchups}

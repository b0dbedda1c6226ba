"""Hands, goldfish games, trials and rulings."""

from collections.abc import Iterable, Mapping

from deckcheck.app.playing.dealing import Hands
from deckcheck.app.playing.game import RulingStep, Setup
from deckcheck.app.playing.line_trials import LineTrials
from deckcheck.app.playing.lines import LineStep, Searched
from deckcheck.app.playing.rulings import Ruling
from deckcheck.app.playing.sitting import Sitting
from deckcheck.app.playing.trials import Trials
from deckcheck.core.card import Card
from deckcheck.core.deck import Deck
from deckcheck.core.message import Message
from deckcheck.documents.chances import result_json
from deckcheck.documents.positions import position_json
from deckcheck.duel.flow.engine import Duel


def hands_json(setup: Setup, hands: Hands) -> dict[str, object]:
    first, *others = (
        {"seed": seed, "hand": [_card_json(setup.deck, card) for card in hand]}
        for seed, hand in hands.items()
    )
    document = {"version": 1, **first, "going": setup.going.value, "matchup": setup.matchup}
    return {**document, "more": others} if others else document


def _card_json(deck: Deck, card: Card) -> dict[str, object]:
    return {"name": card.reference, "passcode": card.passcode, "tags": sorted(deck.tags.get(card, ()))}


def sitting_json(sitting: Sitting) -> dict[str, object]:
    question = sitting.question()
    return {
        "version": 1,
        "seed": sitting.seed,
        "going": sitting.setup.going.value,
        "log": list(map(str, sitting.table.log())),
        "position": position_json(sitting.table.duel),
        "prompt": str(question.prompt),
        "actions": [str(option.label) for option in question.options],
    }


def trials_json(trials: Trials) -> dict[str, object]:
    turns = None if trials.figures is None else [each._asdict() for each in trials.figures]
    extras = {
        "seed": trials.seed,
        "matchup": trials.setup.matchup,
        "turns": turns,
        "through": trials.threat and trials.threat.reference,
        "lines": list(map(_line_trials_json, trials.lines)) or None,
        "logs": [{"goal": goal, "log": list(map(str, log))} for goal, log in trials.logs] or None,
    }
    bounded = {each.goal: {"lower_bound": each.is_lower_bound} for each in trials.lines}
    results = [result_json(result) | bounded.get(result.goal, {}) for result in trials.results]
    return {"version": 1, "results": results} | {
        key: value for key, value in extras.items() if value is not None
    }


def _line_trials_json(trials: LineTrials) -> dict[str, object]:
    return {
        "goal": trials.goal,
        "cut": trials.cut,
        "unread": _names(trials.unread),
        "starters": _names(trials.starters),
        "pairs": list(map(_names, trials.pairs)),
        "failed": [
            {"game": game, "seed": seed, "hand": _names(hand)} for game, seed, hand in trials.failures
        ],
    }


def line_json(searched: Searched) -> dict[str, object]:
    document = {
        "version": 1,
        "found": searched.found,
        "exhaustive": searched.is_complete,
        "commands": searched.commands,
        "unread": _names(searched.unread),
        "seed": searched.seed,
        "going": searched.setup.going.value,
        "hand": _names(searched.hand),
        "steps": _steps_json(searched.steps if searched.found else ()),
    }
    if not searched.threat:
        return document
    stopped = searched.stopped_at and {"step": searched.stopped_at, "steps": _steps_json(searched.steps)}
    return document | {
        "through": searched.threat.reference,
        "interruptions": [
            {"step": step, "steps": _steps_json(steps)} for step, steps in searched.interruptions
        ],
        "stopped": stopped,
    }


def _steps_json(steps: Iterable[LineStep]) -> list[dict[str, object]]:
    return [{"play": str(step.label), "events": list(map(str, step.events))} for step in steps]


def _names(cards: Iterable[Card]) -> list[str]:
    return [card.reference for card in cards]


def scenarios_json(titles: Mapping[str, Message]) -> dict[str, object]:
    return {
        "version": 1,
        "scenarios": [{"name": name, "title": str(title)} for name, title in titles.items()],
    }


def ruling_json(ruling: Ruling) -> dict[str, object]:
    played = ruling.played
    waiting = {"waiting": str(played.waiting) or None} if isinstance(played.end, Duel) else {}
    return {
        "version": 1,
        "title": str(ruling.title),
        "format": ruling.format.id,
        "date": ruling.format.day.isoformat(),
        "allowed": not played.refusals,
        "opening": list(map(str, played.opening)),
        "steps": list(map(_step_json, played.steps)),
        "position": position_json(played.end) | waiting,
        "unscripted": [card.reference for card in played.unscripted],
    }


def _step_json(step: RulingStep) -> dict[str, object]:
    return {
        "action": str(step.action),
        "turn": step.turn,
        "moment": step.moment,
        "allowed": step.refused is None,
        "grounds": str(step.grounds),
        "refusal": step.refused and {key: str(value) for key, value in step.refused._asdict().items()},
        "events": list(map(str, step.events)),
        "then": list(map(str, step.then)),
    }

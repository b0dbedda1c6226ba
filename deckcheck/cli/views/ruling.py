"""A ruling, in words and in JSON, whatever the game."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from deckcheck.cli.prose import wrapped
from deckcheck.core.card import Card
from deckcheck.core.text import counted, listed, printable
from deckcheck.legality.formats import Format


class Refused(NamedTuple):
    code: str
    reason: str
    rule: str


class RulingStep(NamedTuple):
    action: str
    turn: int
    moment: str
    """A stable name."""
    moment_label: str
    grounds: str = ""
    refused: Refused | None = None
    events: Sequence[str] = ()
    then: Sequence[str] = ()
    """What followed as the players passed, before the next action."""


class Snapshot(NamedTuple):
    """A position, as lines to show and as a JSON object."""

    lines: Sequence[str]
    json: Mapping[str, object]


class Ruling(NamedTuple):
    start: Snapshot
    opening: Sequence[str]
    """What happened before the first action."""
    steps: Sequence[RulingStep]
    end: Snapshot
    unscripted: Sequence[Card] = ()

    @property
    def refusals(self) -> int:
        return sum(step.refused is not None for step in self.steps)


def ruling_json(title: str, rules: Format, ruling: Ruling) -> dict[str, object]:
    steps = [
        {
            "action": step.action,
            "turn": step.turn,
            "moment": step.moment,
            "allowed": step.refused is None,
            "grounds": step.grounds,
            "refusal": step.refused._asdict() if step.refused else None,
            "events": list(step.events),
            "then": list(step.then),
        }
        for step in ruling.steps
    ]
    return {
        "version": 1,
        "title": title,
        "format": rules.id,
        "date": rules.day.isoformat(),
        "allowed": not ruling.refusals,
        "opening": list(ruling.opening),
        "steps": steps,
        "position": ruling.end.json,
        "unscripted": [card.reference for card in ruling.unscripted],
    }


def ruling_text(title: str, rules: Format, ruling: Ruling) -> str:
    lines = [wrapped(title), f"{printable(rules.name)} rules on {rules.day}.", ""]
    lines += _snapshot("Start", ruling.start)
    lines += [wrapped(event, 4, 2) for event in ruling.opening]
    for number, step in enumerate(ruling.steps, start=1):
        lines += ["", *_step(number, step)]
    lines += ["", *_snapshot("End", ruling.end), ""]
    if ruling.unscripted:
        lines.append(wrapped(f"No script, so only the general rules apply: {listed(ruling.unscripted)}."))
    refused = [number for number, step in enumerate(ruling.steps, start=1) if step.refused]
    verdict = f"{counted(len(refused), 'action')} refused: {listed(refused)}."
    return "\n".join([*lines, verdict if refused else "Every action is allowed."])


def _snapshot(heading: str, snapshot: Snapshot) -> Iterator[str]:
    first, *rest = snapshot.lines
    yield wrapped(f"{heading}: {first}")
    for line in rest:
        yield wrapped(line, 2, 2)


def _step(number: int, step: RulingStep) -> Iterator[str]:
    yield wrapped(f"{number:>2}. {step.action}  [{step.moment_label}]", 0, 4)
    if step.refused:
        yield wrapped(f"REFUSED ({step.refused.code}). {step.refused.reason}", 4)
        yield wrapped(f"Rule: {step.refused.rule}", 4)
    elif step.grounds:
        yield wrapped(f"Allowed. {step.grounds}", 4)
    for event in step.events:
        yield wrapped(f"- {event}", 4, 2)
    if step.then:
        yield "    Then, as the players pass:"
    for event in step.then:
        yield wrapped(f"- {event}", 4, 2)

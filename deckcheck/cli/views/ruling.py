"""A ruling, whatever the game."""

from collections.abc import Iterator, Mapping, Sequence

from deckcheck.app.playing.game import RulingStep
from deckcheck.app.playing.rulings import Ruling
from deckcheck.captions.playing import caveat, position_lines, rules_used, verdict
from deckcheck.cli.prose import wrapped
from deckcheck.cli.tables import table
from deckcheck.core.message import Message, tr
from deckcheck.core.text import printable


def scenarios_text(titles: Mapping[str, Message]) -> str:
    return table([tr("Scenario"), tr("Question")], titles.items())


def ruling_text(ruling: Ruling) -> str:
    played = ruling.played
    (start, *at_start), (end, *at_end) = (
        position_lines(played.start),
        position_lines(played.end, played.waiting),
    )
    lines = [wrapped(ruling.title), printable(rules_used(ruling)), ""]
    lines += [wrapped(tr("Start: {moment}", moment=start)), *(wrapped(line, 2, 2) for line in at_start)]
    lines += [wrapped(event, 4, 2) for event in played.opening]
    for number, step in enumerate(played.steps, start=1):
        lines += ["", *_step(number, step)]
    lines += ["", wrapped(tr("End: {moment}", moment=end)), *(wrapped(line, 2, 2) for line in at_end), ""]
    if unscripted := caveat(played):
        lines.append(wrapped(unscripted))
    return "\n".join([*lines, printable(verdict(played))])


def _step(number: int, step: RulingStep) -> Iterator[str]:
    yield wrapped(f"{number:>2}. {step.action.worded()}  [{step.moment_label.worded()}]", 0, 4)
    if refused := step.refused:
        yield wrapped(tr("REFUSED ({code}). {reason}", code=refused.code, reason=refused.reason), 4)
        yield wrapped(tr("Rule: {rule}", rule=refused.rule), 4)
    elif step.grounds:
        yield wrapped(tr("Allowed. {grounds}", grounds=step.grounds), 4)
    yield from _events(step.events)
    if step.then:
        yield f"    {tr('Then, as the players pass:')}"
    yield from _events(step.then)


def _events(events: Sequence[Message]) -> list[str]:
    return [wrapped(f"- {event.worded()}", 4, 2) for event in events]

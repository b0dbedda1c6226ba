"""Opening hands, lines, and the results of goldfish trials."""

from collections.abc import Iterable, Sequence

from deckcheck.app.playing.dealing import Hands
from deckcheck.app.playing.game import Setup
from deckcheck.app.playing.line_trials import LineTrials
from deckcheck.app.playing.lines import LineStep, Searched
from deckcheck.app.playing.trials import Trials
from deckcheck.captions import lines, playing
from deckcheck.cli.prose import wrapped
from deckcheck.cli.tables import table
from deckcheck.core.message import Message, tr
from deckcheck.core.text import printable


def hands_text(setup: Setup, hands: Hands) -> str:
    parts = []
    for seed, hand in hands.items():
        cards = table(playing.HAND_HEADERS, playing.hand_rows(setup.deck, hand))
        parts.append(f"{printable(playing.deal_heading(setup, seed))}\n{cards}")
    return "\n\n".join(parts)


def trials_text(trials: Trials) -> str:
    parts = []
    if (figures := trials.figures) is not None:
        by_turn = table(playing.FIGURE_HEADERS, map(playing.figure_row, figures), right=range(5))
        parts.append(f"{by_turn}\n{printable(playing.figures_summary(figures))}")
    if trials.results:
        parts.append(table(playing.RESULT_HEADERS, map(playing.result_row, trials.results), right=(1, 2)))
    if trials.threat:
        parts.append(wrapped(tr("The opponent uses {card} at the worst moment.", card=trials.threat)))
    parts += [_searches_text(trials, each) for each in trials.lines]
    parts += [_paragraph(lines.unread_note(trials.setup, each.unread)) for each in trials.lines[:1]]
    parts.append(_paragraph(trials.note))
    for goal, log in trials.logs:
        heading = tr("The game, played for {goal}:", goal=goal) if goal else tr("The game:")
        parts.append("\n".join([wrapped(heading), *_bullets(log, 0)]))
    return "\n".join([printable(playing.trials_heading(trials)), "\n\n".join(filter(None, parts))])


def _searches_text(trials: Trials, tried: LineTrials) -> str:
    before = (playing.before_siding(result) for result in trials.results if result.goal == tried.goal)
    rows = [printable(tried.goal)] if len(trials.results) > 1 else []
    rows += [wrapped(each, hanging=2) for each in (*before, *lines.trial_lines(tried)) if each]
    if tried.failures:
        rows += [tr("Some hands that failed:"), *_bullets(map(lines.failure_line, tried.failures), 0)]
    return "\n".join(rows)


def line_text(searched: Searched) -> str:
    heading = playing.deal_heading(searched.setup, searched.seed)
    parts = [
        _paragraph(heading, lines.hand_line(searched)),
        _paragraph(lines.verdict(searched), lines.stop_line(searched)) + _steps_text(searched.steps),
        *(
            _paragraph(lines.interruption_heading(searched, each)) + _steps_text(each.steps, each.step)
            for each in searched.interruptions
        ),
        _paragraph(lines.threat_note(searched), lines.unread_note(searched.setup, searched.unread)),
    ]
    return "\n\n".join(filter(None, parts))


def _steps_text(steps: Sequence[LineStep], first: int = 1) -> str:
    rows = []
    for number, step in enumerate(steps, start=first):
        rows += [wrapped(f"{number:>3}. {step.label.worded()}", hanging=5), *_bullets(step.events, 5)]
    return "".join(f"\n{row}" for row in rows)


def _bullets(events: Iterable[Message], indent: int) -> list[str]:
    return [wrapped(f"- {event.worded()}", indent, hanging=2) for event in events]


def _paragraph(*messages: Message) -> str:
    return "\n".join(wrapped(message) for message in messages if message)

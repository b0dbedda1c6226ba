"""`deckcheck side drill` and `side log`."""

import sys
from contextlib import suppress
from itertools import count, islice

import click

from deckcheck.app.siding import drilling, matches
from deckcheck.app.workspace import OpenDeck, Workspace
from deckcheck.captions.side import practice as words
from deckcheck.captions.side.pocket import IN, OUT
from deckcheck.cli.commands.side.shares import field_option, share_option, shares_from
from deckcheck.cli.help import command
from deckcheck.cli.loading import open_deck
from deckcheck.cli.options import DECK, going_option, json_option, with_workspace
from deckcheck.cli.output import is_interactive, note, note_error, notes, say, show, show_json
from deckcheck.cli.views.side.plans import heading
from deckcheck.cli.views.side.practice import log_text, marked_text
from deckcheck.core.deck import Going, Plan
from deckcheck.core.errors import InputError
from deckcheck.core.message import Message, tr
from deckcheck.documents.fifteen import log_json
from deckcheck.siding.plans import title_of
from deckcheck.siding.record import Score
from deckcheck.siding.swap import Swap

_LEAVE = ("quit", "q", "exit", "quitter")


@command
@click.argument("source", metavar="DECK", type=DECK)
@click.argument("matchup", required=False)
@going_option()
@click.option(
    "-n", "--count", "most", type=click.IntRange(min=1), metavar="N", help="Stop after N questions."
)
@share_option
@field_option()
@with_workspace
def drill(
    workspace: Workspace,
    source: str,
    matchup: str | None,
    going: Going | None,
    most: int | None,
    shares: tuple[str, ...],
    fields: tuple[str, ...],
) -> None:
    """Learn your plans by heart. Those that you miss, and will meet most, come back sooner.

    \b
    deckcheck side drill swordsoul
    """
    opened = open_deck(workspace, source)
    weights, marks = shares_from(workspace, opened, shares, fields), []
    state = drilling.drill(workspace, opened, matchup, going, weights)
    notes(state.notes)
    say(
        Message(
            'Type what goes out, then what comes in, as "2 ash, veiler". An empty line is no card; quit ends.'
        )
    )
    with suppress(EOFError):
        for _ in islice(count(), most):
            show(f"\n{heading(title_of(state.question))}")
            marked = drilling.answer(workspace, opened, state.question, _ask(opened, state.question))
            marks.append(marked.is_right)
            show(marked_text(marked))
            state = drilling.drill(workspace, opened, matchup, going, weights)
    show()
    say(Message("Right answers: {right} of {count}.", right=sum(marks), count=len(marks)))
    say(words.known_text(state.progress))


def _ask(opened: OpenDeck, plan: Plan) -> Swap:
    """A name that is unclear is asked again, and costs no mark."""
    while True:
        typed = [_line(label) for label in (OUT, IN)]
        try:
            return drilling.typed_answer(opened, plan, *([text] if text else [] for text in typed))
        except InputError as error:
            note_error(error.message)


def _line(label: Message) -> str:
    if is_interactive():
        text = input(f"{label.worded()}> ")
    elif not (text := sys.stdin.buffer.readline().decode(errors="replace")):
        raise EOFError
    if text.strip().lower() in _LEAVE:
        raise EOFError
    return text.strip()


@command
@click.argument("source", metavar="DECK", type=DECK)
@click.argument("matchup", required=False)
@going_option()
@click.option("--result", type=click.Choice(Score, case_sensitive=False), help="How the round ended for you.")
@click.option("--undo", is_flag=True, help="Remove the last round.")
@json_option
@with_workspace
def log(
    workspace: Workspace,
    source: str,
    matchup: str | None,
    going: Going | None,
    result: Score | None,
    undo: bool,
    as_json: bool,
) -> None:
    """Record a round, or show your record by matchup.

    \b
    deckcheck side log swordsoul Labrynth --going second --result win
    deckcheck side log swordsoul
    """
    given = [each is not None for each in (matchup, going, result)]
    if any(given) and (undo or not all(given)):
        raise click.UsageError(
            tr("To record a round, give its matchup, --going and --result, and no --undo.")
        )
    opened, tell = open_deck(workspace, source, quiet=True), note if as_json else say
    if undo:
        tell(Message("Removed: {round}.", round=words.round_text(matches.forget_round(workspace, opened))))
    elif matchup is not None and going and result:
        played = matches.log_round(workspace, opened, matchup, going, result)
        tell(Message("Recorded: {round}.", round=words.round_text(played)))
    found = matches.match_log(workspace, opened)
    if as_json:
        show_json(log_json(found))
    elif found.rounds:
        show(f"{log_text(found)}\n")
        say(Message("To use these matchups as shares, add --met to `side audit` or `side wishes`."))
    else:
        say(matches.no_rounds(found.deck))

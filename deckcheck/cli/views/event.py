"""A whole event, for the terminal."""

from collections.abc import Iterator, Sequence

from click import style

from deckcheck.app.events.checking import Checked
from deckcheck.captions.event import event_notes, id_caption, summary, talk_heading, to_talk_to
from deckcheck.cli.prose import wrapped
from deckcheck.cli.views.check import finding_line, verdict_text
from deckcheck.core.message import Prose, tr
from deckcheck.core.phrases import Joined
from deckcheck.core.text import printable
from deckcheck.legality.lists.banlist import Unit


def event_report(event: Sequence[Checked]) -> str:
    """The decks that are fine come first, so that the others are what stays on the screen."""
    fine = [each for each in event if not each.needs_a_word]
    others = to_talk_to(event)
    blocks = [
        "\n".join(line for each in fine for line in _deck_lines(each, with_source=False)),
        "\n".join([style(summary(event).worded(), bold=True), *map(wrapped, event_notes(event))]),
        style(talk_heading(len(others)).worded() if others else tr("No player to talk to."), bold=True),
        *("\n".join(_deck_lines(each, with_source=True)) for each in others),
    ]
    return "\n\n".join(filter(None, blocks))


def _deck_lines(checked: Checked, *, with_source: bool) -> Iterator[str]:
    result = checked.result
    details: list[Prose] = [id_caption(checked.player_id)] if checked.player_id else []
    if not result.error:
        details.append("/".join(map(str, result.counts.values())))
        details += [Unit.POINTS.status(result.points)] if result.points is not None else []
        details += [result.source] if with_source else []
    name = style(printable(checked.player), bold=True)
    yield f"{verdict_text(result.verdict)}  {name}  {style(printable(Joined(' · ', details)), dim=True)}"
    if result.error:
        yield wrapped(result.error, 2)
    yield from map(finding_line, checked.own_findings)

"""A whole event in words."""

from collections import Counter
from collections.abc import Sequence

from deckcheck.app.events.checking import Checked
from deckcheck.captions.check import rules_caption
from deckcheck.core.finding import Verdict
from deckcheck.core.message import Advice, Message, Plural
from deckcheck.core.phrases import Joined, located, sentences


def summary(event: Sequence[Checked]) -> Message:
    """`12 decks: 9 legal, 3 illegal`."""
    verdicts = Counter(each.result.verdict for each in event)
    parts = [_with_verdict(verdict, verdicts[verdict]) for verdict in Verdict if verdicts[verdict]]
    return located(_decks(len(event)), Joined(", ", parts))


def event_notes(event: Sequence[Checked]) -> list[Message]:
    """What the decks were judged by, and what holds for them all."""
    read = [each for each in event if each.result.verdict is not Verdict.UNREADABLE] or event
    regulations = Counter(each.result.regulation for each in read)
    shared = dict.fromkeys(finding.message for each in event for finding in each.shared_findings)
    if len(regulations) == 1:
        return [*map(rules_caption, regulations), *shared]
    mixed = sentences(
        Message("Some files name their own format."),
        Advice("one-format", "Choose a format to judge every deck by the event's."),
    )
    return [
        *(located(rules_caption(each), _decks(decks)) for each, decks in regulations.items()),
        mixed,
        *shared,
    ]


def to_talk_to(event: Sequence[Checked]) -> list[Checked]:
    return [each for each in event if each.needs_a_word]


def talk_heading(players: int) -> Message:
    return Message("Players to talk to ({count})", count=players)


def id_caption(player_id: str) -> Message:
    return Message("id {player_id}", player_id=player_id)


def _decks(count: int) -> Message:
    return Plural("{count:,} deck", "{count:,} decks", count)


def _with_verdict(verdict: Verdict, decks: int) -> Message:
    return {
        Verdict.LEGAL: Plural("{count:,} legal", "{count:,} legal", decks),
        Verdict.ILLEGAL: Plural("{count:,} illegal", "{count:,} illegal", decks),
        Verdict.UNVERIFIED: Plural("{count:,} unverified", "{count:,} unverified", decks),
        Verdict.UNREADABLE: Plural("{count:,} unreadable", "{count:,} unreadable", decks),
    }[verdict]

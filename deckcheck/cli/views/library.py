"""Saved decks in the terminal: the list, a deck's log, and what an edit did."""

from collections.abc import Iterable, Mapping, Sequence

from click import style

from deckcheck.app.library.changes import Changed
from deckcheck.app.library.decks import ListedDeck, Logged
from deckcheck.app.workspace import Result
from deckcheck.captions.library import change_line, local_time, sizes_of
from deckcheck.cli.prose import wrapped
from deckcheck.cli.tables import Styled, table
from deckcheck.cli.views.check import VERDICT_COLOURS, counts_line, finding_lines, rules_line, verdict_text
from deckcheck.core.card import Card
from deckcheck.core.deck import Deck, Section
from deckcheck.core.message import Message, Word, tr
from deckcheck.core.text import printable

_SECTIONS = tuple(section.short for section in Section)


def change_text(changed: Changed) -> str:
    """What was saved; the verdict, and what it was; the problems that are gone, and those that there are."""
    before, after = changed.former, changed.result
    lines = [printable(change_line(changed))]
    if after.error:
        return "\n".join([*lines, f"{_verdict(before, after)} · {printable(after.error)}"])
    lines.append(f"{_verdict(before, after)} · {counts_line(after)} · {rules_line(after.regulation)}")
    if changed.changes_cards:
        tick = style("✓", fg="green", bold=True)
        lines += [
            f"  {tick} {printable(Message('Fixed: {problem}', problem=each.problem))}"
            for each in changed.fixed
        ]
        former = before.findings if before else ()
        lines += finding_lines([each for each in after.findings if each.is_problem or each not in former])
    return "\n".join(lines)


def decks_text(decks: Sequence[ListedDeck]) -> str:
    """The verdicts, and below them what is wrong with each deck."""
    rows = [
        (
            result.name,
            "" if result.error else result.regulation.format.name,
            *result.counts.values(),
            revision.number,
            Styled(result.verdict.label, VERDICT_COLOURS[result.verdict]),
        )
        for revision, result in decks
    ]
    day = tr("On {day}", day=decks[0].result.regulation.format.day)
    lines = [table((tr("Deck"), tr("Format"), *_SECTIONS, tr("Revision"), day), rows, right=(2, 3, 4, 5))]
    for _, result in decks:
        told = [
            each.message for each in result.findings if each.is_problem or each.code == "upcoming-banlist"
        ]
        if told or result.error:
            lines.append(f"\n{style(printable(result.name), bold=True)}")
            lines += [wrapped(message, 2, 2) for message in told or [result.error]]
    stale = {
        each.message: None for _, result in decks for each in result.findings if each.code == "stale-banlist"
    }
    return "\n".join([*lines, *(f"\n{wrapped(message)}" for message in stale)])


def deleted_text(decks: Iterable[ListedDeck]) -> str:
    rows = [(revision.name, local_time(revision)) for revision, _ in decks]
    return table((tr("Deleted deck"), tr("Last changed")), rows)


def log_text(log: Sequence[Logged]) -> str:
    labels = [tr("Label")] if any(revision.label for revision, _ in log) else []
    rows = [
        (each.number, local_time(each), *sizes_of(each), *([each.label] if labels else []), summary)
        for each, summary in log
    ]
    headers = (tr("Revision"), tr("When"), *_SECTIONS, *labels, Word("of a deck", "Change"))
    return table(headers, rows, right=(0, 2, 3, 4))


def tags_text(deck: Deck, cards: Iterable[Card]) -> str:
    copies = deck.copies()
    columns = {tr("Tags"): deck.tags}
    if any(card in deck.common_tags for card in copies):
        columns[tr("In every deck")] = deck.common_tags
    rows = [
        (copies[card], card, *(", ".join(sorted(tags.get(card, ()))) for tags in columns.values()))
        for card in cards
    ]
    return table((tr("Copies"), tr("Card"), *columns), rows, right=(0,))


def goals_text(deck: Deck, goals: Mapping[str, str]) -> str:
    if goals:
        return table((tr("Goal"), tr("A hand with")), goals.items())
    return printable(
        Message(
            "{deck} has no goals yet. Save one with `deckcheck deck goal NAME GOAL_NAME TEXT`.",
            deck=deck.name,
        )
    )


def _verdict(before: Result | None, after: Result) -> str:
    verdict = verdict_text(after.verdict)
    if before is None:
        return verdict
    if before.verdict is after.verdict:
        return tr("Still {verdict}", verdict=verdict)
    return tr("Now {verdict} (was {former})", verdict=verdict, former=before.verdict.label)

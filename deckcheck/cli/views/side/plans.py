"""Side plans: a swap, the judge's check, the list of plans and the audit."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from click import style

from deckcheck.app.siding.plans import Sided
from deckcheck.captions.chances import chance_text
from deckcheck.captions.odds import BEFORE_AND_AFTER, GOAL
from deckcheck.captions.side import plans as words
from deckcheck.cli.prose import wrapped
from deckcheck.cli.tables import coloured_points, table
from deckcheck.cli.views.check import counts_line, finding_lines, rules_line, verdict_text
from deckcheck.core.card import Card
from deckcheck.core.deck import Deck, Plan, Section
from deckcheck.core.message import Message, Prose, Word, shown, tr
from deckcheck.core.text import printable
from deckcheck.odds.changes import GoalChange
from deckcheck.siding.audit import Audit
from deckcheck.siding.guide import Review
from deckcheck.siding.plans import by_matchup, title_of
from deckcheck.siding.rules import problems_of
from deckcheck.siding.swap import SidingOutcome, Swap, Verification

_SWAP_LABELS = {Word("siding", "OUT"): "red", Word("siding", "IN"): "green"}
_DIFFERENCE_LABELS = {Word("copies", "Missing"): "red", Word("copies", "Not registered"): "red"}


def heading(text: Prose) -> str:
    return style(printable(text), bold=True)


def review_text(review: Review) -> str:
    plan = review.plan
    return _plan_text(title_of(plan), Swap(plan.cards_out, plan.cards_in), plan.note, review.changes)


def sided_text(sided: Sided) -> str:
    result = sided.opened.result()
    verdict = f"{verdict_text(result.verdict)} · {counts_line(result)} · {rules_line(result.regulation)}"
    parts = [
        _plan_text(words.sided_title(sided), sided.swap, sided.plan.note, sided.changes),
        _plan_text(words.WAY_BACK, sided.way_back),
        "\n".join([tr("Sided deck: {verdict}", verdict=verdict), *finding_lines(result.findings)]),
    ]
    return "\n\n".join(parts)


def plans_text(deck: Deck, plans: Iterable[Plan]) -> str:
    blocks = []
    for plan in (plan for group in by_matchup(plans).values() for plan in group):
        block = _plan_text(title_of(plan), Swap(plan.cards_out, plan.cards_in))
        label = style(tr("Stale:"), fg="yellow", bold=True)
        stale = [f"  {label} {printable(each)}" for each in problems_of(deck, plan)]
        blocks.append("\n".join([block, *_note_lines(plan.note), *stale]))
    return "\n\n".join(blocks)


def verification_text(verification: Verification) -> str:
    outcome, swap, missing, unregistered, problems = verification
    verdict, meaning = map(printable, words.OUTCOMES[outcome])
    lines = [f"{style(verdict, fg='green' if verification.passes else 'red', bold=True)}  {meaning}"]
    lines += [f"  {style('✗', fg='red', bold=True)} {printable(problem)}" for problem in problems]
    lines += _copies_lines(_DIFFERENCE_LABELS, (missing, unregistered))
    if outcome is not SidingOutcome.NOT_REGISTERED:
        lines += _copies_lines(_SWAP_LABELS, swap)
    return "\n".join(lines)


def audit_text(audit: Audit) -> str:
    lines = [f"{heading(audit.guide.deck.name)}  {words.audit_summary(audit).worded()}"]
    for code, group in groupby(audit.remarks(), key=lambda remark: remark.code):
        lines.append(f"\n{heading(words.REMARK_HEADINGS[code])}")
        lines += [wrapped(words.remark_text(remark), 2, 2) for remark in group]
    if rows := [(cards, shown(share, ".0%"), matchups) for cards, share, matchups in words.side_uses(audit)]:
        lines.append(f"\n{table(words.SIDE_USE_HEADERS, rows, right=(1,))}")
    if notes := audit.unread().notes():
        lines += ["", *map(wrapped, notes)]
    return "\n".join(lines)


def _plan_text(title: Message, swap: Swap, note: str = "", changes: Sequence[GoalChange] = ()) -> str:
    moves = list(_copies_lines(_SWAP_LABELS, swap)) or [f"  {tr('No change.')}"]
    parts = ["\n".join([heading(title), *moves])]
    if note:
        parts.append("\n".join(_note_lines(note)))
    if changes:
        rows = [
            (each.goal, chance_text(each.before), chance_text(each.after), coloured_points(each.points))
            for each in changes
        ]
        parts.append(table((GOAL, *BEFORE_AND_AFTER), rows, right=(1, 2, 3)))
    return "\n\n".join(parts)


def _note_lines(note: str) -> list[str]:
    return [f"  {printable(line)}" for line in note.splitlines()]


def _copies_lines(colours: Mapping[Word, str], groups: Iterable[Mapping[Card, int]]) -> Iterator[str]:
    """Each group under its label."""
    width = max(len(label.worded()) for label in colours)
    for (label, colour), copies in zip(colours.items(), groups, strict=True):
        margin = style(label.worded().ljust(width), fg=colour, bold=True)
        for card, count in copies.items():
            extra = (
                style(f" ({Section.EXTRA.label.worded()})", dim=True) if card.is_extra_deck_monster else ""
            )
            yield f"  {margin}  {count} {printable(card)}{extra}"

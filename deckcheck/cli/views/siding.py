"""Side plans in the terminal and as JSON: a swap, the judge's check, the list of plans and the audit."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from click import style

from deckcheck.captions.chances import chance_text
from deckcheck.cli.prose import wrapped
from deckcheck.cli.tables import coloured_points, table
from deckcheck.core.card import Card
from deckcheck.core.deck import Deck, Plan, Section
from deckcheck.core.text import counted, printable
from deckcheck.odds.changes import GoalChange
from deckcheck.siding.audit import Audit, Remark
from deckcheck.siding.plans import by_matchup, title_of
from deckcheck.siding.rules import problems_of
from deckcheck.siding.swap import Outcome, Swap, Verification

VERSION = 1
_OUTCOMES = {
    Outcome.IDENTICAL: ("IDENTICAL", "The presented deck is the registered list."),
    Outcome.LEGALLY_SIDED: ("LEGALLY SIDED", "The registered cards, and every section has its size."),
    Outcome.ILLEGALLY_SIDED: ("ILLEGALLY SIDED", "The registered cards, but no legal swap gives this deck."),
    Outcome.NOT_REGISTERED: ("NOT THE REGISTERED CARDS", "The presented deck differs from the list."),
}
_HEADINGS = {
    "stale-plan": "Stale plans",
    "missing-plan": "Missing plans",
    "unused-side-card": "Unused Side cards",
    "often-out": "Main cards that leave in most matchups",
    "costly-plan": "Plans that cost a goal more than five points",
    "broken-goal": "Goals that can no longer be read",
}


def heading(text: str) -> str:
    return style(printable(text), bold=True)


def copies_text(copies: Mapping[Card, int]) -> str:
    """Semicolons, since names hold commas."""
    return "; ".join(f"{count} {card}" for card, count in copies.items())


def swap_text(swap: Swap) -> str:
    lines = [
        *_copies_lines("OUT", swap.cards_out, "red"),
        *_copies_lines("IN ", swap.cards_in, "green"),
    ]
    return "\n".join(lines) or "  No change."


def plan_text(title: str, swap: Swap, note: str, changes: Sequence[GoalChange]) -> str:
    parts = [f"{heading(title)}\n{swap_text(swap)}"]
    if note:
        parts.append("\n".join(f"  {printable(line)}" for line in note.splitlines()))
    if changes:
        rows = [
            (each.goal, chance_text(each.before), chance_text(each.after), coloured_points(each.points))
            for each in changes
        ]
        parts.append(table(("Goal", "Before", "After", "Points"), rows, right=(1, 2, 3)))
    return "\n\n".join(parts)


def way_back_text(swap: Swap) -> str:
    return f"{heading('After the round, back to the registered list')}\n{swap_text(swap)}"


def plans_text(deck: Deck, plans: Iterable[Plan]) -> str:
    blocks = []
    for plan in (plan for group in by_matchup(plans).values() for plan in group):
        block = plan_text(str(title_of(plan)), Swap(plan.cards_out, plan.cards_in), "", ())
        notes = [f"  {printable(line)}" for line in plan.note.splitlines()]
        stale = [
            f"  {style('Stale:', fg='yellow', bold=True)} {printable(each)}"
            for each in problems_of(deck, plan)
        ]
        blocks.append("\n".join([block, *notes, *stale]))
    return "\n\n".join(blocks)


def verification_text(verification: Verification) -> str:
    outcome, swap, missing, unregistered, problems = verification
    verdict, meaning = _OUTCOMES[outcome]
    lines = [f"{style(verdict, fg='green' if verification.passes else 'red', bold=True)}  {meaning}"]
    lines += [f"  {style('✗', fg='red', bold=True)} {printable(problem)}" for problem in problems]
    lines += _copies_lines("Missing       ", missing, "red")
    lines += _copies_lines("Not registered", unregistered, "red")
    if outcome is not Outcome.NOT_REGISTERED and any(swap):
        lines.append(swap_text(swap))
    return "\n".join(lines)


def verification_json(verification: Verification) -> dict[str, Any]:
    """The document of `side-verify.schema.json`."""
    outcome, swap, missing, unregistered, problems = verification
    counts = {"out": swap.cards_out, "in": swap.cards_in, "missing": missing, "unregistered": unregistered}
    named = {key: {card.reference: count for card, count in each.items()} for key, each in counts.items()}
    return {"version": VERSION, "outcome": outcome.value, **named, "problems": [*map(str, problems)]}


def audit_text(audit: Audit) -> str:
    deck, remarks = audit.guide.deck, audit.remarks()
    scope = f"{counted(len(deck.plans), 'plan')} for {counted(len(audit.matchups), 'matchup')}"
    found = counted(len(remarks), "point") if remarks else "nothing"
    lines = [f"{heading(deck.name)}  {scope}: {found} to look at."]
    for code, group in groupby(remarks, key=lambda remark: remark.code):
        lines += [f"\n{heading(_HEADINGS[code])}", *map(_remark_line, group)]
    if audit.is_weighed and deck.side:
        lines.append(f"\n{_side_use(audit)}")
    return "\n".join(lines)


def audit_json(audit: Audit) -> dict[str, Any]:
    """The document of `side-audit.schema.json`."""
    remarks = [
        {
            "code": remark.code,
            "message": str(remark.message),
            "matchups": list(remark.matchups),
            "card": remark.card and remark.card.reference,
            "share": remark.share,
        }
        for remark in audit.remarks()
    ]
    return {"version": VERSION, "name": audit.guide.deck.name, "remarks": remarks}


def _copies_lines(label: str, copies: Mapping[Card, int], colour: str) -> Iterator[str]:
    for card, count in copies.items():
        extra = style(" (Extra Deck)", dim=True) if card.is_extra_deck_monster else ""
        yield f"  {style(label, fg=colour, bold=True)}  {count} {printable(str(card))}{extra}"


def _remark_line(remark: Remark) -> str:
    share = "" if remark.share is None else f"[{remark.share:.0%} of the field] "
    return wrapped(share + str(remark.message), 2, 2)


def _side_use(audit: Audit) -> str:
    """What each Side card is worth: the part of the field that it comes in against."""
    side = audit.guide.deck.copies(Section.SIDE)
    shares = {card: audit.share_of(audit.moving(card, 1)) or 0 for card in side}
    rows = [
        (f"{side[card]} {card}", f"{shares[card]:.0%}", ", ".join(audit.moving(card, 1)))
        for card in sorted(side, key=lambda card: -shares[card])
    ]
    return table(("Side card", "Field", "Comes in against"), rows, right=(1,))

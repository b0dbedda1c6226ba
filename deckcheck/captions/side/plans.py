"""The words of side plans: the judge's check, the audit, and what a change did."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from deckcheck.app.siding.guide import PlansImported
from deckcheck.app.siding.plans import Planned, Sided
from deckcheck.core.card import Card
from deckcheck.core.deck import Section
from deckcheck.core.message import Advice, Message, Plural, Prose, Word
from deckcheck.core.phrases import Joined, copies_of, sentences, series
from deckcheck.siding.audit import Audit, Remark
from deckcheck.siding.plans import title_of
from deckcheck.siding.swap import SidingOutcome

OUT, IN = Word("siding", "Out"), Word("siding", "In")
WAY_BACK = Message("After the round, back to the registered list")
OUTCOMES = {
    SidingOutcome.IDENTICAL: (Message("IDENTICAL"), Message("The presented deck is the registered list.")),
    SidingOutcome.LEGALLY_SIDED: (
        Message("LEGALLY SIDED"),
        Message("The registered cards, and every section has its size."),
    ),
    SidingOutcome.ILLEGALLY_SIDED: (
        Message("ILLEGALLY SIDED"),
        Message("The registered cards, but no legal swap gives this deck."),
    ),
    SidingOutcome.NOT_REGISTERED: (
        Message("NOT THE REGISTERED CARDS"),
        Message("The presented deck differs from the list."),
    ),
}
"""Each with what it means."""
REMARK_HEADINGS = {
    "stale-plan": Message("Stale plans"),
    "missing-plan": Message("Missing plans"),
    "unused-side-card": Message("Unused Side cards"),
    "often-out": Message("Main cards that leave in most matchups"),
    "costly-plan": Message("Plans that cost a goal more than five points"),
    "broken-goal": Message("Goals that can no longer be read"),
    "empty-search": Message("Searchers that a plan leaves with no target"),
    "fewer-answers": Message("Plans that leave fewer answers going second"),
}
SIDE_USE_HEADERS = (Message("Side card"), Word("of a tournament", "Field"), Message("Comes in against"))


class SideUse(NamedTuple):
    """What a Side card is worth: the part of the field that it comes in against."""

    cards: Message
    share: float
    matchups: Message


def copies_text(copies: Mapping[Card, int]) -> Message:
    return series(copies_of(card, count) for card, count in copies.items())


def saved_in(planned: Planned, place: Prose) -> Message:
    if not planned.replaced:
        return Message("Saved in {place}.", place=place)
    return Plural(
        "Saved in {place}, in place of the former plan.",
        "Saved in {place}, in place of the former plans.",
        planned.replaced,
        place=place,
    )


def sided_title(sided: Sided) -> Message:
    title = title_of(sided.plan)
    return (
        Message("{plan} (from {former})", plan=title, former=title_of(sided.former))
        if sided.former
        else title
    )


def audit_summary(audit: Audit) -> Message:
    values = {
        "plans": Plural("{count:,} plan", "{count:,} plans", len(audit.guide.deck.plans)),
        "matchups": Plural("{count:,} matchup", "{count:,} matchups", len(audit.matchups)),
    }
    if not (count := len(audit.remarks())):
        return Message("{plans} for {matchups}: nothing to look at.", **values)
    return Plural(
        "{plans} for {matchups}: {count:,} point to look at.",
        "{plans} for {matchups}: {count:,} points to look at.",
        count,
        **values,
    )


def remark_text(remark: Remark) -> Message:
    if remark.share is None:
        return remark.message
    return sentences(Message("[{share:.0%} of the field]", share=remark.share), remark.message)


def side_uses(audit: Audit) -> list[SideUse]:
    """The most used first. There are none unless shares were given."""
    side = audit.guide.deck.copies(Section.SIDE) if audit.is_weighed else {}
    against = {card: audit.moving(card, 1) for card in side}
    uses = [
        SideUse(copies_of(card, side[card]), audit.share_of(matchups) or 0, Joined(", ", matchups))
        for card, matchups in against.items()
    ]
    return sorted(uses, key=lambda use: -use.share)


def import_report(imported: PlansImported, workbook: Prose, *, replaces: bool) -> Iterator[Message]:
    if not imported.edited:
        yield Message("No plan in {workbook} differs from the deck's.", workbook=workbook)
    for plan in imported.edited:
        if plan in imported.added:
            yield Message("Added the plan for {plan}.", plan=title_of(plan))
        else:
            yield Message("Changed the plan for {plan}.", plan=title_of(plan))
    for title in map(title_of, imported.absent):
        if replaces:
            yield Message("Removed the plan for {plan}.", plan=title)
        else:
            kept = Message("Kept the plan for {plan}, which the workbook lacks.", plan=title)
            yield sentences(kept, Advice("replace-plans", "Replacing all the plans would remove it."))

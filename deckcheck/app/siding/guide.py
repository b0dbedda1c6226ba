"""All of a deck's plans at once: the guide, its workbook read back, and the audit."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import PurePath
from typing import NamedTuple

from deckcheck.app.siding.storing import change_plans
from deckcheck.app.sources import File, Upload
from deckcheck.app.workspace import OpenDeck, Workspace
from deckcheck.core.deck import Deck, Plan
from deckcheck.core.errors import InputError
from deckcheck.core.message import Advice, Message
from deckcheck.core.phrases import lines, located
from deckcheck.deckfiles import kinds
from deckcheck.deckfiles.resolve import Resolver
from deckcheck.deckfiles.sheets.grid import plans_in
from deckcheck.odds.changes import broken_goals
from deckcheck.siding.audit import Audit
from deckcheck.siding.guide import Guide, guide_of
from deckcheck.siding.plans import key_of, matchups_fitting, repeated, title_of, with_plans
from deckcheck.siding.rules import problems_of


class Guided(NamedTuple):
    guide: Guide
    notes: Sequence[Message]


class PlansImported(NamedTuple):
    edited: Sequence[Plan]
    """Those that differ from the deck's, in the workbook's order."""
    added: Sequence[Plan]
    """Those of them that replace none."""
    absent: Sequence[Plan]
    """The deck's plans that the workbook lacks."""


def siding_guide(opened: OpenDeck) -> Guided:
    return Guided(guide_of(opened.deck, opened.format.play), broken_goals(opened.deck))


def audit_plans(opened: OpenDeck, shares: Mapping[str, float]) -> Audit:
    """`shares` are parts of the field, by matchup."""
    fitting = {text: matchups_fitting(opened.deck, text) for text in shares}
    claims = Counter(names[0] for names in fitting.values() if len(names) == 1)
    # A part that fits several matchups, or one that has its own share, is a matchup with no plan.
    whole = {text: names[0] for text, names in fitting.items() if len(names) == 1 and claims[names[0]] == 1}
    named = {whole.get(text, text): share for text, share in shares.items()}
    return Audit(guide_of(opened.deck, opened.format.play), named)


def import_plans(
    workspace: Workspace,
    opened: OpenDeck,
    workbook: File | Upload,
    *,
    replaces: bool = False,
    based_on: int | None = None,
) -> PlansImported:
    """If one plan breaks the rules, none is saved. With `replaces`, those that the workbook lacks go."""
    data = workbook.read()
    try:
        plans = _plans_in(data, opened)
    except InputError as error:
        raise error.at(workbook.label) from error

    def change(deck: Deck) -> Deck:
        edited = [plan for plan in plans if plan not in deck.plans]
        if problems := [located(title_of(plan), each) for plan in edited for each in problems_of(deck, plan)]:
            heading = Message("{file} breaks the siding rules. Nothing was saved.", file=workbook.label)
            raise InputError(lines([heading, *problems], indent=2))
        return replace(deck, plans=plans) if replaces else with_plans(deck, plans)

    summary = Message("Imported the plans of {file}", file=PurePath(str(workbook.label)).name)
    change_plans(workspace, opened, change, summary, based_on)
    before = {key_of(plan): plan for plan in opened.deck.plans}
    edited = [plan for plan in plans if plan != before.get(key_of(plan))]
    added = [plan for plan in edited if key_of(plan) not in before]
    return PlansImported(edited, added, [before[key] for key in before if key not in set(map(key_of, plans))])


def _plans_in(data: bytes, opened: OpenDeck) -> tuple[Plan, ...]:
    written = plans_in(page.shown(with_hidden=True) for page in kinds.load(data).pages)
    if written is None:
        raise InputError(
            Message("it has no Plans sheet, with Matchup in cell A1 and Going in A2."),
            Advice("start-from-guide", "Start from the guide's workbook."),
        )
    plans = Resolver(opened.catalog).plans(written, opened.deck.copies())
    if twice := repeated(plans):
        raise InputError(
            Message("there are two plans for {plan}.", plan=title_of(twice[0])), Message("Keep one.")
        )
    return plans

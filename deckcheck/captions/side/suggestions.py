"""Suggested side plans in words. Importing this loads numpy."""

from collections.abc import Iterator

from deckcheck.app.siding.suggesting import Picked, Suggested
from deckcheck.captions.chances import chance_text
from deckcheck.captions.odds import BEFORE_AND_AFTER, REACH_RULE, counting_rule
from deckcheck.captions.side.plans import IN, OUT, copies_text
from deckcheck.core.message import Advice, Message, Plural, Word
from deckcheck.core.phrases import sentences, series
from deckcheck.siding.plans import title_of
from deckcheck.siding.suggest import Shortlist

HEADERS = (Word("siding", "Plan"), *BEFORE_AND_AFTER[1:], OUT, IN)


def title(suggested: Suggested) -> Message:
    return Message(
        "{goal}, going {going}: {chance} before siding.",
        goal=suggested.goal.name,
        going=suggested.going.label,
        chance=chance_text(suggested.shortlist.before),
    )


def no_plan(shortlist: Shortlist) -> Message:
    if shortlist.is_exhaustive:
        return Message("No swap helps this goal.")
    return Message("No swap was found that helps.")


def notes(suggested: Suggested) -> Iterator[Message]:
    shortlist = suggested.shortlist
    if cards := series(suggested.engine_out):
        problem = Message("These plans side out a part of the deck's engine: {cards}.", cards=cards)
        yield sentences(problem, Advice("keep-archetype", "Keep the archetype to rule that out."))
    if suggested.keeps_engine and suggested.engine:
        yield Message("Kept as the deck's engine: {cards}.", cards=series(suggested.engine))
    elif suggested.keeps_engine:
        yield Message("The deck has no archetype to keep.")
    for cards in map(series, shortlist.alike_out):
        yield Message("For this goal, these are equally good to side out: {cards}.", cards=cards)
    for cards in map(series, shortlist.alike_in):
        yield Message("For this goal, these are equally good to side in: {cards}.", cards=cards)
    yield _search_note(shortlist)
    yield counting_rule(suggested.goal)
    if suggested.goal.links:
        yield REACH_RULE
    yield from suggested.unread.notes()


def saved_text(picked: Picked | None) -> Message:
    if picked is None:
        return Message("No plan was saved, since none helps.")
    earlier = (
        Message(
            "It replaces {leaving} out, {entering} in.",
            leaving=copies_text(old.cards_out),
            entering=copies_text(old.cards_in),
        )
        for old in picked.replaced
        if old.cards_out
    )
    saved = Message("Saved plan {number} for {plan}.", number=picked.number, plan=title_of(picked.plan))
    return sentences(saved, *earlier)


def _search_note(shortlist: Shortlist) -> Message:
    if not shortlist.plans:
        return Advice(
            "widen-search",
            "No swap can change this goal's chance: "
            "look at the Side Deck, the cards kept and the number of swaps.",
        )
    plans = Plural("{count:,} distinct plan", "{count:,} distinct plans", shortlist.plans)
    if shortlist.is_exhaustive:
        return Plural(
            "Exhaustive search of {plans}, with up to {count:,} swap; exact odds.",
            "Exhaustive search of {plans}, with up to {count:,} swaps; exact odds.",
            shortlist.most_swaps,
            plans=plans,
        )
    if shortlist.before.trials:
        return Message(
            "Local search, not exhaustive: a better plan may exist. The goal is too large to count, so each "
            "chance is simulated from {trials:,} hands and shown with its 95% interval.",
            trials=shortlist.before.trials,
        )
    problem = Message(
        "Local search, not exhaustive: {plans} are too many to compare, so a better one may exist. "
        "The odds are exact.",
        plans=plans,
    )
    fix = Advice("narrow-search", "For an exhaustive search, allow fewer swaps or keep more cards.")
    return sentences(problem, fix)

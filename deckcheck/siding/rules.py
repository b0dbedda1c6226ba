"""The siding rules: one card for one, and the Main, Extra and Side Decks each keep their size."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace

from deckcheck.core.card import Card, Kind
from deckcheck.core.deck import Deck, Plan, Section
from deckcheck.core.errors import RuleError
from deckcheck.core.text import counted, did_you_mean, listed
from deckcheck.siding.moves import move
from deckcheck.siding.plans import title_of

IN_PLAY = (Section.MAIN, Section.EXTRA)
"""The sections that trade cards with the Side Deck."""
_NOUNS = {Section.MAIN: "Main Deck card", Section.EXTRA: "Extra Deck monster"}

BySection = dict[Section, Counter[Card]]


def apply_plan(deck: Deck, plan: Plan) -> Deck:
    """The sided deck. It has no plans, since those start from the registered list."""
    enforce(deck, plan)
    leaving, entering = _by_section(deck, plan)
    for section in IN_PLAY:
        for card, copies in entering[section].items():
            deck = move(deck, card, copies, Section.SIDE, section)
        for card, copies in leaving[section].items():
            deck = move(deck, card, copies, section, Section.SIDE)
    return replace(deck, plans=())


def enforce(deck: Deck, plan: Plan) -> None:
    if problems := problems_of(deck, plan):
        heading = f"The plan for {title_of(plan)}, breaks the siding rules:"
        raise RuleError("\n  ".join([heading, *problems]))


def problems_of(deck: Deck, plan: Plan) -> list[str]:
    """Each way in which the plan breaks the rules, with its fix."""
    playing, side = in_play(deck), deck.copies(Section.SIDE)
    return [
        *_lacking(plan.cards_out, "out", playing, side),
        *_lacking(plan.cards_in, "in", side, playing),
        *_uneven(*_by_section(deck, plan)),
    ]


def in_play(deck: Deck) -> Counter[Card]:
    return deck.copies(Section.MAIN) + deck.copies(Section.EXTRA)


def section_of(deck: Deck, card: Card) -> Section | None:
    """Where the card is played: by its type, or else by its other copies. None if nothing tells."""
    if card.is_known:
        return Section.home_of(card)
    held = (
        each for each in IN_PLAY for entry in deck.entries(each) if entry.card == card and entry.is_placed
    )
    return next(held, None)


def _by_section(deck: Deck, plan: Plan) -> tuple[BySection, BySection]:
    """The cards that leave the Main and the Extra Deck, and those that enter them."""
    leaving: BySection = {section: Counter() for section in IN_PLAY}
    entering: BySection = {section: Counter() for section in IN_PLAY}
    held = {section: deck.copies(section) for section in IN_PLAY}
    for card, copies in plan.cards_out.items():
        home = section_of(deck, card) or Section.MAIN
        other = Section.EXTRA if home is Section.MAIN else Section.MAIN
        misplaced = min(max(copies - held[home][card], 0), held[other][card])
        leaving[home] += {card: copies - misplaced}
        leaving[other] += {card: misplaced}
    unknown = {}
    for card, copies in plan.cards_in.items():
        if section := section_of(deck, card):
            entering[section][card] = copies
        else:
            unknown[card] = copies
    # Unknown cards go where the plan leaves room for them, in the order in which the others left.
    extra_first = bool(plan.cards_out) and next(iter(plan.cards_out)) in leaving[Section.EXTRA]
    for card, copies in unknown.items():
        order = IN_PLAY[::-1] if extra_first else IN_PLAY
        roomy = (each for each in order if leaving[each].total() - entering[each].total() >= copies)
        entering[next(roomy, Section.MAIN)][card] = copies
    return leaving, entering


def _lacking(
    wanted: Mapping[Card, int], way: str, held: Counter[Card], others: Counter[Card]
) -> Iterator[str]:
    for card, copies in wanted.items():
        if copies <= held[card]:
            continue
        here, there = ("the Side Deck", "the Main or Extra Deck")
        if way == "out":
            here, there = f"the {Section.home_of(card).label}" if card.is_known else "the deck", here
        if held[card]:
            problem = f"{here} has only {held[card]}. Side {way} {held[card]} at most."
        elif others[card]:
            problem = f"it is only in {there}, so it can only be sided {'in' if way == 'out' else 'out'}."
        else:
            near = did_you_mean(str(card), map(str, held))
            problem = f"the deck has none.{near or ' `deckcheck show` lists its cards.'}"
        yield f"{copies} {card} {way}: {problem}"


def _uneven(leaving: BySection, entering: BySection) -> Iterator[str]:
    skills = [
        sum(copies for cards in way.values() for card, copies in cards.items() if card.kind is Kind.SKILL)
        for way in (leaving, entering)
    ]
    if skills[0] != skills[1]:
        yield "A Skill Card only trades with another Skill Card."
    gains = {section: entering[section].total() - leaving[section].total() for section in IN_PLAY}
    if gains[Section.MAIN] * gains[Section.EXTRA] < 0:
        monsters = listed(leaving[Section.EXTRA] + entering[Section.EXTRA])
        yield f"A Main Deck card never trades with an Extra Deck monster ({monsters})."
    for section, gain in gains.items():
        if gain:
            more, fewer = ("out", "in") if gain > 0 else ("in", "out")
            cards = counted(abs(gain), f"more {_NOUNS[section]}")
            yield (
                f"{section.label}: {leaving[section].total()} out but {entering[section].total()} in. "
                f"Side {more} {cards}, or side {fewer} {abs(gain)} fewer."
            )

"""The siding rules: one card for one, and the Main, Extra and Side Decks each keep their size."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace

from deckcheck.core.card import Card, Kind
from deckcheck.core.deck import Deck, Plan, Section
from deckcheck.core.errors import RuleError
from deckcheck.core.message import Advice, Message, Plural
from deckcheck.core.phrases import did_you_mean, lines, listed, located, sentences
from deckcheck.siding.moves import move
from deckcheck.siding.plans import title_of

IN_PLAY = (Section.MAIN, Section.EXTRA)
"""The sections that trade cards with the Side Deck."""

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
        heading = Message("The plan for {plan}, breaks the siding rules:", plan=title_of(plan))
        raise RuleError(lines([heading, *problems], indent=2))


def problems_of(deck: Deck, plan: Plan) -> list[Message]:
    """Each way in which the plan breaks the rules, with its fix."""
    playing, side = in_play(deck), deck.copies(Section.SIDE)
    return [
        *_lacking_out(plan.cards_out, playing, side),
        *_lacking_in(plan.cards_in, side, playing),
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


def _lacking_out(
    wanted: Mapping[Card, int], playing: Counter[Card], side: Counter[Card]
) -> Iterator[Message]:
    for card, copies in wanted.items():
        if copies <= (held := playing[card]):
            continue
        if held:
            here = Section.home_of(card).the if card.is_known else Message("the deck")
            problem = Message("{section} has only {held}. Side out {held} at most.", section=here, held=held)
        elif side[card]:
            problem = Message("it is only in the Side Deck, so it can only be sided in.")
        else:
            problem = _absent(card, playing)
        yield located(Message("{copies} {card} out", copies=copies, card=card), problem)


def _lacking_in(wanted: Mapping[Card, int], side: Counter[Card], playing: Counter[Card]) -> Iterator[Message]:
    for card, copies in wanted.items():
        if copies <= (held := side[card]):
            continue
        if held:
            problem = Message("the Side Deck has only {held}. Side in {held} at most.", held=held)
        elif playing[card]:
            problem = Message("it is only in the Main or Extra Deck, so it can only be sided out.")
        else:
            problem = _absent(card, side)
        yield located(Message("{copies} {card} in", copies=copies, card=card), problem)


def _absent(card: Card, held: Counter[Card]) -> Message:
    fix = did_you_mean(str(card), map(str, held)) or Advice("see-cards", "`deckcheck show` lists its cards.")
    return sentences(Message("the deck has none."), fix)


def _uneven(leaving: BySection, entering: BySection) -> Iterator[Message]:
    skills = [
        sum(copies for cards in way.values() for card, copies in cards.items() if card.kind is Kind.SKILL)
        for way in (leaving, entering)
    ]
    if skills[0] != skills[1]:
        yield Message("A Skill Card only trades with another Skill Card.")
    gains = {section: entering[section].total() - leaving[section].total() for section in IN_PLAY}
    if gains[Section.MAIN] * gains[Section.EXTRA] < 0:
        monsters = listed(leaving[Section.EXTRA] + entering[Section.EXTRA])
        yield Message(
            "A Main Deck card never trades with an Extra Deck monster ({monsters}).", monsters=monsters
        )
    for section, gain in gains.items():
        if gain:
            counts = {"leaving": leaving[section].total(), "entering": entering[section].total()}
            problem = located(section.label, Message("{leaving} out but {entering} in.", **counts))
            yield sentences(problem, _evening_out(section, gain))


def _evening_out(section: Section, gain: int) -> Message:
    count = abs(gain)
    if section is Section.MAIN:
        more = Plural("{count:,} more Main Deck card", "{count:,} more Main Deck cards", count)
    else:
        more = Plural("{count:,} more Extra Deck monster", "{count:,} more Extra Deck monsters", count)
    if gain > 0:
        return Message("Side out {more}, or side in {count} fewer.", more=more, count=count)
    return Message("Side in {more}, or side out {count} fewer.", more=more, count=count)

"""The rule on how many cards each section holds."""

from collections.abc import Iterator
from functools import lru_cache

from deckcheck.core.deck import Section
from deckcheck.core.finding import Finding
from deckcheck.core.message import Message
from deckcheck.core.phrases import Capitalized, card_count, either
from deckcheck.legality.regulation import Regulation
from deckcheck.legality.remembered import Remembered
from deckcheck.legality.rules.cards import ASK_THE_ORGANISER
from deckcheck.legality.rules.skills import size_in
from deckcheck.legality.rules.tally import Tally


def sizes(tally: Tally, regulation: Regulation) -> Iterator[Finding]:
    rules = regulation.format
    for section, (least, most, exactly, usually) in rules.sizes.items():
        found = size_in(rules, tally.deck, section) if rules.skill else tally.sizes[section]
        surely = found - _could_be_extra(tally, regulation) if section is Section.MAIN else found
        if least <= found and (most is None or surely <= most) and not (exactly or usually):
            continue
        code, has = f"{section}-size", {"section": Capitalized(section.the), "cards": card_count(found)}
        if found < least:
            problem = Message("{section} has {cards}; the minimum is {least}.", least=least, **has)
            yield Finding(code, problem, _fill(tally, least - found), (), least, found, rules.name)
        elif most is not None and surely > most:
            problem = (
                Message("{section} has {cards}; the maximum is {most}.", most=most, **has)
                if most
                else Message(
                    "{section} has {cards}; {format} has no {name}.",
                    format=rules.name,
                    name=section.label,
                    **has,
                )
            )
            yield Finding(code, problem, remove(found - most), (), most, found, rules.name)
        elif exactly and found not in exactly:
            nearest = min(exactly, key=lambda size: abs(size - found))
            problem = Message("{section} has {cards}; it must have {sizes}.", sizes=either(exactly), **has)
            fix = _add(nearest - found) if nearest > found else remove(found - nearest)
            yield Finding(code, problem, fix, (), nearest, found, rules.name)
        elif usually and found not in usually:
            problem = Message(
                "{section} has {cards}; many {format} events ask for {sizes}.",
                format=rules.name,
                sizes=either(usually),
                **has,
            )
            yield Finding("unusual-size", problem, ASK_THE_ORGANISER, (), None, found, rules.name)


@lru_cache(maxsize=64)
def remove(count: int) -> Message:
    return Remembered(Message("Remove {count}.", count=count))


def _add(count: int) -> Message:
    return Message("Add {count}.", count=count)


def _fill(tally: Tally, count: int) -> Message:
    if any(note.code == "unread-line" for note in tally.deck.notes):
        return Message("Correct what was not understood, or add {count}.", count=count)
    return _add(count)


def _could_be_extra(tally: Tally, regulation: Regulation) -> int:
    """A card that could not be looked up, in a list with no headings, may belong in the Extra Deck."""
    most = regulation.format.sizes[Section.EXTRA].most
    return tally.unplaced if most is None else min(tally.unplaced, max(0, most - tally.sizes[Section.EXTRA]))

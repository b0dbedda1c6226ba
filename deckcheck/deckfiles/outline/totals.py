"""Checking the totals that a list gives against its cards."""

from collections.abc import Iterator

from deckcheck.core.deck import Section
from deckcheck.core.finding import Finding
from deckcheck.core.message import Message, Prose
from deckcheck.deckfiles.ledger.claims import Query
from deckcheck.deckfiles.outline.division import KIND_OF, Division, Total
from deckcheck.deckfiles.wording.words import Group


def check_totals(division: Division) -> list[tuple[Section, int, Prose]]:
    """Warn of each that differs. Return those of sections, for the rules to weigh."""
    differing = []
    for total in division.totals:
        sums = list(_sums(division, total))
        if total.size not in sums:
            found = min(sums, key=lambda size: abs(size - total.size))
            problem = Message(
                "The total written ({place}) is {total}, but the cards add up to {found}.",
                place=total.cell.place,
                total=total.size,
                found=found,
            )
            fix = Message("Look for a missing or repeated card.")
            division.ledger.notes.append(
                Finding("total-mismatch", problem, fix, limit=total.size, found=found)
            )
            if section := _section_of(division, total):
                differing.append((section, total.size, total.cell.place))
            if section is Section.EXTRA and not found:
                problem = Message(
                    "An Extra Deck is counted ({place}), and none was found.", place=total.cell.place
                )
                division.ledger.doubt(Query(problem, Message("Add its cards.")))
    return differing


def _section_of(division: Division, total: Total) -> Section | None:
    if total.group:
        return total.group.section
    is_of_last = total.at and division.sections[total.at - 1] in (Section.EXTRA, Section.SIDE)
    return division.sections[total.at - 1] if is_of_last and total.size < division.ledger.least else None


def _sums(division: Division, total: Total) -> Iterator[int]:
    """All that it could be the sum of."""
    if total.group and total.group.section:
        yield division.size(total.group.section)
        return
    bounds = {0, len(division.cards), *division.headed, *(each.at for each in division.totals)}
    for edges in (bounds, bounds | division.apart.keys()):
        yield division.size(None, total.at, min((at for at in edges if at > total.at), default=total.at))
        yield division.size(None, max((at for at in edges if at < total.at), default=0), total.at)
    main, extra = division.size(Section.MAIN), division.size(Section.EXTRA)
    if total.group in KIND_OF:
        cards = [each for at, each in enumerate(division.cards) if division.home(at) is Section.MAIN]
        yield sum(each.line.copies for each in cards if each.card and each.card.kind is KIND_OF[total.group])
    elif total.group is not Group.EXTRA_MONSTERS:
        yield from (main, extra, division.size(Section.SIDE), main + extra, division.size())

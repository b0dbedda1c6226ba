"""Evidence must agree. Where the cards contradict the headings, the other division is tried."""

from deckcheck.core.deck import Section
from deckcheck.core.message import Message, Plural
from deckcheck.deckfiles.decklist import Use
from deckcheck.deckfiles.ledger.claims import Query, cited
from deckcheck.deckfiles.outline.division import FULL_SIDE, MOST_IN_A_SIDE, Division
from deckcheck.deckfiles.outline.items import Break, Label
from deckcheck.deckfiles.outline.lists import main_size
from deckcheck.deckfiles.outline.side import find_side, run_on_from_a_mark
from deckcheck.deckfiles.wording.headings import groups_in
from deckcheck.deckfiles.wording.words import CATEGORIES, MATCHUPS, PLANS, says

_A_BLOCK = 3
"""So many misplaced entries are likelier to be misread than mistaken."""


def reconcile(division: Division) -> None:
    is_one_code = not any(at and opener is Break.CODE for at, opener in division.apart.items())
    if is_one_code and all(card.is_stated for card in division.cards):
        return
    _leave_out_what_follows(division)
    _end_a_side_deck_on_top(division)
    if not division.size(Section.MAIN):  # Its cards may follow the Extra Deck's, under words that we lack.
        _place_extra_monsters(division)
    run_on_from_a_mark(division)
    if not division.size(Section.SIDE):
        find_side(division)
    _place_extra_monsters(division)
    _question_the_end(division)
    if not division.size(Section.MAIN) and division.size() >= division.ledger.least:
        problem = Message(
            "No card from {place} on was read as the Main Deck.", place=division.cards[0].cell.place
        )
        division.ledger.doubt_division(Query(problem, Message('Write "Main Deck" above its cards.')))


def _leave_out_what_follows(division: Division) -> None:
    """After a list that gives every count, bare names under other text are the rest of a page or a letter."""
    cards = division.cards
    end = next((at + 1 for at in reversed(range(len(cards))) if cards[at].is_counted), 0)
    is_headed = any(at >= end for at in division.headed)
    is_all_counted = all(card.is_counted for card in cards[:end]) and division.is_whole(end)
    if end < len(cards) and is_all_counted and not is_headed and end in division.after_text:
        division.drop(end)


def _end_a_side_deck_on_top(division: Division) -> None:
    """It may have the only heading, with the deck after a gap or in a code."""
    if set(division.sections) != {Section.SIDE}:
        return
    ends = [at for at in division.apart if 0 < division.size(None, 0, at) <= MOST_IN_A_SIDE]
    if len(ends) == 1 and main_size(division.cards[ends[0] :]) >= division.ledger.least * 0.9:
        division.sections[ends[0] :] = [card.line.section for card in division.cards[ends[0] :]]


def _place_extra_monsters(division: Division) -> None:
    """Only a list that tells the Extra Deck apart can misplace a monster."""
    cards, sections = division.cards, division.sections
    if Section.EXTRA in sections:
        for at in range(sections.index(Section.EXTRA)):
            sections[at] = sections[at] or (None if cards[at].is_stated else Section.MAIN)
    elif Section.EXTRA not in division.said and not any(card.line.name for card in cards):
        division.sections = [
            section if section is Section.SIDE else None for section in sections
        ]  # As a simulator reads it.
        return
    misplaced = [
        at
        for at, (card, section) in enumerate(zip(cards, sections, strict=True))
        if card.card and not card.is_stated and section is (Section.MAIN if card.is_extra else Section.EXTRA)
    ]
    if not misplaced:
        return
    first, is_block = cards[misplaced[0]], len(misplaced) >= _A_BLOCK
    query = Query(
        Message(
            "{card} ({place}) is not listed in the section of its type.",
            card=first.card,
            place=first.cell.place,
        ),
        Message('Write "Main Deck" and "Extra Deck" above their own cards.'),
    )
    is_main_again = (
        isinstance(division.apart.get(misplaced[0]), Label)
        and sections[misplaced[0]] is Section.EXTRA
        and not division.is_whole()
    )
    if is_main_again:  # `Hand traps`, after the Extra Deck.
        goes_by_type = True
    elif Section.EXTRA in division.said:
        goes_by_type = is_block and bool(first.line.name) and division.ledger.takes_other_way("type", query)
    else:
        is_plain = is_block or 0 < misplaced[0] in division.apart
        goes_by_type = is_plain or division.ledger.takes_other_way("type", query)
    if goes_by_type:
        division.sections = [section if section is Section.SIDE else None for section in sections]


def _excuse_repeats(division: Division, start: int) -> None:
    """A sheet of odds or of prices gives some of the deck's cards again."""
    earlier, later = (
        {(card.card, card.line.copies) for card in part if card.card}
        for part in (division.cards[:start], division.cards[start:])
    )
    for card in division.cards[start:] if len(later) >= _A_BLOCK and later <= earlier else ():
        division.ledger.claim(card.cell, Use.REPEAT)


def _question_the_end(division: Division) -> None:
    """A last block, after a deck that is whole without it, may be something else: cards cut, or to try."""
    cards, last_heading = division.cards, max(division.headed, default=0)
    is_annotated = sum(0 < at < last_heading and at not in division.headed for at in division.after_text) > 2
    is_all_spaced = sum(opener is Break.GAP for opener in division.apart.values()) > len(cards) / 2
    for start in sorted(at for at in division.apart if last_heading < at < len(cards)):
        opener, section = division.apart[start], division.home(start)
        size = division.size(section, 0, start)
        if not size or cards[start].line.section or not division.is_whole(start):
            continue
        if is_all_spaced and opener is Break.GAP:
            continue
        if opener is Break.SHEET:
            _excuse_repeats(division, start)
            division.drop(start)
            return
        if isinstance(opener, Label) and _goes_where_it_says(division, start, opener):
            return
        is_category = isinstance(opener, Label) and (says(opener.text, CATEGORIES | MATCHUPS) or is_annotated)
        if section is Section.MAIN:
            is_odd = opener is not Break.GAP and not is_category and size >= division.ledger.least
            is_odd |= all(card.line.section and not card.is_stated for card in cards[:start])
        else:
            is_odd = (opener is not Break.GAP and not is_category) or size >= FULL_SIDE
        if is_odd:
            problem = Plural(
                "The {count:,} card from {place} is set apart from a deck that is whole without it.",
                "The {count:,} cards from {place} are set apart from a deck that is whole without them.",
                division.size(None, start),
                place=cards[start].cell.place,
            )
            query = Query(problem, Message("Put them under Main, Extra or Side, or remove them."))
            if division.ledger.takes_other_way("end", query):
                division.drop(start)
            return


def _goes_where_it_says(division: Division, start: int, label: Label) -> bool:
    """The cards under `Main Deck (continued)` or `forgot in main`, after a full Extra or Side Deck."""
    named = {group.section for group in groups_in(label.text)} - {None}
    home = division.home(start)
    is_full = home is not Section.MAIN and division.size(home, 0, start) >= FULL_SIDE
    if len(named) != 1 or not is_full or says(label.text, PLANS):
        return False
    (section,) = named
    if section in (None, home) or division.size(None, start) > FULL_SIDE * 2 / 3:
        return False
    problem = Message("The cards under {text} were added to that section.", text=cited(label.cell))
    query = Query(problem, Message("Put them under Main, Extra or Side, or remove them."))
    is_needed = section is Section.MAIN and division.size(section) < division.ledger.least
    if not is_needed and division.ledger.takes_other_way("end", query):
        division.drop(start)
    else:
        division.move(start, len(division.cards), section)
    return True

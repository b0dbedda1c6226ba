"""Which headings really start a section, and which are totals, remarks or titles."""

from collections.abc import Sequence
from itertools import pairwise

from deckcheck.core.deck import Section
from deckcheck.core.message import Message
from deckcheck.deckfiles.decklist import Use
from deckcheck.deckfiles.ledger.claims import Ledger, Query, cited
from deckcheck.deckfiles.outline.items import Break, Headed, Item, Label, Listed
from deckcheck.deckfiles.outline.lists import cards_of, main_cards, main_size
from deckcheck.deckfiles.wording.headings import KINDS, OPENINGS, groups_in
from deckcheck.deckfiles.wording.words import CATEGORIES, CHANGES, MATCHUPS, WITHOUT, Group, says, words_of

_PARTS = (*KINDS, Group.EXTRA_MONSTERS)
_OF_EVERY_YDK = "!side"
_TITLE_LINES = 2
_TITLE_WORDS = 10


def weighed(items: Sequence[Item], ledger: Ledger) -> list[Item]:
    items = _without_named_deck(items, ledger)
    items = _without_remarks(_with_captions_on_top(_without_template(items, ledger), ledger), ledger.least)
    items = _without_preface(_without_title(_with_totals(items), ledger), ledger)
    return _without_odd_one_out(items, ledger)


def _without_named_deck(items: Sequence[Item], ledger: Ledger) -> Sequence[Item]:
    """`Deck: Jinzo` names the deck, unless it begins a list of bare names."""
    inline = [
        (at, heading.starts, name)
        for at, (heading, name) in enumerate(pairwise(items))
        if isinstance(heading, Headed) and isinstance(name, Listed) and name.cell == heading.cell
        if name.line.name and not name.is_counted
    ]
    if [group for _, group, _ in inline] != [Group.DECK]:  # `Side: Name` would show that each begins a list.
        return items
    ((at, _, name),) = inline
    rest = items[at + 2 :]
    below = [item for item in rest if isinstance(item, Listed)]
    if not below or below[0].cell == name.cell:
        return items
    begins_a_list = rest[0] is below[0] and not all(item.is_counted for item in below)
    if begins_a_list and ledger.takes_other_way("name", _title_or_card(name)):
        return items
    ledger.claim(name.cell, Use.TITLE)
    return [*items[:at], Label(name.cell, name.cell.text), *rest]


def _without_odd_one_out(items: list[Item], ledger: Ledger) -> list[Item]:
    """One card that is written unlike all the others may be a sender's name, or a form's example."""
    cards = {at: item for at, item in enumerate(items) if isinstance(item, Listed) and item.card}
    labelled = {
        item.cell for item in items if isinstance(item, Label) and not says(item.text, CATEGORIES | MATCHUPS)
    }
    writes_ones = any(item.is_counted and item.line.copies == 1 for item in cards.values())
    # Each answer of a form, and each sheet, may be written in its own way.
    firsts = {at + 1 for at, item in enumerate(items) if isinstance(item, Headed) and not item.cell.row}
    odd = {
        at: item
        for at, item in cards.items()
        if item.cell in labelled
        or (writes_ones and item.line.name and not item.is_counted and at not in firsts)
    }
    is_amid_cards = any(at - 1 in cards and at + 1 in cards for at in odd)
    if is_amid_cards or len({item.card for item in odd.values()}) != 1 or len(cards) < ledger.least / 4:
        return items
    problem = Message(
        "{text} is written unlike the other cards, and may not be one.", text=cited(odd[min(odd)].cell)
    )
    if not ledger.takes_other_way("odd", Query(problem, Message("Write it like the others, or remove it."))):
        return items
    return [item for at, item in enumerate(items) if at not in odd]


def _without_preface(items: list[Item], ledger: Ledger) -> list[Item]:
    """A few cards above a whole Main Deck's heading may only be its key cards, or an example."""
    start = next((at for at, item in enumerate(items) if isinstance(item, Headed) and item.starts), 0)
    opening, above = (
        items[start] if items else None,
        [each for each in items[:start] if isinstance(each, Listed)],
    )
    if not (above and isinstance(opening, Headed) and opening.starts is Group.MAIN):
        return items
    is_few = sum(each.line.copies for each in above) < ledger.least / 4 and not any(
        each.is_stated for each in above
    )
    if main_size(_cards_under(items, start)) < 0.9 * ledger.least:
        return items
    if not is_few:
        return _with_one_side(items, start, ledger)
    below = cards_of(items[start:])
    if all(
        each.card in below and (each.is_implied or each.line.copies == below[each.card]) for each in above
    ):
        for each in above:
            ledger.claim(each.cell, Use.REPEAT)
    else:
        problem = Message(
            "{text} stands above the Main Deck's heading, and was counted.", text=cited(above[0].cell)
        )
        query = Query(problem, Message("Put it under Main, Extra or Side, or remove it."))
        if not ledger.takes_other_way("preface", query):
            return items
    return [item for at, item in enumerate(items) if at >= start or not isinstance(item, Listed)]


def _with_one_side(items: list[Item], start: int, ledger: Ledger) -> list[Item]:
    """`My new side:` and its cards may stand above a whole list, and replace its Side Deck."""
    labels = [each.cell for each in items[:start] if isinstance(each, Label)]
    label = next((cell for cell in labels if Group.SIDE in groups_in(cell.text)), None)
    new = [item for item in items[:start] if isinstance(item, Listed)]
    old = [
        card
        for at, item in enumerate(items)
        if at > start and isinstance(item, Headed) and item.starts is Group.SIDE
        for card in _cards_under(items, at)
    ]
    if not (label and old):
        return items
    problem = Message("The cards under {text} were read in place of the Side Deck below.", text=cited(label))
    query = Query(problem, Message("Ask for the whole list again."))
    left_out = {
        card.cell for card in (new if ledger.takes_other_way("new side", query, "assumed-side") else old)
    }
    for cell in left_out:
        ledger.claim(cell, Use.QUOTED)
    return [
        item._replace(line=item.line._replace(section=Section.SIDE))
        if isinstance(item, Listed) and at < start
        else item
        for at, item in enumerate(items)
        if not (isinstance(item, Listed) and item.cell in left_out)
    ]


def _without_template(items: Sequence[Item], ledger: Ledger) -> Sequence[Item]:
    """A blank form, or the rules, may name all three sections above a list that has no headings."""
    first = next((at for at, item in enumerate(items) if isinstance(item, Listed) and item.card), 0)
    above = {at: item for at, item in enumerate(items[:first]) if isinstance(item, Headed) and item.starts}
    if [item.starts for item in above.values()] != [Group.MAIN, Group.EXTRA, Group.SIDE]:
        return items
    if above[max(above)].heading.size or main_size(_cards_under(items, max(above))) < 0.9 * ledger.least:
        return items
    return [Label(above[at].cell, "") if at in above else item for at, item in enumerate(items)]


def _with_captions_on_top(items: Sequence[Item], ledger: Ledger) -> Sequence[Item]:
    """Each section may be named below its cards, as a table is by its caption."""
    captions = [
        (at, item)
        for at, item in enumerate(items)
        if isinstance(item, Headed) and item.starts and item.starts.section and item.heading.size is None
    ]
    if len(captions) < 2 or captions[0][1].starts is not Group.MAIN or _cards_under(items, captions[-1][0]):
        return items
    if (
        main_size(items[: captions[0][0]]) < 0.75 * ledger.least
        or not cards_of(items[captions[0][0] :])
        or main_size(_cards_under(items, captions[0][0])) >= 0.75 * ledger.least
    ):
        return items
    moved: list[Item] = []
    start = 0
    for at, caption in captions:
        moved += [caption._replace(heading=caption.heading._replace(is_loose=False)), *items[start:at]]
        start = at + 1
    return [*moved, *items[start:]]


def _without_remarks(items: Sequence[Item], least: int) -> list[Item]:
    """Text such as `and my side:` is a heading only if no plainer one is, and if it fits the cards below."""
    plain = {
        item.heading.group
        for at, item in enumerate(items)
        if isinstance(item, Headed) and not item.heading.is_loose and not item.heading.is_total
        if item.cell.text != _OF_EVERY_YDK or _cards_under(items, at)
    }
    kept = list(items)
    if not any(main_cards(items)):  # With no deck beside it, a collection is what there is to check.
        kept = [
            Label(item.cell, "") if isinstance(item, Headed) and item.heading.group is Group.ASIDE else item
            for item in items
        ]
    for at, item in enumerate(items):
        if isinstance(item, Headed) and item.heading.is_loose:
            group, below = item.heading.group, _cards_under(items, at)
            size = sum(card.line.copies for card in below)
            fits = {
                Group.SIDE: size < least * 0.75,
                Group.EXTRA: sum(card.is_extra or not card.card for card in below) * 2 > len(below),
            }
            if (
                group in plain
                or not below
                or not fits.get(group or Group.MAIN, True)
                or says(item.cell.text, WITHOUT)
            ):
                kept[at] = Label(item.cell, item.cell.text)
    return kept


def _with_totals(items: list[Item]) -> list[Item]:
    """`Side 15` is a total in a summary, and where each section ends with its size."""
    sized = [
        (at, item.heading)
        for at, item in enumerate(items)
        if isinstance(item, Headed) and item.heading.size and item.heading.group and not item.heading.is_total
    ]
    if not sized:
        return items
    first_card = next((at for at, item in enumerate(items) if isinstance(item, Listed)), len(items))
    empty = {at for at, _ in sized if not _cards_under(items, at)}
    opening = next((at for at, heading in sized if heading.group in OPENINGS), len(items))
    is_summary_on_top = opening in empty and opening < first_card
    above = sum(item.line.copies for item in items[: sized[0][0]] if isinstance(item, Listed))
    are_footers = opening == sized[0][0] and sized[-1][0] in empty and above > (sized[0][1].size or 0) / 2
    totals = {
        at
        for at, heading in sized
        if at in empty
        or are_footers
        or (is_summary_on_top and opening < at < first_card and heading.group not in OPENINGS)
    }
    return [
        item._replace(heading=item.heading._replace(is_total=True))
        if at in totals and isinstance(item, Headed)
        else item
        for at, item in enumerate(items)
    ]


def _cards_under(items: Sequence[Item], start: int) -> list[Listed]:
    heading, cards = items[start], []
    has_parts = isinstance(heading, Headed) and heading.heading.group not in _PARTS
    for at in range(start + 1, len(items)):
        item = items[at]
        if isinstance(item, Listed):
            cards.append(item)
        elif _ends_a_section(item, has_parts=has_parts) or (item is Break.CODE and cards):
            break
    return cards


def _ends_a_section(item: Item, *, has_parts: bool) -> bool:
    if isinstance(item, Headed):
        return item.starts is not None and not (has_parts and item.starts in _PARTS)
    return item is Break.SHEET or item is Break.COLUMN


def _without_title(items: list[Item], ledger: Ledger) -> list[Item]:
    """A deck may be named after a card."""
    cards = [at for at, item in enumerate(items) if isinstance(item, Listed)]
    first = items[cards[0]] if cards else None
    if (
        len(cards) > 1
        and isinstance(first, Listed)
        and not first.is_counted
        and _is_title(items, cards, ledger)
    ):
        if not first.card:
            ledger.remark(first.cell)
        items[cards.pop(0)] = Label(first.cell, first.cell.text)
    top = [item for item in items[: cards[0] if cards else 0] if isinstance(item, Label) and item.text]
    for cell, text in top[:_TITLE_LINES]:
        is_counted = any(mention.copies for mention in ledger.names.mentions(text))
        is_under_heading = any(
            isinstance(item, Headed) and item.heading.group is not Group.DECK and not item.heading.is_total
            for item in items[: items.index(Label(cell, text))]
        )
        has_cards = any(isinstance(item, Listed) and item.cell == cell for item in items)
        if len(words_of(text)) <= _TITLE_WORDS and not (
            is_counted or has_cards or is_under_heading or says(text, CHANGES)
        ):
            ledger.claim(cell, Use.TITLE)
    return items


def _is_title(items: Sequence[Item], cards: Sequence[int], ledger: Ledger) -> bool:
    first, between = items[cards[0]], items[cards[0] + 1 : cards[1]]
    if not isinstance(first, Listed) or not first.line.name or first.line.section:
        return False
    if any(isinstance(item, Headed) and item.heading.group is not Group.DECK for item in items[: cards[0]]):
        return False
    if Break.CODE in between or any(
        isinstance(item, Headed) and item.heading.group in OPENINGS for item in between
    ):
        return True
    others = [item for item in items[cards[1] :] if isinstance(item, Listed)]
    if not first.card or not all(item.is_counted for item in others):
        return False
    is_repeated = any(item.card == first.card for item in others)
    if not between and not is_repeated:
        return False
    is_surely_title = is_repeated and any(item.line.copies == 1 for item in others)
    return is_surely_title or ledger.takes_other_way("title", _title_or_card(first)) is not is_repeated


def _title_or_card(item: Listed) -> Query:
    return Query(
        Message("{text} may be the deck's title or one of its cards.", text=cited(item.cell)),
        Message('Give it a count, or write "Main Deck" below it.'),
    )

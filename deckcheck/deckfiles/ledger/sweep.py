"""The last sweep: every line and cell, claimed or not, is searched for cards that were not counted."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from deckcheck.core.card import Card
from deckcheck.core.finding import Finding
from deckcheck.core.message import Message, Plural, Word
from deckcheck.core.phrases import listed
from deckcheck.core.text import fold
from deckcheck.deckfiles.codes import ydke
from deckcheck.deckfiles.decklist import Use
from deckcheck.deckfiles.ledger.claims import MOST_COPIES, Claim, Ledger, Query, cited
from deckcheck.deckfiles.ledger.pages import Cell
from deckcheck.deckfiles.wording.headings import group_of, groups_in
from deckcheck.deckfiles.wording.names import Mention
from deckcheck.deckfiles.wording.words import (
    BELONGINGS,
    CHANGES,
    OPPONENTS,
    REASONS,
    SETS,
    TITLES,
    Group,
    gives_an_example,
    says,
    words_of,
)

_REASONS = {
    Use.TITLE: Word("why a card was not counted", "taken for a title"),
    Use.PLAYER: Word("why a card was not counted", "taken for a player's detail"),
    Use.ASIDE: Word("why a card was not counted", "listed as not in the deck"),
    Use.HIDDEN: Word("why a card was not counted", "hidden or struck through"),
    Use.NOTE: Word("why a card was not counted", "named as no part of the deck"),
    Use.DETAIL: Word("why a card was not counted", "named in the details of a card"),
    Use.PLAN: Word("why a card was not counted", "named in a side plan"),
    Use.TRAILER: Word("why a card was not counted", "named in what a program added"),
    Use.QUOTED: Word("why a card was not counted", "quoted from an earlier message"),
    Use.REPEAT: Word("why a card was not counted", "in a second copy of the list"),
}
_BYSTANDERS = (Use.DETAIL, Use.PLAN, Use.TRAILER, Use.REPEAT)
_EXCUSES = _REASONS.keys() - {Use.NOTE}
_INFERRED = (Use.TITLE, Use.PLAYER, Use.DETAIL, Use.PLAN, Use.NOTE, Use.ASIDE)
_MOST_NAMED = 20
_WHOLE_DECK = 100


class Swept(NamedTuple):
    bystanders: list[Finding]
    amended: set[Card]
    """Cards of the deck that a note may take out again."""
    excused: dict[Card, Cell]
    """The cards that were not counted for a reason that the reader only inferred."""


class _Stray(NamedTuple):
    cell: Cell
    cards: list[Card]


def sweep(ledger: Ledger, deck: Counter[Card], cells: Iterable[Cell] | None = None) -> Swept:
    """Put in the ledger a doubt for each card that nothing explains, and a warning for the others."""
    excused: dict[Use, list[_Stray]] = defaultdict(list)
    strays: list[_Stray] = []
    amended: set[Card] = set()
    for cell in ledger.cells() if cells is None else cells:
        claims = ledger.claims_on(cell)
        text, mentions = _unexplained(ledger, cell, claims)
        excuse = _excuse(cell, claims) if mentions else None
        doubtful = []
        for mention in mentions:
            is_played = not deck.keys().isdisjoint(mention.cards)
            if _is_in_a_set_s_name(text, mention):
                excused[Use.DETAIL].append(_Stray(cell, list(mention.cards)))
            elif reason := excuse or (Use.NOTE if _is_opposed(text, mention, claims) else None):
                if mention.cards and (not is_played or reason in (Use.ASIDE, Use.HIDDEN)):
                    excused[reason].append(_Stray(cell, list(mention.cards)))
            elif not is_played or _could_change_the_count(text, mention, deck):
                doubtful.append(mention)
        if doubtful:
            ledger.claim(cell, Use.UNREAD)
            ledger.room += sum(
                each.copies or (MOST_COPIES if each.cards else _WHOLE_DECK) for each in doubtful
            )
            strays.append(_Stray(cell, [card for each in doubtful for card in each.cards]))
            if says(text, CHANGES) or text.lstrip()[:1] in "-−":
                amended.update(card for card in strays[-1].cards if card in deck)
    ledger.notes += _doubts(strays)
    ledger.notes += [_warning(use, found) for use, found in excused.items() if use not in _BYSTANDERS]
    ledger.notes += _remarks(ledger.remarks)
    bystanders = [
        _warning(use, [_Stray(cell, [card])])
        for use in _BYSTANDERS
        for card, cell in {card: cell for cell, cards in excused.get(use, ()) for card in cards}.items()
    ]
    inferred = (stray for use in _INFERRED for stray in excused.get(use, ()))
    return Swept(bystanders, amended, {card: cell for cell, cards in inferred for card in cards})


def _unexplained(ledger: Ledger, cell: Cell, claims: Sequence[Claim]) -> tuple[str, Sequence[Mention]]:
    """The cell's text without the names that were counted from it, and the cards that it still names."""
    text, own = cell.text, set()
    for use, line, card in claims:
        if use is Use.UNREAD or (use is Use.CARD and cell.row in cell.page.stated):
            return "", ()
        if use is Use.CARD and line:
            text = text.replace(line.name, " ", 1) if line.name else text
            own.add(card)
    if own and len(text) < 6 and not fold(text).strip("x0123456789"):
        return "", ()
    if not own and (link := ydke.find(text)):
        return text, [Mention(*link.span(), ())]
    is_a_person = cell.page.use is Use.PLAYER or any(claim.use is Use.PLAYER for claim in claims)
    # Many a person's name is a letter away from some card's.
    found = ledger.names.exact_mentions(text) if is_a_person else ledger.names.mentions(text)
    is_read = bool(own) or (any(claim.use is Use.HEADING for claim in claims) and bool(group_of(text)))
    return text, [each for each in found if own.isdisjoint(each.cards) and (each.cards or not is_read)]


def _excuse(cell: Cell, claims: Sequence[Claim]) -> Use | None:
    uses = [claim.use for claim in claims] or [cell.page.use]
    label, _, value = cell.text.partition(":")
    is_a_field = fold(label) in BELONGINGS and not value.lstrip()[:1].isdecimal()
    if not cell.row or ((is_a_field or says(label[:30], TITLES)) and Use.CARD not in uses):
        uses.append(Use.TITLE)
    return next((use for use in uses if use in _EXCUSES), None)


def _is_opposed(text: str, mention: Mention, claims: Sequence[Claim]) -> bool:
    """`good against Name`, `instead of Name`, `Is Name allowed?`"""
    before = words_of(text[max(0, mention.start - 40) : mention.start])
    if text.endswith("?") and not says(text, CHANGES):
        return True
    if gives_an_example(text[max(0, mention.start - 20) : mention.start]):
        return True
    is_of_a_card = any(claim.use is Use.CARD for claim in claims) and not says(text, CHANGES)
    leads = OPPONENTS | REASONS if is_of_a_card else OPPONENTS
    return not mention.copies and any("".join(before[-size:]) in leads for size in (1, 2, 3))


def _is_in_a_set_s_name(text: str, mention: Mention) -> bool:
    """`(Legend of Blue Eyes White Dragon)`, as shops write after a card."""
    start, end = text.rfind("(", 0, mention.start), text.find(")", mention.end - 1)
    around = text[start + 1 : mention.start] + " " + text[mention.end : end]
    return start >= 0 and end >= 0 and not mention.copies and says(around, SETS)


def _could_change_the_count(text: str, mention: Mention, deck: Counter[Card]) -> bool:
    """Of a card that is in the deck. A sentence may well speak of it."""
    around = f"{text[: mention.start]} {text[mention.end :]}"
    fewest_words = 1 if text.endswith(":") else 2  # `Name targets:` heads other cards.
    is_bare = len(words_of(around.replace("x", ""))) < fewest_words
    if says(around, CHANGES) or Group.SIDE in groups_in(around) or is_bare:
        return True
    return bool(mention.copies) and all(deck[card] != mention.copies for card in mention.cards)


def _doubts(strays: Sequence[_Stray]) -> Iterator[Finding]:
    fix = Message("Ask whether it is in the deck; if so, list it under Main, Extra or Side.")
    for cell, cards in strays[:_MOST_NAMED]:
        problem = (
            Message("{text} names {cards}, which was not counted.", text=cited(cell), cards=some_of(cards))
            if cards
            else Message("{text} names a card, which was not counted.", text=cited(cell))
        )
        yield Query(problem, fix).finding(cards=cards)
    if rest := strays[_MOST_NAMED:]:
        problem = Plural(
            "{count:,} more place, from {place}, names uncounted cards.",
            "{count:,} more places, from {place}, name uncounted cards.",
            len(rest),
            place=rest[0].cell.place,
        )
        yield Query(problem).finding(cards=(card for stray in rest for card in stray.cards))


def _warning(use: Use, strays: Sequence[_Stray]) -> Finding:
    cards = [card for stray in strays for card in stray.cards]
    problem = Message(
        "Not counted, because {reason} ({place}): {cards}.",
        reason=_REASONS[use],
        place=strays[0].cell.place,
        cards=some_of(cards),
    )
    return Query(problem).finding("ignored-text", cards)


def _remarks(remarks: Sequence[tuple[str, Cell]]) -> Iterator[Finding]:
    if remarks:
        (text, cell), *others = remarks
        yield Finding(
            "ignored-text",
            Plural(
                "{text} was taken for a remark, like the text in {count:,} other place.",
                "{text} was taken for a remark, like the text in {count:,} other places.",
                len(others),
                text=cited(cell, text),
            )
            if others
            else Message("{text} was taken for a remark.", text=cited(cell, text)),
        )


def some_of(cards: Iterable[Card]) -> Message:
    """Each once, and only the first of many."""
    distinct = list(dict.fromkeys(cards))
    rest = len(distinct) - _MOST_NAMED
    return listed(
        [*distinct[:_MOST_NAMED], Word("cards", "{count} more", count=rest)] if rest > 1 else distinct
    )

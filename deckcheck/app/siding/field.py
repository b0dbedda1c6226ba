"""Reading a field of decks, for first wishes, shares and a page on each opponent."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from deckcheck.app.events.submissions import Finder
from deckcheck.app.sources import Source
from deckcheck.app.workspace import OpenDeck, Workspace
from deckcheck.catalog import Catalog
from deckcheck.core.deck import Deck, Section
from deckcheck.core.errors import InputError
from deckcheck.core.message import Message, Plural
from deckcheck.core.phrases import did_you_mean, listed, quoted, sentences
from deckcheck.siding.field.estimates import Candidate, Threat, candidates_for, first_wishes, threats_to
from deckcheck.siding.field.opponents import Opponent, opponents_in
from deckcheck.siding.fifteen.room import room_beside
from deckcheck.siding.fifteen.wishes import Wishes, paired
from deckcheck.siding.plans import by_matchup, matchup_key

_MOST_NAMED = 5


class Field(NamedTuple):
    opponents: Sequence[Opponent]
    candidates: Sequence[Candidate]
    notes: Sequence[Message] = ()

    @property
    def lists(self) -> int:
        return sum(opponent.lists for opponent in self.opponents)

    @property
    def shares(self) -> dict[str, float]:
        return {each.name: each.share for each in self.opponents if not each.is_rest}


class Scouted(NamedTuple):
    opponent: Opponent
    threats: Sequence[Threat]


def read_field(
    workspace: Workspace,
    opened: OpenDeck,
    sources: Sequence[Source],
    advance: Callable[[int, int], None] = lambda done, total: None,
) -> Field:
    """An illegal list counts. An opponent takes the name that the deck's plans give it."""
    decks, errors = [], []
    submissions = Finder(workspace).find(sources)
    for done, submission in enumerate(submissions):
        advance(done, len(submissions))
        try:
            decks.append(submission.open().deck)
        except InputError as error:
            errors.append(error)
    if not decks:
        raise (
            errors[0] if errors else InputError(Message("The field has no deck."), Message("Add some lists."))
        )
    return field_of(opened, decks, _of_unreadable(errors))


def field_of(opened: OpenDeck, decks: Sequence[Deck], notes: Iterable[Message] = ()) -> Field:
    deck, catalog = opened.deck, opened.catalog
    candidates = candidates_for(deck, decks, catalog)
    room = room_beside(deck, opened.judge.regulation, (each.card for each in candidates))
    return Field(
        _named_as_planned(opponents_in(decks, catalog), deck),
        [each for each in candidates if each.card in room.most],
        [*notes, *catalog.text_notes(), *_of_unknown(deck, decks)],
    )


def wishes_from(field: Field, catalog: Catalog) -> Wishes:
    if not field.candidates:
        raise InputError(
            Message("Neither this deck nor the field has a Side Deck card that could be played."),
            Message("Put your candidates in the Side Deck, or choose a field with Side Decks."),
        )
    return first_wishes(field.candidates, field.opponents, catalog)


def scout(opened: OpenDeck, field: Field, matchup: str | None = None) -> list[Scouted]:
    """Every opponent, or those with `matchup` in their names."""
    chosen = [each for each in field.opponents if matchup_key(matchup or "") in matchup_key(each.name)]
    if not chosen:
        names = [each.name for each in field.opponents]
        fix = did_you_mean(matchup or "", names) or Message("It has {matchups}.", matchups=listed(names))
        raise InputError(Message("The field has no {matchup}.", matchup=quoted(matchup)), fix)
    return [Scouted(each, threats_to(opened.deck, each, opened.catalog)) for each in chosen]


def _named_as_planned(opponents: Sequence[Opponent], deck: Deck) -> list[Opponent]:
    names = paired([each.name for each in opponents if not each.is_rest], by_matchup(deck.plans))
    return [each._replace(name=names.get(each.name, each.name)) for each in opponents]


def _of_unreadable(errors: Sequence[InputError]) -> list[Message]:
    if not errors:
        return []
    count = Plural(
        "{count:,} list of the field could not be read, and does not count.",
        "{count:,} lists of the field could not be read, and do not count.",
        len(errors),
    )
    return [sentences(count, Message("The first: {problem}", problem=errors[0].problem))]


def _of_unknown(deck: Deck, field: Sequence[Deck]) -> list[Message]:
    cards = [*deck.copies(Section.SIDE), *(card for each in field for card in each.copies())]
    if not (unknown := list(dict.fromkeys(card for card in cards if not card.is_known))):
        return []
    return [
        Plural(
            "the estimates leave out {count:,} card that the catalog does not know: {cards}.",
            "the estimates leave out {count:,} cards that the catalog does not know, such as {cards}.",
            len(unknown),
            cards=listed(unknown[:_MOST_NAMED]),
        )
    ]

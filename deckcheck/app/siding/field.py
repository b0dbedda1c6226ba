"""Reading a field of decks, for first wishes, shares and a page on each opponent."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from deckcheck.app.desk.desk import open_desk
from deckcheck.app.events.submissions import ListFinder
from deckcheck.app.sources import Source
from deckcheck.app.workspace import OpenDeck, Workspace
from deckcheck.catalog import Catalog
from deckcheck.core.deck import Deck, Section
from deckcheck.core.errors import InputError
from deckcheck.core.language import ENGLISH, translated_languages
from deckcheck.core.message import Message, Plural, Prose
from deckcheck.core.phrases import did_you_mean, listed, quoted, sentences
from deckcheck.metagame import archetypes_of
from deckcheck.metagame.field import NamedDeck
from deckcheck.siding.field.estimates import Candidate, Threat, candidates_for, first_wishes, threats_to
from deckcheck.siding.field.opponents import OTHER_DECKS, Opponent, opponents_in
from deckcheck.siding.fifteen.room import room_beside
from deckcheck.siding.fifteen.wishes import Wishes, paired
from deckcheck.siding.plans import by_matchup, matchup_key, plans_for

_MOST_NAMED = 5


class Scouting(NamedTuple):
    """What a field means for one deck."""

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
    events: Sequence[str] = (),
    advance: Callable[[int, int], None] = lambda done, total: None,
) -> Scouting:
    """From `sources`, and from each player's latest list in the kept `events`. An illegal list counts."""
    field, errors = list[NamedDeck](), list[Prose]()
    for desk in (open_desk(workspace, name) for name in events):
        field += desk.metagame.whole.played
        errors += [seat.result.error for seat in desk.seats if seat.result.error]
    submissions = ListFinder(workspace).find(sources)
    for done, submission in enumerate(submissions):
        advance(done, len(submissions))
        try:
            deck = submission.open().deck
        except InputError as error:
            errors.append(error.message)
        else:
            field.append(NamedDeck(deck, archetypes_of(deck, opened.catalog)))
    if not field:
        raise InputError(sentences(Message("The field has no list that can be read."), *errors[:1]))
    return scouting_of(opened, field, _of_unreadable(errors))


def scouting_of(opened: OpenDeck, field: Sequence[NamedDeck], notes: Iterable[Message] = ()) -> Scouting:
    """An opponent takes the name that the deck's plans give it."""
    deck, catalog = opened.deck, opened.catalog
    candidates = candidates_for(deck, field, catalog)
    room = room_beside(deck, opened.judge.regulation, (each.card for each in candidates))
    return Scouting(
        _named_as_planned(opponents_in(field, catalog), deck),
        [each for each in candidates if each.card in room.most],
        [*notes, *catalog.text_notes(), *_of_unknown(deck, [each.deck for each in field])],
    )


def wishes_from(field: Scouting, catalog: Catalog) -> Wishes:
    if not field.candidates:
        raise InputError(
            Message("Neither this deck nor the field has a Side Deck card that could be played."),
            Message("Put your candidates in the Side Deck, or choose a field with Side Decks."),
        )
    return first_wishes(field.candidates, field.opponents, catalog)


def scout(opened: OpenDeck, field: Scouting, matchup: str | None = None) -> list[Scouted]:
    """Every opponent, or those with `matchup` in their names."""
    chosen = [each for each in field.opponents if matchup_key(matchup or "") in matchup_key(each.name)]
    if not chosen:
        names = [each.name for each in field.opponents]
        fix = did_you_mean(matchup or "", names) or Message("It has {matchups}.", matchups=listed(names))
        raise InputError(Message("The field has no {matchup}.", matchup=quoted(matchup)), fix)
    return [Scouted(each, threats_to(opened.deck, each, opened.catalog)) for each in chosen]


def _named_as_planned(opponents: Sequence[Opponent], deck: Deck) -> list[Opponent]:
    names = paired([each.name for each in opponents if not each.is_rest], by_matchup(deck.plans))
    rests = (OTHER_DECKS.worded(language) for language in (ENGLISH, *translated_languages()))
    if planned := next((name for name in rests if plans_for(deck, name)), None):
        names |= {each.name: planned for each in opponents if each.is_rest}
    return [each._replace(name=names.get(each.name, each.name)) for each in opponents]


def _of_unreadable(errors: Sequence[Prose]) -> list[Message]:
    if not errors:
        return []
    count = Plural(
        "{count:,} list of the field could not be read, and does not count.",
        "{count:,} lists of the field could not be read, and do not count.",
        len(errors),
    )
    return [sentences(count, Message("The first: {problem}", problem=errors[0]))]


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

"""The field and the wishes that the library keeps beside a deck, to be edited a little at a time."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from deckcheck.app.siding.field import Scouting, wishes_from
from deckcheck.app.siding.notebook import notebook_of
from deckcheck.app.workspace import OpenDeck, Workspace
from deckcheck.catalog import Catalog
from deckcheck.core.card import Card, Kind
from deckcheck.core.deck import Going, Section
from deckcheck.core.errors import InputError
from deckcheck.core.message import Message, tr
from deckcheck.library.notebook import Notebook
from deckcheck.library.wording import from_json, to_json
from deckcheck.siding.field.estimates import Candidate
from deckcheck.siding.field.habits import Habit
from deckcheck.siding.field.opponents import Opponent, Usual
from deckcheck.siding.fifteen.document import from_document, matchup_name, to_document
from deckcheck.siding.fifteen.wishes import USUAL_SLOTS, Wish, Wishes
from deckcheck.siding.plans import by_matchup, matchup_key, plans_for

_FIELD, _WISHES = "field", "wishes"
_PLANNED = 5
"""What a card is first worth where a plan brings it in."""


class Preparation(NamedTuple):
    field: Scouting | None
    estimates: Wishes | None
    edited: Wishes | None

    @property
    def wishes(self) -> Wishes | None:
        """With the reasons of the values that are still the estimates."""
        if not (self.edited and self.estimates):
            return self.edited or self.estimates
        first = {(wish.matchup, wish.going): wish for wish in self.estimates.columns}
        return Wishes(
            [_explained(wish, first.get((wish.matchup, wish.going))) for wish in self.edited.columns]
        )


def preparation(workspace: Workspace, opened: OpenDeck) -> Preparation:
    with notebook_of(workspace, opened) as notebook:
        return _preparation(notebook, opened.catalog)


def kept_field(workspace: Workspace, opened: OpenDeck) -> Scouting | None:
    with notebook_of(workspace, opened) as notebook:
        return _field(notebook.paper(_FIELD), opened.catalog)


def keep_field(workspace: Workspace, opened: OpenDeck, field: Scouting) -> None:
    """Wishes that were edited stay as they are."""
    opponents = [
        {
            **each._asdict(),
            "cards": {
                section: [(card.passcode, *rest) for card, *rest in usages]
                for section, usages in each.cards.items()
            },
        }
        for each in field.opponents
    ]
    candidates = [(card.passcode, *rest) for card, *rest in field.candidates]
    paper = {
        "opponents": opponents,
        "candidates": candidates,
        "notes": to_json(tuple(field.notes)),
        "had_texts": opened.catalog.has_texts,
    }
    with notebook_of(workspace, opened, writes=True) as notebook:
        notebook.keep_paper(_FIELD, paper)


def keep_wishes(workspace: Workspace, opened: OpenDeck, wishes: Wishes | None) -> None:
    """With None, they are the field's estimates again."""
    with notebook_of(workspace, opened, writes=True) as notebook:
        notebook.keep_paper(_WISHES, wishes and _paper(wishes, opened.catalog))


def edit_wishes(workspace: Workspace, opened: OpenDeck, change: Callable[[Wishes], Wishes]) -> None:
    """`change` gets them as they are stored now, so an edit from elsewhere is kept."""
    with notebook_of(workspace, opened, writes=True) as notebook:
        wishes = _preparation(notebook, opened.catalog).wishes or wishes_from_plans(opened)
        notebook.keep_paper(_WISHES, _paper(change(wishes), opened.catalog))


def wishes_from_plans(opened: OpenDeck) -> Wishes:
    """With no field: the Side Deck's cards, worth something where a plan brings them in."""
    deck = opened.deck
    cards = [card for card in deck.copies(Section.SIDE) if card.is_known and card.kind is not Kind.SKILL]
    matchups = list(by_matchup(deck.plans)) or [tr("Other decks")]

    def values(matchup: str, going: Going) -> dict[Card, float]:
        plans = plans_for(deck, matchup, going)
        return {card: _PLANNED * any(card in plan.cards_in for plan in plans) for card in cards}

    share = round(50 / len(matchups), 2)
    return Wishes(
        [Wish(name, going, share, USUAL_SLOTS, values(name, going)) for name in matchups for going in Going]
    )


def with_values(wishes: Wishes, matchup: str, card: Card, values: Mapping[Going, float]) -> Wishes:
    return with_columns(
        wishes, matchup, lambda wish: replace(wish, values={**wish.values, card: values.get(wish.going, 0)})
    )


def with_columns(wishes: Wishes, matchup: str, change: Callable[[Wish], Wish]) -> Wishes:
    if not wishes.of(matchup):
        problem = Message("The wishes no longer have {matchup}.", matchup=matchup)
        raise InputError(problem, Message("Reload the page."))
    return Wishes([change(wish) if wish in wishes.of(matchup) else wish for wish in wishes.columns])


def with_candidate(wishes: Wishes, card: Card) -> Wishes:
    return Wishes([replace(wish, values={card: 0, **wish.values}) for wish in wishes.columns])


def with_matchup(wishes: Wishes, matchup: str) -> Wishes:
    share = min(wish.share for wish in wishes.columns if wish.share)
    return Wishes([*wishes.columns, *(wishes.mean(matchup_name(matchup), going, share) for going in Going)])


def without_matchup(wishes: Wishes, matchup: str) -> Wishes:
    return Wishes([wish for wish in wishes.columns if matchup_key(wish.matchup) != matchup_key(matchup)])


def _preparation(notebook: Notebook, catalog: Catalog) -> Preparation:
    field, edited = _field(notebook.paper(_FIELD), catalog), notebook.paper(_WISHES)
    estimates = wishes_from(field, catalog) if field and field.candidates else None
    try:
        return Preparation(field, estimates, edited and from_document(edited, catalog))
    except InputError:  # The catalog that knew their cards is gone.
        return Preparation(field, estimates, None)


def _explained(wish: Wish, first: Wish | None) -> Wish:
    if first is None:
        return wish
    reasons = {
        card: why for card, why in first.reasons.items() if wish.values.get(card) == first.values[card]
    }
    return replace(wish, reasons=reasons)


def _paper(wishes: Wishes, catalog: Catalog) -> object:
    """With no reasons: they are worded anew for each reader."""
    return to_document(Wishes([replace(wish, reasons={}) for wish in wishes.columns]), catalog)


def _field(paper: Any, catalog: Catalog) -> Scouting | None:
    def known(rows: Any) -> list[Any]:
        return [(card, *rest) for passcode, *rest in rows if (card := catalog.by_passcode(passcode or 0))]

    if paper is None:
        return None
    opponents = [
        Opponent(**each)._replace(
            habits={habit: each["habits"].get(habit, 0) for habit in Habit},
            cards={section: list(map(Usual._make, known(each["cards"][section]))) for section in Section},
        )
        for each in paper["opponents"]
    ]
    notes = from_json(paper["notes"])
    if catalog.has_texts and not paper.get("had_texts", True):
        notes = [Message("This field was read before the cards were downloaded. Send its lists again.")]
    return Scouting(opponents, list(map(Candidate._make, known(paper["candidates"]))), notes)

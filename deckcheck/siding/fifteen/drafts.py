"""A deck with a new Side Deck, and a first plan for each matchup."""

from collections import Counter
from collections.abc import Collection

from deckcheck.catalog import Catalog
from deckcheck.core.card import Card, Kind
from deckcheck.core.deck import Deck, Entry, Going, Plan, Section
from deckcheck.core.message import tr
from deckcheck.legality.rules.skills import dealt
from deckcheck.siding.field.answers import STAPLES, CounterCard, answer_of
from deckcheck.siding.fifteen.wishes import Wish, Wishes
from deckcheck.siding.plans import plans_for
from deckcheck.siding.rules import IN_PLAY, section_of

_UNKNOWN_RELEVANCE = 0.8


def with_side(deck: Deck, side: Counter[Card]) -> Deck:
    """A card that was there keeps its artwork. A Skill Card, which only lies in that section, stays."""
    artworks = {entry.card: entry.artwork for entry in deck.side}
    skills = [entry for entry in deck.side if entry.card.kind is Kind.SKILL]
    entries = [Entry(card, copies, artworks.get(card)) for card, copies in side.items()]
    return deck.with_entries(Section.SIDE, [*entries, *skills])


def draft_plan(deck: Deck, wishes: Wishes, wish: Wish, catalog: Catalog, engine: Collection[Card]) -> Plan:
    """In come the copies that score. Out go staples before the engine, the least useful here first."""
    archetypes = {name for card in engine for name in catalog.archetypes(card)}
    extra = dealt(deck, Section.EXTRA)

    def need(card: Card) -> tuple[bool, bool, float, float]:
        uses = catalog.roles(card) | deck.tags_of(card)
        answer = answer_of(card, catalog)
        is_staple = bool(uses & STAPLES or answer.habits)
        is_slow = card.kind is Kind.TRAP and "handtrap" not in uses and wish.going is Going.SECOND
        is_needed = card in engine and not uses & STAPLES
        return (
            is_needed,
            not (is_staple or is_slow),
            answer.fit(wish.going) * _relevance(answer, wishes, wish, catalog),
            wish.values.get(card, 0),
        )

    def extra_need(card: Card) -> tuple[bool, int]:
        return not archetypes.isdisjoint(catalog.archetypes(card)), -extra[card]

    wanted = wishes.entering(wish, dealt(deck, Section.SIDE))
    cards_out, cards_in = Counter[Card](), Counter[Card]()
    for section in IN_PLAY:
        entering = [card for card in wanted.elements() if (section_of(deck, card) or Section.MAIN) is section]
        held = dealt(deck, section)
        # Players list what matters most first, so of equals the last goes.
        spare = [card for card in reversed(held) if card not in wanted]
        spare.sort(key=need if section is Section.MAIN else extra_need)
        leaving = [card for card in spare for _ in range(held[card])][: len(entering)]
        cards_out.update(leaving)
        cards_in.update(entering[: len(leaving)])
    former = plans_for(deck, wish.matchup)
    notes = (plan.note for plan in former if plan.going is wish.going and plan.note)
    note = next(notes, tr("Draft: check what goes out.") if cards_out else "")
    return Plan(
        former[0].matchup if former else wish.matchup, wish.going, dict(cards_out), dict(cards_in), note
    )


def _relevance(answer: CounterCard, wishes: Wishes, wish: Wish, catalog: Catalog) -> float:
    """From 0 to 1: what the candidates that hit the same things are worth here, beside their best matchup."""
    alike = [card for card in wishes.candidates if answer_of(card, catalog).habits & answer.habits]

    def worth(column: Wish) -> float:
        return sum(max(column.values.get(card, 0), 0) for card in alike)

    best = max(worth(column) for column in wishes.columns if column.going is wish.going)
    return worth(wish) / best if best else _UNKNOWN_RELEVANCE

"""What holds for every plan, on small random decks."""

from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from deckcheck.core.card import Card, Kind
from deckcheck.core.deck import Deck, Entry, Going, Plan, Section
from deckcheck.siding.rules import apply_plan, problems_of
from deckcheck.siding.swap import SidingOutcome, swap_between, verify

MAIN = [Card(f"Spell {at}", at, Kind.SPELL) for at in range(1, 5)]
EXTRA = [Card(f"Fusion {at}", at, Kind.MONSTER, frozenset({"fusion"})) for at in range(11, 14)]
UNKNOWN = [Card(passcode=at) for at in range(21, 24)]


def section(cards):
    entry = st.builds(Entry, st.sampled_from(cards), st.integers(1, 3), st.sampled_from([None, 99]))
    return st.lists(entry, min_size=1, max_size=6).map(tuple)


def decks(main, extra):
    return st.builds(Deck, main=section(main), extra=section(extra), side=section(main + extra))


LAWFUL = decks(MAIN, EXTRA)
ANY = LAWFUL | decks(MAIN + UNKNOWN + EXTRA[:1], EXTRA + UNKNOWN + MAIN[:1])


@st.composite
def planned(draw, decks):
    """A deck and a plan that is often even, and now and then asks for a copy too many."""
    deck, swaps = draw(decks), draw(st.integers(0, 4))
    playing = draw(st.permutations(deck.cards(Section.MAIN) + deck.cards(Section.EXTRA) + MAIN[:1]))
    side = draw(st.permutations(deck.cards(Section.SIDE) + MAIN[:1]))
    surplus = draw(st.sampled_from([0, 0, 0, 1]))
    return deck, Plan("A", Going.FIRST, Counter(playing[:swaps]), Counter(side[: swaps + surplus]))


def artworks(deck):
    return Counter((entry.card, entry.artwork) for entry in deck.entries() for _ in range(entry.copies))


@settings(max_examples=300)
@given(planned(ANY))
def test_an_accepted_plan_keeps_every_size_and_every_card(case):
    deck, plan = case
    if not problems_of(deck, plan):
        sided = apply_plan(deck, plan)
        assert [sided.size(each) for each in Section] == [deck.size(each) for each in Section]
        assert artworks(sided) == artworks(deck)


@settings(max_examples=300)
@given(planned(LAWFUL))
def test_exactly_the_lawful_plans_are_accepted_and_going_back_restores_the_list(case):
    deck, plan = case
    leaving, entering = Counter(plan.cards_out), Counter(plan.cards_in)
    is_held = leaving <= deck.copies(Section.MAIN) + deck.copies(Section.EXTRA) and entering <= deck.copies(
        Section.SIDE
    )
    is_even = all(sum(leaving[card] - entering[card] for card in kind) == 0 for kind in (MAIN, EXTRA))
    assert (not problems_of(deck, plan)) == (is_held and is_even)
    if is_held and is_even:
        sided = apply_plan(deck, plan)
        assert swap_between(deck, sided) == (leaving - entering, entering - leaving)
        assert verify(deck, sided).outcome is (
            SidingOutcome.IDENTICAL if leaving == entering else SidingOutcome.LEGALLY_SIDED
        )
        back = apply_plan(sided, Plan("A", Going.FIRST, *swap_between(sided, deck)))
        assert [back.copies(each) for each in Section] == [deck.copies(each) for each in Section]

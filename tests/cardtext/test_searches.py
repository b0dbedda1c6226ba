"""What a search finds, who is in an archetype, and what starts a search from an opening hand."""

import pytest

from deckcheck.cardtext import Archetypes, read, searches
from tests.cardtext.invented import MONSTER, SPELL, TRAP, monster, pool_of, spell, trap

TEXTS = {
    MONSTER: 'You can discard 1 "Quill" card or 1 "Nib" card; gain 70 LP.',
    monster("Archquill", level=8, atk=None): "Cannot be Normal Summoned. Gains 70 DEF.",
    monster("Inkling", attribute="DARK"): '(This card is always treated as a "Quill" card.)',
    monster("Tranquillity", types="normal"): 'It sleeps.\n(This card is not treated as a "Quill" card.)',
    monster("Quill Lord", types="xyz effect"): "7 Level 4 monsters",
    spell("Blot"): 'Destroy 1 "Inkling".',
    spell("Smudge"): '(This card\'s name is always treated as "Blot".)',
    trap("Quill Snare"): "Gain 70 LP.",
}
ADD = 'add 1 "Ink" from your Deck to your hand'


def found(words, **options):
    reading = read(SPELL, f"Add {words} from your Deck to your hand.")
    pool = pool_of(TEXTS)
    return {card.name for search in searches(reading) for card in pool.targets(search, **options)}


@pytest.mark.parametrize(
    ("words", "names"),
    [
        ('1 "Quill" monster', {"Quill Scout", "Archquill", "Inkling"}),
        ('1 non-WIND "Quill" card', {"Inkling", "Quill Snare"}),
        ('2 "Quill" Spells/Traps with different names', {"Quill Snare"}),
        ("1 Level 4 or lower Effect Monster with 1250 ATK", {"Quill Scout", "Inkling"}),
        ("1 monster with ? ATK", {"Archquill"}),
        ("1 monster that cannot be Normal Summoned/Set", {"Archquill"}),
        ('1 "Blot"', {"Blot", "Smudge"}),
        ('1 "Inkling" or 1 card that mentions it', {"Inkling", "Blot"}),
        ('1 Spell that mentions a "Quill" monster', {"Blot"}),
    ],
)
def test_a_search_finds_the_main_deck_cards_that_fit(words, names):
    assert found(words) == found(words, surely=True) == names


@pytest.mark.parametrize(
    "words",
    ["1 DARK monster with the same Level as a monster you control", "1 monster mentioned on that Spell"],
)
def test_a_target_that_hangs_on_the_duel_is_possible_but_not_sure(words):
    assert (found(words), found(words, surely=True)) == ({"Inkling"}, set())


def test_a_second_choice_is_from_the_same_place():
    text = f'Pay 70 LP; {ADD}, or if you control "Nib", you can add 1 "Blot" instead.'
    assert [search.traits[0].value for search in searches(read(SPELL, text))] == ["Ink", "Blot"]


def test_setcodes_and_series_put_names_right():
    tip, nibble, penpoint, tailnib = map(monster, ["Nib Tip", "Nibble", "Penpoint", "Tailnib"])
    cap, new = monster("Nib Cap"), monster("Nib Novice")
    texts = TEXTS | dict.fromkeys([tip, nibble, penpoint, tailnib, cap, new], "")

    def members(**options):
        archetypes = Archetypes(texts, **options)
        return {card for card in texts if "Nib" in archetypes.of(card)}

    assert members() == {tip, nibble, cap, new}
    assert members(series={tailnib: ["Nib"], penpoint: ["Nib"]}) == {tip, nibble, cap, new, tailnib}
    assert members(setcodes={tip: 0x77, cap: 0x1077, nibble: 0, penpoint: 0x77_0012}) == {
        tip,
        cap,
        penpoint,
        new,
    }


@pytest.mark.parametrize(
    ("card", "text", "start"),
    [
        (SPELL, f"Pay 70 LP; {ADD}, then discard 1 card.", "activation"),
        (SPELL, f"Activate 1 of these effects;\n● Juggle 3 eggs.\n● Pay 70 LP; {ADD}.", "activation"),
        (spell(types="field"), f"When this card is activated: You can {ADD}.", "activation"),
        (spell(types="field"), f"Once per turn: You can {ADD}.", "face_up"),
        (monster(level=8), f"You can discard this card; {ADD}.", "hand"),
        (MONSTER, f"If this card is Normal or Special Summoned: You can {ADD}.", "normal_summon"),
        (MONSTER, f"You can Tribute this card; {ADD}.", "normal_summon"),
        (TRAP, f"Pay 70 LP; {ADD}.", None),
        (SPELL, f"Discard 1 card; {ADD}.", None),
        (SPELL, f'If you control "Nib": You can {ADD}.', None),
        (SPELL, f"Destroy 1 card you control, and if you do, {ADD}.", None),
        (SPELL, f'Pay 70 LP; {ADD}, then Tribute 1 "Nib".', None),
        (SPELL, f"Pay 70 LP; during the End Phase of this turn, {ADD}.", None),
        (SPELL, f"Juggle 3 eggs; {ADD}.", None),
        (SPELL, 'Add 2 "Quill" cards from your Deck to your hand.', None),
        (SPELL, f"You can banish this card from your GY; {ADD}.", None),
        (spell(types="field"), f"When this card is activated: You can discard 1 card; {ADD}.", None),
        (spell(types="equip"), f"Once per turn: You can {ADD}.", None),
        (monster(level=5), f"If this card is Normal Summoned: You can {ADD}.", None),
        (MONSTER, f"If this card is Special Summoned: You can {ADD}.", None),
        (MONSTER, f"If this card is sent to the GY: You can {ADD}.", None),
        (MONSTER, f"If you control no monsters: You can {ADD}.", None),
        (MONSTER, f"During your opponent's turn (Quick Effect): You can discard this card; {ADD}.", None),
        (MONSTER, f"Cannot be Normal Summoned. Once per turn: You can {ADD}.", None),
    ],
)
def test_a_search_starts_only_if_the_card_needs_nothing_else(card, text, start):
    assert [search.start for search in searches(read(card, text))] == [start]


@pytest.mark.parametrize(
    ("text", "chains"),
    [
        (f"Pay 70 LP; {ADD}, also you cannot Link Summon this turn.", True),
        (f"Pay 70 LP; {ADD}, but you cannot Normal Summon it this turn.", False),
        (f"Pay 70 LP; {ADD}, but you cannot activate cards with that name this turn.", False),
        (f"If you control no cards: Pay 70 LP; {ADD}.", False),
    ],
)
def test_a_search_that_locks_or_needs_an_empty_field_joins_no_chain(text, chains):
    (search,) = searches(read(SPELL, text))
    assert (search.start, search.chains) == ("activation", chains)

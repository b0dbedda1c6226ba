"""Whole duels of random legal actions, with every scripted card and some that are not."""

import json
from collections import Counter
from datetime import date
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from deckcheck.catalog import open_catalog
from deckcheck.core.card import Card
from deckcheck.duel.flow.engine import Duel, Duelist, deal
from deckcheck.duel.flow.priority import Priority
from deckcheck.duel.scripts import SHIPPED_SCRIPTS, load_scripts
from deckcheck.duel.state.actions import Action, FreeMove, Verb
from deckcheck.duel.state.board import Asked
from deckcheck.duel.state.rules import IllegalActionError
from deckcheck.duel.state.zones import EXTRA_MONSTER_ZONES, across
from deckcheck.duel.terms import Place
from deckcheck.legality.formats import load_format
from tests.duel.words import CELTIC, DRAGON, ELF, GEMINI, OJAMA, OX, SKULL

UNSCRIPTED = [
    *[CELTIC, DRAGON, ELF, GEMINI, OJAMA, OX, SKULL, "Tune Warrior", "Flamvell Guard", "Flash Knight"] * 2,
    *("Gaia The Fierce Knight", "Curse of Dragon", "5405694", "Legendary Sword", "Yami"),
    *("Scrap Archfiend", "Number 39: Utopia", "Link Spider", "Decode Talker", "Caius the Shadow Monarch"),
]
MOST_ACTIONS = 20_000


@pytest.fixture(scope="module")
def pool():
    paths = sorted(SHIPPED_SCRIPTS.glob("*.json"))
    names = [each["name"] for path in paths for each in json.loads(path.read_bytes())["cards"]]
    catalog = open_catalog(Path("no-such-home"))
    return [*map(catalog.find, names + UNSCRIPTED), Card("Unheard Of")]


def start(pool, seed):
    random, scripts = Random(seed), load_scripts()
    main = [(card, scripts.script_of(card)) for card in pool if not card.is_extra_deck_monster]
    extra = [(card, scripts.script_of(card)) for card in pool if card.is_extra_deck_monster]
    asked = random.choice([Asked.ALWAYS, Asked.WHEN_ABLE, Asked.WHEN_ABLE])
    seats = [Duelist(name, random.choices(main, k=30), extra, asked) for name in "AB"]
    play = load_format(random.choice(["tcg", "goat"]), date(2026, 10, 24)).play
    return Duel(deal(tuple(seats), play, seed, first=random.randrange(2)))


def told(duel):
    return [event.text.worded() for event in duel.board.log]


def snapshot(duel):
    pieces = [
        (piece.place, piece.zone, piece.face_up, piece.defending, piece.moves) for piece in duel.board.pieces
    ]
    decks = [[piece.number for piece in player.deck] for player in duel.board.players]
    return (
        pieces,
        decks,
        [player.life for player in duel.board.players],
        len(duel.board.log),
        len(duel.history),
    )


def check_board(board):
    held = [
        (piece, place, player)
        for player in board.players
        for place, pile in player.piles.items()
        for piece in pile
    ]
    assert sorted(piece.number for piece, _, _ in held) == list(range(len(board.pieces)))
    assert all(piece.place is place and piece.controller is player for piece, place, player in held)
    assert all(piece.is_on_field or piece.owner is player for piece, _, player in held)
    shared = []
    for player in board.players:
        extra = [piece.zone for piece in player.monsters if piece.zone in EXTRA_MONSTER_ZONES]
        shared += [across(zone) if player.number else zone for zone in extra]
        assert len(extra) <= board.play.extra_monster_zones
        for pile, zones in ((player.monsters, 7), (player.spells, 5), (player.field_spells, 1)):
            assert len({piece.zone for piece in pile} & set(range(zones))) == len(pile)
        assert not any(piece.card.is_extra_deck_monster for piece in player.hand + player.deck)
        if not board.chain and board.turn_player is not player:
            assert all(piece.host.is_on_field for piece in player.piles[Place.MATERIALS])
    assert len(set(shared)) == len(shared)


def any_action(duel, random):
    """Most are illegal."""
    card, target = (random.choice(duel.board.pieces).number for _ in range(2))
    verb = random.choice([verb for verb in Verb if verb is not Verb.SURRENDER])
    option = random.choice(list(FreeMove)) if verb is Verb.FREE_MOVE else ""
    return Action(
        verb, random.randrange(2), card, target, random.randrange(2), (card,), option, random.randrange(4)
    )


def play_out(duel, random):
    for _ in range(MOST_ACTIONS):
        if duel.ending:
            return
        wild = any_action(duel, random)
        if duel.refusal(wild):
            before = snapshot(duel)
            with pytest.raises(IllegalActionError):
                duel.play(wild)
            assert snapshot(duel) == before
        actions = duel.legal_actions()
        assert actions
        is_free_move = wild.verb is Verb.FREE_MOVE and not duel.refusal(wild)
        busy = [action for action in actions if action.verb is not Verb.PASS]
        duel.play(
            wild if is_free_move else random.choice(busy if busy and random.random() < 0.6 else actions)
        )
        check_board(duel.board)
    pytest.fail("the duel never ended")


@settings(max_examples=30)
@given(st.integers(0, 2**32))
def test_random_duels_keep_every_card_end_and_replay(pool, seed):
    duel = start(pool, seed)
    play_out(duel, Random(seed))
    again = start(pool, seed)
    for action in duel.history:
        again.play(action)
    assert (told(again), snapshot(again)) == (told(duel), snapshot(duel))


def test_every_accepted_play_is_a_listed_one(pool):
    duel, random, kinds = start(pool, 3), Random(3), Counter()
    while duel.decision and len(duel.history) < 150:
        listed, board = duel.legal_actions(), duel.board
        if isinstance(duel.decision, Priority):
            names = {
                (action.verb, board.pieces[action.card].card) for action in listed if action.card is not None
            }
            for verb in (Verb.SUMMON, Verb.SET, Verb.FLIP_SUMMON, Verb.SPECIAL_SUMMON, Verb.ACTIVATE):
                for piece in board.pieces:
                    if not duel.refusal(Action(verb, duel.decision.player.number, piece.number)):
                        kinds[verb] += 1
                        assert (verb, piece.card) in names
        duel.play(random.choice(listed))
    assert len(kinds) >= 3

"""Scripts compiled from the real texts. `pytest -s` on this file prints the figures of the manual."""

from collections import Counter
from datetime import date
from itertools import islice
from random import Random

import pytest

from deckcheck.catalog import open_catalog
from deckcheck.duel.flow.engine import Duel, Duelist, deal
from deckcheck.duel.mechanics.materials import Making, Recipe
from deckcheck.duel.scripts import Scripts, load_scripts
from deckcheck.duel.state.actions import Verb
from deckcheck.duel.state.board import Asked, Board, InForce, Player
from deckcheck.duel.state.limits import Once
from deckcheck.duel.state.script import Script
from deckcheck.duel.state.selection import forbids
from deckcheck.duel.terms import Activity, Place, Timing
from tests.cardtext.test_real_cards import print_figure, table, unpacked
from tests.duel.compiled import PLAY
from tests.duel.test_random_duels import check_board, snapshot, told
from tests.paths import SHARED

pytestmark = pytest.mark.realdata


@pytest.fixture(scope="module")
def catalog(real_folder):
    return open_catalog(real_folder / "home")


@pytest.fixture(scope="module")
def compiled(catalog):
    return Scripts({}, catalog)


@pytest.fixture(scope="module")
def tops():
    """The passcodes of each recent TCG deck's Main and Extra Decks."""
    return [
        [list(unpacked(part)) for part in code.removeprefix("ydke://").split("!")[:2]]
        for game, day, *_, code in table("data/tops/tops.tsv.xz")
        if game == "tcg" and day >= "2024"
    ]


def shares(copies, compiled, day=date.max):
    """Of the copies that are full: with the written scripts, and with none."""
    written = load_scripts(day=day)
    alone = {card for card in copies if compiled.coverage(card) == "full"}
    helped = {card for card in copies if (script := written.find(card)) and not script.is_by_hand}
    return [sum(copies[card] for card in cards) / copies.total() for cards in (alone | helped, alone)]


def test_most_copies_in_recent_tournament_decks_are_full(catalog, compiled, tops):
    copies = Counter()
    for passcode, count in Counter(each for deck in tops for part in deck for each in part).items():
        copies[catalog.by_passcode(passcode)] += count
    del copies[None]
    print_figure("full, TCG since 2024", *(figures := shares(copies, compiled)))
    assert figures[0] >= 0.85
    assert figures[1] >= 0.7


def test_most_copies_in_goat_and_edison_decks_are_full(catalog, compiled):
    copies = {"goat": Counter(), "edison": Counter()}
    for path in (SHARED / "data/decks/ydk").rglob("*.ydk"):
        words = path.read_text(errors="replace").split("!side")[0].split()
        cards = [catalog.by_passcode(int(word)) for word in words if word.isdecimal()]
        for pool in copies if len(cards) >= 40 and all(cards) else ():
            if all(pool in card.releases and card.releases[pool].is_out for card in cards):
                copies[pool].update(cards)
                break
    for pool, played in copies.items():
        print_figure(f"full, {pool}", *(figures := shares(played, compiled)))
        assert figures[0] >= 0.7


def test_the_engine_agrees_with_the_key_on_materials(catalog, compiled):
    agreed = []
    for passcode, method, verdict, materials, _ in table("facts/cardtext/materials.tsv.xz")[::5]:
        player = Player(0, "A", Asked.NEVER)
        board = Board(PLAY, 0, (player, Player(1, "B", Asked.NEVER)))
        card = catalog.by_passcode(int(passcode))
        monster = board.add(card, compiled.script_of(card), player, Place.EXTRA_DECK)
        for zone, each in enumerate(map(catalog.by_passcode, map(int, materials.split(",")))):
            # The key takes each material as it is printed, with none of its effects.
            bare = Script(identity=compiled.script_of(each).identity)
            piece = board.add(each, bare, player, Place.MONSTER_ZONE)
            piece.zone, piece.face_up = zone % 5, True
        choice = Making(board, player, monster, Recipe(method)).choice()
        agreed.append((choice.refusal(choice.choosing(player.monsters)) is None) is (verdict == "legal"))
    print_figure("materials", sum(agreed) / len(agreed))
    assert sum(agreed) / len(agreed) >= 0.98


def start(catalog, compiled, tops, seed):
    random = Random(seed)

    def seat(name):
        parts = ([catalog.by_passcode(each) for each in part] for part in random.choice(tops))
        return Duelist(
            name, *([(card, compiled.script_of(card)) for card in cards if card] for cards in parts)
        )

    return Duel(deal((seat("A"), seat("B")), PLAY, seed))


def check_limits(board):
    """Counted afresh from the turn's events."""
    used = [event.by for event in board.this_turn.events if Timing.ACTIVATED in event.timings]
    counted = Counter(
        (link.player, link.piece.card, limit)
        for link in used
        for limit in link.effect.limits
        if limit.once is Once.PER_TURN and not link.is_negated
    )
    assert [key for key, times in counted.items() if times > key[-1].times] == []
    for link in used:
        for lock in link.effect.forgo if not link.is_negated else ():
            done = [each for each in board.this_turn.done if each.activity is lock.what]
            force = InForce(link, lock)
            assert not any(
                forbids(board, force, each.player, each.piece, each.how, None, each.origin) for each in done
            )


def check_locks(board, locks, done):
    """No Special Summon was made against a lock that was in force both before it and after it."""
    lasting = [force for force in locks if force in board.in_force.get(Activity.SPECIAL_SUMMON, ())]
    for each in done:
        for force in lasting if each.activity is Activity.SPECIAL_SUMMON else ():
            if not force.step.lasts_while and force.cards is None:
                assert not forbids(board, force, each.player, each.piece, each.how, None, each.origin)


@pytest.mark.parametrize("seed", range(12))
def test_random_games_of_real_decks_keep_every_card_limit_and_lock_and_replay(catalog, compiled, tops, seed):
    duel, random = start(catalog, compiled, tops, seed), Random(seed)
    board, marks = duel.board, []
    while duel.decision and board.turn < 4 and len(duel.history) < 200:
        actions = list(islice(duel.decision.actions(), 50))
        busy = [each for each in actions if each.verb not in (Verb.PASS, Verb.SET)]
        turn, done, locks = (
            board.this_turn,
            len(board.this_turn.done),
            board.in_force.get(Activity.SPECIAL_SUMMON, ()),
        )
        marks.append((duel.snapshot(), snapshot(duel)))
        duel.play(random.choice(busy if busy and random.random() < 0.9 else actions))
        check_board(board)
        check_limits(board)
        check_locks(board, locks, turn.done[done:])
    history, log, end = list(duel.history), told(duel), snapshot(duel)
    again = start(catalog, compiled, tops, seed)
    for action in history:
        again.play(action)
    assert (told(again), snapshot(again)) == (log, end)
    mark, seen = random.choice(marks)
    duel.restore(mark)
    assert snapshot(duel) == seen
    for action in history[len(duel.history) :]:
        duel.play(action)
    assert (told(duel), snapshot(duel)) == (log, end)


@pytest.mark.parametrize(("version", "is_compiled"), [(1, False), (2, True)])
def test_a_first_log_replays_with_the_released_scripts_alone(
    run, full_catalog, tmp_path, version, is_compiled
):
    deck = tmp_path / "deck.txt"
    deck.write_text("2 Bonfire\n38 Flamvell Guard\n3 Snake-Eye Ash\n", encoding="utf-8")
    log = (
        f"# deckcheck goldfish log, version {version}: deck\nnew 1\nhand Bonfire; Bonfire\nactivate Bonfire\n"
    )
    output = run("goldfish", deck, stdin=log).stdout
    assert ("Snake-Eye Ash is added" in output, "Bonfire has no script" in output) == (
        is_compiled,
        not is_compiled,
    )

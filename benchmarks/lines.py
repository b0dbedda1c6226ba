"""The line search on tournament decks, against the deal baseline. It needs the full catalog.

python -m benchmarks.lines ../shared/data/tops/tops.tsv.xz 2025-06 20

Each goal is the Extra Deck monsters that some random plays of the hand ended on, so a line is known to exist.
"""

import csv
import lzma
import statistics
import sys
from contextlib import suppress
from datetime import date
from random import Random

from benchmarks.timing import deal, report, seconds
from deckcheck.app.playing.aiming import duel_solo
from deckcheck.app.playing.dealing import set_up
from deckcheck.app.playing.lines import find_line
from deckcheck.app.playing.trials import run_trials
from deckcheck.app.sources import Code
from deckcheck.app.workspace import Workspace
from deckcheck.duel.lines.answers import AstrayError, is_at_rest
from deckcheck.duel.lines.veil import veiled
from deckcheck.duel.state.actions import Verb
from deckcheck.duel.state.board import Asked
from deckcheck.duel.state.effects import Does

PLAYS, WALKS, SEEDS = 12, 8, 3
HANDS, TRIED_DECKS = 1_000, 3
VERBS = (Verb.SUMMON, Verb.SPECIAL_SUMMON, Verb.ACTIVATE, Verb.CHOOSE)


def tournament_decks(path, since, count):
    """One of each archetype, the latest first."""
    with lzma.open(path, "rt", encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["format"] == "tcg"]
    latest = {row["archetype"]: row for row in rows if row["date"] >= since}
    for row in sorted(latest.values(), key=lambda row: row["date"], reverse=True)[:count]:
        yield set_up(Workspace("tcg", date.fromisoformat(row["date"])), Code(row["ydke"], row["archetype"]))


def is_worth_playing(board, action):
    script = board.pieces[action.card].script if action.card is not None else None
    is_by_hand = action.verb is Verb.ACTIVATE and script.activated[action.effect].does(Does.BY_HAND)
    return action.verb in VERBS and not is_by_hand and (not script or script.is_playable)


def walk(duel, random):
    """After each play, how many there were, and the Extra Deck monsters on the field."""
    plays = 0
    with veiled(duel) as game, suppress(AstrayError):
        while duel.decision:
            legal = duel.legal_actions()
            actions = [each for each in legal if is_worth_playing(duel.board, each) and each.option != "no"]
            if is_at_rest(duel.decision):
                monsters = [piece.card for piece in game.player.monsters if piece.face_up]
                yield plays, [card for card in monsters if card.is_extra_deck_monster]
                if not actions or (plays := plays + 1) > PLAYS:
                    return
            game.play(random.choice(actions or legal))


def goal_for(setup, seed):
    """None for a hand that made nothing."""
    duel, random = duel_solo(setup).facing(None).start(seed, 1, asked=Asked.NOT_TO_RESPOND), Random(seed)
    ends = [end for _ in range(WALKS) for end in walk(duel, random) if end[1]]
    _, monsters = max(ends, key=lambda end: end[0] + 2 * len(end[1]), default=(0, ()))
    return " + ".join(f'field("{card.passcode}")' for card in monsters) or None


def main(path, since="2025-06", count="20"):
    baseline = statistics.median(seconds(deal) for _ in range(5))
    decks = tournament_decks(path, since, int(count))
    cases = [
        (setup, goal, seed) for setup in decks for seed in range(SEEDS) if (goal := goal_for(setup, seed))
    ]
    found = []
    times = [seconds(lambda case=case: found.append(find_line(*case).found)) for case in cases]
    print(f"Found {sum(found)} of {len(cases)} lines.")
    report(f"A line of up to {PLAYS} plays, at the median", statistics.median(times) / baseline, 4)
    # The deck's first goal, cut to one monster, is what a player might ask.
    goals = {setup.deck.name: (setup, goal.split(" + ")[0]) for setup, goal, _ in reversed(cases)}
    times = [
        seconds(lambda each=each: run_trials(each[0], HANDS, 0, [each[1]]))
        for each in list(goals.values())[-TRIED_DECKS:]
    ]
    report(f"{HANDS:,} hands with a field goal, at the median", statistics.median(times) / baseline, 200)


if __name__ == "__main__":
    main(*sys.argv[1:])

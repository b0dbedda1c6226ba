"""The solver against brute force, in which the check itself says what is legal."""

import json
import random
from collections import Counter
from datetime import date
from itertools import product

import pytest

from deckcheck.app.siding.building import build_side
from deckcheck.app.sources import Upload
from deckcheck.app.workspace import Workspace
from deckcheck.core.deck import Going
from deckcheck.core.errors import InputError
from deckcheck.core.finding import Severity
from deckcheck.siding.fifteen.drafts import with_side
from deckcheck.siding.fifteen.wishes import Wish, Wishes
from deckcheck.siding.rules import problems_of
from tests.decks import ASH, MONSTER_REBORN, POT_OF_GREED, UTOPIA, padded, ydk

DAY = date(2026, 10, 24)
CARDS = [ASH, MONSTER_REBORN, POT_OF_GREED, UTOPIA, "Nibiru, the Primal Being", "Effect Veiler"]
CARDS += ["Harpie Lady", "Harpie Lady 1", "Cyber Harpie Lady", "Cosmic Cyclone", "Droll & Lock Bird"]


def plain_score(columns, side):
    """As the manual words it."""
    total = 0
    for wish in columns:
        apart = wish.extra_slots is not None
        for slots, is_extra in ((wish.slots, False), (wish.extra_slots or 0, True)):
            copies = [card for card in side.elements() if (apart and card.is_extra_deck_monster) == is_extra]
            values = sorted((max(wish.values.get(card, 0), 0) for card in copies), reverse=True)
            total += wish.share * sum(values[:slots])
    return total / sum(wish.share for wish in columns)


def is_legal(opened, side):
    findings = opened.judge.findings(with_side(opened.deck, side))
    return not any(finding.severity is Severity.ERROR for finding in findings)


def against_brute_force(workspace, opened, cards, dice):
    draw = dice.choice(
        [lambda: dice.randint(-1, 4), lambda: dice.uniform(0, 1e-3), lambda: dice.uniform(0, 1e6)]
    )
    columns = [
        Wish(
            str(at),
            Going.FIRST,
            dice.randint(1, 30),
            dice.randint(0, 5),
            {card: draw() for card in cards},
            dice.choice([None, 0, 1]),
        )
        for at in range(dice.randint(1, 5))
    ]
    kept = Counter(dice.sample(cards, dice.randint(0, 1)))
    sides = (
        +Counter(dict(zip(cards, counts, strict=True))) for counts in product(range(4), repeat=len(cards))
    )
    ranked = sorted((side for side in sides if side >= kept), key=lambda side: -plain_score(columns, side))
    best = next((side for side in ranked if is_legal(opened, side)), None)
    if best is None:
        with pytest.raises(InputError):
            build_side(workspace, opened, Wishes(columns), kept)
        return
    built = build_side(workspace, opened, Wishes(columns), kept)
    side, score, is_proved, picks, misses, *_ = built.choice
    assert (is_proved, is_legal(opened, side), side >= kept) == (True, True, True)
    assert score == pytest.approx(plain_score(columns, best), rel=1e-9)
    assert score == pytest.approx(plain_score(columns, side), rel=1e-9)
    for pick in picks:
        assert score - pick.adds == pytest.approx(
            plain_score(columns, side - Counter({pick.card: 3})), abs=1e-6
        )
    for card, replaces, loses in (miss for miss in misses if miss.replaces):
        swapped = side - Counter([replaces]) + Counter([card])
        assert (is_legal(opened, swapped), score - loses) == (
            True,
            pytest.approx(plain_score(columns, swapped)),
        )
    drafted = built.drafted().deck
    assert [problems_of(drafted, plan) for plan in drafted.plans] == [[]] * len(columns)


@pytest.mark.parametrize("seed", range(20))
def test_no_legal_side_deck_scores_more(seed, tmp_path):
    dice = random.Random(seed)
    parent = dice.choice(["tcg", "genesys"])
    size = dice.choice([{"max": dice.randint(2, 7)}, {"min": 3, "max": 4}, {"max": 5, "exactly": [0, 5]}])
    rules = tmp_path / "house.json"
    rules.write_text(json.dumps({"version": 1, "name": "House", "extends": parent, "side": size}))
    workspace = Workspace(str(rules), DAY, points=dice.choice([45, 60]) if parent == "genesys" else None)
    main = padded(ASH, workspace.catalog.find("Harpie Lady 1").passcode)
    opened = workspace.open(Upload(ydk(main, [UTOPIA]).encode(), "deck"))
    cards = [workspace.catalog.find(str(each)) for each in dice.sample(CARDS, 5)]
    against_brute_force(workspace, opened, cards, dice)


@pytest.mark.parametrize("seed", range(4))
def test_the_shared_limits_of_speed_duel_hold(seed):
    dice, workspace = random.Random(seed), Workspace("speed", DAY)
    regulation = workspace.regulation()
    known = [card for key in regulation.groups.values if (card := workspace.catalog.by_passcode(key))]
    limited = [card for card in known if regulation.groups.values[card.key] in (2, 3) and card.playable]
    held, *cards = dice.sample([card for card in limited if not card.is_extra_deck_monster], 5)
    opened = workspace.open(Upload(ydk([held.passcode]).encode(), "deck"))
    too_small = {finding.code for finding in opened.findings() if finding.severity is Severity.ERROR}
    wished = Wishes([Wish("Any", Going.FIRST, 1, 6, dict.fromkeys(cards, 1))])
    side = build_side(workspace, opened, wished).choice.side
    room = {limit: limit - (regulation.groups.values[held.key] == limit) for limit in (2, 3)}
    assert side.total() == sum(
        room[limit] for limit in {regulation.groups.values[card.key] for card in cards}
    )
    findings = opened.judge.findings(with_side(opened.deck, side))
    assert {finding.code for finding in findings if finding.severity is Severity.ERROR} == too_small

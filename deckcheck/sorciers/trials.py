"""Duels against a passive opponent, played by a simple policy that never sees the order of the deck."""

from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

from deckcheck.core.card import Card
from deckcheck.sorciers import rules
from deckcheck.sorciers.board import Board, Phase
from deckcheck.sorciers.engine import Duel
from deckcheck.sorciers.rules import Action, Verb
from deckcheck.sorciers.spells import Does, SpellType


class Turn(NamedTuple):
    """One of the player's own turns, once it has resolved."""

    could_cast: bool
    unused_mana: int
    has_won: bool


class TurnFigures(NamedTuple):
    turn: int
    duels: int
    """Those that reached it. The next two figures are of these."""
    castable: float
    unused_mana: float
    opponent_fallen: float
    """The share of all duels that were won by its end."""


def own_turns(duel: Duel) -> Iterator[Turn]:
    """Play wizard 0's turns, pausing after each, until the duel ends."""
    board, wizard = duel.board, duel.board.wizards[0]
    while duel.decision:
        if board.phase is not Phase.ATTACK or duel.decision.verbs != rules.CASTING:
            duel.play(choose(duel))
            continue
        could_cast = any(action.verb is Verb.CAST for action in duel.legal_actions())
        turn, unused = board.turn, wizard.ready
        while duel.decision and board.turn == turn:
            action = choose(duel)
            unused -= rules.price(board, action)
            duel.play(action)
        yield Turn(could_cast, unused, has_won=bool(duel.ending and duel.ending.winner == wizard.number))


def figures(duels: Iterable[Sequence[Turn]]) -> list[TurnFigures]:
    """For each turn that some duel reached."""
    by_turn: dict[int, list[Turn]] = {}
    count = 0
    for turns in duels:
        count += 1
        for number, turn in enumerate(turns, start=1):
            by_turn.setdefault(number, []).append(turn)
    rows, won = [], 0
    for number, turns in by_turn.items():
        could_cast, unused_mana, has_won = zip(*turns, strict=True)
        won += sum(has_won)
        rows.append(TurnFigures(number, len(turns), fmean(could_cast), fmean(unused_mana), won / count))
    return rows


def seen_and_left(board: Board) -> tuple[list[Card], list[Card]]:
    """What a goal is judged on: every card drawn so far, and those in the deck."""
    wizard = board.wizards[0]
    seen = [piece for piece in board.pieces if wizard.has_recalled or piece not in wizard.deck]
    return [piece.spell.card for piece in seen], [piece.spell.card for piece in wizard.deck]


def choose(duel: Duel) -> Action:
    """Pay upkeeps; discard the dearest card; cast the most damage for the mana, then the dearest."""
    board, actions = duel.board, duel.legal_actions()
    if actions[0].verb is Verb.DISCARD:
        return max(actions, key=lambda action: board.pieces[action.card or 0].spell.cost)
    if actions[0].verb in (Verb.PAY, Verb.ABANDON):
        return actions[0]
    plays = [action for action in actions[:-1] if board.phase is Phase.ATTACK and _is_sensible(board, action)]
    return max(plays, key=lambda action: _worth(board, action), default=actions[-1])


def _is_sensible(board: Board, action: Action) -> bool:
    """It leaves the mana for the upkeep, and neither destroys the player's own cards nor ends their life."""
    piece = board.pieces[action.card or 0]
    wizard, ability = piece.owner, rules.ability_of(piece, action)
    upkeep = sum(each.spell.upkeep for each in wizard.in_play)
    cost = rules.price(board, action)
    waiting = [ability, *(cast.ability for cast in board.casts)]
    return (
        (not cost or cost + upkeep <= wizard.ready)
        and (action.target is None or piece.spell.type is SpellType.ENCHANTMENT)
        and sum(each.total(Does.SUFFER, Does.SACRIFICE_LIFE) for each in waiting) < wizard.life
    )


def _worth(board: Board, action: Action) -> tuple[float, int]:
    piece = board.pieces[action.card or 0]
    cost = rules.price(board, action)
    return rules.ability_of(piece, action).total(Does.DAMAGE, Does.DESTROY_LIFE) / max(cost, 0.5), cost

"""Yu-Gi-Oh! as a `Game`."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

from deckcheck.catalog import Catalog
from deckcheck.cli.duel_table import COMMANDS, DuelTable
from deckcheck.cli.games import Game, IsMet, Setup
from deckcheck.cli.views.board import board_json, listed_board
from deckcheck.cli.views.ruling import Refused, Ruling, RulingStep, Snapshot
from deckcheck.core.card import Card
from deckcheck.core.schema import validate
from deckcheck.core.text import listed
from deckcheck.duel import SHIPPED_SCENARIOS
from deckcheck.duel.flow.priority import Priority
from deckcheck.duel.goldfish import Goldfish
from deckcheck.duel.policy import Policy, playable_digs
from deckcheck.duel.ruling import Referee, Ruled
from deckcheck.duel.scripts import load_scripts
from deckcheck.duel.stage import Stage
from deckcheck.duel.state.board import LogEntry
from deckcheck.duel.terms import BLANK
from deckcheck.legality.formats import Format


class DuelSolo:
    commands = COMMANDS

    def __init__(self, setup: Setup) -> None:
        self._catalog = setup.catalog
        self._turns = setup.turns
        self._scripts = load_scripts(setup.effect_files)
        self._goldfish = Goldfish(setup.deck, setup.format.play, setup.going, self._scripts)

    def notes(self) -> list[str]:
        cards = self._scripts.unscripted(card for card, _ in self._goldfish.main + self._goldfish.extra)
        advice = "These cards (*) have no script, so you carry out their effects with free moves"
        return [f"{advice}: {'; '.join(sorted(map(str, cards)))}."] if cards else []

    def opening_hand(self, seed: int) -> list[Card]:
        return self._goldfish.opening_hand(seed)

    def table(self, seed: int, hand: Sequence[Card]) -> DuelTable:
        return DuelTable(self._goldfish, self._goldfish.start(seed, self._turns, hand), self._catalog)

    def trial(self, is_met: IsMet) -> Callable[[int], int | None]:
        policy = Policy(self._goldfish, is_met)
        return lambda seed: policy.play(seed, self._turns or 1)

    def figures(self, seeds: Iterable[int]) -> None:
        return None

    def trial_note(self) -> str:
        diggers = dict.fromkeys(card for card, script in self._goldfish.main if playable_digs(script))
        if not diggers:
            return "No card was played: the deck has no scripted draw or search card."
        return f"Only the scripted draw and search cards are played: {listed(diggers)}."


def rule(document: Any, rules: Format, catalog: Catalog, effect_files: Sequence[Path]) -> Ruling:
    scenario, scripts = validate(document, "scenario"), load_scripts(effect_files)
    referee = Referee(Stage(scenario, rules.play, catalog, scripts))
    start = Snapshot(listed_board(referee.duel), board_json(referee.duel))
    referee.play(scenario["actions"])
    duel, lines = referee.duel, listed_board(referee.duel)
    waiting = None
    if duel.decision and not isinstance(duel.decision, Priority):
        waiting = f"{duel.decision.player} must {duel.decision.prompt}."
        lines[0] += f" {waiting}"
    end = Snapshot(lines, board_json(duel) | {"waiting": waiting})
    unscripted = scripts.unscripted(piece.card for piece in duel.board.pieces if piece.card != BLANK)
    return Ruling(start, _texts(referee.opening), list(map(_step, referee.steps)), end, unscripted)


def _step(ruled: Ruled) -> RulingStep:
    refusal = ruled.refusal
    refused = Refused(refusal.rule.code, refusal.reason, refusal.rule.value) if refusal else None
    moment, events, then = ruled.moment, _texts(ruled.events), _texts(ruled.then)
    return RulingStep(
        ruled.text, ruled.turn, moment.value, moment.label, ruled.grounds, refused, events, then
    )


def _texts(events: Iterable[LogEntry]) -> list[str]:
    return [event.text for event in events]


GAME = Game(DuelSolo, rule, SHIPPED_SCENARIOS, trial_turns=2)

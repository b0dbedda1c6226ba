"""Yu-Gi-Oh! as a `Game`."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from deckcheck.app.playing.duel_commands import COMMANDS
from deckcheck.app.playing.duel_table import DuelTable, events_of
from deckcheck.app.playing.game import Game, Ground, IsMet, Playthrough, Refused, RulingStep, Setup
from deckcheck.core.card import Card
from deckcheck.core.message import NOTHING, Message
from deckcheck.core.phrases import listed, series
from deckcheck.core.schema import validate
from deckcheck.duel import SHIPPED_SCENARIOS
from deckcheck.duel.flow.engine import Duel
from deckcheck.duel.flow.priority import Priority
from deckcheck.duel.goldfish import Goldfish
from deckcheck.duel.policy import Policy, playable_digs
from deckcheck.duel.ruling import Referee, Ruled
from deckcheck.duel.scripts import Scripts, load_scripts
from deckcheck.duel.stage import Stage
from deckcheck.duel.state.board import Asked, LogEntry
from deckcheck.duel.terms import BLANK


def scripts_of(ground: Ground) -> Scripts:
    day, catalog = ground.format.worded_on, ground.catalog
    return load_scripts(ground.effect_files, ground.home, day, catalog, as_released=ground.as_released)


class DuelSolo:
    commands = COMMANDS

    def __init__(self, setup: Setup) -> None:
        ground = setup.ground
        self._catalog = ground.catalog
        self._deck = setup.deck
        self._turns = setup.turns
        self._scripts = scripts_of(ground)
        play = ground.format.play
        if ground.as_released:
            # Whoever saved such a log could put a monster from the Extra Deck in any zone.
            play = replace(play, linked_zones_only=False)
        self._goldfish = Goldfish(setup.deck, play, setup.going, self._scripts)

    def notes(self) -> list[Message]:
        cards = self._unscripted()
        note = Message(
            "These cards (*) have no script, so you carry out their effects with free moves: {cards}.",
            cards=series(cards),
        )
        return [note] if cards else []

    def opening_hand(self, seed: int) -> list[Card]:
        return self._goldfish.opening_hand(seed)

    def unread(self) -> list[Card]:
        """The cards that a line uses in part, or not at all."""
        barred = (
            card for card, script in self._goldfish.main + self._goldfish.extra if not script.is_playable
        )
        return sorted({*self._unscripted(), *barred}, key=str)

    def _unscripted(self) -> list[Card]:
        cards = (card for card, _ in self._goldfish.main + self._goldfish.extra)
        return sorted(self._scripts.unscripted(cards), key=str)

    def facing(self, threat: Card | None) -> Goldfish:
        own = self._goldfish
        return Goldfish(self._deck, own.play, own.going, self._scripts, threat) if threat else own

    def table(self, seed: int, hand: Sequence[Card], *, with_blanks: bool = False) -> DuelTable:
        duel = self._goldfish.start(seed, self._turns, hand, with_blanks=with_blanks)
        return DuelTable(self._goldfish, duel, self._catalog)

    def trial(self, is_met: IsMet) -> Callable[[int], int | None]:
        policy = Policy(self._goldfish, is_met)
        return lambda seed: policy.play(seed, self._turns or 1)

    def trial_log(self, is_met: IsMet, seed: int) -> list[Message]:
        duel = self._goldfish.start(seed, self._turns or 1, asked=Asked.NOT_TO_RESPOND)
        Policy(self._goldfish, is_met).play_out(duel, self._turns or 1)
        return events_of(duel.board)

    def figures(self, seeds: Iterable[int]) -> None:
        return None

    def trial_note(self) -> Message:
        diggers = dict.fromkeys(card for card, script in self._goldfish.main if playable_digs(script))
        if not diggers:
            return Message("No card was played: the deck has no scripted draw or search card.")
        return Message("Only the scripted draw and search cards are played: {cards}.", cards=listed(diggers))


def play_through(document: Any, ground: Ground) -> Playthrough:
    scenario, scripts = (
        validate(document, "scenario"),
        scripts_of(ground),
    )
    stage = Stage(scenario, ground.format.play, ground.catalog, scripts)
    referee = Referee(stage)
    referee.play(scenario["actions"])
    end, waiting = referee.duel, NOTHING
    if end.decision and not isinstance(end.decision, Priority):
        waiting = Message(
            "{player} must {choice}.", player=end.decision.player.name, choice=end.decision.prompt
        )
    unscripted = scripts.incomplete(piece.card for piece in end.board.pieces if piece.card != BLANK)
    steps = list(map(_step, referee.steps))
    return Playthrough(Duel(stage.board()), _texts(referee.opening), steps, end, waiting, unscripted)


def _step(ruled: Ruled) -> RulingStep:
    refusal = ruled.refusal
    refused = Refused(refusal.rule.code, refusal.reason, refusal.rule.text) if refusal else None
    moment, events, then = ruled.moment, _texts(ruled.log), _texts(ruled.then)
    return RulingStep(
        ruled.text, ruled.turn, moment.value, moment.label, ruled.grounds, refused, events, then
    )


def _texts(events: Iterable[LogEntry]) -> list[Message]:
    return [event.text for event in events]


DUEL = Game(DuelSolo, play_through, SHIPPED_SCENARIOS, trial_turns=2)

"""Duels de Sorciers as a `Game`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from deckcheck.app.naming import card_among
from deckcheck.catalog import Catalog
from deckcheck.cli.games import Figures, Game, IsMet, Setup
from deckcheck.cli.views.ruling import Refused, Ruling, RulingStep, Snapshot
from deckcheck.cli.views.sorciers import drawn_table, figures_text, listed_table, table_json
from deckcheck.core.card import Card
from deckcheck.core.deck import Going, Section
from deckcheck.core.errors import InputError
from deckcheck.core.files import shipped
from deckcheck.core.schema import validate
from deckcheck.legality.formats import Format
from deckcheck.sorciers import rules, trials
from deckcheck.sorciers.board import Phase
from deckcheck.sorciers.engine import Duel, deal
from deckcheck.sorciers.rules import Action, Verb
from deckcheck.sorciers.scenario import Referee, Ruled
from deckcheck.sorciers.wording import spell_of

_COMMANDS = {
    "cast CARD": "Cast it, at a wizard. To give it a target, take its number.",
    "discard CARD": "Discard it, when the hand is over the limit.",
    "pass": "End your phase.",
    "end": "Pass until your next attack phase, or until you have a choice to make.",
    "surrender": "Give up the duel.",
}


class SorciersTable:
    def __init__(self, duel: Duel, catalog: Catalog) -> None:
        self._duel = duel
        self._catalog = catalog

    def log(self) -> list[str]:
        return list(self._duel.board.log)

    def view(self) -> str:
        return drawn_table(self._duel)

    def position(self) -> Mapping[str, object]:
        return table_json(self._duel)

    def prompt(self) -> str:
        decision = self._duel.decision
        if decision and decision.subject:
            return f"The upkeep of {decision.subject} is due."
        return "What do you play?" if decision and decision.verbs == rules.CASTING else "Discard a card."

    def options(self) -> list[str]:
        board = self._duel.board
        return [
            rules.describe(board, action)
            + (f" ({price} mana)" if (price := rules.price(board, action)) else "")
            for action in self._duel.legal_actions()
        ]

    def choose(self, indexes: Sequence[int]) -> None:
        if len(indexes) != 1:
            raise InputError("Type one number.")
        self._play(self._duel.legal_actions()[indexes[0]])

    def command(self, word: str, argument: str) -> None:
        if word == "end":
            self._end_turn()
            return
        action = Action(0, Verb(word))
        if action.verb in (Verb.CAST, Verb.DISCARD):
            board = self._duel.board
            in_hand = {piece.spell.card: piece for piece in board.wizards[0].hand}
            pieces = {piece.spell.card: piece for piece in board.pieces} | in_hand
            action = action._replace(card=pieces[card_among(pieces, argument, self._catalog)].number)
        self._play(action)

    def _play(self, action: Action) -> None:
        self._duel.play(action)
        self._skip_idle_defence()

    def _end_turn(self) -> None:
        self._play(Action(0, Verb.PASS))
        if self._duel.decision and self._duel.board.phase is Phase.DEFENCE:
            self._play(Action(0, Verb.PASS))

    def _skip_idle_defence(self) -> None:
        """There is nothing to defend against, so the defence phase only stops for a play that is possible."""
        duel = self._duel
        while duel.board.phase is Phase.DEFENCE and (len(actions := duel.legal_actions()) == 1):
            duel.play(actions[0])


class SorciersSolo:
    commands = _COMMANDS

    def __init__(self, setup: Setup) -> None:
        _refuse_effect_files(setup.effect_files)
        self._setup = setup
        # Sorted, so that a seed deals the same hand however the list was ordered.
        cards = sorted(setup.deck.cards(Section.MAIN), key=lambda card: str(card.key))
        self._spells = list(map(spell_of, cards))

    def notes(self) -> list[str]:
        return list(dict.fromkeys(f"{spell}: {doubt}." for spell in self._spells for doubt in spell.doubts))

    def opening_hand(self, seed: int) -> list[Card]:
        return [piece.spell.card for piece in self._duel(seed).board.wizards[0].hand]

    def table(self, seed: int, hand: Sequence[Card]) -> SorciersTable:
        return SorciersTable(self._duel(seed, hand), self._setup.catalog)

    def trial(self, is_met: IsMet) -> Callable[[int], int | None]:
        def play(seed: int) -> int | None:
            duel = self._duel(seed)
            played = enumerate(trials.own_turns(duel), start=1)
            return next((turn for turn, _ in played if is_met(*trials.seen_and_left(duel.board))), None)

        return play

    def figures(self, seeds: Iterable[int]) -> Figures:
        rows = trials.figures(list(trials.own_turns(self._duel(seed))) for seed in seeds)
        return Figures(figures_text(rows), [row._asdict() for row in rows])

    def trial_note(self) -> str:
        return " ".join(
            ["Each turn casts the most damage for its mana, then the dearest spell.", *self.notes()]
        )

    def _duel(self, seed: int, hand: Sequence[Card] = ()) -> Duel:
        play, first = self._setup.format.play, int(self._setup.going is Going.SECOND)
        board = deal([self._spells, None], ("Player", "Goldfish"), play, seed, first, hand)
        board.last_turn = self._setup.turns and 2 * self._setup.turns - 1 + first
        duel = Duel(board, first_turn_draw=play.first_turn_draw)
        if first:  # The goldfish opens with nothing to defend against.
            duel.play(Action(0, Verb.PASS))
        return duel


def rule(document: Any, format: Format, catalog: Catalog, effect_files: Sequence[Path]) -> Ruling:
    _refuse_effect_files(effect_files)
    referee = Referee(validate(document, "sorciers-scenario"), format.play)
    start = _snapshot(referee.duel)
    referee.play(document["actions"])
    return Ruling(start, referee.opening, list(map(_step, referee.steps)), _snapshot(referee.duel))


def _snapshot(duel: Duel) -> Snapshot:
    return Snapshot(listed_table(duel), table_json(duel))


def _step(step: Ruled) -> RulingStep:
    refusal = step.refusal
    refused = Refused(refusal.rule.code, refusal.detail, refusal.rule.value) if refusal else None
    return RulingStep(step.text, step.turn, step.phase.code, step.phase, "", refused, step.events, step.then)


def _refuse_effect_files(effect_files: Sequence[Path]) -> None:
    if effect_files:
        raise InputError("In this game a spell's effects are in its own row. Remove --effects.")


GAME = Game(SorciersSolo, rule, shipped("sorciers") / "scenarios", trial_turns=10)

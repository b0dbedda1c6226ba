"""Duels de Sorciers as a `Game`."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from deckcheck.app.playing.game import (
    Game,
    Ground,
    IsMet,
    Option,
    Playthrough,
    Question,
    Refused,
    RulingStep,
    Setup,
    numbered,
)
from deckcheck.app.playing.typed import card_typed
from deckcheck.catalog import Catalog
from deckcheck.core.card import Card
from deckcheck.core.deck import Going, Section
from deckcheck.core.errors import InputError
from deckcheck.core.files import shipped
from deckcheck.core.message import Advice, Message, Word
from deckcheck.core.phrases import located, sentences
from deckcheck.core.schema import validate
from deckcheck.sorciers import rules, trials
from deckcheck.sorciers.board import Phase
from deckcheck.sorciers.engine import Duel, deal
from deckcheck.sorciers.rules import Action, Verb
from deckcheck.sorciers.scenario import Referee, Ruled
from deckcheck.sorciers.wording import spell_of

_COMMANDS = {
    "cast CARD": Message("Cast it, at a wizard. To give it a target, take its number."),
    "discard CARD": Message("Discard it, when the hand is over the limit."),
    "pass": Message("End your phase."),
    "end": Message("Pass until your next attack phase, or until you have a choice to make."),
    "surrender": Message("Give up the duel."),
}
_NAMES = (Word("a player's name", "Player"), Word("a player's name", "Goldfish"))


class SorciersTable:
    def __init__(self, duel: Duel, catalog: Catalog) -> None:
        self.duel = duel
        self._catalog = catalog

    def log(self) -> list[Message]:
        return list(self.duel.board.log)

    def bookmark(self) -> None:
        return None

    def question(self) -> Question | None:
        if (decision := self.duel.decision) is None:
            return None
        options = numbered(
            (self._label(action), () if action.card is None else (action.card,))
            for action in self.duel.legal_actions()
        )
        if decision.subject:
            return Question(Message("The upkeep of {card} is due.", card=decision.subject.name), options)
        is_casting = decision.verbs == rules.CASTING
        return Question(Message("What do you play?") if is_casting else Message("Discard a card."), options)

    def plays_of(self, card: int) -> list[Option]:
        """A menu has one of the copies in hand, and it stands for the others."""
        hand, question = self.duel.board.wizards[0].hand, self.question()
        held = [piece.spell.card for piece in hand if piece.number == card]
        copies = {card, *(piece.number for piece in hand if piece.spell.card in held)}
        return (
            [option for option in question.options if copies.intersection(option.cards)] if question else []
        )

    def free_moves_of(self, card: int) -> list[Option]:
        return []

    def choose(self, indexes: Sequence[int]) -> None:
        if len(indexes) != 1:
            raise InputError(Message("Type one number."))
        self._play(self.duel.legal_actions()[indexes[0]])

    def command(self, word: str, argument: str) -> None:
        if word == "end":
            self._end_turn()
            return
        action = Action(0, Verb(word))
        if action.verb in (Verb.CAST, Verb.DISCARD):
            board = self.duel.board
            in_hand = {piece.spell.card: piece for piece in board.wizards[0].hand}
            pieces = {piece.spell.card: piece for piece in board.pieces} | in_hand
            action = action._replace(card=pieces[card_typed(pieces, argument, self._catalog)].number)
        self._play(action)

    def _label(self, action: Action) -> Message:
        play, price = rules.describe(self.duel.board, action), rules.price(self.duel.board, action)
        return Message("{play} ({price} mana)", play=play, price=price) if price else play

    def _play(self, action: Action) -> None:
        self.duel.play(action)
        self._skip_idle_defence()

    def _end_turn(self) -> None:
        self._play(Action(0, Verb.PASS))
        if self.duel.decision and self.duel.board.phase is Phase.DEFENCE:
            self._play(Action(0, Verb.PASS))

    def _skip_idle_defence(self) -> None:
        """There is nothing to defend against, so the defence phase only stops for a play that is possible."""
        duel = self.duel
        while duel.board.phase is Phase.DEFENCE and (len(actions := duel.legal_actions()) == 1):
            duel.play(actions[0])


class SorciersSolo:
    commands = _COMMANDS

    def __init__(self, setup: Setup) -> None:
        _refuse_effect_files(setup.ground)
        self._setup = setup
        # Sorted, so that a seed deals the same hand however the list was ordered.
        cards = sorted(setup.deck.cards(Section.MAIN), key=lambda card: str(card.key))
        self._spells = list(map(spell_of, cards))

    def notes(self) -> list[Message]:
        return list(
            dict.fromkeys(located(spell.name, doubt) for spell in self._spells for doubt in spell.doubts)
        )

    def opening_hand(self, seed: int) -> list[Card]:
        return [piece.spell.card for piece in self._duel(seed).board.wizards[0].hand]

    def table(self, seed: int, hand: Sequence[Card]) -> SorciersTable:
        return SorciersTable(self._duel(seed, hand), self._setup.ground.catalog)

    def trial(self, is_met: IsMet) -> Callable[[int], int | None]:
        return lambda seed: _play_for(self._duel(seed), is_met)

    def trial_log(self, is_met: IsMet, seed: int) -> list[Message]:
        _play_for(duel := self._duel(seed), is_met)
        return list(duel.board.log)

    def figures(self, seeds: Iterable[int]) -> list[trials.TurnFigures]:
        return trials.figures(list(trials.own_turns(self._duel(seed))) for seed in seeds)

    def trial_note(self) -> Message:
        policy = Message("Each turn casts the most damage for its mana, then the dearest spell.")
        return sentences(policy, *self.notes())

    def _duel(self, seed: int, hand: Sequence[Card] = ()) -> Duel:
        play, first = self._setup.ground.format.play, int(self._setup.going is Going.SECOND)
        board = deal([self._spells, None], _NAMES, play, seed, first, hand)
        board.last_turn = self._setup.turns and 2 * self._setup.turns - 1 + first
        duel = Duel(board, first_turn_draw=play.first_turn_draw)
        if first:  # The goldfish opens with nothing to defend against.
            duel.play(Action(0, Verb.PASS))
        return duel


def _play_for(duel: Duel, is_met: IsMet) -> int | None:
    played = enumerate(trials.own_turns(duel), start=1)
    return next((turn for turn, _ in played if is_met(*trials.seen_and_left(duel.board))), None)


def play_through(document: Any, ground: Ground) -> Playthrough:
    _refuse_effect_files(ground)
    scenario = validate(document, "sorciers-scenario")
    unplayed, referee = Referee(scenario, ground.format.play), Referee(scenario, ground.format.play)
    referee.play(scenario["actions"])
    return Playthrough(unplayed.duel, referee.opening, list(map(_step, referee.steps)), referee.duel)


def _step(step: Ruled) -> RulingStep:
    refusal, phase = step.refusal, step.phase
    refused = Refused(refusal.rule.code, refusal.reason, refusal.rule.text) if refusal else None
    return RulingStep(
        step.text, step.turn, phase.value, phase.label, refused=refused, events=step.log, then=step.then
    )


def _refuse_effect_files(ground: Ground) -> None:
    if ground.effect_files:
        raise InputError(
            Message("In this game a spell's effects are in its own row."),
            Advice("no-effect-files", "Play it with no file of scripts."),
        )


SORCIERS = Game(SorciersSolo, play_through, shipped("sorciers") / "scenarios", trial_turns=10)

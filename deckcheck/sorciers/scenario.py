"""A written position, and its actions played one by one."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from deckcheck.core.card import Card
from deckcheck.core.errors import InputError
from deckcheck.core.message import Message
from deckcheck.core.phrases import did_you_mean, located, quoted
from deckcheck.legality.formats import Play
from deckcheck.sorciers.board import Board, Phase, Piece, Variant, Wizard
from deckcheck.sorciers.engine import Duel
from deckcheck.sorciers.rules import CASTING, Action, Refusal, Verb, describe
from deckcheck.sorciers.spells import FILLER, Spell, SpellType, Timing
from deckcheck.sorciers.wording import spell_of

Written = Mapping[str, Any]

PLAYERS = ("A", "B")

_FILLER_DECK = 20


class Ruled(NamedTuple):
    """One action of the scenario, judged."""

    text: Message
    turn: int
    phase: Phase
    refusal: Refusal | None
    log: list[Message]
    then: list[Message]
    """What followed as the players passed, before the next action."""


class Referee:
    """`scenario` is valid under `sorciers-scenario.schema.json`. It starts after A's draw."""

    def __init__(self, scenario: Written, play: Play) -> None:
        self._spells = dict(_spells(scenario["spells"]))
        self._board = Board(Variant(**{**play.variant, **scenario.get("variant", {})}), 0, PLAYERS)
        for wizard in self._board.wizards:
            self._seat(wizard, scenario["players"].get(wizard.name, {}))
        self.duel = Duel(self._board, is_turn_begun=True)
        self.opening: list[Message] = []
        self.steps: list[Ruled] = []
        self._told = 0

    def play(self, actions: list[Written]) -> None:
        """A refused action changes nothing, and the next is played. At the end, what is waiting resolves."""
        for at, written in enumerate(actions):
            try:
                self._rule_on(written)
            except InputError as error:
                raise error.at(f"$.actions[{at}]") from error
        self._board.last_turn = self._board.turn
        while self._board.casts and self._pass():
            pass
        self._narrate()

    def _rule_on(self, written: Written) -> None:
        board, duel = self._board, self.duel
        wizard, verb = board.wizards[PLAYERS.index(written["player"])], Verb(written["do"])
        # The attacker is taken to have finished once the defender plays, or an upkeep is settled.
        ends_attack = verb in (Verb.PAY, Verb.ABANDON) or (wizard is not board.attacker and verb in CASTING)
        if board.phase is Phase.ATTACK and ends_attack:
            self._pass()
        self._narrate()
        action = self._action(wizard, verb, written)
        step = Ruled(
            located(wizard.name, describe(board, action)),
            board.turn,
            board.phase,
            duel.refusal(action),
            [],
            [],
        )
        if not step.refusal:
            duel.play(action)
            step.log.extend(self._news())
        self.steps.append(step)

    def _action(self, wizard: Wizard, verb: Verb, written: Written) -> Action:
        if "card" not in written:
            return Action(wizard.number, verb)
        board = self._board
        usual = wizard.hand if verb in (Verb.CAST, Verb.DISCARD) else wizard.in_play
        piece = self._piece(written["card"], sorted(usual, key=lambda each: bool(each.used)))
        target = None
        if "target" in written:
            waiting = [cast.piece for cast in board.casts if cast.piece.owner is not wizard]
            target = self._piece(
                written["target"], [*waiting, *board.opponent(wizard).in_play, *wizard.in_play]
            ).number
        active = [at for at, ability in enumerate(piece.spell.abilities) if ability.timing is Timing.ACTIVE]
        chosen = written.get("ability", 1) - 1
        return Action(
            wizard.number, verb, piece.number, target, active[chosen] if chosen < len(active) else -1
        )

    def _piece(self, name: str, likeliest: list[Piece]) -> Piece:
        spell = self._spell(name)
        for piece in [*likeliest, *self._board.pieces]:
            if piece.spell is spell:
                return piece
        raise InputError(
            Message("no player has {spell}.", spell=spell.name), Message("Put it in a hand or in play.")
        )

    def _spell(self, name: str) -> Spell:
        if Card(name) not in self._spells:
            advice = did_you_mean(name, map(str, self._spells)) or Message("Describe it there.")
            raise InputError(Message("{name} is not in `spells`.", name=quoted(name)), advice)
        return self._spells[Card(name)]

    def _seat(self, wizard: Wizard, written: Written) -> None:
        board = self._board
        wizard.life, wizard.wounds = written.get("life", wizard.life), written.get("wounds", 0)
        wizard.mana = written.get("mana", wizard.mana)
        wizard.ready = written.get("ready", wizard.mana)
        wizard.has_recalled = written.get("has-recalled", False)
        if wizard.ready > wizard.mana:
            raise InputError(Message("more mana is ready than there is."), Message("Raise `mana`.")).at(
                f"$.players.{wizard.name}.ready"
            )
        piles = {
            "hand": wizard.hand,
            "deck": wizard.deck,
            "graveyard": wizard.graveyard,
            "in-play": wizard.in_play,
        }
        for place, pile in piles.items():
            try:
                for name in written.get(place, ()):
                    board.add(self._spell(name), wizard, pile)
            except InputError as error:
                raise error.at(f"$.players.{wizard.name}.{place}") from error
        wizard.deck.reverse()
        for _ in range(0 if "deck" in written else _FILLER_DECK):
            board.add(FILLER, wizard, wizard.deck)
        _attach(wizard)

    def _pass(self) -> bool:
        """False if the duel is over, or waits for a real choice."""
        decision = self.duel.decision
        if decision is None or decision.verbs != CASTING:
            return False
        self.duel.play(Action(decision.player.number, Verb.PASS))
        return True

    def _news(self) -> list[Message]:
        news, self._told = self._board.log[self._told :], len(self._board.log)
        return news

    def _narrate(self) -> None:
        (self.steps[-1].then if self.steps else self.opening).extend(self._news())


def _spells(rows: list[Written]) -> Iterator[tuple[Card, Spell]]:
    for at, row in enumerate(rows):
        spell = spell_of(Card(row["name"], columns={column: str(value) for column, value in row.items()}))
        if spell.doubts:
            raise InputError(spell.doubts[0], Message("The words are listed in docs/sorciers.md.")).at(
                f"$.spells[{at}]"
            )
        yield spell.card, spell


def _attach(wizard: Wizard) -> None:
    """An enchantment is on the permanent written before it."""
    host = None
    for piece in wizard.in_play:
        if piece.spell.is_permanent:
            host = piece
        elif host and piece.spell.type is SpellType.ENCHANTMENT:
            piece.host = host
        else:
            raise InputError(
                Message("{card} is neither a permanent nor an enchantment after one.", card=piece.name)
            ).at(f"$.players.{wizard.name}.in-play")

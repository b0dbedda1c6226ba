"""The decisions of a player who holds priority, who has triggers to use, or whose attack is replayed."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from deckcheck.core.message import Advice, Message
from deckcheck.core.phrases import sentences
from deckcheck.duel.mechanics import attacks, plays
from deckcheck.duel.mechanics.activation import activation_refusal
from deckcheck.duel.mechanics.free_moves import free_move_refusal
from deckcheck.duel.mechanics.timing import main_phase_refusal, spell_speed
from deckcheck.duel.state.actions import PRIORITY_ONLY, Action, Verb
from deckcheck.duel.state.board import Board, Link, Piece, Player, Window
from deckcheck.duel.state.decisions import Decision, alike
from deckcheck.duel.state.rules import Refusal, Rule
from deckcheck.duel.terms import MAIN_PHASES, Moment, Place

_MAIN_PHASE_PLAYS: dict[Verb, Callable[[Board, Player, Piece], Refusal | None]] = {
    Verb.SUMMON: plays.normal_summon_refusal,
    Verb.SPECIAL_SUMMON: plays.special_summon_refusal,
    Verb.SET: plays.set_refusal,
    Verb.FLIP_SUMMON: plays.flip_summon_refusal,
    Verb.CHANGE_POSITION: plays.position_refusal,
}
_PLAYS_FROM = {
    Place.HAND: (Verb.SUMMON, Verb.SPECIAL_SUMMON, Verb.SET),
    Place.MONSTER_ZONE: (Verb.FLIP_SUMMON, Verb.CHANGE_POSITION),
    Place.SPELL_ZONE: (Verb.SPECIAL_SUMMON,),
    Place.FIELD_ZONE: (),
    Place.GRAVEYARD: (Verb.SPECIAL_SUMMON,),
    Place.BANISHED: (Verb.SPECIAL_SUMMON,),
    Place.EXTRA_DECK: (Verb.SPECIAL_SUMMON,),
    Place.MATERIALS: (),
}


def link_of(board: Board, action: Action) -> Link:
    """The effect that a legal activation names, with the event to which it responds."""
    piece = card_of(board, action)
    link = Link.of(piece, piece.script.activated[action.effect])
    if link.effect.when:
        activation_refusal(board, link)
    return link


def card_of(board: Board, action: Action) -> Piece:
    assert action.card is not None
    return board.pieces[action.card]


def target_of(board: Board, action: Action) -> Piece | None:
    return None if action.target is None else board.pieces[action.target]


def _attacks(player: Player, attackers: list[Piece]) -> Iterator[Action]:
    for attacker in attackers:
        for target in attacks.attack_targets(player):
            yield Action(Verb.ATTACK, player.number, attacker.number, target.number if target else None)


@dataclass
class Priority(Decision):
    closes: bool = False
    """The other player has just passed, so a pass ends this window."""
    is_rest: bool = False
    """Nothing is under way, so the board alone says how the duel goes on."""

    @property
    def is_open(self) -> bool:
        """Nothing is pending, and the turn player is free to act."""
        board = self.board
        return board.window is Window.OPEN and not board.chain and self.player is board.turn_player

    def actions(self) -> Iterator[Action]:
        board, player = self.board, self.player
        is_main_phase = self.is_open and board.moment in MAIN_PHASES
        for place, verbs in _PLAYS_FROM.items():
            for piece, *_ in alike(player.piles[place]):
                yield from self._activations(piece, is_main_phase=is_main_phase)
                for verb in verbs if is_main_phase and piece.card.is_known else ():
                    if self._can_play(verb, piece):
                        yield Action(verb, player.number, piece.number)
        others: Iterable[Action] = [Action(Verb.BATTLE, player.number)] if is_main_phase else []
        if self.is_open and board.moment is Moment.BATTLE_STEP:
            others = _attacks(player, player.monsters)
        yield from (action for action in others if not self.refusal(action))
        if not (self.is_rest and attacks.moving_on_refusal(board)):
            yield Action(Verb.PASS, player.number)

    def _activations(self, piece: Piece, *, is_main_phase: bool) -> Iterator[Action]:
        for index in piece.script.at_will[piece.place]:
            effect = piece.script.activated[index]
            may_be_time = is_main_phase or spell_speed(piece, effect) > 1 or self.board.play.ignition_priority
            if may_be_time and not activation_refusal(self.board, Link.of(piece, effect)):
                yield Action(Verb.ACTIVATE, self.player.number, piece.number, effect=index)

    def _can_play(self, verb: Verb, piece: Piece) -> bool:
        if verb is Verb.SPECIAL_SUMMON:
            return plays.may_special_summon(self.board, self.player, piece)
        return not _MAIN_PHASE_PLAYS[verb](self.board, self.player, piece)

    def refusal(self, action: Action) -> Refusal | None:
        board, player, verb = self.board, self.player, action.verb
        if verb is Verb.PASS:
            return (
                attacks.moving_on_refusal(board) if self.is_rest and action.option != PRIORITY_ONLY else None
            )
        if verb is Verb.FREE_MOVE:
            return free_move_refusal(board, player, action)
        if verb is Verb.BATTLE:
            return attacks.battle_phase_refusal(board, player)
        if action.card is None or verb is Verb.CHOOSE:
            return Refusal(
                Rule.INVALID_CHOICE, Message("There is nothing to choose now, or no card was named.")
            )
        return self._card_refusal(action, board.pieces[action.card])

    def _card_refusal(self, action: Action, piece: Piece) -> Refusal | None:
        board, player = self.board, self.player
        if piece.controller is not player:
            return Refusal(
                Rule.WRONG_PLACE,
                Message("{card} is {player}'s card.", card=piece.name, player=piece.controller.name),
            )
        if action.verb is Verb.ATTACK:
            return attacks.attack_refusal(board, player, piece, target_of(board, action))
        if action.verb is Verb.ACTIVATE and action.effect in range(len(piece.script.activated)):
            return activation_refusal(board, Link.of(piece, piece.script.activated[action.effect]))
        if not piece.card.is_known:
            return Refusal(
                Rule.UNKNOWN_CARD,
                sentences(
                    Message("Nothing is known of {card}.", card=piece.name),
                    Advice("update", "Run `deckcheck update`."),
                ),
            )
        if action.verb is Verb.ACTIVATE:
            return Refusal(
                Rule.WRONG_CARD_TYPE, Message("{card} has no such effect to activate.", card=piece.name)
            )
        return main_phase_refusal(board, player) or _MAIN_PHASE_PLAYS[action.verb](board, player, piece)


@dataclass
class TriggerChoice(Decision):
    """Which trigger goes on the chain next. Passing declines all that are left."""

    links: list[Link]
    are_mandatory: bool

    def actions(self) -> Iterator[Action]:
        if not self.are_mandatory:
            yield Action(Verb.PASS, self.player.number)
        yield from map(self.activating, self.links)

    def activating(self, link: Link) -> Action:
        # An effect that an Xyz Monster gains is on its material.
        is_gained = link.effect not in link.piece.script.activated
        cards = self.board.materials_of(link.piece) if is_gained else [link.piece]
        piece = next(each for each in cards if link.effect in each.script.activated)
        effect = piece.script.activated.index(link.effect)
        return Action(Verb.ACTIVATE, self.player.number, piece.number, effect=effect)

    def refusal(self, action: Action) -> Refusal | None:
        if action in self.actions():
            return None
        if action.verb is Verb.PASS:
            return Refusal(
                Rule.MANDATORY, Message("{card} must be activated.", card=self.links[0].piece.name)
            )
        return self.pending()

    def pending(self) -> Refusal:
        return Refusal(
            Rule.TRIGGERS_FIRST,
            Message(
                "{player} must first decide on {card}.",
                player=self.player.name,
                card=self.links[0].piece.name,
            ),
        )


@dataclass
class Replay(Decision):
    """The attacker picks again. Passing, or attacking with another monster, spends its attack."""

    attacker: Piece

    def actions(self) -> Iterator[Action]:
        yield Action(Verb.PASS, self.player.number)
        yield from (
            action for action in _attacks(self.player, self.player.monsters) if not self.refusal(action)
        )

    def refusal(self, action: Action) -> Refusal | None:
        if action.verb is Verb.PASS:
            return None
        if action.verb is not Verb.ATTACK:
            return self.pending()
        if action.card == self.attacker.number:
            return attacks.attack_target_refusal(self.board, self.attacker, target_of(self.board, action))
        return Priority(self.board, self.player, self.prompt).refusal(action)

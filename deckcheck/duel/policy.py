"""How trials are played: dig for the goal with scripted cards, and do nothing else.

The policy knows which cards are left in the Deck, as a player does, and never their order.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from random import Random

from deckcheck.core.card import Card, Kind
from deckcheck.duel.flow.engine import Duel
from deckcheck.duel.flow.priority import Priority, TriggerChoice
from deckcheck.duel.goldfish import Goldfish
from deckcheck.duel.mechanics.materials import tributes_needed
from deckcheck.duel.scripts.digging import Dig, digs_of
from deckcheck.duel.state.actions import Action, Verb
from deckcheck.duel.state.board import Asked, Link, Piece, Player
from deckcheck.duel.state.decisions import CardChoice, Decision, Purpose, alike
from deckcheck.duel.state.effects import Does
from deckcheck.duel.state.script import Script
from deckcheck.duel.state.selection import select
from deckcheck.duel.terms import Place, Timing

IsMet = Callable[[Iterable[Card], Iterable[Card]], bool]
"""Judges the cards seen so far, and those left in the Deck."""

_SAMPLE_HANDS = 200
# A script of the user's may dig in a circle.
_MOST_ACTIONS_A_TURN = 300


class Policy:
    def __init__(self, goldfish: Goldfish, is_met: IsMet) -> None:
        self._goldfish = goldfish
        self._is_met = is_met
        self._digs = {script: digs for _, script in goldfish.main if (digs := playable_digs(script))}
        self._playable = {
            card
            for card, script in goldfish.main
            if script in self._digs or any(effect.does(Does.WIN) for effect in script.effects)
        }
        self._worths: dict[Card, int] = {}

    def play(self, seed: int, turns: int) -> int | None:
        """Play one game. Returns the player's own turn on which the goal was met, if it was."""
        goldfish = self._goldfish
        cards, held = goldfish.shuffled(seed), goldfish.play.opening_hand(goldfish.going)
        # Until a card that can be played turns up, the game only draws, and needs no engine.
        for turn, count in enumerate(range(held, held + turns), start=1):
            if count <= len(cards) and self._is_met(cards[:count], cards[count:]):
                return turn
            if count > len(cards) or not self._playable.isdisjoint(cards[:count]):
                return self.play_out(
                    goldfish.start(seed, turns, asked=Asked.NOT_TO_RESPOND, rewinds=False), turns
                )
        return None

    def play_out(self, duel: Duel, turns: int) -> int | None:
        player = duel.board.players[0]
        judged = None
        for _ in range(turns * _MOST_ACTIONS_A_TURN):
            decision = duel.decision
            is_at_rest = decision is None or isinstance(decision, Priority)
            if (
                is_at_rest
                and judged != (judged := (len(player.seen), len(player.deck)))
                and self._holds(player)
            ):
                return max(self._goldfish.own_turn(duel), 1)
            if decision is None:
                break
            action = self.decide(decision)
            if is_at_rest and action.verb is Verb.PASS and duel.board.turn == duel.board.last_turn:
                break
            duel.play(action, is_legal=is_at_rest)
        return None

    def decide(self, decision: Decision) -> Action:
        if isinstance(decision, Priority):
            plays = (action for action in self._plays(decision) if not decision.refusal(action))
            return next(plays, Action(Verb.PASS, decision.player.number))
        if isinstance(decision, CardChoice) and not decision.objection:
            return decision.choosing(self._pick(decision))
        if isinstance(decision, TriggerChoice):
            for link in decision.links:
                if any(dig.effect is link.effect for dig in self._digs.get(link.piece.script, ())):
                    return decision.activating(link)
        return next(decision.actions())

    def _plays(self, decision: Priority) -> Iterator[Action]:
        """The ways to dig, the best first."""
        player = decision.player
        held = [piece for piece in player.hand + player.field if piece.script in self._digs]
        ranked = [
            (rank, piece, dig)
            for piece in held
            for dig in self._digs[piece.script]
            if dig.deck_needed <= len(player.deck) and (rank := self._rank(decision, piece, dig))
        ]
        for _, piece, dig in sorted(ranked, key=lambda way: way[0], reverse=True):
            effect = piece.script.activated.index(dig.effect)
            yield Action(Verb.ACTIVATE, player.number, piece.number, effect=effect)
            if piece.place is Place.HAND and (verb := _preparation(piece, dig)):
                yield Action(verb, player.number, piece.number)

    def _rank(self, decision: Priority, piece: Piece, dig: Dig) -> tuple[bool, bool, int] | None:
        """None for a search that could only do harm."""
        completes = False
        if dig.searches:
            link = Link.of(piece, dig.effect)
            found = [each for cards in dig.searches for each in select(decision.board, link, cards)]
            choices = [group[0] for group in alike(found)]
            completes = any(self._holds(decision.player, [choice]) for choice in choices)
            if not completes and all(self._worth(choice.card) < 0 for choice in choices):
                return None
        return completes, dig.is_first, dig.draws + dig.excavates

    def _pick(self, choice: CardChoice) -> list[Piece]:
        pieces, player = choice.candidates, choice.player
        if choice.purpose is not Purpose.EFFECT or any(piece.place is not Place.DECK for piece in pieces):
            # A card in the hand already counts as seen, so only one that digs is worth keeping.
            return sorted(pieces, key=lambda piece: piece.script in self._digs)[: choice.count.least]
        kept: list[Piece] = []
        while len(kept) < choice.count.most:
            left = {piece.card: piece for piece in pieces if piece not in kept}.values()
            completing = (piece for piece in left if self._holds(player, [*kept, piece]))
            kept.append(next(completing, None) or max(left, key=lambda piece: self._promise(player, piece)))
        return kept

    def _promise(self, player: Player, piece: Piece) -> tuple[bool, bool, int]:
        worth, is_new = self._worth(piece.card), piece.card not in player.seen.values()
        return is_new and piece.script in self._digs, is_new and worth > 0, worth

    def _holds(self, player: Player, taken: Sequence[Piece] = ()) -> bool:
        """Whether the goal is met, once these cards are taken from the Deck."""
        seen = [*player.seen.values(), *(piece.card for piece in taken)]
        return self._is_met(seen, (piece.card for piece in player.deck if piece not in taken))

    def _worth(self, card: Card) -> int:
        """How many sample hands the card would mend, less those that it would spoil."""
        if card not in self._worths:
            others = [each for each, _ in self._goldfish.main]
            if card in others:
                others.remove(card)
            size, sampler, worth = self._goldfish.play.hand, Random(0), 0
            for _ in range(_SAMPLE_HANDS):
                sampler.shuffle(others)
                hand, deck = others[:size], others[size:]
                worth += self._is_met([*hand, card], deck) - self._is_met(hand, [*deck, card])
            self._worths[card] = worth
        return self._worths[card]


def playable_digs(script: Script) -> list[Dig]:
    """The policy makes nothing happen for an effect to wait for, except summons."""
    digs = digs_of(script) if script.is_playable else []
    return [dig for dig in digs if not dig.effect.when or dig.effect.waits_for(Timing.SUMMONED)]


def _preparation(piece: Piece, dig: Dig) -> Verb | None:
    """The play that lets a card in the hand dig later."""
    if piece.card.kind is Kind.TRAP:
        return Verb.SET
    digs_from_the_field = dig.effect.waits_for(Timing.SUMMONED) or not dig.effect.is_triggered
    is_free = piece.card.kind is Kind.MONSTER and not tributes_needed(piece)
    return (
        Verb.SUMMON if is_free and digs_from_the_field and Place.MONSTER_ZONE in dig.effect.places else None
    )

"""A goal as the line search takes it."""

from collections.abc import Iterator
from itertools import islice, product

from deckcheck.app.playing.duel_game import DuelSolo
from deckcheck.app.playing.game import Setup
from deckcheck.cardtext import read
from deckcheck.cardtext.uses.tactics import negates_from_field
from deckcheck.core.card import Card
from deckcheck.core.errors import InputError
from deckcheck.core.language import ENGLISH
from deckcheck.core.message import Message
from deckcheck.duel.lines.aim import Aim, Want
from deckcheck.duel.lines.finder import Finder
from deckcheck.duel.lines.through import can_interrupt
from deckcheck.duel.state.board import Board
from deckcheck.duel.state.selection import is_muted
from deckcheck.duel.terms import FIELD, Place
from deckcheck.odds.conditions import AllOf, AnyOf, AtLeast, Cards, Condition, Slots
from deckcheck.odds.goals import Goal
from deckcheck.odds.spots import GoalPlace, Placed

_MOST_WAYS = 8
_MOST_CARDS = 100
_PLACES = {GoalPlace.FIELD: FIELD, GoalPlace.NEGATING: FIELD, GoalPlace.GRAVEYARD: (Place.GRAVEYARD,)}


def duel_solo(setup: Setup) -> DuelSolo:
    if not isinstance(solo := setup.game.solo(setup), DuelSolo):
        raise InputError(Message("Lines are only searched in Yu-Gi-Oh!"), Message("Choose another format."))
    return solo


def finder_for(solo: DuelSolo, setup: Setup, goal: Goal, threat: Card | None = None) -> Finder:
    goldfish = solo.facing(threat)
    if threat and not can_interrupt(goldfish.threat[0][1]):
        raise InputError(
            Message("deckcheck cannot play {card} from the opponent's hand.", card=threat),
            Message(
                "It can play Ash Blossom, Effect Veiler, Infinite Impermanence, Droll & Lock Bird and Nibiru."
            ),
        )
    return Finder(goldfish, _Judge(setup, goal).aim())


def threat_named(setup: Setup, name: str | None) -> Card | None:
    """Of several cards that it fits, the hand trap is meant."""
    if name is None:
        return None
    catalog = setup.ground.catalog
    fitting = () if catalog.is_whole_name(name) else catalog.meant_by(name)
    hand_traps = [card for card in fitting if "handtrap" in catalog.roles(card)]
    return hand_traps[0] if len(hand_traps) == 1 else catalog.find(name)


class _Judge:
    def __init__(self, setup: Setup, goal: Goal) -> None:
        self._catalog = setup.ground.catalog
        self._goal = goal
        self._gauge = gauge = goal.gauge(_MOST_CARDS)
        placed = (Placed(card=card, spot=spot) for card in setup.deck.copies() for spot in GoalPlace)
        self._counted = {
            (each.card.key, each.spot): each
            for each in placed
            if any(gauge.credit(each)) and self._is_real(each)
        }

    def aim(self) -> Aim:
        return Aim(self._is_met, list(islice(self._ways(self._goal.condition), _MOST_WAYS)))

    def _is_real(self, placed: Placed) -> bool:
        if placed.spot is not GoalPlace.NEGATING:
            return True
        return negates_from_field(read(placed.card, self._catalog.text(placed.card, ENGLISH)))

    def _is_met(self, board: Board) -> bool:
        player, counted = board.players[0], self._counted
        spots = [(piece.card.key, GoalPlace.GRAVEYARD) for piece in player.piles[Place.GRAVEYARD]]
        for piece in player.field:
            if piece.face_up:
                spots.append((piece.card.key, GoalPlace.FIELD))
                negating = piece.card.key, GoalPlace.NEGATING
                if negating in counted and not piece.role and not is_muted(board, piece):
                    spots.append(negating)
        cards = [*player.seen.values(), *(counted[spot] for spot in spots if spot in counted)]
        return self._gauge.is_met(self._gauge.tally(cards, (piece.card for piece in player.deck)))

    def _ways(self, condition: Condition) -> Iterator[tuple[Want, ...]]:
        match condition:
            case Slots(wanted):
                for wants in product(*(self._wants(cards, copies) for cards, copies in wanted)):
                    yield _summed(wants)
            case AtLeast(cards, copies):
                yield from ((want,) for want in self._wants(cards, copies))
            case AllOf(parts):
                choices = (list(islice(self._ways(part), _MOST_WAYS)) for part in parts)
                yield from (sum(ways, ()) for ways in product(*choices))
            case AnyOf(parts):
                yield from (way for part in parts for way in self._ways(part))
            case _:
                yield ()

    def _wants(self, cards: Cards, copies: int) -> list[Want]:
        """One for each place that the cards are wanted in."""
        wanted: dict[tuple[Place, ...], set[Card]] = {}
        for each in cards:
            if not isinstance(each, Placed):
                wanted.setdefault((Place.HAND,), set()).add(each)
            elif (each.card.key, each.spot) in self._counted:
                wanted.setdefault(_PLACES[each.spot], set()).add(each.card)
        return [Want(frozenset(wanted[places]), places, copies) for places in sorted(wanted)]


def _summed(wants: tuple[Want, ...]) -> tuple[Want, ...]:
    """Slots each need a card of their own."""
    copies = {want[:2]: sum(other.copies for other in wants if other[:2] == want[:2]) for want in wants}
    return tuple(Want(cards, places, count) for (cards, places), count in copies.items())

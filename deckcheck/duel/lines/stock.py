"""The cards that a chart is about, and which of them a description could ever mean."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from deckcheck.core.card import Kind
from deckcheck.duel.goldfish import BLANK_CARD, Goldfish
from deckcheck.duel.lines.chart import About, Chart, Mark, Requirement
from deckcheck.duel.state.board import Link, Piece
from deckcheck.duel.state.effects import Effect, EffectType, Selector, Term, Trait, Who
from deckcheck.duel.state.faces import Face
from deckcheck.duel.state.script import Script
from deckcheck.duel.state.traits import AnyOf, Originally, Summonable, Within
from deckcheck.duel.steps.summoning import SummonTokens
from deckcheck.duel.terms import Place, Timing

_T = TypeVar("_T", bound=Term)
_ANY_EFFECT = Effect(EffectType.RULE)
_ALWAYS_THE_SAME = (Within, Originally, Summonable)


class Stock:
    def __init__(self, goldfish: Goldfish) -> None:
        self.chart = Chart()
        self.board = board = goldfish.start(0, 1, rewinds=False).board
        self.copies = Counter(card.key for card, _ in goldfish.main + goldfish.extra)
        player, scripted = board.players[0], dict([*goldfish.main, *goldfish.extra, BLANK_CARD])
        self._scripts = list(scripted.values())
        scripted |= {step.token: Script() for step in self.terms(SummonTokens) if not step.picks}
        self.pieces = [Piece(0, card, script, player, Place.DECK) for card, script in scripted.items()]
        """One of each card, on no board."""
        self.monsters = [piece for piece in self.pieces if piece.printed.kind is Kind.MONSTER]

    def terms(self, kind: type[_T]) -> Iterator[_T]:
        return (term for script in self._scripts for term in script.find(kind))

    def fitting(self, source: Piece, cards: Selector) -> list[Piece]:
        if cards.whose is Who.OPPONENT:
            return []
        return [piece for piece in self.pieces if self.fits(source, cards, piece, piece.printed)]

    def fits(self, source: Piece, cards: Selector, piece: Piece, face: Face) -> bool:
        """What depends on the board is taken to hold."""
        return self._hold(Link.of(source, _ANY_EFFECT), cards.traits, piece, face)

    def _hold(self, link: Link, traits: Iterable[Trait], piece: Piece, face: Face) -> bool:
        for trait in traits:
            if trait.is_of_face or isinstance(trait, _ALWAYS_THE_SAME):
                if not trait.holds(self.board, link, piece, face):
                    return False
            elif isinstance(trait, AnyOf) and not any(
                self._hold(link, option, piece, face) for option in trait.options
            ):
                return False
        return True

    def some(
        self, pieces: Iterable[Piece], places: Sequence[About], count: int = 1, *, spends: bool = False
    ) -> Requirement:
        return self.weighed(dict.fromkeys(pieces, 1), places, count, spends=spends)

    def weighed(
        self, weights: dict[Piece, int], places: Sequence[About], amount: int, *, spends: bool = False
    ) -> Requirement:
        chart, facts = self.chart, dict[int, int]()
        for piece, weight in weights.items():
            facts |= dict.fromkeys(chart.ever(piece.card.key, places), weight)
            if Place.MONSTER_ZONE in places and amount > 1 and piece.printed.kind is Kind.MONSTER:
                facts[chart.later(piece.card.key, Mark.AGAIN)] = weight
        return chart.need(facts, amount, spends=spends)

    def arrival(self, piece: Piece, abouts: Iterable[About]) -> tuple[int, ...]:
        """No fact for a place that the card cannot be in."""
        card, abouts = piece.card, list(abouts)
        if Place.MONSTER_ZONE in abouts and (piece.printed.kind is not Kind.MONSTER):
            return ()
        if not piece.script.is_playable and (Place.MONSTER_ZONE in abouts or Place.SPELL_ZONE in abouts):
            return ()
        if card.is_extra_deck_monster and (Place.HAND in abouts or Place.DECK in abouts):
            abouts = [Place.EXTRA_DECK]
        if card.kind is Kind.TOKEN and Place.MONSTER_ZONE not in abouts:
            abouts = [each for each in abouts if isinstance(each, Timing)]
        return tuple(self.chart.later(card.key, about) for about in abouts)

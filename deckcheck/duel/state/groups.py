"""What a description can ask of several cards together."""

from collections.abc import Sequence
from itertools import permutations

from deckcheck.duel.state.board import Board, Link, Piece
from deckcheck.duel.state.effects import Amount, GroupTrait, Selector, value_of
from deckcheck.duel.state.faces import Face, Stat
from deckcheck.duel.state.selection import fits, is_among, recall
from deckcheck.duel.state.traits import Compare, stat_of


class Alike(GroupTrait):
    """They all have the same value, or each has another."""

    stat: Stat
    same: bool = True

    def holds(self, board: Board, link: Link, pieces: Sequence[Piece], faces: Sequence[Face]) -> bool:
        values = {stat_of(board, piece, self.stat, face) for piece, face in zip(pieces, faces, strict=True)}
        return None not in values and len(values) == (min(len(pieces), 1) if self.same else len(pieces))


class Including(GroupTrait):
    """Each of these descriptions is met by another card."""

    parts: tuple[Selector, ...]

    def holds(self, board: Board, link: Link, pieces: Sequence[Piece], faces: Sequence[Face]) -> bool:
        wanted = [part for part in self.parts for _ in range(part.count.least)]
        return any(
            all(
                fits(board, link, part, *pair, revealed=True)
                for part, pair in zip(wanted, pairs, strict=True)
            )
            for pairs in permutations(zip(pieces, faces, strict=True), len(wanted))
        )


class OneOfEach(GroupTrait):
    """Each card meets another of these descriptions."""

    parts: tuple[Selector, ...]

    def holds(self, board: Board, link: Link, pieces: Sequence[Piece], faces: Sequence[Face]) -> bool:
        return any(
            all(
                is_among(board, link, part, each, each.place)
                for part, each in zip(parts, pieces, strict=True)
            )
            for parts in permutations(self.parts, len(pieces))
        )


class AllOf(GroupTrait):
    """None of these cards is left out."""

    cards: Selector

    def holds(self, board: Board, link: Link, pieces: Sequence[Piece], faces: Sequence[Face]) -> bool:
        return set(recall(board, link, self.cards)) <= set(pieces)


class AnyGroup(GroupTrait):
    options: tuple[tuple[GroupTrait, ...], ...]

    def holds(self, board: Board, link: Link, pieces: Sequence[Piece], faces: Sequence[Face]) -> bool:
        return any(all(each.holds(board, link, pieces, faces) for each in option) for option in self.options)


class Total(GroupTrait):
    stat: Stat
    compare: Compare
    amount: Amount

    def holds(self, board: Board, link: Link, pieces: Sequence[Piece], faces: Sequence[Face]) -> bool:
        values = [stat_of(board, piece, self.stat, face) for piece, face in zip(pieces, faces, strict=True)]
        numbers = [value for value in values if isinstance(value, int)]
        total = value_of(board, link, self.amount)
        return len(numbers) == len(values) and self.compare.holds(sum(numbers), total)

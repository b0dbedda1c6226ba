"""What a chart takes the materials of a summon to be."""

from collections.abc import Callable, Iterator, Sequence

from deckcheck.duel.lines.chart import About, Requirement
from deckcheck.duel.lines.stock import Stock
from deckcheck.duel.state.board import Piece
from deckcheck.duel.state.effects import Selector
from deckcheck.duel.state.faces import Face
from deckcheck.duel.state.lasting import ChangeFace, CountsAs

Way = tuple[list[Requirement], float]
"""With its price."""

_PRICE_OF_A_GUESS = 4
_ANY_TWO = (Selector(), Selector())


class Recipes:
    def __init__(self, stock: Stock) -> None:
        self._stock = stock
        self._counts_as: dict[Piece, list[CountsAs]] = {piece: [] for piece in stock.pieces}
        for source in stock.pieces:
            for step in source.script.find(CountsAs):
                for piece in [source] if step.cards.referent else stock.fitting(source, step.cards):
                    self._counts_as[piece].append(step)
        self._faces_change = any(stock.terms(ChangeFace))

    def ways(
        self,
        monster: Piece,
        method: str,
        pool: Sequence[Piece],
        places: Sequence[About],
        count: int | None = None,
    ) -> Iterator[Way]:
        """`count` cards, if it is given, stand in for the monster's own materials."""
        stock, level = self._stock, monster.card.level or 1
        slots = monster.script.materials or _ANY_TWO
        least = count or sum(slot.count.least for slot in slots)
        pool = [piece for piece in pool if piece is not monster or stock.copies[piece.card.key] > 1]

        def guises(piece: Piece) -> list[Face]:
            steps = (step for step in self._counts_as[piece] if method in step.methods)
            return [piece.printed, *(step.changed(piece.printed, monster.printed) for step in steps)]

        def fitting(slot: Selector, test: Callable[[Face], bool] = bool) -> list[Piece]:
            faces = ((piece, face) for piece in pool for face in guises(piece) if test(face))
            return [piece for piece, face in faces if stock.fits(monster, slot, piece, face)]

        if count or method == "special":
            yield [stock.some(pool, places, least, spends=True)], 1
        elif method == "ritual":
            levels = {
                piece: most for piece in pool if (most := max(face.level or 0 for face in guises(piece)))
            }
            yield [stock.weighed(levels, places, level, spends=True)], 1
        elif method == "synchro":
            yield from self._synchro_ways(level, slots, fitting, places)
        else:
            each = [fitting(slot, lambda face: method != "xyz" or face.level == level) for slot in slots]
            needs = [
                stock.some(pieces, places, slot.count.least) for slot, pieces in zip(slots, each, strict=True)
            ]
            weights = {piece: piece.printed.link or 1 for pieces in each for piece in pieces}
            if method == "link":
                yield [*needs, stock.weighed(weights, places, level, spends=True)], 1
            else:
                yield (
                    [
                        *needs[: len(needs) * (len(needs) > 1)],
                        stock.some(weights, places, least, spends=True),
                    ],
                    1,
                )
        if self._faces_change and method in ("synchro", "xyz"):
            yield [stock.some(pool, places, least, spends=True)], _PRICE_OF_A_GUESS

    def _synchro_ways(
        self,
        level: int,
        slots: Sequence[Selector],
        fitting: Callable[[Selector, Callable[[Face], bool]], list[Piece]],
        places: Sequence[About],
    ) -> Iterator[Way]:
        """A Tuner and up to three others."""

        def by_level(slot: Selector, *, tuner: bool) -> dict[int, list[Piece]]:
            def of(each: int) -> list[Piece]:
                is_free = slot in _ANY_TWO
                return fitting(
                    slot,
                    lambda face: face.level == each and (not is_free or ("tuner" in face.types) == tuner),
                )

            return {each: pieces for each in range(1, level) if (pieces := of(each))}

        tuners, others = by_level(slots[0], tuner=True), by_level(slots[-1], tuner=False)
        for first, pieces in tuners.items():
            for levels in _sums(
                level - first, sorted(others), min(slots[-1].count.most, 3) if slots is not _ANY_TWO else 3
            ):
                needs = [
                    self._stock.some(others[each], places, levels.count(each), spends=True)
                    for each in sorted(set(levels))
                ]
                yield [self._stock.some(pieces, places, spends=True), *needs], 1


def _sums(total: int, levels: Sequence[int], most: int) -> Iterator[tuple[int, ...]]:
    if not total:
        yield ()
    elif most:
        for at, level in enumerate(levels):
            if level <= total:
                yield from ((level, *rest) for rest in _sums(total - level, levels[at:], most - 1))

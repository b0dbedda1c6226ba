"""Whether some monsters can be the materials of a Fusion, Synchro, Xyz or Link Monster."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from deckcheck.cardtext.matching.pool import Pool, printed
from deckcheck.cardtext.pieces import (
    AnyOf,
    Cards,
    Count,
    Including,
    Is,
    Reading,
    Shares,
    Stat,
    State,
    Trait,
    Zone,
    is_collective,
)
from deckcheck.core.card import Card, Kind

_FACE_UP = Is(state=State.FACE_UP)


def can_make(reading: Reading, materials: Sequence[Card], pool: Pool) -> bool | None:
    """With all of these, face-up on your field and as they are printed. `pool` must hold them.

    None if it hangs on more than that, or if the materials line was not understood.
    """
    if not reading.materials:
        return False
    if not _obeys_rules(reading.card, materials):
        return False
    parts = reading.materials.parts
    if parts and _Test(pool, surely=True).fills(parts, materials):
        return True
    return None if not parts or _Test(pool, surely=False).fills(parts, materials) else False


def _obeys_rules(monster: Card, materials: Sequence[Card]) -> bool:
    if "synchro" in monster.types:
        levels = [printed(card, Stat.LEVEL) for card in materials]
        return None not in levels and sum(card.level or 0 for card in materials) == monster.level
    if "link" in monster.types:
        ratings = {0}
        for card in materials:
            ratings = {
                total + n for total in ratings for n in (1, card.level if "link" in card.types else 1) if n
            }
        return monster.level in ratings
    return "xyz" not in monster.types or all(card.kind is not Kind.TOKEN for card in materials)


class _Test:
    def __init__(self, pool: Pool, *, surely: bool) -> None:
        self._pool = pool
        self._surely = surely

    def fills(self, parts: Sequence[Cards], cards: Sequence[Card], *, spare: bool = False) -> bool:
        """Each card fills one part, unless there may be some to `spare`."""
        if not parts:
            return spare or not cards
        first, *rest = parts
        if first.one_of:
            return any(self.fills([option, *rest], cards, spare=spare) for option in first.one_of)
        if first.all_of:
            return self.fills([*first.all_of, *rest], cards, spare=spare)
        return any(
            self.fills(rest, [card for at, card in enumerate(cards) if at not in chosen], spare=spare)
            for chosen in self._choices(first, cards)
        )

    def _choices(self, part: Cards, cards: Sequence[Card]) -> Iterator[tuple[int, ...]]:
        count = part.count or Count(most=1)
        least, most = count.least, count.most or len(cards)
        is_on_field = not part.places or any(place.zone.is_on_field for place in part.places)
        if not (is_on_field and isinstance(least, int) and isinstance(most, int)):
            return
        if self._surely and Zone.EXTRA_MONSTER_ZONE in part.zones:
            return
        own = [trait for trait in part.traits if not is_collective(trait) and trait != _FACE_UP]
        fitting = [at for at, card in enumerate(cards) if self._pool.fits(card, own, surely=self._surely)]
        for size in range(least, min(most, len(fitting)) + 1):
            for chosen in combinations(fitting, size):
                group = [cards[at] for at in chosen]
                if all(self._agree(trait, group) for trait in part.traits if is_collective(trait)):
                    yield chosen

    def _agree(self, trait: Trait, cards: list[Card]) -> bool:
        match trait:
            case Including(cards=included):
                return self.fills([included], cards, spare=True)
            case Shares(stat=stat, same=same):
                values = [printed(card, stat) for card in cards]
                return None not in values and len(set(values)) == (1 if same else len(cards))
            case AnyOf(options=options):
                return any(all(self._agree(each, cards) for each in option) for option in options)
        return not self._surely

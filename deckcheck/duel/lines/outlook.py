"""How far a position looks from the goal: the cheapest plan on the deck's chart."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from heapq import heappop, heappush

from deckcheck.core.card import Kind
from deckcheck.duel.goldfish import Goldfish
from deckcheck.duel.lines.aim import Want
from deckcheck.duel.lines.chart import Ability, About, Key, Mark, Requirement, spot_of
from deckcheck.duel.lines.charting import draw_chart
from deckcheck.duel.lines.stock import Stock
from deckcheck.duel.mechanics.limits import is_spent
from deckcheck.duel.mechanics.summons import special_lock_refusal
from deckcheck.duel.state.board import Board, Piece
from deckcheck.duel.state.limits import Once
from deckcheck.duel.terms import BLANK, Activity, Place

_HOPELESS = 30
_PRICE_OF_A_LOCK = 8
_PRICE_OF_A_MISSING_MONSTER = 3
_METHODS = ("link", "xyz", "synchro", "fusion", "ritual")


@dataclass(slots=True)
class Outlook:
    distance: float = _HOPELESS
    """In plays, roughly."""
    wealth: float = 0
    """How much there is to play with."""
    abilities: set[tuple[Key, Hashable]] = field(default_factory=set)
    """Those of the plan, by card and name."""
    moves: set[tuple[Hashable, Key]] = field(default_factory=set)
    """The cards that the plan has an effect move."""
    coming: set[Key] = field(default_factory=set)
    held: set[tuple[Key, About]] = field(default_factory=set)
    """The cards that the plan counts on where they are."""
    spent: set[Key] = field(default_factory=set)
    """The monsters that it uses up."""
    final: set[Key] = field(default_factory=set)
    """The cards that it ends with."""

    @property
    def is_hopeless(self) -> bool:
        return self.distance == _HOPELESS


class Lookout:
    def __init__(self, goldfish: Goldfish, ways: Sequence[Sequence[Want]]) -> None:
        self.stock = stock = Stock(goldfish)
        draw_chart(stock)
        self.chart = chart = stock.chart
        self.ways = [
            [
                stock.some([each for each in stock.pieces if each.card in cards], places, copies)
                for cards, places, copies in way
            ]
            for way in ways
        ]
        self.useful = {
            (ability.card, ability.name) for ability in chart.abilities if _does_something(ability, self)
        }
        """The abilities that do more than spend their own card."""
        self.uses = Counter(card for card, name in self.useful if name and not isinstance(name, Mark))
        self.monsters = frozenset(
            fact
            for fact, (_, about, _) in enumerate(chart.facts)
            if about in (Place.MONSTER_ZONE, Mark.AGAIN)
        ) & {fact for fact, (card, _, _) in enumerate(chart.facts) if card != BLANK.key}
        self.normal_summons = [each.number for each in chart.abilities if each.name is Mark.NORMAL]
        self._spent: dict[tuple[object, ...], list[int]] = {}

    def outlook(self, board: Board) -> Outlook:
        return _Plan(self, board).outlook()

    def spent(self, board: Board) -> list[int]:
        """The abilities that their limits now forbid."""
        uses = board.this_turn.uses
        if uses not in self._spent:
            self._spent[uses] = [
                each.number
                for each in self.chart.abilities
                if each.link
                and any(
                    limit.once is Once.PER_TURN and is_spent(board, each.link, limit)
                    for limit in each.link.effect.limits
                )
            ]
        return self._spent[uses]


def _does_something(ability: Ability, lookout: Lookout) -> bool:
    given = (lookout.chart.facts[facts[0]] for _, facts in ability.gives if facts)
    return any(card != ability.card or about is not Place.GRAVEYARD for card, about, _ in given)


class _Plan:
    """Facts are reached in the order of their price, which is the sum of those that they rest on."""

    def __init__(self, lookout: Lookout, board: Board) -> None:
        self._lookout, self._chart, self._board = lookout, lookout.chart, board
        chart = lookout.chart
        self._prices: dict[int, float] = {}
        self._reasons: dict[int, tuple[Ability, int | None]] = {}
        self._lacking = [need.amount for need in chart.needs]
        self._need_prices = [0.0] * len(chart.needs)
        self._filled: dict[int, list[int]] = {}
        self._waits = [len(ability.needs) for ability in chart.abilities]
        self._queue: list[tuple[float, int, int, int]] = []
        self._parked: dict[int, list[tuple[float, Ability, tuple[int, ...]]]] = {}
        self._locked = self._locked_monsters()
        self._ready = 0
        for number in lookout.spent(board) + lookout.normal_summons * board.this_turn.has_normal_summoned:
            self._waits[number] = -1
        self._spread()

    def _locked_monsters(self) -> set[Key]:
        board, player = self._board, self._board.players[0]
        if Activity.SPECIAL_SUMMON not in board.in_force:
            return set()
        pieces = {piece.card.key: piece for piece in player.piles[Place.EXTRA_DECK] + player.hand}
        return {
            key
            for key, piece in pieces.items()
            if piece.card.kind is Kind.MONSTER and special_lock_refusal(board, player, piece, _method(piece))
        }

    def _present(self) -> Counter[int]:
        present, facts = self._chart.present, []
        for place, pile in self._board.players[0].piles.items():
            spot = spot_of(place)
            for piece in pile:
                if not piece.is_on_field:
                    facts.append(present.get((piece.card.key, spot), -1))
                    continue
                facts.append(present.get((piece.card.key, spot if piece.face_up else Mark.SET), -1))
                if piece.face_up and not piece.uses:
                    facts.append(present.get((piece.card.key, Mark.FRESH), -1))
        counts = Counter(facts)
        del counts[-1]
        return counts

    def _spread(self) -> None:
        prices, queue, abilities = self._prices, self._queue, self._chart.abilities
        present = self._present()
        prices |= dict.fromkeys(present, 0.0)
        for fact, copies in present.items():
            self._feed(fact, 0, copies)
        while queue:
            price, fact, number, source = heappop(queue)
            if fact not in prices:
                prices[fact] = price
                self._reasons[fact] = abilities[number], None if source < 0 else source
                self._feed(fact, price, 1)
                for paid, ability, facts in self._parked.pop(fact, ()):
                    self._give(paid + price, ability, fact, facts)

    def _feed(self, fact: int, price: float, copies: int) -> None:
        lacking = self._lacking
        for need, weight in self._chart.feeds[fact]:
            number = need.number
            if lacking[number] <= 0:
                continue
            taken = 1 if copies == 1 else min(copies, -(-lacking[number] // weight))
            lacking[number] -= weight * taken
            self._need_prices[number] += price
            self._filled.setdefault(number, []).extend([fact] * taken)
            if lacking[number] <= 0:
                for ability in need.users:
                    self._waits[ability.number] -= 1
                    if not self._waits[ability.number]:
                        self._use(ability)

    def _use(self, ability: Ability) -> None:
        prices = self._prices
        paid = ability.price + sum([self._need_prices[need.number] for need in ability.needs])
        self._ready += (
            paid == 1
            and ability.name is not Mark.SPECIAL
            and (ability.card, ability.name) in self._lookout.useful
        )
        for sources, facts in ability.gives:
            if not facts or (facts[0] in prices and facts[-1] in prices):
                continue
            for source in sources:
                if source in prices:
                    self._give(paid + prices[source], ability, source, facts)
                    break
            else:
                for source in sources[1::2]:
                    self._parked.setdefault(source, []).append((paid, ability, facts))
                if not sources:
                    self._give(paid, ability, -1, facts)

    def _give(self, price: float, ability: Ability, source: int, facts: tuple[int, ...]) -> None:
        if self._locked and self._is_locked(facts[-1]):
            price += _PRICE_OF_A_LOCK
        for fact in facts:
            if fact not in self._prices:
                heappush(self._queue, (price, fact, ability.number, source))

    def _is_locked(self, fact: int) -> bool:
        card, about, _ = self._chart.facts[fact]
        return about is Mark.SPECIAL and card in self._locked

    def outlook(self) -> Outlook:
        player = self._board.players[0]
        open_ways = [
            way for way in self._lookout.ways if all(self._lacking[need.number] <= 0 for need in way)
        ]
        outlook = min(map(self._towards, open_ways), key=lambda each: each.distance, default=Outlook())
        is_summon_left = not self._board.this_turn.has_normal_summoned
        bodies = sum([piece.printed.link or 1 for piece in player.monsters])
        outlook.wealth = bodies + 0.3 * len(player.hand) + 0.5 * is_summon_left + 0.3 * min(self._ready, 6)
        return outlook

    def _towards(self, way: Sequence[Requirement]) -> Outlook:
        outlook, monsters = Outlook(0), self._lookout.monsters
        facts: set[int] = set()
        used: set[Ability] = set()
        final = [fact for need in way for fact in self._filled.get(need.number, ())]
        outlook.final = {self._chart.facts[fact][0] for fact in final}
        spare = len(self._board.players[0].monsters) - sum([fact in monsters for fact in final])
        spare += self._trace(final, outlook, facts, used)
        # The chart lets one monster serve twice, and the field does not.
        extras = (fact for fact in self._reasons if fact in monsters and fact not in facts)
        while spare < 0 and (extra := next(extras, None)) is not None:
            ability = self._reasons[extra][0]
            is_paid_in_kind = any(self._spends(need) for need in ability.needs)
            if not is_paid_in_kind and not (ability.name is Mark.NORMAL and _normal_summons(used)):
                spare += self._trace([extra], outlook, facts, used)
        outlook.distance += _PRICE_OF_A_MISSING_MONSTER * max(-spare, 0) + max(_normal_summons(used) - 1, 0)
        outlook.distance = min(outlook.distance, _HOPELESS - 1)
        return outlook

    def _spends(self, need: Requirement) -> list[int]:
        monsters = self._lookout.monsters
        return [fact for fact in self._filled[need.number] if fact in monsters] if need.spends else []

    def _trace(self, wanted: Sequence[int], outlook: Outlook, facts: set[int], used: set[Ability]) -> int:
        """Add to the plan all that these facts rest on. Returns the monsters that this gains."""
        left, gain = list(wanted), 0
        while left:
            if (fact := left.pop()) in facts:
                continue
            facts.add(fact)
            card, about, is_present = self._chart.facts[fact]
            if is_present:
                outlook.held.add((card, about))
                continue
            ability, source = self._reasons[fact]
            gain += fact in self._lookout.monsters
            outlook.coming.add(card)
            outlook.moves.add((ability.name, card))
            if about is Place.MONSTER_ZONE and card in self._locked and ability.name is not Mark.NORMAL:
                outlook.distance += _PRICE_OF_A_LOCK
            if source is not None:
                left.append(source)
                outlook.distance += 0.5 * (ability in used and isinstance(about, Place))
            if ability not in used:
                used.add(ability)
                outlook.distance += ability.price
                outlook.abilities.add((ability.card, ability.name))
                for need in ability.needs:
                    left += self._filled[need.number]
                    spent = self._spends(need)
                    gain -= len(spent)
                    outlook.spent.update(self._chart.facts[each][0] for each in spent)
        return gain


def _normal_summons(used: set[Ability]) -> int:
    return sum([ability.name is Mark.NORMAL for ability in used])


def _method(piece: Piece) -> str:
    return next((method for method in _METHODS if method in piece.card.types), "special")

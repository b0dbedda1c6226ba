"""Drawing a deck's chart from its scripts."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deckcheck.core.card import Kind
from deckcheck.duel.lines.chart import Ability, About, Mark, Requirement
from deckcheck.duel.lines.recipes import Recipes
from deckcheck.duel.lines.stock import Stock
from deckcheck.duel.mechanics.materials import FROM_THE_FIELD, tributes_needed
from deckcheck.duel.mechanics.summons import needs_its_own_summon
from deckcheck.duel.state.board import Link, Piece
from deckcheck.duel.state.conditions import During, Exists, TurnOf
from deckcheck.duel.state.effects import Does, Effect, EffectType, Pick, Referent, Selector, Step, When, Who
from deckcheck.duel.state.lasting import ExtraNormalSummon, Whenever
from deckcheck.duel.state.limits import Once
from deckcheck.duel.state.script import Revival
from deckcheck.duel.steps import moving, placing, summoning
from deckcheck.duel.steps.choosing import Borrow, Impossible, OneOf, TheyChoose
from deckcheck.duel.terms import FIELD, Moment, Place, Timing

_SUMMONED = (Place.MONSTER_ZONE, Mark.SPECIAL)
_NORMAL_SUMMONED = (Place.MONSTER_ZONE, Mark.NORMAL)
_DESTINATIONS: dict[type[Step], tuple[About, ...]] = {
    moving.AddToHand: (Place.HAND,),
    moving.ReturnToDeck: (Place.DECK,),
    moving.SendToGraveyard: (Place.GRAVEYARD,),
    moving.Discard: (Place.GRAVEYARD, Timing.DISCARDED),
    moving.Tribute: (Place.GRAVEYARD, Timing.TRIBUTED),
    moving.Destroy: (Place.GRAVEYARD, Timing.DESTROYED),
    moving.Banish: (Place.BANISHED,),
    placing.Set: (Mark.SET,),
    placing.PlaceFaceUp: (Place.SPELL_ZONE,),
    placing.Equip: (Place.SPELL_ZONE,),
    summoning.SpecialSummon: _SUMMONED,
    summoning.NormalSummon: _NORMAL_SUMMONED,
}
_EVENTS: dict[Timing | Moment, tuple[About, ...]] = {
    Timing.SENT_TO_GRAVEYARD: (Place.GRAVEYARD,),
    Timing.USED_AS_MATERIAL: (Place.GRAVEYARD,),
    Timing.DETACHED: (Place.GRAVEYARD,),
    Timing.LEFT_FIELD: (Place.GRAVEYARD, Place.BANISHED),
    Timing.MOVED: (Place.GRAVEYARD, Place.BANISHED, Place.HAND, Place.SPELL_ZONE, Place.EXTRA_DECK),
    Timing.BANISHED: (Place.BANISHED,),
    Timing.ADDED_TO_HAND: (Place.HAND,),
    Timing.RETURNED_TO_DECK: (Place.DECK, Place.EXTRA_DECK),
    Timing.PLACED: (Place.SPELL_ZONE,),
    Timing.EQUIPPED: (Place.SPELL_ZONE,),
    **{timing: (timing,) for timing in (Timing.DISCARDED, Timing.TRIBUTED, Timing.DESTROYED)},
}
_UNCHARTED = (
    Timing.ACTIVATED,
    Timing.SET,
    Timing.REVEALED,
    Timing.DAMAGE,
    Timing.GAINED_LIFE,
    Moment.END_PHASE,
)
"""Events that are taken to come when wanted."""
_OWN_MOMENTS = frozenset({Moment.MAIN_PHASE_1, Moment.MAIN_PHASE_2, Moment.END_PHASE})
_STAYING = frozenset({"continuous", "field", "equip", "pendulum"})
_PRICE_OF_A_DETOUR = 2


class _Group(NamedTuple):
    """The cards that a step may act on."""

    pieces: Sequence[Piece]
    places: Sequence[About]
    least: int = 1


def draw_chart(stock: Stock) -> None:
    recipes = Recipes(stock)
    for piece in stock.pieces:
        if piece.script.is_playable:
            _chart_rules(stock, recipes, piece)
            for effect in filter(_is_for_own_turn, piece.script.effects):
                _Charter(stock, recipes, piece, effect).draw()


def _chart_rules(stock: Stock, recipes: Recipes, piece: Piece) -> None:
    chart, card = stock.chart, piece.card
    if piece.printed.kind is not Kind.MONSTER:
        return
    if _is_normal_summonable(piece):
        needs = [stock.some([piece], [Place.HAND])]
        if tributes := tributes_needed(piece):
            needs.append(stock.some(stock.monsters, [Place.MONSTER_ZONE], tributes, spends=True))
        chart.ability(card.key, Mark.NORMAL, needs).gives.append(((), stock.arrival(piece, _NORMAL_SUMMONED)))
    for method in card.types.intersection(FROM_THE_FIELD) if piece.script.summoning.has_method else ():
        for needs, price in recipes.ways(piece, method, stock.monsters, [Place.MONSTER_ZONE]):
            summon = chart.ability(
                card.key, Mark.SPECIAL, [stock.some([piece], [Place.EXTRA_DECK]), *needs], price
            )
            summon.gives.append(((), stock.arrival(piece, _SUMMONED)))
    # Almost any monster can be used as some material.
    spent = chart.ability(card.key, None, [stock.some([piece], [Place.MONSTER_ZONE])], _PRICE_OF_A_DETOUR)
    spent.gives.append(((), stock.arrival(piece, [Place.GRAVEYARD])))
    if stock.copies[card.key] != 1:
        came = chart.need({chart.later(card.key, Place.MONSTER_ZONE): 1})
        price = 0 if card.kind is Kind.TOKEN else _PRICE_OF_A_DETOUR
        chart.ability(card.key, None, [came], price).gives.append(((), (chart.later(card.key, Mark.AGAIN),)))


def _is_normal_summonable(piece: Piece) -> bool:
    is_free = piece.script.summoning.is_normal_summonable and not needs_its_own_summon(piece)
    return is_free and piece.card.kind is Kind.MONSTER


def _is_for_own_turn(effect: Effect) -> bool:
    if effect.does(Does.BY_HAND) or any(
        isinstance(step, Impossible) for step in effect.cost + effect.steps[:1]
    ):
        return False
    for condition in effect.conditions:
        if isinstance(condition, TurnOf) and condition.player is Who.OPPONENT:
            return False
        if isinstance(condition, During) and _OWN_MOMENTS.isdisjoint(condition.moments):
            return False
    return True


def _inner_steps(step: Step, groups: Sequence[_Group]) -> Sequence[Sequence[Step]]:
    if isinstance(step, Borrow):
        return [each.steps for group in groups for piece in group.pieces for each in Borrow.effects_of(piece)]
    if isinstance(step, Whenever):
        return [step.steps]
    return step.options if isinstance(step, OneOf) else ()


class _Charter:
    """Of one effect."""

    def __init__(self, stock: Stock, recipes: Recipes, piece: Piece, effect: Effect) -> None:
        self._stock, self._recipes, self._piece, self._effect = stock, recipes, piece, effect
        self._places: Sequence[About] = effect.places
        if effect.type is EffectType.ACTIVATION:
            self._places = (Place.HAND, Mark.SET)
        self._kept: dict[str, list[_Group]] = {Referent.SELF: [_Group([piece], self._places)]}

    def draw(self) -> None:
        piece, effect = self._piece, self._effect
        is_activation = effect.type is EffectType.ACTIVATION
        if is_activation and piece.card.kind is Kind.TRAP and not effect.early:
            price = 2 * _PRICE_OF_A_DETOUR  # Only another card could let it be activated this turn.
            self._places = (Mark.SET,)
        else:
            price = 1
        ability = self._ability([*self._moment(), *self._cards_needed()], price)
        if is_activation:
            place = Place.GRAVEYARD if _STAYING.isdisjoint(piece.card.types) else Place.SPELL_ZONE
            ability.gives.append(((), self._stock.arrival(piece, [place])))
        self._follow(ability, effect.cost + effect.steps)

    def _ability(self, needs: Sequence[Requirement], price: float) -> Ability:
        ability = self._stock.chart.ability(self._piece.card.key, self._effect, needs, price)
        ability.link = Link.of(self._piece, self._effect) if self._effect.limits else None
        return ability

    def _moment(self) -> Iterator[Requirement]:
        stock, piece, effect = self._stock, self._piece, self._effect
        chart, key = stock.chart, piece.card.key
        if effect.when and not any(self._comes_by_itself(when) for when in effect.when):
            yield chart.need({fact: 1 for when in effect.when for fact in self._events(when)})
        if effect in piece.script.own_triggers:
            return
        is_per_copy = any(limit.once in (Once.PER_COPY, Once.WHILE_FACE_UP) for limit in effect.limits)
        if is_per_copy and all(place in FIELD for place in self._places):
            facts = [chart.now(key, Mark.FRESH), *chart.ever(key, self._places)[1::2]]
            yield chart.need(dict.fromkeys(facts, 1))
        else:
            yield stock.some([piece], self._places)

    def _comes_by_itself(self, when: When) -> bool:
        return when.timing in _UNCHARTED and when.player is not Who.OPPONENT

    def _events(self, when: When) -> Iterator[int]:
        if (
            when.player is Who.OPPONENT
            or (when.by and when.by.whose is Who.OPPONENT)
            or when.how == {"battle"}
        ):
            return
        abouts = _EVENTS.get(when.timing, ())
        if when.timing is Timing.SUMMONED:
            ways = {"normal": Mark.NORMAL, "tribute": Mark.NORMAL, "flip": None}
            abouts = tuple(filter(None, (ways.get(how, Mark.SPECIAL) for how in sorted(when.how))))
            abouts = abouts if when.how else (Place.MONSTER_ZONE,)
        groups = self._groups(when.card) if when.card else [_Group(self._stock.pieces, ())]
        self._kept[Referent.TRIGGER] = [group._replace(places=abouts) for group in groups]
        for piece in (piece for group in groups for piece in group.pieces):
            yield from (self._stock.chart.later(piece.card.key, about) for about in abouts)

    def _cards_needed(self) -> Iterator[Requirement]:
        effect, some = self._effect, self._stock.some
        self._kept[Referent.TARGETS] = [group for cards in effect.targets for group in self._groups(cards)]
        asked = [each.cards for each in effect.conditions if isinstance(each, Exists)]
        for cards in (*asked, *effect.targets):
            groups = () if cards.referent else self._groups(cards)
            yield from (
                some(*group) for group in groups if group.least and Place.MATERIALS not in group.places
            )
        for step in effect.cost:
            is_chosen = step.picks and step.cards.pick is not Pick.TOP
            for group in self._groups(step.cards) if is_chosen else ():
                if group.least and Place.MATERIALS not in group.places:
                    yield some(*group, spends=type(step) in _DESTINATIONS)

    def _groups(self, cards: Selector) -> list[_Group]:
        if cards.parts:
            groups = [group for part in cards.parts for group in self._groups(part)]
        elif cards.referent:
            fitting = self._stock.fitting(self._piece, cards)
            groups = [
                _Group([piece for piece in pieces if piece in fitting], cards.places or places, count)
                for pieces, places, count in self._kept.get(cards.referent, ())
            ]
        else:
            pieces = [] if cards.pick is Pick.TOP else self._stock.fitting(self._piece, cards)
            groups = [_Group(pieces, cards.places, cards.count.least)]
        if cards.named:
            self._kept[cards.named] = groups
        return groups

    def _follow(self, ability: Ability, steps: Sequence[Step]) -> None:
        stock = self._stock
        for step in steps:
            groups = self._groups(step.cards) if step.picks or isinstance(step, ExtraNormalSummon) else []
            self._kept[Referent.PREVIOUS] = groups or self._kept.get(Referent.PREVIOUS, [])
            for option in _inner_steps(step, groups):
                self._follow(ability, option)
            if isinstance(step, TheyChoose):
                self._kept[step.named] = groups
            elif isinstance(step, summoning.SummonWith):
                self._make(ability, step, groups)
            elif isinstance(step, summoning.SummonTokens) and not step.picks:
                token = next(piece for piece in stock.pieces if piece.card == step.token)
                ability.gives.append(((), stock.arrival(token, _SUMMONED)))
            elif isinstance(step, summoning.PendulumSummon):
                main = [piece for piece in stock.monsters if not needs_its_own_summon(piece)]
                self._move(ability, _Group(main, (Place.HAND, Place.EXTRA_DECK)), _SUMMONED)
            elif isinstance(step, ExtraNormalSummon):
                pieces = filter(_is_normal_summonable, groups[0].pieces)
                self._move(ability, _Group(list(pieces), (Place.HAND,)), _NORMAL_SUMMONED)
            elif to := _DESTINATIONS.get(type(step)):
                for group in groups:
                    self._move(ability, self._allowed(step, group), to)

    def _allowed(self, step: Step, group: _Group) -> _Group:
        """A monster with its own way to the field must take it first."""
        if not isinstance(step, summoning.SpecialSummon) or step.ignoring or step.treated_as:
            return group
        if step.cards.referent == Referent.SELF or self._effect.type is EffectType.SUMMON:
            return group
        is_revival = Place.GRAVEYARD in group.places or Place.BANISHED in group.places

        def is_allowed(piece: Piece) -> bool:
            rules = piece.script.summoning
            is_free = rules.revival is Revival.FREELY and not needs_its_own_summon(piece)
            return is_free or rules.by is not None or is_revival or Place.EXTRA_DECK in group.places

        return group._replace(pieces=list(filter(is_allowed, group.pieces)))

    def _move(self, ability: Ability, group: _Group, to: Sequence[About]) -> None:
        places = [place for place in group.places if place is not to[0]] or group.places
        for piece in group.pieces:
            if places and (facts := self._stock.arrival(piece, to)):
                is_self = piece is self._piece and group.places is self._places
                ability.gives.append(
                    (() if is_self else self._stock.chart.ever(piece.card.key, places), facts)
                )

    def _make(self, ability: Ability, step: summoning.SummonWith, groups: Sequence[_Group]) -> None:
        stock, using = self._stock, step.using
        places: Sequence[About] = using.places if using else ()
        places = places or ([Place.MONSTER_ZONE] + [Place.HAND] * (step.method not in FROM_THE_FIELD))
        places = [*places, *(step.extra.cards.places if step.extra else ())]
        pool = [
            each for each in stock.monsters if not using or stock.fits(self._piece, using, each, each.printed)
        ]
        spent = (Place.BANISHED,) if step.spends == "banish" else (Place.GRAVEYARD,)
        for group in groups:
            for monster in group.pieces:
                if step.method != "special" and step.method not in monster.card.types:
                    continue
                there = stock.some([monster], group.places)
                count = using.count.least if using and (step.replaces or step.by_atk) else None
                for needs, price in self._recipes.ways(monster, step.method, pool, places, count):
                    making = self._ability([*ability.needs, there, *needs], price)
                    making.gives.append(((), stock.arrival(monster, _SUMMONED)))
        self._move(ability, _Group(pool, places), (*spent, *[Timing.TRIBUTED] * (step.method == "ritual")))

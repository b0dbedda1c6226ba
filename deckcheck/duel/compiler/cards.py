"""Descriptions of cards, and what "it" and "that monster" stand for."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from deckcheck.cardtext import pieces as text
from deckcheck.cardtext.pieces import Cards, Manner, Spot, State, Verb, Which, Zone
from deckcheck.core.card import Card
from deckcheck.duel.compiler import descriptions
from deckcheck.duel.compiler.places import PLACES, places_of, side, side_of_place
from deckcheck.duel.compiler.strictness import UnreadError, given, known, require
from deckcheck.duel.state import conditions, traits
from deckcheck.duel.state.effects import SOME, Amount, Figure, Pick, Range, Referent, Selector, Trait, Who
from deckcheck.duel.state.faces import Stat
from deckcheck.duel.state.groups import OneOfEach
from deckcheck.duel.state.zones import CENTER_ZONE, EXTRA_MONSTER_ZONES
from deckcheck.duel.terms import FIELD, Place

MONSTER = text.Has(stat=text.Stat.KIND, value="monster")
_TOKEN = text.Has(stat=text.Stat.KIND, value="token")
_ZONE_NUMBERS = {Zone.MAIN_MONSTER_ZONE: (0, 1, 2, 3, 4), Zone.EXTRA_MONSTER_ZONE: EXTRA_MONSTER_ZONES}
_RANDOM, _MATERIAL, _EQUIPPED = (
    text.Is(state=state) for state in (State.RANDOM, State.MATERIAL, State.EQUIPPED)
)


def _is_listed(trait: text.Trait, cards: Cards) -> bool:
    """In "the materials mentioned on it", the mention says it all."""
    mentions = (each.relation for each in cards.traits if isinstance(each, text.Related))
    return trait == _MATERIAL and text.Relation.MENTIONED_ON in mentions


def _is_news(trait: text.Trait, cards: Cards) -> bool:
    """It asks something of cards that were named before, and does not just repeat what they are."""
    if isinstance(trait, text.Has) and trait.stat is not text.Stat.KIND:
        return not cards.antecedent or trait not in cards.antecedent.find(text.Has)
    return isinstance(trait, text.Is | text.Declared | text.Not)


def _says_it_is_a_spell(trait: text.Trait) -> bool:
    is_equip = isinstance(trait, text.Related) and trait.relation is text.Relation.EQUIPPED_TO
    return is_equip or isinstance(trait, text.TreatedAs) or trait == _EQUIPPED


class Named(NamedTuple):
    cards: Cards
    name: str
    verb: Verb | None


class Scope:
    """One effect being compiled, with the cards that it has named so far."""

    def __init__(self, card: Card, words: str = "") -> None:
        self.card = card
        self.words = words
        """The effect's own, in lower case, for the few that the reader drops."""
        self.is_monster = False
        """The card uses this effect from a Monster Zone."""
        self.named: list[Named] = []
        self.event: Cards | None = None
        """The card that its trigger is about."""
        self.declared: Stat | None = None
        self.skipped: list[text.Span] = []
        """Clauses that only an opponent could make matter, and that were not compiled."""
        self.bullets: Sequence[text.Bullet] = ()
        self.is_continuous = False
        self.is_procedure = False
        self.making: tuple[frozenset[str], Selector | None, Selector | None] | None = None
        """The summon that "would" be made: its methods, its monster, and one of its materials."""
        self.answers = False
        """It responds to an activation, or to a summon that can be negated."""
        self.equipped = ""
        """The name of the card that it has equipped."""
        self.alias = ""
        """The name for the next cards, which are an alternative to others."""

    def keep(self, cards: Cards, verb: Verb | None) -> str:
        name, self.alias = (
            self.alias or f"{'target' if verb is Verb.TARGET else 'cards'} {len(self.named) + 1}",
            "",
        )
        self.named.append(Named(cards, name, verb))
        return name

    def picked(self, cards: Cards | None, verb: Verb | None, usual: Sequence[text.Place] = ()) -> Selector:
        """Those that a step acts on, kept under a name for later steps."""
        cards = known(cards, verb, "no cards")
        if cards.all_of:
            alias, self.alias = self.alias, ""
            parts = tuple(self.picked(part, verb, cards.places or usual) for part in cards.all_of)
            self.alias = alias
            return Selector(parts=parts, named=self.keep(cards, verb))
        selector = self.selector(cards, usual)
        if selector.referent and not selector.is_part:
            self.named.append(Named(cards, selector.referent, verb))
            return selector
        require(selector.places or selector.referent, verb, "no place")
        return replace(selector, named=self.keep(cards, verb))

    def selector(self, cards: Cards, usual: Sequence[text.Place] = ()) -> Selector:
        if cards.all_of:
            return Selector(parts=tuple(self.selector(part, cards.places or usual) for part in cards.all_of))
        if cards.one_of:
            return self._one_of(cards, usual)
        if (
            cards.which is Which.THAT
            and _EQUIPPED in cards.traits
            and self.is_monster
            and not cards.antecedent
        ):
            equipped = traits.Related(traits.Relation.ATTACHED_TO, Selector(Referent.SELF))
            return Selector(places=(Place.SPELL_ZONE,), traits=(equipped,), pick=Pick.ALL)
        earlier = cards.antecedent
        if (
            cards.which is Which.REST
            and earlier
            and earlier.one_of
            and all(each.which for each in earlier.one_of)
        ):
            both, taken = self.selector(earlier), traits.Among(Selector(self._name_of(earlier)))
            return replace(both, traits=(*both.traits, traits.Not((taken,))))
        is_described = earlier and earlier.traits and not (earlier.which or self.event)
        if self.is_continuous and earlier and is_described and cards.which is Which.IT:
            return self.selector(earlier.but(aspect=text.Aspect.CARD), usual)
        if referent := self.referent(cards):
            return self._referring(cards, referent)
        cards = self._compared_with_that(cards)
        places, whose, where = self._where(cards, cards.places or usual)
        own, together = descriptions.traits_of(
            self, [each for each in cards.traits if each != _RANDOM and not _is_listed(each, cards)]
        )
        if MONSTER in cards.traits and (Place.SPELL_ZONE in places if places else self._are_cards(cards)):
            own = descriptions.as_monster_cards(own)
        described = Selector(places=places, whose=whose, traits=(*own, *where), together=together)
        return self._counted(described, cards)

    def _compared_with_that(self, cards: Cards) -> Cards:
        """One card "with a different name" differs from the card named before, or else from this one."""
        if not cards.count or cards.count.most != 1:
            return cards
        is_named = any(each.name != Referent.SELF for each in self.named) or (
            self.event and not self.event.is_this
        )
        other = Cards(which=Which.THAT if is_named else Which.THIS)

        def compared(trait: text.Trait) -> text.Trait:
            if isinstance(trait, text.AnyOf):
                return trait.but(options=tuple(tuple(map(compared, option)) for option in trait.options))
            return trait.but(other=other) if isinstance(trait, text.Shares) and not trait.other else trait

        return cards.but(traits=tuple(map(compared, cards.traits)))

    def maybe(self, cards: Cards | None) -> Selector | None:
        return self.selector(cards) if cards else None

    def _referring(self, cards: Cards, referent: str) -> Selector:
        is_part = cards.count is not None and not cards.count.every and self._is_several(referent)
        require(
            not (is_part and referent == Referent.SELF and cards.count and cards.count.least != 1), "them"
        )
        described = [each for each in cards.traits if not self._only_points(each, referent)]
        is_picked = is_part or cards.which in (Which.THIS, Which.REST, None) or referent == Referent.MATERIALS
        asked = described if is_picked else [each for each in described if _is_news(each, cards)]
        own, together = descriptions.traits_of(self, asked)
        selector = Selector(referent, traits=own, together=together, is_part=is_part)
        if cards.which in (Which.THIS, Which.IMPLIED) and cards.places:
            selector = replace(selector, places=places_of(cards.zones))
        if cards.which is Which.REST:
            taken = Selector(self.named[-1].name)
            require(self.named[-1].name != referent, "the rest")
            others = [each.name for each in self.named if each.cards.is_part or each.cards.antecedent]
            apart = [
                traits.Not((traits.Among(Selector(name)),)) for name in {taken.referent, *others} - {referent}
            ]
            return replace(selector, traits=(*own, *apart), pick=Pick.ALL, is_part=False)
        return self._counted(selector, cards) if is_part else selector

    def _only_points(self, trait: text.Trait, referent: str) -> bool:
        """It says which cards are meant, and asks nothing of them."""
        if isinstance(trait, text.Underwent) and referent == Referent.TRIGGER:
            return given(trait.actions[0]) == {"verb"} and trait.actions[0].verb is Verb.DESTROY
        if isinstance(trait, text.Underwent) and referent != Referent.SELF:
            return referent != Referent.MATERIALS or not (
                trait.actions[0].cards and trait.actions[0].cards.places
            )
        is_material = referent == Referent.MATERIALS and trait == _MATERIAL
        return is_material or trait == _EQUIPPED or (trait == MONSTER and referent == Referent.SELF)

    def _is_several(self, referent: str) -> bool:
        counts = [each.cards.count for each in self.named if each.name == referent and not each.cards.which]
        return not counts or counts[0] is None or counts[0].most != 1 or counts[0].every

    def _one_of(self, cards: Cards, usual: Sequence[text.Place]) -> Selector:
        if cards.count and all(part.count and part.count.most == 1 for part in cards.one_of):
            return self._one_of_each(cards, usual)
        count = cards.count or next((part.count for part in cards.one_of if part.count), None)
        parts = [part if part.which else part.but(count=part.count or count) for part in cards.one_of]
        return self.either([self.selector(part, cards.places or usual) for part in parts])

    def _one_of_each(self, cards: Cards, usual: Sequence[text.Place]) -> Selector:
        """Several cards, and at most one for each description."""
        of_all = tuple(filter(text.is_collective, cards.one_of[-1].traits))
        parts = [
            part.but(traits=tuple(each for each in part.traits if each not in of_all))
            for part in cards.one_of
        ]
        options = tuple(self.selector(part, cards.places or usual) for part in parts)
        together = (OneOfEach(options), *descriptions.traits_of(self, of_all)[1])
        return replace(self._counted(self.either(options), cards), together=together)

    def either(self, options: Sequence[Selector]) -> Selector:
        if all(each.referent and not each.is_part for each in options):
            among = traits.AnyOf(tuple((traits.Among(each),) for each in options))
            return Selector(places=(Place.HAND, Place.DECK, Place.GRAVEYARD, *FIELD), traits=(among,))
        first = options[0]
        is_plain = not any(each.parts or each.together or each.at_most or each.at_least for each in options)
        require(
            is_plain and len({(each.count, each.pick) for each in options if not each.referent}) == 1,
            "one of",
        )
        if any(each.referent for each in options):
            require(all(each.referent in ("", Referent.SELF) for each in options), "one of them")
            first = next(each for each in options if not each.referent)
        places = tuple(dict.fromkeys(place for each in options for place in each.places or FIELD))
        is_even = len({(each.places, each.whose, each.referent) for each in options}) == 1

        def option(each: Selector) -> tuple[Trait, ...]:
            if each.referent:
                return (traits.Among(each),)
            return (
                each.traits
                if is_even or not each.places
                else (*each.traits, traits.At(each.places, each.whose))
            )

        whose = first.whose if len({each.whose for each in options}) == 1 else Who.BOTH
        any_of = traits.AnyOf(tuple(map(option, options)))
        return replace(first, places=first.places if is_even else places, whose=whose, traits=(any_of,))

    def _are_cards(self, monsters: Cards) -> bool:
        """They are described as monsters, but may be in a Spell & Trap Zone."""
        words = [each.value.lower() for each in monsters.traits if isinstance(each, text.Has)]
        return any(map(_says_it_is_a_spell, monsters.traits)) or any(
            f"{word}{quote} monster card" in self.words for word in words for quote in ('"', "")
        )

    def _where(
        self, cards: Cards, places: Sequence[text.Place]
    ) -> tuple[tuple[Place, ...], Who, tuple[Trait, ...]]:
        if not places:
            return (), side(cards.whose, Who.BOTH), ()
        is_monster = MONSTER in cards.traits and not self._are_cards(cards)

        def within(place: text.Place) -> tuple[Place, ...]:
            return (Place.MONSTER_ZONE,) if is_monster and place.zone is Zone.FIELD else PLACES[place.zone]

        sides = [side_of_place(place, cards.whose) for place in places]
        marks = [tuple(self._marks(place)) for place in places]
        every = tuple(dict.fromkeys(each for place in places for each in within(place)))
        whose = sides[0] if len(set(sides)) == 1 else Who.BOTH
        if len(places) == 1 or (len(set(sides)) == 1 and not any(marks)):
            return every, whose, marks[0]
        options = zip(places, sides, marks, strict=True)
        return (
            every,
            whose,
            (traits.AnyOf(tuple((traits.At(within(at), who), *more) for at, who, more in options)),),
        )

    def _marks(self, place: text.Place) -> Iterator[Trait]:
        if place.spot is Spot.OTHER and place.zone is Zone.PENDULUM_ZONE:
            yield descriptions.OTHER
        else:
            require(place.spot in (None, Spot.TOP, Spot.CENTER), "spot", place.spot)
        if zones := (CENTER_ZONE,) if place.spot is Spot.CENTER else _ZONE_NUMBERS.get(place.zone):
            yield traits.At(PLACES[place.zone], zones=zones)
        if place.zone is Zone.PENDULUM_ZONE:
            yield descriptions.IS_SCALE
        yield from descriptions.traits_of(self, place.traits)[0]

    def _counted(self, selector: Selector, cards: Cards) -> Selector:
        count = cards.count
        pick = Pick.RANDOM if _RANDOM in cards.traits else Pick.CHOICE
        if any(place.spot is Spot.TOP for place in cards.places):
            require(len(cards.places) == 1, "top")
            pick = Pick.TOP
        if count is None:
            is_named = any(
                isinstance(each, text.Has) and each.stat is text.Stat.NAME for each in cards.traits
            )
            is_one = is_named or pick is Pick.TOP
            return replace(selector, pick=pick) if is_one else replace(selector, count=SOME, pick=Pick.ALL)
        if count.every:
            if selector.together:
                return replace(selector, count=SOME, fills=True)
            return replace(selector, count=SOME, pick=Pick.ALL)
        require(not count.only_ends, "either count")
        least, most = self.amount(count.least), SOME.most if count.most is None else self.amount(count.most)
        require(pick is Pick.CHOICE or count.least == count.most, "up to, from the top")
        return replace(
            selector,
            count=Range(least if isinstance(least, int) else 1, most if isinstance(most, int) else SOME.most),
            at_least=least if isinstance(least, Figure) else None,
            at_most=most if isinstance(most, Figure) else None,
            pick=pick,
        )

    def referent(self, cards: Cards) -> str:
        """Empty if the cards are described, and not referred back to."""
        which, earlier = cards.which, cards.antecedent
        if which is Which.THIS and _TOKEN in cards.traits:
            require(self.named, "this Token")
            return self.named[-1].name
        if (
            which is Which.THAT
            and _MATERIAL in cards.traits
            and (cards.places or _is_listed(_MATERIAL, cards))
        ):
            return ""
        if which is Which.THIS or (which is Which.IMPLIED and not earlier):
            return Referent.SELF
        if which is Which.THAT and self._is_made_with_this(cards):
            return Referent.MADE
        return self._name_of(earlier) if earlier else self._unnamed(cards)

    def _unnamed(self, cards: Cards) -> str:
        """The referent of cards for which the reader found no antecedent."""
        which = cards.which
        if which is None:
            return self._by_history(cards)
        if _EQUIPPED in cards.traits:
            return Referent.EQUIPPED
        if which is Which.TARGET:
            return Referent.TARGETS
        require(which in (Which.IT, Which.THAT, Which.ANSWERED), "which", which)
        if which is Which.ANSWERED:
            require(self.event, "nothing is answered")
            return Referent.TRIGGER
        if name := self._by_history(cards):
            return name
        is_described = which is Which.THAT and any(each.whose for each in cards.places)
        others = [each.name for each in self.named if which is Which.IT or each.name != Referent.SELF]
        if is_described or not (others or self.event or which is Which.IT):
            require(cards.places, "that")
            return ""
        if others:
            return others[-1]
        return Referent.TRIGGER if self.event and not self.event.is_this else Referent.SELF

    def _is_made_with_this(self, cards: Cards) -> bool:
        """ "That Link Monster", in an effect of its material."""
        if not (self.event and self.event.is_this and "material" in self.words):
            return False
        is_made = any(each.value in ("fusion", "synchro", "xyz", "link") for each in cards.find(text.Has))
        return is_made and (
            any(cards.find(text.Does)) or not (cards.antecedent or self.named or cards.places)
        )

    def _name_of(self, earlier: Cards) -> str:
        if earlier.which is Which.THIS:
            return Referent.SELF
        for is_same in (lambda cards: cards is earlier, earlier.__eq__):
            for each in reversed(self.named):
                if is_same(each.cards):
                    return each.name
        if earlier.all_of and all(part in [each.cards for each in self.named] for part in earlier.all_of):
            return Referent.TARGETS
        if earlier.which:
            return known(self.referent(earlier) or None, "antecedent")
        if self.event and not self.event.is_this:
            return Referent.TRIGGER
        raise UnreadError("antecedent")

    def _by_history(self, cards: Cards) -> str:
        """ "The banished monster", or "its materials"."""
        for trait in cards.traits:
            action = trait.actions[0] if isinstance(trait, text.Underwent) else None
            if action and Manner.AS_MATERIAL in action.manners and action.verb is Verb.USE:
                is_own = self.card.is_extra_deck_monster or "ritual" in self.card.types
                require(
                    is_own and all(each.verb is not Verb.SUMMON for each in self.named), "whose materials"
                )
                return Referent.MATERIALS
            is_this_effect = action and (cards.which or not cards.places or (action.by and action.by.which))
            for each in reversed(self.named) if action and is_this_effect and not action.period else ():
                if action and each.verb is action.verb:
                    return each.name
        return ""

    def amount(self, amount: text.Amount | None, stat: text.Stat | None = None) -> Amount:
        """`stat` is the one that it is compared with, or given to."""
        match amount:
            case int():
                return amount
            case text.Number(cards=Cards(aspect=text.Aspect.COUNTER) as counters):
                return conditions.CountersOn(*self.counters(counters))
            case text.Number(cards=cards, different=different):
                return conditions.NumberOf(
                    self.counting(cards), descriptions.stat_of(different) if different else None
                )
            case text.Figure(stats=stats, cards=cards, original=original):
                stat = None if amount.whichever else stat
                stats = (stat,) if stat in stats or (stat and not stats) else stats
                require(stats, "figure")
                read = self.counting(cards or Cards(which=Which.IT))
                totals = [conditions.TotalOf(descriptions.stat_of(each), read, original) for each in stats]
                if amount.whichever:
                    return conditions.Extreme(tuple(totals), amount.whichever is text.Compare.HIGHEST)
                require(len(totals) == 1 or text.Stat.ATK not in stats, "figures")
                total: Amount = totals[0]
                for more in totals[1:]:
                    total = conditions.Formula(total, plus=more)
                return total
            case text.Life(player=player):
                return conditions.LifeOf(side(player, Who.YOU))
            case text.Formula(of=of, times=times, over=over, plus=plus):
                return conditions.Formula(self.amount(of, stat), self.amount(times, stat), over, plus)
            case text.Outcome(verb=verb) if verb is Verb.DECLARE or (
                not verb and "a number from" in self.words
            ):
                return conditions.DeclaredNumber()
            case text.Outcome(verb=verb):
                names = [each.name for each in self.named if verb in (None, each.verb)]
                require(names, "outcome")
                return conditions.NumberOf(Selector(names[-1]))
        raise UnreadError("amount", type(amount).__name__)

    def counters(self, cards: Cards, holder: Cards | None = None) -> tuple[str, Selector]:
        """Their name, and the cards that they are on."""
        names = [each.value for each in cards.traits if isinstance(each, text.Has)]
        held = [each.other for each in cards.traits if isinstance(each, text.Related)]
        require(len(names) == 1 and len(cards.traits) == 1 + len(held), "counters")
        holder = holder or next(iter(held), None) or Cards(places=cards.places)
        require(holder.which or holder.places, "counters on what")
        return names[0], self.counting(holder)

    def counting(self, cards: Cards) -> Selector:
        """Cards that are only counted, read or looked for."""
        held = [each for each in cards.traits if descriptions.is_attachment(each)]
        require(cards.aspect is text.Aspect.CARD, "counting", cards.aspect)
        if held:
            require(self.referent(held[0].other) == Referent.SELF, "materials of another")  # type: ignore[attr-defined]
            rest = cards.but(traits=tuple(each for each in cards.traits if each not in (*held, _MATERIAL)))
            return replace(self.selector(rest), places=(Place.MATERIALS,))
        selector = self.selector(cards, (text.Place(zone=Zone.FIELD),))
        return replace(selector, is_part=False) if selector.referent else selector

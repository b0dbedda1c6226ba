"""The ways in which a text summons."""

from collections.abc import Sequence
from dataclasses import replace

from deckcheck.cardtext import pieces as text
from deckcheck.cardtext.pieces import (
    Action,
    Cards,
    Manner,
    Method,
    Player,
    Relation,
    Spot,
    State,
    Verb,
    Which,
    Zone,
)
from deckcheck.core.card import Card, Kind
from deckcheck.duel.compiler import changes
from deckcheck.duel.compiler.cards import MONSTER, Scope
from deckcheck.duel.compiler.places import places_of, side, until
from deckcheck.duel.compiler.strictness import UnreadError, known, only, require
from deckcheck.duel.state.conditions import DeclaredNumber
from deckcheck.duel.state.effects import SOME, THIS_CARD, Amount, Joint, Pick, Selector, Step, Who
from deckcheck.duel.state.groups import AllOf, Including
from deckcheck.duel.state.lasting import ChangeFace, ExtraNormalSummon, NoTribute, Until
from deckcheck.duel.state.traits import Among, AnyOf, At
from deckcheck.duel.steps.summoning import (
    NormalSummon,
    SpecialSummon,
    SummonAsMonster,
    SummonTokens,
    SummonWith,
    Zones,
)
from deckcheck.duel.terms import Place, Position

_WITH_MATERIALS = (Method.FUSION, Method.RITUAL, Method.SYNCHRO, Method.XYZ, Method.LINK)
_FACE_UP = text.Is(state=State.FACE_UP)
_NEEDS_TRIBUTES = text.Measures(stat=text.Stat.LEVEL, compare=text.Compare.AT_LEAST, amount=5)
_WEIGHTS = (text.Stat.LEVEL, text.Stat.ATK)
_ZONES = {Zone.EXTRA_MONSTER_ZONE: Zones.EXTRA, Zone.MAIN_MONSTER_ZONE: Zones.MAIN}
_HAND, _EXTRA_DECK, _FIELD = (
    text.Place(zone=zone, whose=Player.YOU) for zone in (Zone.HAND, Zone.EXTRA_DECK, Zone.FIELD)
)


def position_of(becoming: Sequence[text.Trait]) -> Position | None:
    states = {each.state for each in becoming if isinstance(each, text.Is)}
    require(not any(isinstance(each, text.AnyOf) for each in becoming), "either position")
    if State.FACE_DOWN in states:
        return Position.SET
    if State.DEFENSE_POSITION in states:
        return Position.DEFENSE
    return Position.ATTACK if State.ATTACK_POSITION in states else None


def summon(scope: Scope, action: Action) -> list[Step]:
    require(action.player in (None, Player.YOU), "they summon")
    methods = set(action.methods)
    if methods and methods <= {Method.NORMAL, Method.SET, Method.TRIBUTE}:
        return [_normal(scope, action)]
    made = [method for method in _WITH_MATERIALS if method in methods]
    if Method.SPECIAL in methods and not action.using and not action.paying:
        return _as_something(scope, action, made[0] if made else "")
    if methods == {Method.RITUAL} and not action.using and not action.paying and scope.named and action.cards:
        spent = Selector(scope.named[-1].name)
        require(
            any(isinstance(each, text.Measures) and each.total for each in action.cards.traits), "no Tributes"
        )
        ritual = action.cards.but(
            traits=(*action.cards.traits, text.Has(stat=text.Stat.TYPE, value="ritual"))
        )
        return [
            SpecialSummon(scope.picked(ritual, Verb.SUMMON, (_HAND,)), treated_as="ritual", made_of=spent)
        ]
    require(len(made) == 1 or methods == {Method.SPECIAL}, "summon", *methods)
    return [_with_materials(scope, action, made[0] if made else "special")]


def _as_something(scope: Scope, action: Action, treated_as: str) -> list[Step]:
    """A Special Summon, and what it makes of the monster: "as a Tuner"."""
    becoming = tuple(each for each in action.becoming if not isinstance(each, text.Is))
    is_token = any(each.value.endswith("Token") for each in action.find(text.Has))
    if is_token and action.cards and len(action.cards.traits) == 2:
        return _tokens_of_a_level(scope, action, action.cards)
    if is_token or not any(isinstance(each, text.Has) for each in becoming):
        return [_special(scope, action, treated_as)]
    plain = action.but(becoming=tuple(each for each in action.becoming if each not in becoming))
    step = _special(scope, plain, treated_as)
    if scope.card.kind is not Kind.MONSTER and action.is_of_this:
        require(not action.to, "summoned as a monster")
        monster = replace(_printed(scope.card.name, becoming), kind=Kind.MONSTER)
        return [SummonAsMonster(**step.given(), token=monster)]
    change = text.Change(cards=Cards(which=Which.IT), shift=text.Shift.BECOME, becoming=becoming)
    return [step, replace(changes.change(scope, change), joined=Joint.IF_YOU_DO)]


def _tokens_of_a_level(scope: Scope, action: Action, cards: Cards) -> list[Step]:
    """They take, as they come, a Level that is known only then."""
    name, said = cards.traits
    level: Amount
    match said:
        case text.Shares(stat=text.Stat.LEVEL, same=True, other=other, original=original):
            model = other or Cards(which=Which.THAT)
            level = scope.amount(text.Figure(cards=model, stats=(said.stat,), original=original))
        case text.Measures(stat=text.Stat.LEVEL, compare=text.Compare.EQUAL, amount=amount):
            level = scope.amount(amount, said.stat)
        case _:
            require(said == text.Declared() and scope.declared == "level", "Token")
            level = DeclaredNumber()
    becoming = (*action.becoming, text.Measures(stat=text.Stat.LEVEL, amount=1))
    step = _special(scope, action.but(cards=cards.but(traits=(name,)), becoming=becoming), "")
    scope.named.append(scope.named[-1]._replace(cards=cards))
    tokens = Selector(scope.named[-1].name)
    return [step, ChangeFace(tokens, joined=Joint.IF_YOU_DO, until=Until.LEAVES_FIELD, level=level)]


def _normal(scope: Scope, action: Action) -> Step:
    only(action, "verb", "cards", "methods", "player", "manners", "period", "amount", "phase", "becoming")
    manners, cards = set(action.manners), action.cards or Cards()
    require(action.amount in (None, 1) and set(action.becoming) <= {_FACE_UP}, "normal summon")
    if Method.TRIBUTE in action.methods:
        require(not cards.which and not cards.parts, "Tribute Summon")
        cards = cards.but(traits=(*cards.traits, _NEEDS_TRIBUTES))
    lasts = until(action.period) if action.period else Until.END_OF_TURN
    if manners == {Manner.ADDITIONAL}:
        return ExtraNormalSummon(scope.selector(cards.but(places=())), describes=True, until=lasts)
    if manners == {Manner.WITHOUT_TRIBUTE} and (scope.is_continuous or action.period):
        return NoTribute(scope.selector(cards), describes=True, until=lasts)
    is_plain = manners <= {Manner.WITHOUT_TRIBUTE} and not scope.is_continuous and not action.period
    require(is_plain, "normal summon", *manners)
    return NormalSummon(scope.picked(cards, Verb.SUMMON, (_HAND,)), tributes=0 if manners else None)


def _special(scope: Scope, action: Action, treated_as: str) -> Step:
    only(action, "verb", "cards", "methods", "player", "to", "becoming", "manners")
    require(set(action.manners) <= {Manner.IGNORING_CONDITIONS}, "summon", *action.manners)
    cards = known(action.cards, "summon what")
    step = _placed(scope, action.to)
    step = replace(
        step, position=position_of(action.becoming), ignoring=bool(action.manners), treated_as=str(treated_as)
    )
    names = [
        each.value for each in cards.traits if isinstance(each, text.Has) and each.stat is text.Stat.NAME
    ]
    if names and names[0].endswith("Token"):
        return _tokens(scope, step, cards, names[0], action.becoming)
    require(all(isinstance(each, text.Is) for each in action.becoming), "summoned as")
    picked = scope.picked(cards, Verb.SUMMON)
    if picked.pick is Pick.ALL and not picked.referent:
        picked = replace(picked, pick=Pick.CHOICE, count=SOME, fills=True)
    return replace(step, cards=picked)


def _placed(scope: Scope, to: Sequence[text.Place]) -> SpecialSummon:
    if not to:
        return SpecialSummon()
    require(len(to) == 1, "summoned to either")
    place = to[0]
    whose = Who.YOU if place.whose is Player.OWNER else side(place.whose, Who.YOU)
    require(place.spot in (None, Spot.CENTER), "summoned to", place.spot)
    zones = Zones.CENTER if place.spot else _ZONES.get(place.zone)
    match place.traits:
        case ():
            return SpecialSummon(side=whose, zones=zones)
        case (text.Related(relation=Relation.POINTED_TO_BY, other=other),) if whose is Who.YOU:
            return SpecialSummon(pointed_by=scope.counting(other))
        case (text.Related(relation=Relation.ADJACENT_TO, other=other),) if whose is Who.YOU:
            return SpecialSummon(beside=scope.counting(other))
    raise UnreadError("summoned to a zone")


def _printed(name: str, becoming: Sequence[text.Trait]) -> Card:
    """A Token, by what stands in brackets after its name."""
    words = {each.stat: each.value for each in becoming if isinstance(each, text.Has)}
    types = {each.value for each in becoming if isinstance(each, text.Has) and each.stat is text.Stat.TYPE}
    numbers = {each.stat: each.amount for each in becoming if isinstance(each, text.Measures)}
    figures = {stat: amount for stat, amount in numbers.items() if isinstance(amount, int)}
    require(text.Stat.LEVEL in figures, "Token's Level")
    return Card(
        name,
        kind=Kind.TOKEN,
        types=frozenset(types if "effect" in types else {"normal", *types}),
        monster_type=words.get(text.Stat.MONSTER_TYPE, ""),
        attribute=words.get(text.Stat.ATTRIBUTE, ""),
        level=figures[text.Stat.LEVEL],
        atk=figures.get(text.Stat.ATK),
        defense=figures.get(text.Stat.DEF),
    )


def _tokens(
    scope: Scope, step: SpecialSummon, cards: Cards, name: str, becoming: Sequence[text.Trait]
) -> Step:
    require(len(cards.traits) == 1, "Token")
    token = _printed(name, becoming)
    count = cards.count or text.Count(most=1)
    most = 5 if count.most is None else scope.amount(count.most)
    up_to, named = count.least != count.most, scope.keep(cards, Verb.SUMMON)
    return SummonTokens(**step.given(), token=token, count=most, up_to=up_to, named=named)


def _with_materials(scope: Scope, action: Action, method: str) -> Step:
    only(action, "verb", "cards", "methods", "player", "using", "paying", "becoming")
    cards = action.cards or Cards(count=text.Count(most=1))
    is_own = cards.is_this or text.Has(stat=text.Stat.NAME, value=scope.card.name) in cards.traits
    is_own = is_own and scope.is_procedure
    require(is_own or method != "special", "summon by paying")
    require(not cards.count or cards.count.most == 1, "several with materials")
    sources = [action.using] if action.using else [known(each.cards, "materials") for each in action.paying]
    ways = [known(changes.SPENDS.get(each.verb), "materials", each.verb) for each in action.paying]
    for each in action.paying:
        only(each, "verb", "cards", "to", "joiner", "manners", *["methods"] * (each.methods == (method,)))
        require(not each.to or each.to[0].zone is not Zone.HAND, "materials to the hand")
    if Method.SPECIAL in action.methods and method == "xyz" and action.using and action.using.which:
        base = replace(scope.selector(action.using.but(places=())), places=(Place.MONSTER_ZONE,))
        monster = scope.picked(cards, Verb.SUMMON, (_EXTRA_DECK,))
        return SummonWith(
            monster, position=position_of(action.becoming), method="xyz", using=base, replaces=True
        )
    require(Method.SPECIAL not in action.methods or method == "special", "treated as")
    require(len(ways) < 2 or (len(ways) == 2 and sources[1].zones == {Zone.GRAVEYARD}), "materials")
    by_atk = method == "ritual" and any(_is_total(each, text.Stat.ATK) for each in sources[0].traits)
    if method == "fusion" and _is_made_of_one(cards, sources):
        only_one = replace(scope.selector(sources[0]), places=(Place.MONSTER_ZONE, Place.GRAVEYARD))
        monster = scope.picked(cards, Verb.SUMMON, (_EXTRA_DECK,))
        return SummonWith(monster, method=method, using=only_one, replaces=True, spends="".join(ways))
    using, is_exact = _materials(scope, sources, method)
    step = SummonWith(
        position=position_of(action.becoming),
        method=str(method),
        using=using,
        is_exact=is_exact,
        by_atk=by_atk,
        replaces=is_own
        and method != "special"
        and not scope.card.types.isdisjoint(("xyz", "link", "synchro")),
        spends=ways[0] if ways else "",
        from_graveyard=ways[1] if len(ways) > 1 else "",
    )
    if is_own:
        return replace(step, cards=scope.picked(Cards(which=Which.THIS), Verb.SUMMON))
    # The monster is one of those that the materials make, and never a target that was named before them.
    return replace(
        step, cards=scope.picked(cards, Verb.SUMMON, (_HAND if method == "ritual" else _EXTRA_DECK,))
    )


def _is_made_of_one(monster: Cards, sources: Sequence[Cards]) -> bool:
    """ "1 Fusion Monster that mentions that monster as material, using it as the material"."""
    relations = {each.relation for each in monster.traits if isinstance(each, text.Related)}
    return Relation.MENTIONS_AS_MATERIAL in relations and [each.which for each in sources] == [Which.IT]


def _materials(scope: Scope, sources: Sequence[Cards], method: str) -> tuple[Selector | None, bool]:
    """Where they come from, and whether their Levels must be exact."""
    if not sources:
        require(method != "ritual", "no Tributes")
        return None, False
    totals = [each for cards in sources for each in cards.traits if _is_total(each, *_WEIGHTS)]
    require(bool(totals) == (method == "ritual"), "Levels")
    usual = (_HAND, _FIELD) if method in ("fusion", "ritual") else (_FIELD,)
    options = [_source(scope, cards, usual) for cards in sources]
    using = options[0] if len(options) == 1 else scope.either(options)
    return using, any(
        isinstance(each, text.Measures) and each.compare is text.Compare.EQUAL for each in totals
    )


def _is_total(trait: text.Trait, *stats: text.Stat) -> bool:
    is_total = isinstance(trait, text.Measures) and trait.total and trait.stat in stats
    return is_total and isinstance(trait, text.Measures) and trait.compare in ("equal", "at_least")


def _source(scope: Scope, cards: Cards, usual: Sequence[text.Place]) -> Selector:
    def is_said_anyway(trait: text.Trait) -> bool:
        is_listed = isinstance(trait, text.Related) and trait.relation in (
            Relation.MENTIONED_ON,
            Relation.MATERIAL_OF,
        )
        return is_listed or _is_total(trait, *_WEIGHTS) or trait == text.Is(state=State.MATERIAL)

    own = [each for each in cards.one_of if any(place.whose is not Player.OPPONENT for place in each.places)]
    if len(own) == 1 and all(each.places for each in cards.one_of):
        cards = own[0]
    is_those = cards.which is Which.THAT
    summoned = [each.name for each in scope.named if each.verb is Verb.SUMMON]
    if cards.which is Which.LISTED:
        cards = Cards(places=cards.places, traits=tuple(filter(text.is_collective, cards.traits)))
    elif is_those and cards.places and cards.traits and all(map(is_said_anyway, cards.traits)):
        cards = cards.but(which=None)
    elif is_those and not cards.places and summoned and "those" in scope.words:
        return _exactly(Selector(summoned[-1]))
    elif cards.all_of and all(each.which for each in cards.all_of) and not scope.is_procedure:
        return _exactly(
            *(Selector(known(scope.referent(each) or None, "materials")) for each in cards.all_of)
        )
    elif cards.which and not scope.is_procedure and cards.is_this:
        cards = Cards(places=(_FIELD,), traits=(MONSTER, text.Including(cards=cards.but(places=()))))
    elif len(cards.all_of) == 2 and cards.all_of[0].is_this and not cards.all_of[1].count:
        return _with_this(scope, *cards.all_of)
    require(not cards.all_of and not cards.which, "materials named")
    using = scope.selector(
        cards.but(traits=tuple(each for each in cards.traits if not is_said_anyway(each))), usual
    )
    require(not using.at_least and not using.at_most and not using.referent, "materials")
    is_one = cards.count is None and using.pick is Pick.CHOICE
    return replace(using, pick=Pick.CHOICE, count=using.count if cards.count or is_one else SOME)


def _exactly(*monsters: Selector) -> Selector:
    """ "Using only those monsters", which is all of them."""
    return Selector(
        places=(Place.MONSTER_ZONE,),
        whose=Who.YOU,
        traits=(AnyOf(tuple((Among(each),) for each in monsters)),),
        together=tuple(map(AllOf, monsters)),
        count=SOME,
    )


def _with_this(scope: Scope, this: Cards, others: Cards) -> Selector:
    """ "This card you control and monsters from your hand"."""
    rest = scope.selector(others)
    require(rest.places and not rest.together, "materials")
    either = AnyOf(((Among(THIS_CARD),), (*rest.traits, At(rest.places, rest.whose))))
    places = tuple(dict.fromkeys((*rest.places, *places_of(this.zones or [Zone.MONSTER_ZONE]))))
    including = Including((Selector(traits=(Among(THIS_CARD),)),))
    return Selector(places=places, whose=rest.whose, traits=(either,), together=(including,), count=SOME)

"""A whole card: what is compiled, what is left to the player, and whether that makes it unsafe to play."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

from deckcheck.cardtext import Reading, read
from deckcheck.cardtext import pieces as text
from deckcheck.cardtext.matching.names import quoted
from deckcheck.cardtext.pieces import EffectKind, Verb
from deckcheck.core.card import Card, Kind
from deckcheck.core.text import fold
from deckcheck.duel.compiler import effects, leaving, standing
from deckcheck.duel.compiler.cards import Scope
from deckcheck.duel.compiler.conditions import required
from deckcheck.duel.compiler.idle import is_idle
from deckcheck.duel.compiler.rewording import Left, regrouped
from deckcheck.duel.compiler.strictness import UnreadError, require
from deckcheck.duel.state import traits
from deckcheck.duel.state.effects import ONE, Effect, EffectType, Pick, Selector
from deckcheck.duel.state.faces import Identity
from deckcheck.duel.state.limits import Limit, Once
from deckcheck.duel.state.script import Coverage, Revival, Script
from deckcheck.duel.steps.choosing import ByHand
from deckcheck.duel.steps.placing import Equip
from deckcheck.duel.steps.summoning import PendulumSummon
from deckcheck.duel.terms import FIELD, Place

_ANY_MONSTER = Selector(places=(Place.MONSTER_ZONE,), traits=(traits.FaceUp(),))
_IN_REACH = (*FIELD, Place.HAND, Place.GRAVEYARD, Place.BANISHED)
_GOVERNING = (EffectKind.LIMIT, EffectKind.RESTRICTION)
_STAYS = frozenset({"continuous", "field", "equip"})
_PENDULUM_SUMMON = Effect(
    EffectType.SUMMON,
    places=(Place.SPELL_ZONE,),
    limits=(Limit(Once.PER_TURN, "pendulum summon", spans_cards=True),),
    steps=(PendulumSummon(needed=True),),
    text="Pendulum Summon",
)


def compile_script(card: Card, card_text: str, archetypes: Iterable[str], scale: int | None = None) -> Script:
    return Compiler(read(card, card_text), archetypes, scale).script()


class Compiler:
    def __init__(self, reading: Reading, archetypes: Iterable[str], scale: int | None = None) -> None:
        self.reading, self.card = reading, reading.card
        self.identity = _identity(reading, archetypes, scale)
        self.rules = standing.Rules()
        self.effects: list[Effect] = []
        self.unread: list[str] = []
        self.left_out: list[str] = []
        self.errors: list[UnreadError] = []
        """Why each unread clause is."""
        self.is_playable = True
        self.is_last = False
        self.is_bound = False
        """A limit or a promise that may bind any of its effects is unread."""

    def script(self) -> Script:
        materials = self._materials()
        self.rules.note(is_normal_summonable=self.reading.can_be_normal_summoned)
        parts = list(regrouped(self.reading.effects, self.card.name))
        for key, effect in sorted(parts, key=lambda part: part[1].kind not in _GOVERNING):
            self._add(effect, key)
        is_done = bool(materials) or any(each.text for each in self.effects)
        made = tuple(self._completed())
        coverage = Coverage.FULL if not self.unread else Coverage.PARTIAL if is_done else Coverage.NONE
        return Script(
            made,
            materials,
            identity=self.identity,
            summoning=self.rules.summoning,
            coverage=coverage,
            unread=tuple(self.unread),
            left_out=tuple(self.left_out),
            is_playable=self.is_playable,
            is_last=self.is_last,
            minds_center="center Main Monster Zone" in self.reading.text,
        )

    def _materials(self) -> tuple[Selector, ...]:
        line = self.reading.materials
        if line is None:
            # With no line of materials, only its own text can summon it.
            self.rules.note(has_method=not self.card.is_extra_deck_monster)
            return ()
        try:
            require(line.parts, "materials")
            parts = [each for part in line.parts for each in part.all_of or (part,)]
            slots = [Scope(self.card).selector(part) for part in parts]
            require(not any(slot.parts or slot.referent or slot.at_least for slot in slots), "materials")
        except UnreadError as error:
            self._fail(line.span, error, binds=True)
            return ()
        return tuple(
            replace(slot, count=ONE, pick=Pick.CHOICE) if slot.pick is Pick.ALL else slot for slot in slots
        )

    def _add(self, said: text.Effect, key: str) -> None:
        try:
            self._take(said, key)
        except UnreadError as error:
            for variant, left in leaving.variants(said, self.reading.text) if said.kind.is_activated else ():
                with suppress(UnreadError):
                    self._take(variant, key)
                    self._note_left(said, left, error)
                    return
            self._withhold(said, key, error)

    def _note_left(self, said: text.Effect, left: text.Span, error: UnreadError) -> None:
        if is_idle(said):
            self.left_out.append(left.of(self.reading.text))
        else:
            self._fail(left, error, binds=False)

    def _take(self, said: text.Effect, key: str) -> None:
        require(not (self.is_bound and said.kind.is_activated), "bound")
        words = said.span.of(self.reading.text)
        scope = Scope(self.card, words.lower())
        self.effects += [replace(each, text=words) for each in self._compiled(scope, said, key)]
        self.left_out += [span.of(self.reading.text) for span in scope.skipped]

    def _compiled(self, scope: Scope, said: text.Effect, key: str) -> Iterator[Effect]:
        match said.kind:
            case EffectKind.CONTINUOUS:
                yield from standing.continuous(scope, said, key)
            case EffectKind.PROCEDURE:
                yield from standing.procedure(scope, said, key, self.rules)
            case EffectKind.SUMMONING_CONDITION:
                yield from standing.summoning_condition(scope, said, self.rules)
            case EffectKind.RESTRICTION:
                yield from standing.restriction(scope, said, self.rules)
            case EffectKind.LIMIT | EffectKind.IDENTITY:
                require(not said.unread, "unread")
                self._note_limits(said)
            case _:
                yield from effects.activated(scope, said, key)

    def _note_limits(self, said: text.Effect) -> None:
        for step in said.steps:
            if step.period and step.period.turn_of and effects.is_own_use(step.period.turn_of):
                self.rules.effect_oaths += effects.oath(Scope(self.card), step)
                continue
            if isinstance(step, text.Only) and step.actions[0].verb is Verb.ACTIVATE and step.when:
                self.rules.conditions += required(Scope(self.card), step.when)
                continue
            require(isinstance(step, text.Limit | text.Change | text.Reminder), "limit, and more")
            if isinstance(step, text.Limit) and step.scope is text.Scope.SUMMON:
                self.rules.note(times_a_turn=step.often.times, counted=str(step.method or "special"))

    def _withhold(self, said: text.Effect, key: str, error: UnreadError) -> None:
        binds = leaving.may_bind(said, self.reading.text)
        forced = self._forced(said, key) if binds and said.kind is EffectKind.TRIGGER else None
        if is_idle(said):
            self.left_out.append(said.span.of(self.reading.text))
        elif forced:
            self._fail(said.span, error, binds=False)
            self.effects.append(forced)
            return
        else:
            is_on_field = self.card.kind is Kind.MONSTER and said.kind is EffectKind.CONTINUOUS
            is_on_field = is_on_field and effects.home(self.card, said) == (Place.MONSTER_ZONE,)
            is_on_field = is_on_field and not leaving.is_of_its_summon(said, self.reading.text)
            self.is_last |= binds and is_on_field
            self._fail(said.span, error, binds=binds and not is_on_field and not self._stays_away(said))
        if leaving.keeps_its_method(said, self.reading.text):
            is_first = "first" in said.span.of(self.reading.text).split()[:2]
            self.rules.note(has_method=True, revival=Revival.AFTER_ITS_OWN if is_first else Revival.NEVER)
        elif said.kind in (EffectKind.SUMMONING_CONDITION, EffectKind.PROCEDURE) and binds:
            self.rules.note(
                revival=max(self.rules.summoning.revival, Revival.AFTER_ITS_OWN, key=[*Revival].index)
            )
        is_wide = said.unread or any(step.period and step.period.turn_of for step in said.steps)
        self.is_bound |= said.kind in _GOVERNING and bool(is_wide) and binds and not is_idle(said)
        if said.kind.is_activated:
            self.effects.append(self._by_hand(said, key))

    def _stays_away(self, said: text.Effect) -> bool:
        """Without this procedure the monster cannot come to the field, so its other effects are safe."""
        is_barred = not (
            self.reading.can_be_normal_summoned
            or self.card.is_extra_deck_monster
            or "ritual" in self.card.types
        )
        return said.kind is EffectKind.PROCEDURE and self.card.kind is Kind.MONSTER and is_barred

    def _forced(self, said: text.Effect, key: str) -> Effect | None:
        """A mandatory trigger whose event is understood stops a line only if that event comes."""
        bare = said.but(cost=(), targets=(), steps=(Left(),), bullets=(), unread=())
        events = tuple(each for each in said.conditions if isinstance(each, text.During | text.Happens))
        words = said.span.of(self.reading.text).lower()
        # What is unread can only narrow the event, unless it may offer another.
        is_narrowed = {"or", "also"}.isdisjoint(words.partition(":")[0].split())
        for conditions in [said.conditions, *[events[:1]] * is_narrowed]:
            with suppress(UnreadError):
                waiting = effects.activated(Scope(self.card, words), bare.but(conditions=conditions), key)
                return replace(next(waiting), steps=(ByHand(),))
        return None

    def _fail(self, span: text.Span, error: UnreadError, *, binds: bool) -> None:
        self.unread.append(span.of(self.reading.text))
        self.errors.append(error)
        self.is_playable &= not binds

    def _by_hand(self, said: text.Effect, key: str) -> Effect:
        """It keeps its Spell Speed and its limits, and its player carries it out."""
        places: tuple[Place, ...]
        if said.kind is EffectKind.ACTIVATION:
            kind, places = EffectType.ACTIVATION, FIELD
        else:
            kind = EffectType.QUICK if said.may_be_quick or said.speed == 2 else EffectType.IGNITION
            places = (
                _IN_REACH if said.kind is EffectKind.TRIGGER or said.unread else effects.home(self.card, said)
            )
        return Effect(kind, places=places, limits=effects.limits(said.limits, key), steps=(ByHand(),))

    def _completed(self) -> Iterator[Effect]:
        """With what the rules give any such card, and what its restrictions say of its effects."""
        card, rules, made = self.card, self.rules, list(self.effects)
        is_scale = "pendulum" in card.types
        if is_scale and self.identity.scale is None:
            self.unread.append("Pendulum Scale")
        has_own = any(each.type is EffectType.ACTIVATION for each in made)
        if not has_own and (card.kind is not Kind.MONSTER or self.identity.scale is not None):
            is_blank = is_scale or not _STAYS.isdisjoint(card.types)
            said = [
                each
                for effect in self.reading.effects
                for each in effect.steps
                if isinstance(each, text.Limit)
            ]
            limits = effects.limits([each for each in said if each.scope is text.Scope.ACTIVATION], "card")
            if is_blank or self.unread or self.left_out:
                made.insert(
                    0, Effect(EffectType.ACTIVATION, limits=limits, steps=() if is_blank else (ByHand(),))
                )
        if (
            card.kind is Kind.MONSTER
            and self.unread
            and not any(each.steps and isinstance(each.steps[0], ByHand) for each in made)
        ):
            made.append(Effect(EffectType.IGNITION, places=_IN_REACH, steps=(ByHand(),)))
        for effect in made:
            is_card = effect.type is EffectType.ACTIVATION
            if effect.type not in (EffectType.CONTINUOUS, EffectType.RULE, EffectType.SUMMON):
                effect = replace(
                    effect,
                    conditions=(*effect.conditions, *rules.conditions),
                    forgo=(*effect.forgo, *rules.effect_oaths, *rules.card_oaths * is_card),
                )
            if is_card and "equip" in card.types and not effect.targets and not any(effect.find(Equip)):
                effect = replace(effect, targets=(rules.equips_to or _ANY_MONSTER,))
            yield effect
            for early, conditions, cost in rules.early if is_card else ():
                yield replace(
                    effect, early=early, conditions=effect.conditions + conditions, cost=cost + effect.cost
                )
        if self.identity.scale is not None:
            yield _PENDULUM_SUMMON


def _identity(reading: Reading, archetypes: Iterable[str], scale: int | None) -> Identity:
    always = [
        has
        for effect in reading.effects
        for step in effect.steps
        if isinstance(step, text.Change) and step.always
        for trait in step.becoming
        if not isinstance(trait, text.Not)
        for has in trait.find(text.Has)
    ]
    line = reading.materials.find(text.Has) if reading.materials else ()
    named = [has.value for has in line if has.stat in (text.Stat.NAME, text.Stat.ARCHETYPE)]
    return Identity(
        archetypes=frozenset(
            map(fold, (*archetypes, *(has.value for has in always if has.stat is text.Stat.ARCHETYPE)))
        ),
        name=next((fold(has.value) for has in always if has.stat is text.Stat.NAME), ""),
        mentions=frozenset(fold(name) for name, stat in quoted(reading.text) if stat is text.Stat.MENTION),
        named_materials=frozenset(map(fold, named)),
        scale=scale if "pendulum" in reading.card.types else None,
    )

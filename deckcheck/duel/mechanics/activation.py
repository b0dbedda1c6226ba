"""Activating a card or an effect: what it requires, then its costs and targets."""

from collections.abc import Iterator, Sequence
from itertools import islice, takewhile

from deckcheck.core.card import Kind
from deckcheck.core.message import Message
from deckcheck.duel.mechanics import moves
from deckcheck.duel.mechanics.limits import count_use, did, limit_refusal, spend
from deckcheck.duel.mechanics.materials import unique_refusal
from deckcheck.duel.mechanics.resolution import carry_out, choice_for, is_feasible, resolve_steps
from deckcheck.duel.mechanics.summons import lock_refusal
from deckcheck.duel.mechanics.timing import (
    activation_of,
    leave_to_activate,
    set_card_refusal,
    spell_speed,
    timing_refusal,
)
from deckcheck.duel.mechanics.triggers import happen
from deckcheck.duel.state.board import Board, Link, Piece, Tracked, names_of
from deckcheck.duel.state.decisions import CardChoice, Flow, Purpose, how_many
from deckcheck.duel.state.effects import EffectType, Joint, Pick, Referent, Selector, Step
from deckcheck.duel.state.faces import role_of
from deckcheck.duel.state.rules import Refusal, Rule
from deckcheck.duel.state.selection import agree, forbidder, hold, is_silenced, select
from deckcheck.duel.state.zones import spell_zone
from deckcheck.duel.terms import FIELD, Activity, Place

_MOST_PAYMENTS_WEIGHED = 60
_DECKS = frozenset({Place.DECK, Place.EXTRA_DECK})


def activation_refusal(board: Board, link: Link) -> Refusal | None:
    """Why the player with priority cannot activate this effect of their card, if they cannot."""
    if link.effect.is_triggered:
        return timing_refusal(board, link)
    return _place_refusal(board, link) or timing_refusal(board, link) or use_refusal(board, link)


def _place_refusal(board: Board, link: Link) -> Refusal | None:
    piece = link.piece
    if link.effect.type is not EffectType.ACTIVATION:
        if piece.place not in link.effect.places:
            return Refusal(
                Rule.WRONG_PLACE,
                Message(
                    "{card} cannot use this effect from {place}.", card=piece.name, place=piece.place.the
                ),
            )
        if piece.is_pending or not (piece.face_up or piece.place is Place.HAND):
            return Refusal(
                Rule.WRONG_PLACE,
                Message("{card} is face-down, or its summon or activation is not over.", card=piece.name),
            )
        return (
            Refusal(Rule.MARKED_DESTROYED, Message("{card} is marked as destroyed.", card=piece.name))
            if piece.is_marked and not link.effect.is_forced
            else None
        )
    as_scale = piece.script.identity.scale is not None and piece.place is Place.HAND
    if piece.card.kind not in (Kind.SPELL, Kind.TRAP) and not as_scale:
        return Refusal(
            Rule.WRONG_CARD_TYPE, Message("{card} is not known as a Spell or a Trap.", card=piece.name)
        )
    if piece.place not in (Place.HAND, Place.SPELL_ZONE, Place.FIELD_ZONE) or piece.face_up:
        return Refusal(Rule.WRONG_PLACE, Message("{card} is neither in the hand nor Set.", card=piece.name))
    if (
        piece.place is Place.HAND
        and (piece.card.kind is not Kind.TRAP or link.effect.early)
        and spell_zone(board, link.player, piece.card, as_scale=as_scale) is None
    ):
        return Refusal(
            Rule.NO_ZONE, Message("{player} has no free Spell & Trap Zone.", player=link.player.name)
        )
    return set_card_refusal(board, link) or unique_refusal(link.player, piece)


def use_refusal(board: Board, link: Link) -> Refusal | None:
    """What stops an effect whose moment has come."""
    piece, effect = link.piece, link.effect
    if effect.type is not EffectType.SUMMON and (
        refusal := lock_refusal(board, link.player, Activity.ACTIVATE, piece, *_ways(board, link))
    ):
        return refusal
    if (effect.limits or effect.forgo) and (refusal := limit_refusal(board, link)):
        return refusal
    for condition in effect.conditions:
        if not condition.holds(board, link):
            return Refusal(Rule.CONDITION, condition.failure(link))
    if effect.cost and not can_pay(board, link):
        return Refusal(
            Rule.COST,
            Message("{player} cannot pay the cost of {card}.", player=link.player.name, card=piece.name),
        )
    # A mandatory effect is activated even when it can do nothing.
    return None if effect.is_mandatory else _payment_refusal(board, link)


def _ways(board: Board, link: Link) -> Iterator[str]:
    yield "card" if link.effect.type is EffectType.ACTIVATION else "effect"
    if board.chain:
        yield f"answering {board.chain[-1].piece.number}"


def can_pay(board: Board, link: Link) -> bool:
    link.is_paying = True
    can = all(
        step.optional or step.refers_ahead or is_feasible(board, link, step) for step in link.effect.cost
    )
    link.is_paying = False
    return can


def _chosen_cost(link: Link) -> Step | None:
    """The one whose cards may decide whether the effect can be carried out."""
    for step in link.effect.cost:
        cards = step.cards
        is_chosen = step.picks and not (cards.is_settled or cards.parts) and cards.pick is Pick.CHOICE
        if is_chosen and not step.optional and (link.effect.text or cards.named):
            return step
    return None


def _payment_refusal(board: Board, link: Link) -> Refusal | None:
    """None if the effect could be carried out after some way of paying for it."""
    step = _chosen_cost(link)
    if step is None:
        return _refusal_after(board, link, None, ())
    # Only a card that leaves the field, or that the effect is about, can make it possible.
    is_apart = not set(step.cards.places) & set(FIELD) and step.cards.named not in link.effect.referents
    if is_apart and (refusal := _refusal_after(board, link, None, ())):
        return refusal
    link.is_paying = True
    payments = list(islice(choice_for(board, link, step).selections(), _MOST_PAYMENTS_WEIGHED))
    link.is_paying = False
    refusal = None
    for payment in payments:
        if not (refusal := _refusal_after(board, link, step, payment)):
            break
    return refusal


def _refusal_after(board: Board, link: Link, step: Step | None, payment: Sequence[Piece]) -> Refusal | None:
    if not link.effect.cost:
        return _effect_refusal(board, link)
    was_paying, kept = link.is_paying, dict(link.kept)
    groups = [
        cards for each in link.effect.cost if each.moves_cards for cards in each.cards.parts or [each.cards]
    ]
    spent = [piece for cards in groups if cards.is_settled for piece in select(board, link, cards)]
    link.is_paying, link.spent = False, (*spent, *(payment if step and step.moves_cards else ()))
    if step and step.cards.named:
        link.kept[step.cards.named] = tuple(map(Tracked.of, payment))
    refusal = _effect_refusal(board, link)
    link.is_paying, link.spent, link.kept = was_paying, (), kept
    return refusal


def _effect_refusal(board: Board, link: Link) -> Refusal | None:
    effect = link.effect
    required = [step for step in effect.steps if not step.optional and step.joined is not Joint.OTHERWISE]
    for step in required:
        if not step.only_if and (refusal := step.refusal(board, link)):
            return refusal
    for cards in effect.targets:
        if not _can_target(board, link, cards):
            return Refusal(Rule.TARGET, Message("{card} has no valid target.", card=link.piece.name))
    if len(effect.targets) > 1:
        pool = {piece for cards in effect.targets for piece in _targetable(board, link, cards)}
        if len(pool) < sum(cards.count.least for cards in effect.targets):
            return Refusal(Rule.TARGET, Message("{card} has no valid target.", card=link.piece.name))
    opening = required[:1] + list(takewhile(lambda step: step.joined is Joint.ALSO, required[1:]))
    if effect.text:
        lacking = [step for step in required if step.needed and not _looks_feasible(board, link, step)]
    else:
        lacking = [] if any(_looks_feasible(board, link, step) for step in opening) else opening
    for step in lacking[:1]:
        reason = Message("{card} has no card to {do}.", card=link.piece.name, do=step.label)
        return step.shortfall(board, link) or Refusal(Rule.NO_EFFECT, reason)
    return None


def _makes_room(link: Link, step: Step) -> bool:
    """Whether a step before this one may take a card off its player's field."""
    earlier = takewhile(lambda each: each is not step, link.effect.steps)
    return any(each.moves_cards and each.may_leave_field(link.effect) for each in earlier)


def _has_left(link: Link, step: Step) -> bool:
    """Whether the effect's card is out of the hand by the time of this step."""
    effect = link.effect
    return effect.type is EffectType.ACTIVATION or (effect.moves_itself and step is not effect.steps[0])


def _looks_feasible(board: Board, link: Link, step: Step) -> bool:
    if step.refers_ahead and not _is_known(link, step):
        return step.is_possible(board, link) and _has_a_likely_card(board, link, step.cards)
    spent, link.makes_room = link.spent, _makes_room(link, step)
    if link.piece.place is Place.HAND and link.effect.text and _has_left(link, step):
        link.spent += (link.piece,) * (Place.HAND in step.cards.places)
    looks = not hold(board, link, step.only_if) or is_feasible(board, link, step)
    link.spent, link.makes_room = spent, False
    return looks


def _has_a_likely_card(board: Board, link: Link, cards: Selector) -> bool:
    """By what can be told of it before the cards that its description refers to are known."""
    if cards.referent or not cards.places or not _DECKS.issuperset(cards.places):
        return True
    of_face = cards.sorted_traits[0]
    pool = (
        each for player in link.players(cards.whose) for place in cards.places for each in player.piles[place]
    )
    return any(all(trait.holds(board, link, each, each.printed) for trait in of_face) for each in pool)


def _is_known(link: Link, step: Step) -> bool:
    return step.referents <= {"", Referent.SELF, Referent.TRIGGER, *link.kept}


def _can_target(board: Board, link: Link, cards: Selector) -> bool:
    pool = _targetable(board, link, cards)
    if len(pool) < cards.count_now(board, link).least or not cards.count_now(board, link).most:
        return False
    choice = _target_choice(board, link, cards, pool) if link.effect.text else None
    return choice is None or next(choice.selections(), None) is not None


def _targetable(board: Board, link: Link, cards: Selector) -> list[Piece]:
    names, steps = (Referent.TARGETS, cards.named), link.effect.steps
    acting = [step for step in steps if step.cards.referent in names and step.cards.referent]
    pool = [
        piece
        for piece in select(board, link, cards)
        if not piece.is_marked
        and piece not in link.spent
        and not forbidder(board, link.player, Activity.TARGET, piece, (), link.piece)
    ]
    for step in acting[:1]:
        if (step is steps[0] or step.needed) and not step.cards.is_part:
            link.makes_room = _makes_room(link, step)
            pool = [piece for piece in pool if step.can_act_on(board, link, piece)]
            link.makes_room = False
    return pool


def _target_choice(board: Board, link: Link, cards: Selector, pool: list[Piece]) -> CardChoice:
    count = cards.count_now(board, link)
    waiting = [step for step in link.effect.steps if step.needed and step.refers_ahead]

    def objection(pieces: Sequence[Piece]) -> Refusal | None:
        kept = dict(link.kept)
        names = [cards.named, *[Referent.TARGETS] * (len(link.effect.targets) == 1)]
        link.kept |= dict.fromkeys(names, tuple(map(Tracked.of, pieces)))
        suits = agree(board, link, cards, pieces) and all(
            _looks_feasible(board, link, step) for step in waiting
        )
        link.kept = kept
        return (
            None
            if suits
            else Refusal(Rule.TARGET, Message("{card} has no valid target.", card=link.piece.name))
        )

    prompt = Message(
        "choose {cards} for {card} to target", cards=how_many(count, len(pool)), card=link.piece.name
    )
    is_judged = cards.named and (cards.together or waiting)
    return CardChoice(
        board, link.player, prompt, Purpose.TARGETS, pool, count, objection if is_judged else None
    )


def pay_costs(board: Board, link: Link) -> Flow[None]:
    chosen = _chosen_cost(link) if not link.effect.is_mandatory else None
    outer, board.acting, link.is_paying = board.acting, link, True
    # What is chosen is weighed before anything has been paid, as it was when the effect was allowed.
    for step in sorted(link.effect.cost, key=lambda each: each.refers_ahead or each is not chosen):
        if step.optional:
            yield from resolve_steps(board, link, (step,))
        elif step is chosen:
            yield from carry_out(
                board, link, step, lambda pieces: _refusal_after(board, link, chosen, pieces)
            )
        else:
            yield from carry_out(board, link, step)
    board.acting, link.is_paying = outer, False


def activate(board: Board, link: Link) -> Flow[None]:
    """Put the effect on the chain, pay its costs and choose its targets."""
    piece, effect = link.piece, link.effect
    moves.move_on(board)
    board.has_acted = True
    board.chain.append(link)
    what = (
        piece.name
        if effect.type is EffectType.ACTIVATION
        else Message("the effect of {card}", card=piece.name)
    )
    board.tell(
        "activate",
        Message(
            "Chain Link {number}: {player} activates {card}.",
            number=len(board.chain),
            player=link.player.name,
            card=what,
        ),
    )
    did(board, link.player, Activity.ACTIVATE, piece, next(_ways(board, link)))
    if effect.type is EffectType.ACTIVATION:
        if piece.place is Place.HAND:
            role = role_of(piece.printed, Kind.SPELL, "pendulum") if piece.card.kind is Kind.MONSTER else None
            moves.put_spell(board, piece, link.player, face_up=True, role=role)
        elif piece.placed_on == board.turn and spell_speed(piece, effect) > 1 and not effect.early:
            _use_leave(board, piece)
        piece.face_up = piece.is_pending = True
        link.source = Tracked.of(piece)
    link.was_muted = piece.is_on_field and is_silenced(board, piece)
    spend(board, link)
    if effect.cost:
        yield from pay_costs(board, link)
    for cards in effect.targets:
        yield from _target(board, link, cards)
    happen(board, activation_of(link))


def _use_leave(board: Board, piece: Piece) -> None:
    if (leave := leave_to_activate(board, piece)) and (limit := leave[1].limit):
        count_use(board, leave[0], limit)


def _target(board: Board, link: Link, cards: Selector) -> Flow[None]:
    pool = [piece for piece in _targetable(board, link, cards) if Tracked.of(piece) not in link.targets]
    choice = _target_choice(board, link, cards, pool)
    if choice.objection and next(choice.selections(), None) is None:
        return
    if targets := (yield from choice.ask()):
        tracked = tuple(map(Tracked.of, targets))
        link.kept[Referent.TARGETS] = link.targets + tracked
        if cards.named:
            link.kept[cards.named] = tracked
        text = Message("{card} targets {targets}.", card=link.piece.name, targets=names_of(targets))
        board.tell("target", text, targets)


def release_hidden_targets(link: Link) -> None:
    """A monster that was targeted as face-up, summoned or attacking escapes by turning face-down."""
    if any(cards.needs_face_up for cards in link.effect.targets):
        hidden = [
            each for each in link.targets if each.piece.place is Place.MONSTER_ZONE and not each.piece.face_up
        ]
        for name, cards in link.kept.items() if hidden else ():
            link.kept[name] = tuple(seen for seen in cards if seen not in hidden)

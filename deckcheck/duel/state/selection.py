"""Reading the board: which cards a script means, and what lasting effects make of them."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any, TypeVar

from deckcheck.duel.state.board import Board, InForce, Link, Piece, Player, Tracked, Trigger
from deckcheck.duel.state.effects import (
    NO_CARDS,
    Condition,
    EffectType,
    Referent,
    Selector,
    Sight,
    When,
    Who,
)
from deckcheck.duel.state.faces import Face
from deckcheck.duel.state.lasting import ChangeFace, ChangesStats, Forbid, Lasting, NegateEffects, SetStats
from deckcheck.duel.terms import FIELD, Activity, Place

_L = TypeVar("_L", bound=Lasting)
_MOST_FACES_KEPT = 500


def select(board: Board, link: Link, cards: Selector) -> list[Piece]:
    """Every card that the selector could mean."""
    found: list[Piece] = []
    if cards.parts:
        return list(dict.fromkeys(piece for part in cards.parts for piece in select(board, link, part)))
    if cards.referent:
        found = [seen.piece for seen in referred_to(board, link, cards.referent) if seen.is_current]
        if cards.places:
            found = [piece for piece in found if piece.place in cards.places]
    else:
        for place in cards.places:
            if place is Place.MATERIALS:
                found += board.materials_of(link.piece)
            else:
                for player in link.players(cards.whose):
                    found += player.piles[place]
    if not cards.traits:
        return found
    if ChangeFace in board.in_force or ChangeFace in board.standing:
        return [piece for piece in found if fits(board, link, cards, piece)]
    # Most cards of a Deck are already known not to fit.
    answers = cards.sorted_traits[2]
    likely = (piece for piece in found if answers.get(piece.role or piece.printed) is not False)
    return [piece for piece in likely if fits(board, link, cards, piece)]


def recall(board: Board, link: Link, cards: Selector) -> list[Piece]:
    """The same, to read their values: cards that are referred back to count wherever they have gone."""
    if not cards.referent:
        return select(board, link, cards)
    pieces = (seen.piece for seen in referred_to(board, link, cards.referent))
    return [piece for piece in pieces if fits(board, link, cards, piece, revealed=True)]


def referred_to(board: Board, link: Link, referent: str) -> Sequence[Tracked]:
    if referent in link.kept:
        return link.kept[referent]
    this = link.piece
    match referent:
        case Referent.SELF:
            return (link.source,)
        case Referent.TRIGGER:
            return [each.subject for each in (link.trigger, *link.more_triggers) if each and each.subject]
        case Referent.PREVIOUS:
            pieces = [piece for piece in link.previous if piece.place is not Place.GONE]
        case Referent.EQUIPPED:
            pieces = [this.host] if this.host else []
        case Referent.MADE:
            pieces = list(link.trigger.others if link.trigger else ())
        case Referent.MATERIALS:
            pieces = list(this.summon.others if this.summon else ())
        case Referent.BATTLING if board.battle and this in board.battle.monsters:
            pieces = [other for other in board.battle.monsters if other is not this]
        case _:
            pieces = []
    return list(map(Tracked.of, pieces))


def fits(
    board: Board,
    link: Link,
    cards: Selector,
    piece: Piece,
    face: Face | None = None,
    *,
    revealed: bool = False,
) -> bool:
    """Whether the card has the selector's traits, wherever it is."""
    if not cards.traits:
        return True
    if not piece.face_up and not revealed:
        hides = Sight.KIND if piece.place is Place.BANISHED else Sight.FACE if piece.place in FIELD else None
        if hides and cards.sight >= hides:
            return False
    face = face or face_of(board, piece)
    of_face, others, answers = cards.sorted_traits
    if (answer := answers.get(face)) is None:
        if len(answers) > _MOST_FACES_KEPT:
            answers.clear()
        answer = answers[face] = all(trait.holds(board, link, piece, face) for trait in of_face)
    return answer and (not others or all(trait.holds(board, link, piece, face) for trait in others))


def agree(
    board: Board, link: Link, cards: Selector, pieces: Sequence[Piece], faces: Sequence[Face] = ()
) -> bool:
    """Whether the cards have the traits that the selector asks of them together."""
    if not cards.together:
        return True
    faces = faces or [face_of(board, piece) for piece in pieces]
    return all(trait.holds(board, link, pieces, faces) for trait in cards.together)


def is_among(board: Board, link: Link, cards: Selector, piece: Piece, place: Place | None = None) -> bool:
    """Whether the selector means this card, seen or not, if it is in that place. None is anywhere."""
    if place and cards.places and place not in cards.places:
        return False
    if cards.parts:
        return any(is_among(board, link, part, piece, place) for part in cards.parts)
    if cards.referent and not any(seen.piece is piece for seen in referred_to(board, link, cards.referent)):
        return False
    if cards.whose is not Who.BOTH and (piece.controller is link.player) != (cards.whose is Who.YOU):
        return False
    return fits(board, link, cards, piece, revealed=True)


def hold(board: Board, link: Link, conditions: Sequence[Condition]) -> bool:
    return not conditions or all(condition.holds(board, link) for condition in conditions)


def is_awaited(board: Board, link: Link, when: When, trigger: Trigger) -> bool:
    if (
        when.timing not in trigger.timings
        or (when.player is not Who.BOTH and trigger.player not in link.players(when.player))
        or (when.how and when.how.isdisjoint(trigger.how))
        or not when.not_how.isdisjoint(trigger.how)
        or (when.origins and trigger.origin not in when.origins)
        or (when.origin_of is not Who.BOTH and trigger.came_from not in link.players(when.origin_of))
        or (when.destinations and trigger.destination not in when.destinations)
    ):
        return False
    by = trigger.by
    if when.was_set and (trigger.was_face_up or trigger.origin not in FIELD):
        return False
    if when.only_if and not hold(board, link, when.only_if):
        return False
    if when.includes and (not by or when.includes.isdisjoint(by.effect.included)):
        return False
    involved = (
        (when.card, [trigger.subject.piece] if trigger.subject else []),
        (when.by, [by.piece] if by else []),
        (when.using or when.holder, trigger.others),
        (when.targeting, [seen.piece for seen in by.targets] if by and when.targeting else []),
    )
    return all(
        cards is None
        or any(
            is_among(board, link, cards, piece, piece.place if cards is when.targeting else None)
            for piece in pieces
        )
        for cards, pieces in involved
    ) and (trigger.was_face_up or not when.was_face_up or trigger.origin not in FIELD)


def applying(board: Board, family: type[_L]) -> list[tuple[InForce, _L]]:
    """The lasting steps of this family that apply now: the continuous ones last."""
    forces: list[Any] = in_force(board, family)
    return [(force, force.step) for force in forces]


def in_force(board: Board, family: object) -> list[InForce]:
    """While it is being worked out, the family holds only what is in force with no condition."""
    resolved = board.in_force.get(family, ())
    if family in board.reading:
        return [each for each in resolved if not each.step.lasts_while]
    board.reading.add(family)
    forces = [each for each in resolved if hold(board, each.link, each.step.lasts_while)]
    for piece, effect, step in board.standing.get(family, ()):
        is_rule = effect.type is EffectType.RULE
        if step is None or not (is_rule or (piece.place in effect.places and _is_active(piece))):
            continue
        link = Link.of(piece, effect)
        applies = hold(board, link, effect.conditions + step.only_if)
        if applies and (is_rule or family is NegateEffects or not is_muted(board, piece)):
            forces.append(InForce(link, step))
    board.reading.discard(family)
    return forces


def _is_active(piece: Piece) -> bool:
    return (piece.face_up or not piece.is_on_field) and not (piece.is_pending or piece.is_marked)


def binds(board: Board, force: InForce, piece: Piece, place: Place | None = None) -> bool:
    """Whether a lasting step concerns this card, which was in that place if it is not there now."""
    step = force.step
    if force.cards is not None:
        if isinstance(step, Forbid) and step.by_name:
            return any(seen.piece.card == piece.card for seen in force.cards)
        return (piece, piece.moves) in force.cards
    if step.cards is NO_CARDS:
        return True
    family = step.family
    is_outermost = family not in board.reading
    board.reading.add(family)
    concerns = is_among(board, force.link, step.cards, piece, place or piece.place)
    if is_outermost:
        board.reading.discard(family)
    return concerns and (family is Activity.AFFECT or not is_unaffected(board, force.link, piece))


def is_unaffected(board: Board, link: Link, piece: Piece) -> bool:
    return piece.is_on_field and bool(forbidder(board, link.player, Activity.AFFECT, piece, (), link.piece))


def affecting(board: Board, family: type[_L], piece: Piece) -> Iterator[tuple[Link, _L]]:
    if family in board.in_force or family in board.standing:
        for force, step in applying(board, family):
            is_nested = force.cards is None and family in board.reading
            if not is_nested and binds(board, force, piece):
                yield force.link, step


def face_of(board: Board, piece: Piece) -> Face:
    face = piece.role or piece.script.face_of(piece.card)
    is_changed = ChangeFace in board.in_force or ChangeFace in board.standing
    if is_changed and (piece.face_up or piece.place not in FIELD):
        changes = list(affecting(board, ChangeFace, piece))
        # A Level that is counted from other cards does not count itself.
        is_outermost = ChangeFace not in board.reading
        board.reading.add(ChangeFace)
        for link, step in changes:
            face = step.changed(board, link, face)
        if is_outermost:
            board.reading.discard(ChangeFace)
    return face


def stats(board: Board, piece: Piece) -> tuple[int, int]:
    """ATK and DEF as they are now. A printed `?` counts as 0."""
    figures = piece.role if piece.role and piece.place is Place.MONSTER_ZONE else piece.card
    atk, defense = figures.atk or 0, figures.defense or 0
    if piece.place is Place.MONSTER_ZONE and piece.face_up:
        changes = list(affecting(board, ChangesStats, piece))
        # A value that a continuous effect sets is the one on which every other change builds.
        changes.sort(key=lambda pair: not (isinstance(pair[1], SetStats) and pair[1] in pair[0].effect.steps))
        is_outermost = ChangesStats not in board.reading
        board.reading.add(ChangesStats)
        for link, step in changes:
            atk, defense = step.changed(board, link, atk, defense)
        if is_outermost:
            board.reading.discard(ChangesStats)
    return max(atk, 0), max(defense, 0)


def is_muted(board: Board, piece: Piece) -> bool:
    """Whether its effects are negated. Of two cards that negate each other, the older one does."""
    if NegateEffects not in board.in_force and NegateEffects not in board.standing:
        return False
    if is_silenced(board, piece):
        return True
    if not piece.is_on_field or NegateEffects in board.reading:
        return False
    continuous = [force for force in in_force(board, NegateEffects) if not force.last_turn]
    negators: list[InForce] = []
    for force in sorted(continuous, key=lambda force: force.link.piece.applies_since):
        source = force.link.piece
        others = [older for older in negators if older.link.piece is not source]
        if not is_silenced(board, source) and not any(binds(board, older, source) for older in others):
            negators = [
                older
                for older in negators
                if older not in others or not binds(board, force, older.link.piece)
            ] + [force]
    return any(binds(board, force, piece) for force in negators)


def is_silenced(board: Board, piece: Piece) -> bool:
    """By an effect that has resolved, which also reaches what the card activates before it leaves."""
    forces = board.in_force.get(NegateEffects, ())
    is_nested = NegateEffects in board.reading
    return any(binds(board, force, piece) for force in forces if force.cards is not None or not is_nested)


def is_name_negated(board: Board, piece: Piece) -> bool:
    """By an effect that reaches a card wherever it is, as one that negates a name does."""
    return any(
        force.cards is None and binds(board, force, piece) for force in board.in_force.get(NegateEffects, ())
    )


def forbidder(
    board: Board,
    player: Player,
    activity: Activity,
    piece: Piece | None = None,
    how: Collection[str] = (),
    other: Piece | None = None,
) -> Piece | None:
    """The card that forbids the player to do this, with that card if there is one. See `Forbid`."""
    if activity in board.in_force or activity in board.standing:
        for force in in_force(board, activity):
            if forbids(board, force, player, piece, how, other):
                return force.link.piece
    return None


def forbids(
    board: Board,
    force: InForce,
    player: Player,
    piece: Piece | None,
    how: Collection[str],
    other: Piece | None = None,
    origin: Place | None = None,
) -> bool:
    link, lock = force.link, force.step
    assert isinstance(lock, Forbid)
    if player not in link.players(lock.player):
        return False
    if lock.answering and f"answering {link.piece.number}" not in how:
        return False
    if (lock.how and lock.how.isdisjoint(how)) or not lock.not_how.isdisjoint(how):
        return False
    if lock.other and not (other and is_among(board, link, lock.other, other)):
        return False
    if lock.not_how and not how:
        return False
    return lock.cards is NO_CARDS or (piece is not None and binds(board, force, piece, origin))

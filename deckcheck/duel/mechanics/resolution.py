"""Picking the cards of a script's steps, and carrying the steps out as a cost or as an effect."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import islice

from deckcheck.core.message import Message, Word
from deckcheck.duel.mechanics import moves
from deckcheck.duel.state.board import Board, Link, Piece, Player, Tracked
from deckcheck.duel.state.decisions import CardChoice, Flow, OptionChoice, Purpose, how_many
from deckcheck.duel.state.effects import Joint, Pick, Selector, Step, Who
from deckcheck.duel.state.lasting import Whenever
from deckcheck.duel.state.rules import Refusal, Rule
from deckcheck.duel.state.selection import agree, forbidder, hold, select, stats
from deckcheck.duel.terms import Activity, Place

Objection = Callable[[Sequence[Piece]], Refusal | None]

_YES_OR_NO = {"yes": Word("answer", "Yes"), "no": Word("answer", "No")}
_REGARDLESS = (Joint.ALSO, Joint.AFTER_THAT)
_MOST_DUE = 50


def resolve_steps(board: Board, link: Link, steps: Sequence[Step]) -> Flow[bool]:
    """Whether any of them did anything."""
    outer, board.acting = board.acting, link
    succeeded, has_acted = True, False
    for index, step in enumerate(steps):
        if step.joined not in _REGARDLESS and succeeded == (step.joined is Joint.OTHERWISE):
            continue
        if not hold(board, link, step.only_if):
            succeeded = False
            continue
        is_whole = (
            step.takes_all_or_none and link.effect.text and (step.cards.parts or not step.cards.is_settled)
        )
        is_doubtful = step.optional or step.needed or is_whole
        is_owed = bool(index) and steps is link.effect.steps and _is_owed(steps[: index + 1])
        is_short = (is_doubtful or is_owed) and not is_feasible(board, link, step)
        link.fell_short |= is_short and is_owed
        if is_short and is_doubtful:
            succeeded = False
            continue
        if step.optional and not (yield from agrees(board, link, step)):
            succeeded = False
            continue
        if index and step.joined in (Joint.THEN, Joint.AFTER_THAT):
            moves.move_on(board)
        succeeded = yield from carry_out(board, link, step)
        has_acted |= succeeded
    board.acting = outer
    return has_acted


def _is_owed(steps: Sequence[Step]) -> bool:
    """Whether the last of these takes cards, and follows on the others with no choice or condition."""
    step = steps[-1]
    is_picked = step.moves_cards and step.cards.whose is Who.YOU and not step.cards.is_settled
    is_picked = is_picked or (step.takes_all_or_none and bool(step.cards.referent))
    is_sure = not any(each.optional or each.only_if for each in steps)
    return is_picked and is_sure and step.joined in (Joint.THEN, Joint.IF_YOU_DO)


def resolve_due(board: Board) -> Flow[None]:
    """Take the steps of the delayed effects whose event has come."""
    for _ in range(_MOST_DUE):
        if not board.due:
            return
        force, trigger = board.due.pop(0)
        step = force.step
        assert isinstance(step, Whenever)
        if step.once:
            board.keep_in_force(force.__ne__)
        link = replace(force.link, trigger=trigger, more_triggers=(), kept=dict(force.link.kept))
        yield from resolve_steps(board, link, step.steps)
    board.due.clear()


def agrees(board: Board, link: Link, step: Step) -> Flow[bool]:
    prompt = Message("choose whether to {do} with {card}", do=step.label, card=link.piece.name)
    choice = OptionChoice(board, chooser(link, step), prompt, Purpose.EFFECT, _YES_OR_NO)
    return (yield from choice.ask()) == "yes"


def chooser(link: Link, step: Step) -> Player:
    return link.player.opponent if step.player is Who.OPPONENT and step.moves_cards else link.player


def is_feasible(board: Board, link: Link, step: Step) -> bool:
    if not step.is_possible(board, link):
        return False
    if not step.picks:
        return True
    cards = step.cards
    is_any = cards.count.least == 1 and not (cards.parts or cards.together or cards.at_least or cards.at_most)
    if is_any and not cards.is_settled and not step.leads_to:
        return any(step.can_act_on(board, link, piece) for piece in _within_reach(board, link, cards))
    if cards.pick is Pick.TOP and not (cards.parts or cards.together or cards.is_settled or step.leads_to):
        count = cards.count_now(board, link)
        return count.most >= count.least and len(_from_the_top(board, link, step, cards)) >= count.least
    parts = cards.parts or (cards,)
    pools = [candidates(board, link, step, part) for part in parts]
    if len(parts) > 1 and len({piece for pool in pools for piece in pool}) < len(parts):
        return False
    return all(_can_pick(board, link, step, part, pool) for part, pool in zip(parts, pools, strict=True))


def _can_pick(board: Board, link: Link, step: Step, cards: Selector, pool: list[Piece]) -> bool:
    count = cards.count_now(board, link)
    if len(pool) < count.least or count.most < count.least:
        return False
    if cards.is_settled:
        return step.can_take(board, link, pool) and agree(board, link, cards, pool)
    if count.least <= 1 and not cards.together and not step.leads_to:
        return True
    choice = _choice(board, link, step, cards, pool)
    return not choice.objection or next(choice.selections(), None) is not None


def candidates(board: Board, link: Link, step: Step, cards: Selector) -> list[Piece]:
    return [piece for piece in _within_reach(board, link, cards) if step.can_act_on(board, link, piece)]


def _from_the_top(
    board: Board, link: Link, step: Step, cards: Selector, taken: Sequence[Piece] = ()
) -> list[Piece]:
    """Only as many as are needed are looked at."""
    pieces = reversed(_within_reach(board, link, cards))
    usable = (piece for piece in pieces if piece not in taken and step.can_act_on(board, link, piece))
    return list(islice(usable, max(cards.count_now(board, link).least, 0)))


def _within_reach(board: Board, link: Link, cards: Selector) -> list[Piece]:
    pieces = select(board, link, cards)
    if link.spent and not cards.referent:
        pieces = [piece for piece in pieces if piece not in link.spent]
    if link.is_paying:
        # A card does not pay for itself by being activated.
        if not cards.referent and link.piece in pieces and not _may_pay(link):
            pieces.remove(link.piece)
        if not link.effect.is_mandatory:
            pieces = [piece for piece in pieces if not piece.is_marked]
    elif Activity.AFFECT in board.standing or Activity.AFFECT in board.in_force:
        pieces = [
            piece
            for piece in pieces
            if not forbidder(board, link.player, Activity.AFFECT, piece, (), link.piece)
        ]
    return pieces


def _may_pay(link: Link) -> bool:
    """A written script says "self" where the card may. Compiled text says "other" where it may not."""
    return bool(link.effect.text) and link.effect.type not in ("activation", "summon")


def _choice(
    board: Board, link: Link, step: Step, cards: Selector, pool: list[Piece], also: Objection | None = None
) -> CardChoice:
    count = cards.count_now(board, link)

    def objection(pieces: Sequence[Piece]) -> Refusal | None:
        others = (piece for piece in pool if piece not in pieces) if cards.fills else ()
        fuller = ([*pieces, other] for other in others)
        is_short = any(
            agree(board, link, cards, each) and step.can_take(board, link, each) for each in fuller
        )
        is_short = is_short or not _leads_on(board, link, step, cards, pieces)
        if not is_short and agree(board, link, cards, pieces) and step.can_take(board, link, pieces):
            return also(pieces) if also else None
        return Refusal(
            Rule.INVALID_CHOICE, Message("{card} cannot take these cards together.", card=link.piece.name)
        )

    prompt = Message(
        "choose {cards} for {card} ({do})",
        cards=how_many(count, len(pool)),
        card=link.piece.name,
        do=step.label,
    )
    is_judged = (
        also
        or step.leads_to
        or cards.together
        or (count.most > 1 and type(step).can_take is not Step.can_take)
    )
    purpose = Purpose.COST if link.is_paying else Purpose.EFFECT
    return CardChoice(
        board, chooser(link, step), prompt, purpose, pool, count, objection if is_judged else None
    )


def _leads_on(board: Board, link: Link, step: Step, cards: Selector, pieces: Sequence[Piece]) -> bool:
    if step.leads_to is None:
        return True
    kept, spent = link.kept, link.spent
    link.kept = kept | {cards.named: tuple(map(Tracked.of, pieces))}
    link.spent = (*spent, *pieces) if step.moves_cards else spent
    can = is_feasible(board, link, step.leads_to)
    link.kept, link.spent = kept, spent
    return can


def choice_for(board: Board, link: Link, step: Step, also: Objection | None = None) -> CardChoice:
    return _choice(board, link, step, step.cards, candidates(board, link, step, step.cards), also)


def _pick(
    board: Board, link: Link, step: Step, cards: Selector, taken: Sequence[Piece], also: Objection | None
) -> Flow[list[Piece]]:
    if cards.pick is Pick.TOP and not cards.is_settled:
        return _from_the_top(board, link, step, cards, taken)
    pool = [piece for piece in candidates(board, link, step, cards) if piece not in taken]
    if cards.is_settled:
        return pool
    count = cards.count_now(board, link)
    if cards.pick is Pick.RANDOM:
        return board.random.sample(pool, max(min(count.least, len(pool)), 0))
    choice = _choice(board, link, step, cards, pool, also)
    if count.most < max(count.least, 1) or (choice.objection and next(choice.selections(), None) is None):
        return []
    return (yield from choice.ask())


def carry_out(board: Board, link: Link, step: Step, also: Objection | None = None) -> Flow[bool]:
    """Whether the step did anything. `also` judges the cards that are chosen for it."""
    pieces: list[Piece] = []
    searched: dict[Player, None] = {}
    for cards in (step.cards.parts or (step.cards,)) if step.picks else ():
        picked = yield from _pick(board, link, step, cards, pieces, also)
        pieces += picked
        if not cards.referent and cards.pick is not Pick.TOP and step.shuffles:
            searched |= {piece.owner: None for piece in picked if piece.place is Place.DECK}
        if cards.named:
            link.kept[cards.named] = tuple(map(Tracked.of, picked))
    if step.cards.parts and step.cards.named:
        link.kept[step.cards.named] = tuple(map(Tracked.of, pieces))
    if link.effect.reads_atk:
        atks = {piece: stats(board, piece)[0] for piece in pieces if piece.place is Place.MONSTER_ZONE}
        link.last_atk = (link.last_atk or {}) | atks
    is_done = yield from step.carry_out(board, link, pieces)
    for player in searched:
        moves.shuffle(board, player)
    return is_done

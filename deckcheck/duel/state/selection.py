"""Reading the board: which cards a script means, and what continuous effects make of them."""

from collections.abc import Iterator

from deckcheck.core.text import fold
from deckcheck.duel.scripts.effects import Amount, Do, Referent, Selector, Step, When, Who
from deckcheck.duel.state.board import Board, Link, Piece, Player, Tracked, Trigger
from deckcheck.duel.terms import Activity, Place


def players_on(side: Who, player: Player) -> tuple[Player, ...]:
    if side is Who.BOTH:
        return player, player.opponent
    return (player,) if side is Who.YOU else (player.opponent,)


def select(board: Board, link: Link, cards: Selector, *, printed: bool = False) -> list[Piece]:
    """Every card that the selector could mean. With `printed`, ATK and DEF are read off the card."""
    if cards.referent:
        return _referred_to(board, link, cards.referent)
    found: list[Piece] = []
    for place in cards.places:
        if place is Place.MATERIALS:
            found += board.materials_of(link.piece)
        else:
            for player in players_on(cards.whose, link.player):
                found += player.piles[place]
    if not cards.is_described:
        return found
    return [piece for piece in found if fits(board, link, cards, piece, printed=printed)]


def _referred_to(board: Board, link: Link, referent: Referent) -> list[Piece]:
    if referent is Referent.PREVIOUS:
        return [piece for piece in link.previous if piece.place is not Place.GONE]
    if referent is Referent.EQUIPPED:
        return [link.piece.host] if link.piece.host else []
    if referent is Referent.BATTLING:
        monsters = board.battle.monsters if board.battle else []
        return [other for other in monsters if other is not link.piece] if link.piece in monsters else []
    if referent is Referent.TRIGGER:
        tracked = [link.trigger.subject] if link.trigger and link.trigger.subject else []
    else:
        tracked = [link.source] if referent is Referent.SELF else _still_targeted(link)
    return [seen.piece for seen in tracked if seen.is_current]


def _still_targeted(link: Link) -> list[Tracked]:
    """A monster that was targeted as face-up, summoned or attacking escapes by turning face-down."""
    wanted = link.effect.target
    needs_face = wanted and (wanted.face_up or wanted.reads_the_face or wanted.referent is Referent.TRIGGER)
    return [
        seen
        for seen in link.targets
        if not needs_face or seen.piece.face_up or seen.piece.place is not Place.MONSTER_ZONE
    ]


def fits(
    board: Board, link: Link, cards: Selector, piece: Piece, *, printed: bool = False, revealed: bool = False
) -> bool:
    """Whether the card fits the description, wherever it is."""
    if (cards.kinds and piece.card.kind not in cards.kinds) or (cards.other and piece is link.piece):
        return False
    if cards.face_up not in (None, piece.face_up) or (
        cards.positions and piece.position not in cards.positions
    ):
        return False
    if cards.reads_the_face:
        # A face-down monster has no name, Type, Attribute, Level, ATK or DEF.
        is_hidden = piece.place is Place.MONSTER_ZONE and not piece.face_up and not revealed
        if is_hidden or not _face_fits(board, cards, piece, printed):
            return False
    return not cards.any_of or any(
        fits(board, link, one, piece, printed=printed, revealed=revealed) for one in cards.any_of
    )


def _face_fits(board: Board, cards: Selector, piece: Piece, printed: bool) -> bool:
    card = piece.card
    if cards.atk or cards.defense:
        is_printed = printed or piece.place is not Place.MONSTER_ZONE
        atk, defense = (card.atk, card.defense) if is_printed else stats(board, piece)
        if (cards.atk and not cards.atk.holds(atk)) or (cards.defense and not cards.defense.holds(defense)):
            return False
    return (
        (not cards.types or not cards.types.isdisjoint(card.types))
        and cards.not_types.isdisjoint(card.types)
        and (not cards.level or cards.level.holds(level_of(piece)))
        and (not cards.monster_types or fold(card.monster_type) in cards.monster_types)
        and (not cards.attributes or fold(card.attribute) in cards.attributes)
        and (not cards.names or fold(card.name) in cards.names)
        and (not cards.name_part or cards.name_part in fold(card.name))
    )


def level_of(piece: Piece) -> int | None:
    """Xyz and Link Monsters have no Level."""
    types = piece.card.types
    return None if "xyz" in types or "link" in types else piece.card.level


def is_awaited(board: Board, link: Link, when: When, trigger: Trigger) -> bool:
    if (
        when.timing is not trigger.timing
        or trigger.player not in players_on(when.player, link.player)
        or (when.how and when.how.isdisjoint(trigger.how))
        or (when.origins and trigger.origin not in when.origins)
    ):
        return False
    if when.card is None or trigger.subject is None:
        return when.card is None
    return _covers(board, link, when.card, trigger.subject.piece)


def _covers(board: Board, link: Link, cards: Selector, piece: Piece, *, printed: bool = False) -> bool:
    """Whether the card is among those meant, leaving aside which place it is in."""
    if cards.referent:
        return piece in _referred_to(board, link, cards.referent)
    is_theirs = piece.controller in players_on(cards.whose, link.player)
    return is_theirs and fits(board, link, cards, piece, printed=printed)


def condition_holds(board: Board, link: Link, *, printed: bool = False) -> bool:
    condition = link.effect.condition
    return (
        board.turn_player in players_on(condition.turn, link.player)
        and (not condition.moments or board.moment in condition.moments)
        and not (condition.first_action and board.has_acted)
        and (not condition.battling or (board.battle is not None and link.piece in board.battle.monsters))
        and all(
            cards.count.holds(len(select(board, link, cards, printed=printed))) for cards in condition.cards
        )
    )


def points(board: Board, link: Link, amount: Amount) -> int:
    if amount.half:
        return link.player.life // 2
    if amount.atk_of:
        gone = {piece: atk for piece, atk in link.last_atk.items() if not piece.is_on_field}
        return sum(gone.get(piece, stats(board, piece)[0]) for piece in select(board, link, amount.atk_of))
    return amount.points * (len(select(board, link, amount.per)) if amount.per else 1)


def stats(board: Board, piece: Piece) -> tuple[int, int]:
    """ATK and DEF as they are now. A printed `?` counts as 0."""
    atk, defense = piece.card.atk or 0, piece.card.defense or 0
    if piece.place is Place.MONSTER_ZONE and piece.face_up:
        lasting = [step for link, step in _applying(board, Do.BOOST) if _affects(board, link, step, piece)]
        atk += sum(boost.atk for boost in piece.boosts) + sum(step.atk for step in lasting)
        defense += sum(boost.defense for boost in piece.boosts) + sum(step.defense for step in lasting)
    return max(atk, 0), max(defense, 0)


def negator_of(board: Board, piece: Piece) -> Piece | None:
    """The card whose continuous effect negates this card's effects on the field."""
    negations = _applying(board, Do.NEGATE_EFFECTS)
    return next((link.piece for link, step in negations if _affects(board, link, step, piece)), None)


def is_muted(board: Board, piece: Piece) -> bool:
    return piece.is_on_field and (piece.negated_on == board.turn or negator_of(board, piece) is not None)


def forbidder(board: Board, player: Player, activity: Activity, piece: Piece | None = None) -> Piece | None:
    """The card that forbids the player to do this, with that card if there is one."""
    for lock in board.this_turn.locks:
        if (
            lock.player is player
            and lock.activity is activity
            and (not lock.cards or (piece and piece.card in lock.cards))
        ):
            return lock.source
    for link, step in _applying(board, Do.FORBID):
        if step.what is not activity:
            continue
        if step.cards is None and player in players_on(step.player, link.player):
            return link.piece
        if step.cards and piece and piece in select(board, link, step.cards):
            return link.piece
    return None


def _affects(board: Board, link: Link, step: Step, piece: Piece) -> bool:
    cards = step.cards
    is_there = cards is not None and (cards.referent is not None or piece.place in cards.places)
    return cards is not None and is_there and _covers(board, link, cards, piece, printed=True)


def _applying(board: Board, do: Do) -> Iterator[tuple[Link, Step]]:
    for link in _continuous_effects(board):
        yield from ((link, step) for step in link.effect.steps if step.do is do)


def _continuous_effects(board: Board) -> list[Link]:
    """Those that apply now. Of two that negate each other, the older one does."""
    sources = [piece for piece in board.on_field() if piece.script.continuous and _is_active(board, piece)]
    applying: list[Link] = []
    for piece in sorted(sources, key=lambda source: source.applies_since):
        if any(_negates(board, older, piece) for older in applying):
            continue
        links = [Link.of(piece, effect) for effect in piece.script.continuous if piece.place in effect.places]
        links = [link for link in links if condition_holds(board, link, printed=True)]
        applying = [
            older for older in applying if not any(_negates(board, new, older.piece) for new in links)
        ]
        applying += links
    return applying


def _is_active(board: Board, piece: Piece) -> bool:
    return piece.face_up and not (piece.is_pending or piece.is_marked or piece.negated_on == board.turn)


def _negates(board: Board, link: Link, piece: Piece) -> bool:
    return any(
        step.do is Do.NEGATE_EFFECTS and _affects(board, link, step, piece) for step in link.effect.steps
    )

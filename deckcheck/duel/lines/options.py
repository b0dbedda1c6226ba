"""The answers to a decision, each with a doubt: 0 for what the plan asks, and more for the less likely."""

from collections.abc import Iterator, Sequence
from itertools import islice
from operator import itemgetter

from deckcheck.core.card import Kind
from deckcheck.duel.flow.priority import Priority, TriggerChoice, card_of
from deckcheck.duel.lines.answers import AstrayError
from deckcheck.duel.lines.chart import Mark
from deckcheck.duel.lines.outlook import Lookout, Outlook
from deckcheck.duel.state.actions import Action, Verb
from deckcheck.duel.state.board import Board, Piece
from deckcheck.duel.state.decisions import CardChoice, Decision, OptionChoice, Purpose
from deckcheck.duel.state.effects import Does, Effect
from deckcheck.duel.state.traits import InPosition
from deckcheck.duel.state.zones import CENTER_ZONE, EXTRA_MONSTER_ZONES, ZONE_NAMES, pointed_zones
from deckcheck.duel.terms import BLANK, Place

Ranked = list[tuple[float, Action]]

_USEFUL, _ODD, _IDLE = 1.5, 5.0, 40.0
_MOST_SELECTIONS = 150
_AT_HAND = (Place.HAND, Place.MONSTER_ZONE, Place.SPELL_ZONE, Place.FIELD_ZONE)
# The left Extra Monster Zone is taken first, and its arrows point into the first three zones.
_QUIET_ZONES = (4, 3, 2, 0, 1)


class Options:
    def __init__(self, board: Board, lookout: Lookout) -> None:
        self._board = board
        self._player, self._opponent = board.players
        self._lookout = lookout
        self._positions_matter = board.turn > 1 or any(lookout.stock.terms(InPosition))
        self._center_matters = any(piece.script.minds_center for piece in lookout.stock.pieces)
        self._responders = [
            (piece, effect.places)
            for piece in board.pieces
            for effect in piece.script.activated
            if effect.when and not effect.is_triggered and (piece.card.key, effect) in lookout.useful
            if piece.owner is self._player
            and not effect.does(Does.NEGATE)
            and not effect.does(Does.NEGATE_EFFECT)
        ]
        self.is_cut = False

    def may_respond(self) -> bool:
        """Whether some card could answer its own player's plays."""
        return any(piece.place in places for piece, places in self._responders)

    def plays(self, decision: Decision, outlook: Outlook) -> Iterator[tuple[float, Action]]:
        for action in decision.actions():
            if action.card is None:
                yield _ODD, action
            elif self._is_understood(action):
                yield self._doubt_of_play(card_of(decision.board, action), action, outlook), action

    def ranked(self, decision: Decision, outlook: Outlook) -> Ranked:
        """The likeliest first."""
        if decision.player is self._opponent:
            passing = Action(Verb.PASS, decision.player.number)
            return [(0, next(decision.actions()) if decision.refusal(passing) else passing)]
        if isinstance(decision, CardChoice):
            ranked = self._selections(decision, outlook)
        elif isinstance(decision, OptionChoice):
            ranked = self._options(decision)
        else:
            ranked = list(self._responses(decision, outlook))
        if not ranked:
            raise AstrayError
        (least, best), *others = sorted(ranked, key=itemgetter(0))
        return [(least, best), *((doubt + 0.5, action) for doubt, action in others)]

    def _is_understood(self, action: Action) -> bool:
        piece = card_of(self._board, action)
        is_by_hand = action.verb is Verb.ACTIVATE and piece.script.activated[action.effect].does(Does.BY_HAND)
        return piece.script.is_playable and piece.card.is_known and not is_by_hand

    def _doubt_of_play(self, piece: Piece, action: Action, outlook: Outlook) -> float:
        script, key = piece.script, piece.card.key
        names: Sequence[object] = ()
        if action.verb is Verb.ACTIVATE:
            names = [script.activated[action.effect]]
        elif action.verb is Verb.SUMMON:
            names = [Mark.NORMAL]
        elif action.verb is Verb.SPECIAL_SUMMON:
            names = [Mark.SPECIAL, *script.procedures]
        elif action.verb is Verb.ATTACK or (
            piece.card.kind is Kind.TRAP and any(each.early for each in script.activated)
        ):
            return _ODD
        if any((key, name) in outlook.abilities for name in names):
            return 0
        if not any((key, name) in self._lookout.useful for name in names):
            return _ODD if action.verb is Verb.ACTIVATE and piece.is_on_field else _IDLE
        is_plain = action.verb is not Verb.ACTIVATE and not self._lookout.uses[key]
        return _USEFUL + is_plain + 0.5 * (piece.place is Place.EXTRA_DECK)

    def _responses(self, decision: Decision, outlook: Outlook) -> Iterator[tuple[float, Action]]:
        if not isinstance(decision, Priority | TriggerChoice):
            return
        board, is_trigger = decision.board, isinstance(decision, TriggerChoice)
        is_threatened = any(link.player is self._opponent for link in board.chain)
        for action in decision.actions():
            if action.verb is not Verb.ACTIVATE:
                yield 1.5 if is_trigger else 0.5, action
                continue
            piece = card_of(board, action)
            effect = piece.script.activated[action.effect]
            # A goldfish does not stop in a window with no Chain, but for an effect that waits for it.
            if not self._is_understood(action) or not (is_trigger or board.chain or effect.is_timed):
                continue
            if (piece.card.key, effect) in outlook.abilities and (is_trigger or effect.is_timed):
                yield 0, action
            elif is_trigger:
                yield 0.5 if (piece.card.key, effect) in self._lookout.useful else 2, action
            elif is_threatened:
                yield 0 if _negates(effect) else 1, action
            else:
                is_likely = effect.is_timed and (piece.card.key, effect) in self._lookout.useful
                yield _USEFUL if is_likely and not _negates(effect) else _IDLE, action

    def _options(self, choice: OptionChoice) -> Ranked:
        actions = list(choice.actions())
        if choice.purpose is Purpose.POSITION:
            return [(0, actions[0]), *((_IDLE, each) for each in actions[1:] if self._positions_matter)]
        if choice.purpose is Purpose.ZONE:
            return self._zones({ZONE_NAMES.index(action.option): action for action in actions})
        return [(float(action.option == "no"), action) for action in actions]

    def _zones(self, actions: dict[int, Action]) -> Ranked:
        """One of each kind: a plain zone, an Extra Monster Zone, and each zone that cards single out."""
        linked = {zone for monster in self._player.monsters for zone in pointed_zones(monster)}
        special = linked | {CENTER_ZONE} if self._center_matters else linked
        quiet = [zone for zone in _QUIET_ZONES if zone in actions and zone not in special]
        extra = [zone for zone in EXTRA_MONSTER_ZONES if zone in actions]
        ranked = [(0.0, actions[zone]) for zone in quiet[:1]]
        ranked += [(_ODD if quiet else 0.5, actions[zone]) for zone in extra[:1]]
        return ranked + [
            (_ODD if ranked else 1, actions[zone]) for zone in sorted(special) if zone in actions
        ]

    def _selections(self, choice: CardChoice, outlook: Outlook) -> Ranked:
        board = choice.board
        link = board.acting or (board.chain[-1] if board.chain else None)
        effect = link.effect if link else None
        doubts = {
            piece: self._doubt_of_card(piece, choice.purpose, effect, outlook) for piece in choice.candidates
        }
        selections = list(islice(choice.selections(), _MOST_SELECTIONS + 1))
        if len(selections) > _MOST_SELECTIONS:
            self.is_cut = True
            best = tuple(sorted(choice.candidates, key=doubts.__getitem__)[: max(choice.count.least, 1)])
            selections += [best] * (not choice.refusal(choice.choosing(best)))
        if choice.purpose is Purpose.MATERIALS:
            selections = [each for each in selections if all(piece.script.is_playable for piece in each)]
        return [(sum(map(doubts.__getitem__, pieces)), choice.choosing(pieces)) for pieces in selections]

    def _doubt_of_card(
        self, piece: Piece, purpose: Purpose, effect: Effect | None, outlook: Outlook
    ) -> float:
        """Below 0 for a card that is better taken than left."""
        key, uses = piece.card.key, min(self._lookout.uses[piece.card.key], 3)
        if (effect, key) in outlook.moves:
            return -2
        if piece.card is BLANK:
            return _ODD if piece.place is Place.DECK else 0
        is_held = (key, piece.place) in outlook.held
        if piece.place in _AT_HAND:
            if key in outlook.final and is_held:
                return 3
            if key in outlook.spent and piece.is_on_field:
                return 0
            return 0.2 + is_held + 0.5 * piece.is_on_field
        if purpose in (Purpose.COST, Purpose.MATERIALS):
            return 1.0 * is_held + (0.1 * uses if piece.place is Place.GRAVEYARD else -0.1 * uses)
        return -1.2 if key in outlook.coming else -0.1 - 0.2 * uses


def _negates(effect: Effect) -> bool:
    return effect.does(Does.NEGATE) or effect.does(Does.NEGATE_EFFECT)

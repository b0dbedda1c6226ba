"""A duel in progress: its turns, and the one door through which actions enter."""

from collections.abc import Sequence

from deckcheck.core.card import Card
from deckcheck.core.message import Message, Prose
from deckcheck.legality.formats import Play
from deckcheck.sorciers import moves, rules
from deckcheck.sorciers.board import Board, Cast, Ending, Phase, Variant, Wizard
from deckcheck.sorciers.moves import DuelEnded, Flow
from deckcheck.sorciers.resolution import resolve
from deckcheck.sorciers.rules import CASTING, Action, Decision, IllegalActionError, Refusal, Rule, Verb
from deckcheck.sorciers.spells import Spell, Timing


def deal(
    decks: Sequence[Sequence[Spell] | None],
    names: tuple[Prose, Prose],
    play: Play,
    seed: int,
    first: int = 0,
    on_top: Sequence[Card] = (),
) -> Board:
    """Shuffle and deal. A wizard with no deck is passive, and `on_top` is dealt first to the first deck."""
    board = Board(Variant(**play.variant), seed, names, first)
    for wizard, spells in zip(board.wizards, decks, strict=True):
        wizard.is_passive = spells is None
        for spell in spells or ():
            board.add(spell, wizard, wizard.deck)
        board.random.shuffle(wizard.deck)
        chosen = []
        for card in on_top if wizard.number == 0 else ():
            chosen.append(next(piece for piece in wizard.deck if piece.spell.card == card))
            wizard.deck.remove(chosen[-1])
        wizard.deck += reversed(chosen)
        wizard.hand = [wizard.deck.pop() for _ in range(min(play.hand, len(wizard.deck)))]
    return board


class Duel:
    """The same board and the same actions always give the same duel."""

    def __init__(self, board: Board, *, is_turn_begun: bool = False, first_turn_draw: bool = True) -> None:
        """A written position starts with `is_turn_begun`: after the attacker's mana and draw."""
        self.board = board
        self.decision: Decision | None = None
        """None once the duel is over."""
        self.ending: Ending | None = None
        self._flow = _turns(board, is_turn_begun, first_turn_draw)
        self._resume(None)

    def legal_actions(self) -> list[Action]:
        return rules.legal_actions(self.board, self.decision) if self.decision else []

    def refusal(self, action: Action) -> Refusal | None:
        if self.decision is None:
            return Refusal(
                Rule.DUEL_OVER, self.ending.text if self.ending else Message("The last turn is over.")
            )
        return None if action.verb is Verb.SURRENDER else rules.refusal(self.board, self.decision, action)

    def play(self, action: Action) -> None:
        """Take the action, or raise `IllegalActionError` and change nothing."""
        if refusal := self.refusal(action):
            raise IllegalActionError(refusal)
        self._resume(action)

    def _resume(self, action: Action | None) -> None:
        try:
            if action and action.verb is Verb.SURRENDER:
                loser, winner = self.board.wizards[action.player], self.board.wizards[1 - action.player]
                raise DuelEnded(
                    Ending(
                        winner.number,
                        "surrender",
                        Message("{player} surrenders: {winner} wins.", player=loser.name, winner=winner.name),
                    )
                )
            self.decision = self._flow.send(action) if action else next(self._flow)
        except StopIteration:
            self.decision = None
        except DuelEnded as ended:
            self.decision, self.ending = None, ended.ending
            self.board.tell(ended.ending.text)


def _turns(board: Board, is_turn_begun: bool, first_turn_draw: bool) -> Flow:
    while board.turn != board.last_turn:
        board.turn += 1
        attacker, defender = board.attacker, board.opponent(board.attacker)
        board.phase = Phase.ATTACK
        if board.turn > 1 or not is_turn_begun:
            yield from _begin_turn(board, attacker, draws=int(board.turn > 1 or first_turn_draw))
        yield from _casting(board, attacker)
        board.phase = Phase.UPKEEP
        yield from _upkeep(board, attacker)
        _trigger(board, attacker, Timing.EACH_TURN, Timing.WHEN_SPELLS, Timing.WHEN_MANA)
        board.phase = Phase.DEFENCE
        yield from _casting(board, defender)
        _trigger(board, defender, Timing.WHEN_SPELLS, Timing.WHEN_MANA)
        board.phase = Phase.RESOLUTION
        yield from resolve(board)


def _begin_turn(board: Board, wizard: Wizard, draws: int) -> Flow:
    """A wizard's turn runs from their attack phase to their next one, and so includes their defence."""
    wizard.ready = wizard.mana
    wizard.spells_cast = wizard.mana_spent = 0
    for piece in wizard.in_play:
        piece.used.clear()
    moves.gain_mana(board, wizard, 1)
    board.tell(Message("Attack phase of {wizard}, with {mana} mana.", wizard=wizard.name, mana=wizard.mana))
    yield from moves.draw(board, wizard, draws)
    moves.check_defeat(board, wizard)


def _casting(board: Board, wizard: Wizard) -> Flow:
    while not wizard.is_passive and (action := (yield Decision(wizard, CASTING))).verb is not Verb.PASS:
        piece = board.pieces[action.card or 0]
        ability, cost = rules.ability_of(piece, action), rules.price(board, action)
        cast = Cast(piece, ability, rules.targets(board, piece, ability)[action.target])
        wizard.ready -= cost
        wizard.mana_spent += cost
        if cast.is_spell:
            wizard.hand.remove(piece)
            wizard.spells_cast += 1
        else:
            piece.used.add(action.ability)
        board.casts.append(cast)
        if cast.target:
            board.tell(
                Message(
                    "{wizard} plays {spell} on {target} for {cost} mana.",
                    wizard=wizard.name,
                    spell=cast.name,
                    target=cast.target.name,
                    cost=cost,
                )
            )
        else:
            board.tell(
                Message(
                    "{wizard} plays {spell} for {cost} mana.", wizard=wizard.name, spell=cast.name, cost=cost
                )
            )


def _upkeep(board: Board, wizard: Wizard) -> Flow:
    for piece in list(wizard.in_play):
        if not piece.spell.upkeep or piece not in wizard.in_play:
            continue
        action = yield Decision(wizard, (Verb.PAY, Verb.ABANDON), piece)
        if action.verb is Verb.PAY:
            wizard.ready -= piece.spell.upkeep
            board.tell(
                Message(
                    "{wizard} pays {cost} mana to keep {card}.",
                    wizard=wizard.name,
                    cost=piece.spell.upkeep,
                    card=piece.name,
                )
            )
        else:
            board.tell(Message("The upkeep of {card} is not paid.", card=piece.name))
            moves.destroy(board, piece)


def _trigger(board: Board, wizard: Wizard, *timings: Timing) -> None:
    counts = {Timing.WHEN_SPELLS: wizard.spells_cast, Timing.WHEN_MANA: wizard.mana_spent}
    for piece, index, ability in wizard.abilities(*timings):
        if index not in piece.used and counts.get(ability.timing, ability.number) >= ability.number:
            piece.used.add(index)
            board.casts.append(Cast(piece, ability))
            board.tell(Message("{card} triggers: {ability}.", card=piece.name, ability=ability.text))

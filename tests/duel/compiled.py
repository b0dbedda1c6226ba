"""A first turn with invented cards, whose texts are compiled."""

from datetime import date

from deckcheck.duel.compiler import compile_script
from deckcheck.duel.flow.engine import Duel
from deckcheck.duel.flow.priority import Priority, TriggerChoice
from deckcheck.duel.state.actions import Action, Verb
from deckcheck.duel.state.board import Asked, Board, Player
from deckcheck.duel.state.decisions import CardChoice, OptionChoice
from deckcheck.duel.terms import Moment, Place
from deckcheck.legality.formats import load_format

PLAY = load_format("tcg", date(2026, 10, 24)).play


def script(card, text="", scale=None):
    return compile_script(card, text, card.name.split()[:1], scale)


class Turn:
    """Each place holds cards, or pairs of a card and its text. A card's archetype is its first word."""

    def __init__(self, **places):
        self.player = Player(0, "A", Asked.NOT_TO_RESPOND)
        self.board = board = Board(PLAY, 0, (self.player, Player(1, "B", Asked.NEVER)))
        board.moment = Moment.MAIN_PHASE_1
        for name, cards in places.items():
            place = Place(name.replace("_", "-"))
            for zone, entry in enumerate(cards):
                card, *more = entry if isinstance(entry, tuple) else (entry,)
                piece = board.add(card, script(card, *more), self.player, place)
                piece.zone, piece.face_up = zone, place in (Place.MONSTER_ZONE, Place.GRAVEYARD)
        self.duel = Duel(board)

    def names(self, place):
        return sorted(piece.card.name for piece in self.player.piles[Place(place)])

    def offers(self, verb, name):
        actions = self.duel.legal_actions()
        own = (
            each for each in actions if each.verb == verb and self.board.pieces[each.card].card.name == name
        )
        return list(own)

    def play(self, verb, name, *answers, way=0):
        """Every trigger is used. An answer is an option, or the names of some cards; the first will do."""
        self.duel.play(self.offers(verb, name)[way])
        return self._answer(list(answers))

    def end(self):
        self.board.last_turn = self.board.turn
        self.duel.play(Action(Verb.PASS, 0))
        return self._answer([])

    def _answer(self, answers):
        while (decision := self.duel.decision) and not isinstance(decision, Priority):
            actions = self.duel.legal_actions()
            fitting = [each for each in actions if answers and self._says(decision, each) == answers[0]]
            if fitting:
                answers.pop(0)
            self.duel.play((fitting or actions)[-1 if isinstance(decision, TriggerChoice) else 0])
        assert answers == []
        return self

    def _says(self, decision, action):
        if isinstance(decision, CardChoice):
            return " + ".join(sorted(self.board.pieces[number].card.name for number in action.chosen))
        return action.option if isinstance(decision, OptionChoice) else None

"""Playing a scenario's actions, and saying of each what it did or why it is refused."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from deckcheck.core.errors import InputError
from deckcheck.core.message import NOTHING, Message
from deckcheck.core.phrases import located, sentences
from deckcheck.core.text import fold
from deckcheck.duel.flow.engine import Duel
from deckcheck.duel.flow.priority import Priority, Replay, TriggerChoice
from deckcheck.duel.mechanics.free_moves import ByHand
from deckcheck.duel.mechanics.timing import can_negate_summon
from deckcheck.duel.stage import PLAYERS, Stage, Written
from deckcheck.duel.state.actions import PRIORITY_ONLY, Action, Verb
from deckcheck.duel.state.board import LogEntry, Piece, Player, Window
from deckcheck.duel.state.decisions import CardChoice, Decision, OptionChoice, Purpose
from deckcheck.duel.state.rules import IllegalActionError, Refusal
from deckcheck.duel.steps.choosing import ANOTHER_CARD
from deckcheck.duel.terms import DAMAGE_STEP, Moment
from deckcheck.duel.wording import PASS, answer_text, describe, grounds_for

_WAITING = ("pass", "resolve", "advance")
_BATTLE_PHASE_OR_AFTER = (Moment.START_STEP, Moment.BATTLE_STEP, Moment.END_STEP, Moment.MAIN_PHASE_2)
_HAS_A_DEFAULT = (Purpose.POSITION, Purpose.ZONE, Purpose.INSTEAD)
_ANSWER_KEYS = {
    Purpose.COST: "cost",
    Purpose.TARGETS: "targets",
    Purpose.MATERIALS: "materials",
    Purpose.POSITION: "position",
    Purpose.ZONE: "zone",
}


@dataclass
class Ruled:
    """One action of the scenario, judged."""

    text: Message
    moment: Moment
    turn: int
    grounds: Message = NOTHING
    refusal: Refusal | None = None
    log: list[LogEntry] = field(default_factory=list)
    then: list[LogEntry] = field(default_factory=list)
    """What followed as the players passed, before the next action."""


class Referee:
    """Passes for the players wherever the scenario takes it for granted."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self.duel = Duel(stage.board())
        self.opening: list[LogEntry] = []
        """What follows from the position, before the first action."""
        self.steps: list[Ruled] = []
        self._told = len(self.duel.board.log)

    def play(self, steps: list[Written]) -> None:
        """A refused action changes nothing, and the next is played. At the end, what is pending resolves."""
        for index, step in enumerate(steps):
            try:
                self._rule_on(
                    step, must_finish=all(after["do"] != "choose" for after in steps[index + 1 : index + 2])
                )
            except InputError as error:
                raise error.at(f"$.actions[{index}]") from error
        self._pass_until_open()
        self._narrate()

    def _rule_on(self, step: Written, *, must_finish: bool) -> None:
        """`must_finish` is false if a `choose` follows, which may finish what this step starts."""
        while self.duel.decision and (action := self._taken_for_granted(self.duel.decision, step)):
            self.duel.play(action)
        self._narrate()
        board, played = self.duel.board, list(self.duel.history)
        ruled = Ruled(_waiting_text(step), board.moment, board.turn)
        self.steps.append(ruled)
        try:
            if step["do"] in _WAITING:
                self._wait(step, ruled)
            else:
                self._act(step, ruled, must_finish=must_finish)
        except IllegalActionError as error:
            ruled.refusal, ruled.grounds, ruled.log = error.refusal, NOTHING, []
            if self.duel.history != played:
                self.duel = Duel(self._stage.board())
                for action in played:
                    self.duel.play(action)
        ruled.log += self._news()

    def _news(self) -> list[LogEntry]:
        log = self.duel.board.log
        news, self._told = log[self._told :], len(log)
        return news

    def _narrate(self) -> None:
        (self.steps[-1].then if self.steps else self.opening).extend(self._news())

    def _taken_for_granted(self, decision: Decision, step: Written) -> Action | None:
        """What must have happened before the step, for it to mean anything."""
        do = step["do"]
        if isinstance(decision, CardChoice | OptionChoice):
            key = "cards" if isinstance(decision, CardChoice) else "option"
            is_answered = do == "choose" and key in step and decision.player is self._player(step)
            if isinstance(decision, OptionChoice) and decision.purpose in _HAS_A_DEFAULT:
                is_answered &= step.get("option") in (*decision.options, *decision.excluded)
            return None if is_answered else _obvious(decision)
        if isinstance(decision, TriggerChoice):
            is_meant = do == "activate" and any(link.piece in self._own(step) for link in decision.links)
            is_meant |= do == "pass" and not decision.are_mandatory
        elif isinstance(decision, Priority):
            is_meant = do in _WAITING or not self._comes_later(decision, step)
        else:
            is_meant = do in ("pass", "attack" if isinstance(decision, Replay) else "free-move")
        return None if is_meant else _idle(decision)

    def _comes_later(self, decision: Priority, step: Written) -> bool:
        board = decision.board
        if step["do"] == "choose":
            return not decision.is_open
        if step["do"] == "free-move":
            return any(link.piece.is_by_hand for link in board.chain)
        if board.window is Window.SUMMONING and not board.chain:
            pieces = self._own(step) if step["do"] == "activate" else []
            return not any(
                can_negate_summon(each, effect) for each in pieces for effect in each.script.activated
            )
        is_idle = board.window is Window.OPEN and not board.chain
        return step["do"] == "attack" and board.moment is Moment.START_STEP and is_idle

    def _own(self, step: Written) -> list[Piece]:
        copies = self._stage.copies(self.duel.board, step["card"])
        return [piece for piece in copies if piece.controller.name == step["player"]] or copies

    def _player(self, step: Written) -> Player:
        return self.duel.board.players[PLAYERS.index(step["player"])]

    def _act(self, step: Written, ruled: Ruled, *, must_finish: bool) -> None:
        duel, player = self.duel, self._player(step)
        if step["do"] != "surrender":
            self._hand_priority_to(player, ruled)
        action = duel.likeliest(self._readings(step, player))
        ruled.text = located(player.name, describe(duel.board, action))
        if refusal := duel.refusal(action):
            raise IllegalActionError(self._with_caveat(refusal, action))
        ruled.grounds = grounds_for(duel.board, action)
        duel.play(action)
        if action.verb is Verb.BATTLE and duel.decision:
            duel.play(_idle(duel.decision))
        self._answer(step, player, ruled, must_finish=must_finish and action.verb is not Verb.CHOOSE)

    def _hand_priority_to(self, player: Player, ruled: Ruled) -> None:
        decision = self.duel.decision
        if isinstance(decision, Priority) and decision.player is not player and not decision.closes:
            self.duel.play(Action(Verb.PASS, decision.player.number, option=PRIORITY_ONLY))
            ruled.log.append(
                LogEntry("pass", Message("{player} passes priority.", player=decision.player.name))
            )

    def _readings(self, step: Written, player: Player) -> Iterator[Action]:
        """The actions that the step may mean: one for each copy of its card, and each effect."""
        board, decision = self.duel.board, self.duel.decision
        action = Action(Verb(step["do"]), player.number, amount=step.get("amount", 0))
        action = action._replace(option=self._option(step, decision))
        if "cards" in step:
            action = action._replace(chosen=self._numbers(step["cards"], decision))
        if "target" in step:
            side = player.opponent if action.verb is Verb.ATTACK else player
            action = action._replace(target=self._stage.one_of(board, step["target"], side.monsters).number)
        if "card" not in step:
            yield action
            return
        for piece in self._own(step):
            count = len(piece.script.activated) if action.verb is Verb.ACTIVATE else 0
            for effect in [step["effect"] - 1] if "effect" in step else range(count or 1):
                yield action._replace(card=piece.number, effect=effect)

    def _option(self, step: Written, decision: Decision | None) -> str:
        """A card's name may be declared in any language, and an Attribute in any case."""
        option: str = step.get("option") or step.get("move", "")
        if not option or not isinstance(decision, OptionChoice) or option in decision.options:
            return option
        if ANOTHER_CARD in decision.options:
            name = fold(self._stage.card(option).name)
            return name if name in decision.options else ANOTHER_CARD
        return fold(option) if fold(option) in decision.options else option

    def _numbers(self, names: list[str | int | Written], decision: Decision | None) -> tuple[int, ...]:
        left = list(decision.candidates) if isinstance(decision, CardChoice) else []
        chosen = []
        for name in names:
            chosen.append(self._stage.one_of(self.duel.board, name, left))
            left = [piece for piece in left if piece is not chosen[-1]]
        return tuple(piece.number for piece in chosen)

    def _with_caveat(self, refusal: Refusal, action: Action) -> Refusal:
        piece = None if action.card is None else self.duel.board.pieces[action.card]
        if not piece or action.verb not in (Verb.ACTIVATE, Verb.SPECIAL_SUMMON, Verb.ATTACK):
            return refusal
        is_unscripted = piece.is_by_hand and not any(effect.text for effect in piece.script.effects)
        if is_unscripted and action.verb is not Verb.ATTACK:
            caveat = Message(
                "{card} has no script, so only the general rules were applied: its text may allow it.",
                card=piece.name,
            )
        elif piece.script.unread or piece.script.left_out:
            caveat = Message(
                "Part of the text of {card} is not played: that part may allow it.", card=piece.name
            )
        else:
            return refusal
        return refusal._replace(reason=sentences(refusal.reason, caveat))

    def _answer(self, step: Written, player: Player, ruled: Ruled, *, must_finish: bool) -> None:
        """Make the choices that come with the action."""
        answers = {purpose: step[key] for purpose, key in _ANSWER_KEYS.items() if key in step}
        while isinstance(choice := self.duel.decision, CardChoice | OptionChoice):
            if choice.purpose in answers:
                answer = answers.pop(choice.purpose)
                if isinstance(choice, CardChoice):
                    action = Action(Verb.CHOOSE, player.number, chosen=self._numbers(answer, choice))
                    ruled.text = sentences(ruled.text, answer_text(choice, action))
                else:
                    action = Action(Verb.CHOOSE, player.number, option=str(answer))
                self.duel.play(action)
            elif choice.purpose in _ANSWER_KEYS and (obvious := _obvious(choice)):
                self.duel.play(obvious)
            elif choice.purpose in _ANSWER_KEYS and (must_finish or answers):
                raise InputError(
                    Message("{player} must {choice}.", player=choice.player.name, choice=choice.prompt),
                    Message("Add `{key}`.", key=_ANSWER_KEYS[choice.purpose]),
                )
            else:
                break
        if answers and self.duel.decision:
            raise InputError(
                Message("this action asks for no `{key}`.", key=_ANSWER_KEYS[next(iter(answers))]),
                Message("Remove it."),
            )

    def _wait(self, step: Written, ruled: Ruled) -> None:
        decision = self.duel.decision
        if step["do"] == "resolve":
            self._pass_until_open()
        elif step["do"] == "advance":
            self._advance(Moment(step["to"]), step.get("turn"), ruled)
        elif "player" in step:
            self._hand_priority_to(self._player(step), ruled)
            self.duel.play(Action(Verb.PASS, self._player(step).number))
        else:
            self.duel.play(Action(Verb.PASS, decision.player.number if decision else 0))
            if isinstance(decision, Priority) and not decision.closes and self.duel.decision:
                self.duel.play(_idle(self.duel.decision))

    def _pass_until_open(self) -> None:
        while not self._is_open() and self._pass():
            pass

    def _advance(self, moment: Moment, turn: int | None, ruled: Ruled) -> None:
        board, called_on = self.duel.board, 0
        while board.moment is not moment or board.turn < (turn or 0):
            to_battle = Action(Verb.BATTLE, board.turn_player.number)
            is_missed = called_on == board.turn and board.moment is Moment.END_PHASE
            is_wanted = moment in _BATTLE_PHASE_OR_AFTER and board.turn >= (turn or 0)
            if is_wanted and not self.duel.refusal(to_battle):
                self.duel.play(to_battle)
                called_on = board.turn
            elif is_missed or (moment in DAMAGE_STEP and self._is_open()) or not self._pass():
                ruled.log += [
                    *self._news(),
                    LogEntry("stop", Message("The duel stops short of the {moment}.", moment=moment.label)),
                ]
                return

    def _is_open(self) -> bool:
        return isinstance(self.duel.decision, Priority) and self.duel.decision.is_open

    def _pass(self) -> bool:
        """False if the duel is over, or waits for a real choice."""
        decision = self.duel.decision
        if decision is None:
            return False
        action = _obvious(decision) if isinstance(decision, CardChoice | OptionChoice) else _idle(decision)
        if action:
            self.duel.play(action)
        return action is not None


def _idle(decision: Decision) -> Action:
    """Pass, or put the first mandatory trigger on the chain."""
    if isinstance(decision, Priority | Replay | ByHand):
        return Action(Verb.PASS, decision.player.number)
    return next(decision.actions())


def _obvious(choice: CardChoice | OptionChoice) -> Action | None:
    return next(choice.actions()) if choice.purpose in _HAS_A_DEFAULT or choice.is_forced else None


def _waiting_text(step: Written) -> Message:
    if step["do"] == "advance":
        moment = Moment(step["to"])
        if "turn" in step:
            return Message(
                "Both players pass until the {moment} of turn {turn}", moment=moment.label, turn=step["turn"]
            )
        return Message("Both players pass until the {moment}", moment=moment.label)
    if step["do"] == "resolve":
        return Message("Both players pass until nothing is pending")
    return located(step["player"], PASS) if "player" in step else Message("Both players pass")

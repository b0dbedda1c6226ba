"""Hands, trials and rulings in words, whatever the game."""

from collections.abc import Sequence

from deckcheck.app.playing.game import AnyDuel, Playthrough, Setup
from deckcheck.app.playing.rulings import Ruling
from deckcheck.app.playing.trials import Trials
from deckcheck.captions.boards.duel import listed_board
from deckcheck.captions.boards.sorciers import listed_table
from deckcheck.captions.chances import chance_text, percent, points_text
from deckcheck.catalog.vocabulary import KINDS
from deckcheck.core.card import Card
from deckcheck.core.deck import Deck
from deckcheck.core.message import NOTHING, Message, Plural, Prose, Word, shown, tr
from deckcheck.core.phrases import listed, sentences
from deckcheck.duel.flow.engine import Duel
from deckcheck.odds.chance import GoalResult
from deckcheck.sorciers.trials import TurnFigures

HAND_HEADERS = (Message("Card"), Message("Kind"), Message("Tags"))
RESULT_HEADERS = (Message("Goal"), Message("By your turn"), Word("goal", "Met"), Message("95% interval"))
FIGURE_HEADERS = (
    Message("Turn"),
    Message("Duels still on"),
    Message("Can cast a spell"),
    Message("Mana unused"),
    Message("Opponent has fallen"),
)


def deal_heading(setup: Setup, seed: int) -> Message:
    return Message("{title} (seed {seed})", title=setup.title, seed=seed)


def hand_rows(deck: Deck, hand: Sequence[Card]) -> list[tuple[object, ...]]:
    return [(card, _kind(card), ", ".join(sorted(deck.tags.get(card, ())))) for card in hand]


def _kind(card: Card) -> Prose:
    kind = card.columns.get("type", KINDS.get(card.kind, Word("kind of card", "Unknown")))
    cost = card.columns.get("cost")
    return Message("{kind}, cost {cost}", kind=kind, cost=cost) if cost else kind


def trials_heading(trials: Trials) -> Message:
    return Plural(
        "{title}: {count:,} game (seed {seed})",
        "{title}: {count:,} games (seed {seed})",
        trials.games,
        title=trials.setup.title,
        seed=trials.seed,
    )


def result_row(result: GoalResult) -> tuple[object, ...]:
    met = percent(result.chance.probability)
    low, high = map(percent, result.chance.interval)
    return (
        result.goal,
        result.turn,
        tr("at least {chance}", chance=met) if result.is_lower_bound else met,
        tr("{low} to {high}", low=low, high=high),
    )


def before_siding(result: GoalResult) -> Message:
    if result.before is None:
        return NOTHING
    return Message(
        "Before siding, with the same seeds: {chance}. The plan makes {points} points.",
        chance=chance_text(result.before),
        points=points_text(result.points),
    )


def figure_row(figures: TurnFigures) -> tuple[object, ...]:
    return (
        figures.turn,
        shown(figures.duels, ","),
        percent(figures.castable),
        shown(figures.unused_mana, ".2f"),
        percent(figures.opponent_fallen),
    )


def figures_summary(figures: Sequence[TurnFigures]) -> Message:
    if median := next((each.turn for each in figures if each.opponent_fallen >= 0.5), None):
        return Message("In half of the duels or more, the opponent has fallen by turn {turn}.", turn=median)
    return Plural(
        "In most duels, the opponent still stands after {count} turn.",
        "In most duels, the opponent still stands after {count} turns.",
        len(figures),
    )


def rules_used(ruling: Ruling) -> Message:
    return Message("{format} rules on {day}.", format=ruling.format.name, day=ruling.format.day)


def position_lines(duel: AnyDuel, waiting: Message = NOTHING) -> list[Message]:
    """The first says when it is, and what the duel is `waiting` for."""
    first, *rest = listed_board(duel) if isinstance(duel, Duel) else listed_table(duel)
    return [sentences(first, waiting), *rest]


def caveat(played: Playthrough) -> Message:
    cards = listed(played.unscripted)
    return Message("No script, so only the general rules apply: {cards}.", cards=cards) if cards else NOTHING


def verdict(played: Playthrough) -> Message:
    if not (refused := played.refusals):
        return Message("Every action is allowed.")
    return Plural(
        "{count} action refused: {steps}.",
        "{count} actions refused: {steps}.",
        len(refused),
        steps=listed(refused),
    )

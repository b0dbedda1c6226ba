"""Lines, and the trials that search for them, in words."""

from collections.abc import Iterator, Sequence

from deckcheck.app.playing.game import Setup
from deckcheck.app.playing.line_trials import Failure, LineTrials
from deckcheck.app.playing.lines import Interruption, Searched
from deckcheck.catalog.texts import GET_TEXTS
from deckcheck.core.card import Card
from deckcheck.core.message import NOTHING, Advice, Message, Plural
from deckcheck.core.phrases import Joined, sentences, series

_MOST_PAIRS = 10
_TRY_HARDER = Advice("more-effort", "A longer one may find more.")


def hand_line(searched: Searched) -> Message:
    blanks = Plural("{count} blank", "{count} blanks", searched.blanks)
    return Message("Hand: {cards}", cards=series([*searched.hand, *([blanks] if searched.blanks else [])]))


def verdict(searched: Searched) -> Message:
    goal, threat, plays = searched.goal, searched.threat, len(searched.steps)
    if not searched.found:
        none = Message("No line found for {goal}.", goal=goal)
        if threat:
            none = Message("No line found for {goal} through {card}.", goal=goal, card=threat)
        if searched.is_complete:
            return sentences(none, Message("The search was complete."))
        return sentences(none, Message("The search was not complete."), _TRY_HARDER)
    if not plays:
        return Message("The hand already meets {goal}.", goal=goal)
    if threat:
        return Plural(
            "A line for {goal} through {card}, in {count} play:",
            "A line for {goal} through {card}, in {count} plays:",
            plays,
            goal=goal,
            card=threat,
        )
    return Plural(
        "A line for {goal}, in {count} play:", "A line for {goal}, in {count} plays:", plays, goal=goal
    )


def stop_line(searched: Searched) -> Message:
    if searched.stopped_at is None:
        return NOTHING
    return Message(
        "This line gets there, but {card} stops it at step {step}:",
        card=searched.threat,
        step=searched.stopped_at,
    )


def interruption_heading(searched: Searched, interruption: Interruption) -> Message:
    return Message("If they use {card} at step {step}:", card=searched.threat, step=interruption.step)


def threat_note(searched: Searched) -> Message:
    if not (searched.found and searched.threat) or searched.interruptions:
        return NOTHING
    return Message("The opponent never gets to use {card}.", card=searched.threat)


def unread_note(setup: Setup, cards: Sequence[Card]) -> Message:
    note = Message("Not fully understood, so played in part or not at all: {cards}.", cards=series(cards))
    if cards and not setup.ground.catalog.has_texts:
        return sentences(Message("The cards' text is not installed."), GET_TEXTS, note)
    return note if cards else NOTHING


def trial_lines(trials: LineTrials) -> Iterator[Message]:
    """What starts the combo, and how far the rate can be trusted."""
    if trials.starters:
        yield Message("One-card starters: {cards}.", cards=series(trials.starters))
    else:
        yield Message("No card was found to get there alone.")
    if pairs := [Joined(" + ", pair) for pair in trials.pairs[:_MOST_PAIRS]]:
        more = len(trials.pairs) - len(pairs)
        rest = [Plural("{count} other pair", "{count} other pairs", more)] if more else []
        yield Message("Two-card starters: {pairs}.", pairs=series([*pairs, *rest]))
    if trials.cut:
        cut = Plural(
            "The rate is a lower bound: for {count:,} hand that failed, the search was not complete.",
            "The rate is a lower bound: for {count:,} hands that failed, the search was not complete.",
            trials.cut,
        )
        yield sentences(cut, _TRY_HARDER)
    elif trials.is_lower_bound:
        yield Message("The rate is a lower bound: some cards were not fully understood.")


def failure_line(failure: Failure) -> Message:
    return Message(
        "Game {game} (seed {seed}): {cards}", game=failure.game, seed=failure.seed, cards=series(failure.hand)
    )

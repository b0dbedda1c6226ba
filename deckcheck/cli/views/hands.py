"""Opening hands, and the results of goldfish trials."""

from deckcheck.app.playing.dealing import Hands
from deckcheck.app.playing.game import Setup
from deckcheck.app.playing.trials import Trials
from deckcheck.captions import playing
from deckcheck.cli.prose import wrapped
from deckcheck.cli.tables import table
from deckcheck.core.text import printable


def hands_text(setup: Setup, hands: Hands) -> str:
    parts = []
    for seed, hand in hands.items():
        cards = table(playing.HAND_HEADERS, playing.hand_rows(setup.deck, hand))
        parts.append(f"{printable(playing.deal_heading(setup, seed))}\n{cards}")
    return "\n\n".join(parts)


def trials_text(trials: Trials) -> str:
    parts = []
    if (figures := trials.figures) is not None:
        by_turn = table(playing.FIGURE_HEADERS, map(playing.figure_row, figures), right=range(5))
        parts.append(f"{by_turn}\n{printable(playing.figures_summary(figures))}")
    if trials.results:
        parts.append(table(playing.RESULT_HEADERS, map(playing.result_row, trials.results), right=(1, 2)))
    return "\n".join([printable(playing.trials_heading(trials)), "\n\n".join([*parts, wrapped(trials.note)])])

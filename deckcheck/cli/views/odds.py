"""The odds of a deck."""

from collections.abc import Iterable, Sequence

from deckcheck.captions import odds as words
from deckcheck.captions.chances import chance_text, method_text, percent
from deckcheck.captions.overview import Panel, panels
from deckcheck.cli.prose import wrapped
from deckcheck.cli.tables import Styled, coloured_points, table
from deckcheck.core.message import Message, shown
from deckcheck.core.phrases import series
from deckcheck.odds.openings import Opening
from deckcheck.odds.survey import GoalOdds, Survey

_NO_GOALS = Message("For the odds of a good hand, add a goal: --goal 'starter + extender or \"Card Name\"'")


def odds_text(survey: Survey) -> str:
    parts = [wrapped(words.title(survey))]
    notes = "\n".join(map(wrapped, words.method_notes(survey)))
    overview = [_panel_text(panel) for panel in panels(survey.overviews)]
    if survey.goals:
        parts += [
            _results_table(survey),
            notes,
            *(_copies_text(survey, odds) for odds in survey.goals),
            *overview,
        ]
    else:
        parts += [*overview, notes, _cards_table(survey)]
        parts += [*(_tags_table(each) for each in survey.openings if each.tags), wrapped(_NO_GOALS)]
    return "\n\n".join(filter(None, parts))


def _panel_text(panel: Panel) -> str:
    rows = [[label, copies, *map(percent, chances), cards] for label, copies, chances, cards in panel.rows]
    return f"{wrapped(panel.title)}\n{table(panel.headers, rows, right=range(1, len(panel.headers) - 1))}"


def _results_table(survey: Survey) -> str:
    rows: list[list[object]] = []
    for result in survey.results:
        row: list[object] = [result.goal, result.going.label, result.hand_size]
        if result.before:
            row += [chance_text(result.before), chance_text(result.chance), coloured_points(result.points)]
        else:
            row += [Styled(chance_text(result.chance), "bold")]
        rows.append([*row, method_text(result.chance)])
    headers = [words.GOAL, words.GOING, words.HAND, *words.chance_headers(survey), words.METHOD]
    return table(headers, rows, right=range(2, len(headers) - 1))


def _copies_text(survey: Survey, odds: GoalOdds) -> str:
    if not odds.copies:
        return wrapped(
            Message("{goal}: one copy fewer or more was not counted for this deck.", goal=odds.goal.name)
        )
    headers = words.copies_headers(odds)
    rows = [[*map(coloured_points, row), series(cards)] for row, cards in words.copy_points(odds).items()]
    grid = table([*headers, words.ALIKE_CARDS], rows, right=range(len(headers)))
    return f"{wrapped(words.copies_title(survey, odds))}\n{grid}"


def _cards_table(survey: Survey) -> str:
    rows: list[list[object]] = []
    for card in words.dealt_cards(survey):
        spreads = [opening.cards.get(card) for opening in survey.openings]
        # After siding, the copies may differ from one turn order to the other.
        copies = dict.fromkeys(str(spread.copies if spread else 0) for spread in spreads)
        rows.append(
            [card, " / ".join(copies), *(percent(each.at_least(1)) if each else "" for each in spreads)]
        )
    headers = [words.CARD, words.COPIES, *map(words.short_hand_label, survey.openings)]
    return _titled(words.CARDS_TITLE, headers, rows)


def _tags_table(opening: Opening) -> str:
    rows: list[list[object]] = [
        [
            words.tag_label(tag),
            spread.copies,
            shown(spread.average, ".2f"),
            percent(spread.at_least(1)),
            *(percent(chance) if chance else "" for chance in spread.exactly),
        ]
        for tag, spread in opening.tags.items()
    ]
    headers = [words.TAG, words.COPIES, words.AVERAGE, "1+", *range(opening.hand_size + 1)]
    return _titled(words.tags_title(opening), headers, rows)


def _titled(title: Message, headers: Sequence[object], rows: Iterable[Sequence[object]]) -> str:
    return f"{wrapped(title)}\n{table(headers, rows, right=range(1, len(headers)))}"

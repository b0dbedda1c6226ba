"""The odds of a deck, as a page with charts or as a workbook."""

from collections import Counter
from collections.abc import Iterable, Iterator

from deckcheck.captions import odds as words
from deckcheck.captions.chances import chance_text, method_text, percent, points_text
from deckcheck.captions.overview import panels
from deckcheck.core.message import Message, tr, worded
from deckcheck.core.phrases import located, sentences, series
from deckcheck.exports.pages import render
from deckcheck.exports.spreadsheets import SheetTable, Value, workbook_bytes
from deckcheck.odds.survey import Survey

PERCENT = "0.00%"
POINTS = "+0.00;-0.00;0.00"


def odds_page(survey: Survey) -> bytes:
    return render(
        "odds.html",
        title=Message("Opening odds: {deck}", deck=survey.deck.name),
        survey=survey,
        words=words,
        panels=panels(survey.overviews),
        notes=sentences(*words.method_notes(survey)),
        chance_text=chance_text,
        percent=percent,
        points_text=points_text,
        series=series,
    )


def odds_workbook(survey: Survey) -> bytes:
    goals = [_goals_table(survey), _copies_table(survey)] if survey.goals else []
    lines = [[note.worded()] for note in words.method_notes(survey)]
    notes = SheetTable(tr("Notes"), [words.title(survey).worded()], lines)
    return workbook_bytes([*goals, *_panel_tables(survey), _cards_table(survey), _tags_table(survey), notes])


REPORTS = {".html": odds_page, ".xlsx": odds_workbook}


def _goals_table(survey: Survey) -> SheetTable:
    rows = []
    for each in survey.goals:
        for result in each.results.values():
            chance, before = result.chance, result.before
            chances = (
                [before.probability, chance.probability, result.points] if before else [chance.probability]
            )
            method = (
                located(method_text(chance), chance_text(chance)) if chance.trials else method_text(chance)
            )
            rows.append(
                cells([result.goal, result.going.label, result.hand_size, *chances, method, each.goal.text])
            )
    chance_headers = words.chance_headers(survey)
    headers = cells([words.GOAL, words.GOING, words.HAND, *chance_headers, words.METHOD, tr("Definition")])
    return SheetTable(tr("Goals"), headers, rows, number_formats={3: PERCENT, 4: PERCENT, 5: POINTS})


def _panel_tables(survey: Survey) -> Iterator[SheetTable]:
    """Where the turn orders are sided apart, their panels share a name, and the sheets are numbered."""
    seen: Counter[Message] = Counter()
    for name, _, headers, rows in panels(survey.overviews):
        seen[name] += 1
        yield SheetTable(
            name.worded() + (f" {seen[name]}" if seen[name] > 1 else ""),
            cells(headers),
            [cells([label, copies, *chances, cards]) for label, copies, chances, cards in rows],
            number_formats=dict.fromkeys(range(2, len(headers) - 1), PERCENT),
        )


def _copies_table(survey: Survey) -> SheetTable:
    rows = [
        cells([each.goal.name, going.label, card, fewer, as_listed, more])
        for each in survey.goals
        for going, (as_listed, effects) in each.copies.items()
        for card, fewer, more in effects
    ]
    chances = [tr("One copy fewer"), tr("As listed"), tr("One copy more")]
    headers = cells([tr("Goal (no draw card played)"), words.GOING, words.CARD, *chances])
    return SheetTable(
        tr("Copies"), headers, rows, number_formats=dict.fromkeys(range(3, 6), PERCENT), filtered=3
    )


def _cards_table(survey: Survey) -> SheetTable:
    rows = [
        cells([card, opening.going.label, spread.copies, spread.at_least(1), spread.at_least(2)])
        for opening in survey.openings
        for card, spread in opening.cards.items()
    ]
    headers = cells([words.CARD, words.GOING, words.COPIES, _at_least(1), _at_least(2)])
    return SheetTable(tr("Cards"), headers, rows, number_formats={3: PERCENT, 4: PERCENT}, filtered=2)


def _tags_table(survey: Survey) -> SheetTable:
    rows = [
        cells(
            [
                words.tag_label(tag),
                each.going.label,
                spread.copies,
                spread.average,
                spread.at_least(1),
                *spread.exactly,
            ]
        )
        for each in survey.openings
        for tag, spread in each.tags.items()
    ]
    most = max(opening.hand_size for opening in survey.openings)
    counts = [tr("Exactly {count}", count=count) for count in range(most + 1)]
    headers = cells([words.TAG, words.GOING, words.COPIES, words.AVERAGE, _at_least(1), *counts])
    formats = {3: "0.00"} | dict.fromkeys(range(4, len(headers)), PERCENT)
    return SheetTable(tr("Tags"), headers, rows, number_formats=formats, filtered=2)


def _at_least(count: int) -> str:
    return tr("At least {count}", count=count)


def cells(values: Iterable[object]) -> list[Value]:
    """Numbers stay numbers, and all else is worded."""
    return [value if isinstance(value, int | float) else worded(value) for value in values]

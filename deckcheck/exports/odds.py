"""The odds of a deck, as a page with charts or as a workbook."""

from deckcheck.captions.chances import chance_text, percent, points_text
from deckcheck.cli.views import odds
from deckcheck.exports.pages import render
from deckcheck.exports.spreadsheets import Table, Value, workbook_bytes
from deckcheck.odds.survey import Survey

_PERCENT = "0.00%"
_POINTS = "+0.00;-0.00;0.00"


def odds_page(survey: Survey) -> bytes:
    return render(
        "odds.html",
        title=f"Opening odds: {survey.deck.name}",
        survey=survey,
        view=odds,
        chance_text=chance_text,
        percent=percent,
        points_text=points_text,
    )


def odds_workbook(survey: Survey) -> bytes:
    goals = [_goals_table(survey), _copies_table(survey)] if survey.goals else []
    notes = Table("Notes", [odds.title(survey)], [[note] for note in odds.method_notes(survey)])
    return workbook_bytes([*goals, _cards_table(survey), _tags_table(survey), notes])


REPORTS = {".html": odds_page, ".xlsx": odds_workbook}


def _goals_table(survey: Survey) -> Table:
    rows: list[list[Value]] = []
    for each in survey.goals:
        for result in each.results.values():
            chance, before = result.chance, result.before
            chances = (
                [before.probability, chance.probability, odds.gain(result)]
                if before
                else [chance.probability]
            )
            method = f"{chance.method}: {chance_text(chance)}" if chance.trials else chance.method
            rows.append([result.goal, result.going.value, result.hand_size, *chances, method, each.goal.text])
    headers = ["Goal", "Going", "Hand", *odds.chance_headers(survey), "Method", "Definition"]
    return Table("Goals", headers, rows, number_formats={3: _PERCENT, 4: _PERCENT, 5: _POINTS})


def _copies_table(survey: Survey) -> Table:
    rows: list[list[Value]] = [
        [each.goal.name, going.value, str(card), fewer, as_listed, more]
        for each in survey.goals
        for going, (as_listed, effects) in each.copies.items()
        for card, fewer, more in effects
    ]
    headers = ["Goal (no draw card played)", "Going", "Card", "One copy fewer", "As listed", "One copy more"]
    return Table("Copies", headers, rows, number_formats=dict.fromkeys(range(3, 6), _PERCENT), filtered=3)


def _cards_table(survey: Survey) -> Table:
    rows: list[list[Value]] = [
        [str(card), opening.going.value, spread.copies, spread.at_least(1), spread.at_least(2)]
        for opening in survey.openings
        for card, spread in opening.cards.items()
    ]
    headers = ["Card", "Going", "Copies", "At least 1", "At least 2"]
    return Table("Cards", headers, rows, number_formats={3: _PERCENT, 4: _PERCENT}, filtered=2)


def _tags_table(survey: Survey) -> Table:
    rows: list[list[Value]] = [
        [tag, opening.going.value, spread.copies, spread.average, spread.at_least(1), *spread.exactly]
        for opening in survey.openings
        for tag, spread in opening.tags.items()
    ]
    counts = range(max(opening.hand_size for opening in survey.openings) + 1)
    headers = ["Tag", "Going", "Copies", "Average", "At least 1", *(f"Exactly {count}" for count in counts)]
    formats = {3: "0.00"} | dict.fromkeys(range(4, len(headers)), _PERCENT)
    return Table("Tags", headers, rows, number_formats=formats, filtered=2)

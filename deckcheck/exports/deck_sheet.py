"""A deck as a CSV file, or as a workbook that a player can go on editing."""

from collections.abc import Sequence

from deckcheck.app.workspace import OpenDeck
from deckcheck.captions.check import card_status, rules_caption
from deckcheck.captions.decklist import type_of
from deckcheck.core.card import Card
from deckcheck.core.deck import Deck, Entry, Section
from deckcheck.core.finding import Finding, Severity, verdict_of
from deckcheck.core.message import Advice, Message
from deckcheck.core.phrases import Capitalized, sentences
from deckcheck.deckfiles.sheets import about, own
from deckcheck.deckfiles.wording.words import DESCRIPTIONS
from deckcheck.exports.plan_sheet import plans_table
from deckcheck.exports.spreadsheets import Colour, Formula, SheetTable, Value, csv_bytes, workbook_bytes

SEVERITY_COLOURS = {
    Severity.ERROR: Colour.RED,
    Severity.UNVERIFIED: Colour.YELLOW,
    Severity.WARNING: Colour.BLUE,
}


def deck_csv(deck: Deck) -> bytes:
    return csv_bytes(*_cards(deck))


def deck_workbook(opened: OpenDeck) -> bytes:
    deck, findings = opened.deck, opened.findings()
    goals = SheetTable(about.GOALS, about.GOAL_HEADERS, list(deck.goals.items()), number_formats={1: "@"})
    has_side = opened.format.sizes[Section.SIDE].most != 0
    plans = [plans_table(deck)] if has_side or deck.plans else []
    return workbook_bytes([_deck_table(opened, findings), *plans, goals, _about_table(opened, findings)])


def _cards(deck: Deck) -> tuple[list[Value], list[list[Value]]]:
    """A column of passcodes, and one of types, only where cards do not describe themselves."""
    entries = [(section, entry) for section in Section for entry in deck.entries(section)]
    described = [key for key in DESCRIPTIONS if any(key in entry.card.columns for _, entry in entries)]

    def details(entry: Entry) -> list[Value]:
        if described:
            return [entry.card.columns.get(key) for key in described]
        return [None if entry.passcode is None else f"{entry.passcode:08}", type_of(entry.card)]

    columns = ("section", "quantity", "name", *(described or ("passcode", "type")), "tags")
    headers: list[Value] = [own.HEADERS[column] for column in columns]
    rows: list[list[Value]] = [
        [
            section.short,
            entry.copies,
            entry.card.local_name or entry.card.name or (entry.card.reference if described else None),
            *details(entry),
            ", ".join(sorted(deck.tags.get(entry.card, ()))),
        ]
        for section, entry in entries
    ]
    return headers, rows


def _deck_table(opened: OpenDeck, findings: Sequence[Finding]) -> SheetTable:
    """The totals are in the frozen header, where they stay in sight and outlive any deleted row."""
    headers, rows = _cards(opened.deck)
    problems: dict[Card, list[Finding]] = {}
    for finding in findings:
        for card in finding.cards:
            problems.setdefault(card, []).append(finding)
    colours = {}
    for at, entry in enumerate(opened.deck.entries()):
        found = problems.get(entry.card, [])
        rows[at].append(card_status(entry.card, found))
        if found or not entry.card.is_known:
            colours[at] = SEVERITY_COLOURS[found[0].severity if found else Severity.UNVERIFIED]
    totals: list[Value] = []
    for section in Section:
        if opened.format.sizes[section].most != 0 or opened.deck.entries(section):
            totals += [own.total_header(section), Formula(f'=SUMIF(A:A,"{section.short.worded()}",B:B)')]
    return SheetTable(
        own.DECK,
        [*headers, own.STATUS, None, *totals],
        rows,
        colours,
        number_formats=dict.fromkeys(range(2, len(headers)), "@"),
        choices={0: [section.short for section in Section]},
        filtered=len(headers) + 1,
    )


def _about_table(opened: OpenDeck, findings: Sequence[Finding]) -> SheetTable:
    verdict = sentences(
        Capitalized(Message("{verdict} when written.", verdict=verdict_of(findings).label)),
        Advice("check-again", "After an edit, run deckcheck check on it."),
    )
    rows: list[list[Value]] = [
        [about.FORMAT, opened.deck.format],
        [Message("Checked by"), rules_caption(opened.judge.regulation)],
        [Message("Verdict"), verdict],
    ]
    colours = {len(rows) + at: SEVERITY_COLOURS[finding.severity] for at, finding in enumerate(findings)}
    rows += [[Capitalized(finding.severity.label), finding.message] for finding in findings]
    return SheetTable(about.ABOUT, [about.NAME, opened.deck.name], rows, colours, widest=100)

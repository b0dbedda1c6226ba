"""A row a card, with a column that says whose it is."""

from collections.abc import Collection, Iterator, Sequence
from functools import partial
from itertools import groupby

from deckcheck.core.text import fold
from deckcheck.deckfiles.decklist import Use
from deckcheck.deckfiles.ledger.pages import Page, Row, margin, revealed
from deckcheck.deckfiles.players.entrant import Entrant, player_columns, said
from deckcheck.deckfiles.sheets.bands import SAMPLE, is_header
from deckcheck.deckfiles.sheets.contents import Column, Content, content_of
from deckcheck.deckfiles.wording.entries import FEW_COPIES, read_name
from deckcheck.deckfiles.wording.headers import header_of, header_word
from deckcheck.deckfiles.wording.names import Names
from deckcheck.deckfiles.wording.numbers import count_in
from deckcheck.deckfiles.wording.words import NAMES, PLAYERS, Header

Player = tuple[str, str]
"""A name and an id."""

_DECK_NUMBERS = ("deckid", "deckname", "nomdudeck")
_MOST_IN_A_DECK = 120
_MOST_COLUMNS = 60


def by_column(
    page: Page, names: Names, least: int, known: Collection[str]
) -> tuple[list[Entrant], list[Row]]:
    """The entrants, and the rows that are nobody's. No word splits a deck unless the cards agree.

    `known` are the players of earlier sheets, folded.
    """
    header = next(
        (row for row in page.rows[:50] if len(row.cells) < _MOST_COLUMNS and is_header(row, names)),
        Row(0, {}),
    )
    body = [row for row in page.rows if row.number > header.number and row.cells != header.cells]
    sample = [row for row in body[:SAMPLE] if len(row.cells) < _MOST_COLUMNS]
    numbers = sorted({number for row in sample for number in row.cells})[:_MOST_COLUMNS]
    players, ids = player_columns(header.cells, PLAYERS)
    if len(numbers) < 2 or not (players or known or len(body) > least * 0.6):
        return [], []
    columns = [Column(number, header.cells.get(number, ""), sample, names) for number in numbers]
    table = _Table(columns, names, least)
    free = [column for column in columns if table.could_name_players(column)]
    players = [column.number for column in free if column.number in players]
    named = [column.number for column in free if header_word(column.title) in _DECK_NUMBERS]
    parts = player_columns(header.cells, NAMES)[0]
    parts = [column.number for column in free if column.number in parts]
    singles = [[number] for number in dict.fromkeys([*named, *(each.number for each in free)])]
    choices = [players] if players else [parts, *singles] if len(parts) > 1 else singles
    for chosen in choices:
        others = [
            number for number in ids if number not in chosen and any(each.number == number for each in free)
        ]
        runs = list(_runs(sample, chosen, others))
        is_known = sum(fold(name) in known for (name, _), _ in runs if name) * 2 > len(runs)
        if is_known or table.holds_decks(
            runs,
            is_said=bool(players) or chosen[0] in named,
            is_cut=len(body) > SAMPLE,
        ):
            decks = _decks(list(_runs(body, chosen, others)), least)
            entrants = [
                Entrant(
                    name or f"row {rows[0].number}",
                    number,
                    page.place(rows[0].number, chosen[0]),
                    partial(_pages, page, header, rows, [*chosen, *others]),
                )
                for (name, number), rows in decks
            ]
            return entrants, [row for row in page.rows[:50] if row.number < header.number]
    return [], []


class _Table:
    def __init__(self, columns: Sequence[Column], names: Names, least: int) -> None:
        self._names, self._least = names, least
        self._cards = max(
            columns,
            key=lambda column: (
                column.share(Content.CARD, Content.CODE) * column.filled,
                header_word(column.title) not in NAMES,
                header_of(column.title) is Header.NAME,
            ),
        )
        counts = [column for column in columns if column.is_numeric and max(column.counts.values()) <= 99]
        small = [
            column
            for column in counts
            if sum(count <= FEW_COPIES for count in column.counts.values()) > 0.8 * len(column.counts)
        ]
        small.sort(
            key=lambda column: (
                header_of(column.title) is not Header.QUANTITY,
                abs(column.number - self._cards.number),
            )
        )
        self._counts = small[0] if small else None

    def could_name_players(self, column: Column) -> bool:
        """It has a few values, each for many rows, and they are no cards or sections."""
        values = set(column.texts.values())
        is_few = 0 < len(values) <= max(1, len(self._cards.texts) / 5) or header_word(column.title) in PLAYERS
        cards = sum(content_of(self._names, value) in (Content.CARD, Content.CODE) for value in values)
        is_other = header_of(column.title) in (
            Header.QUANTITY,
            Header.OWNED,
            Header.DETAIL,
            Header.TYPE,
            Header.RARITY,
        )
        return (
            column not in (self._cards, self._counts)
            and bool(values)
            and is_few
            and cards <= max(1, len(values) / 4)
            and column.contents[Content.HEADING] * 2 < len(column.texts)
            and not is_other
        )

    def holds_decks(self, runs: Sequence[tuple[Player, list[Row]]], *, is_said: bool, is_cut: bool) -> bool:
        sizes: dict[Player, int] = {}
        for player, rows in runs:
            sizes[_key(player)] = sizes.get(_key(player), 0) + sum(map(self._main_copies, rows))
        wholes = sum(0.9 * self._least <= size <= _MOST_IN_A_DECK for size in sizes.values())
        if not is_said:
            return wholes > 1 and wholes >= 0.8 * (len(sizes) - is_cut)
        is_one_deck = 0.9 * self._least <= sum(sizes.values()) < 1.8 * self._least and not wholes
        return len(sizes) == 1 or not is_one_deck

    def _main_copies(self, row: Row) -> int:
        if (text := row.cells.get(self._cards.number)) is None:
            return 0
        entry = read_name(self._names, revealed(text))
        count = count_in(row.cells.get(self._counts.number, "")) if self._counts else None
        return 0 if entry.card and entry.card.is_extra_deck_monster else count or entry.line.copies


def _runs(
    body: Sequence[Row], names: Sequence[int], ids: Sequence[int]
) -> Iterator[tuple[Player, list[Row]]]:
    """A name may be written once, above its cards or in a merged cell."""
    player = ("", "")

    def player_of(row: Row) -> Player:
        nonlocal player
        name, number = said(row, names), said(row, ids)
        if name and (name != player[0] or number):
            player = name, number
        return player

    return ((each, list(rows)) for each, rows in groupby(body, player_of))


def _decks(runs: Sequence[tuple[Player, list[Row]]], least: int) -> list[tuple[Player, list[Row]]]:
    """A player's rows may be scattered, or the player may have sent a second list."""
    is_in_order = len(runs) <= 1.5 * len({_key(player) for player, _ in runs})
    decks: list[tuple[Player, list[Row]]] = []
    latest: dict[Player, list[Row]] = {}
    for player, rows in runs:
        earlier = latest.get(_key(player))
        is_again = earlier is not None and is_in_order and min(len(earlier), len(rows)) > least / 3
        if earlier is None or (
            is_again and len({*map(_text, earlier)} & {*map(_text, rows)}) * 3 > len(rows)
        ):
            latest[_key(player)] = rows
            decks.append((player, rows))
        else:
            earlier += rows
    return decks


def _text(row: Row) -> str:
    return row.text


def _pages(page: Page, header: Row, rows: Sequence[Row], own: Sequence[int]) -> list[Page]:
    """The rows close up, so that other players' leave no gaps."""
    details = [(page.place(rows[0].number, at), text) for at, text in rows[0].cells.items() if at in own]
    kept = page.having(
        Row(row.number, {at: text for at, text in row.cells.items() if at not in own})
        for row in (header, *rows)
    )
    kept = kept if kept.shown().rows[1:] else kept.shown(with_hidden=True)
    return [margin(details, Use.PLAYER), kept]


def _key(player: Player) -> Player:
    return fold(player[0]) or player[0], player[1]

"""The roster: who has registered, whether or not they have sent a list."""

import re
from collections.abc import Mapping, Sequence

from deckcheck.app.desk.answers import ADDRESS
from deckcheck.app.desk.events import changing
from deckcheck.app.desk.names import name_key, tidy, word_set
from deckcheck.app.desk.players import Directory
from deckcheck.app.events.players import id_key
from deckcheck.app.sources import File, Upload
from deckcheck.app.workspace import Workspace
from deckcheck.core.errors import InputError
from deckcheck.core.limits import Limit
from deckcheck.core.message import Message
from deckcheck.core.text import fold
from deckcheck.deckfiles import kinds
from deckcheck.deckfiles.ledger.pages import Row, Shape, revealed
from deckcheck.deckfiles.players.entrant import player_columns, said
from deckcheck.deckfiles.wording.words import NAMES, PLAYERS, TOTALS, words_of
from deckcheck.library.events.records import Player, RosterEntry

_ENTRIES = Limit(100_000, Message("100,000 players on a roster"))
_ROWS_OF_A_HEAD = 6
_NAMES_TRIED = 20
_SHORTEST_ID = 4
_FEWEST_ON_A_LINE = 3
_ONE_A_LINE = Message("Write a name on each line.")
_GROUPED_ID = re.compile(r"\b\d{2,4}(?:[ .-]\d{2,4}){2,4}\b")


def set_roster(workspace: Workspace, name: str, source: File | Upload) -> list[RosterEntry]:
    """In place of any that the event had."""
    data = source.read()
    try:
        entries = read_roster(data)
        _refuse_a_deck(entries, workspace)
    except InputError as error:
        raise error.at(source.label) from error
    with changing(workspace, name) as event:
        event.replace_roster(entries)
    return entries


def read_roster(data: bytes) -> list[RosterEntry]:
    """A name a line, or a sheet with a column of names, and perhaps of ids and addresses."""
    try:
        loaded = kinds.load(data).pages
    except InputError as error:
        raise InputError(error.problem, _ONE_A_LINE) from error
    pages = [page.rows for page in loaded if page.rows and page.shape is not Shape.MARGIN]
    _ENTRIES.enforce(sum(map(len, pages)))
    pages = [[row for row in rows if not _is_no_person(row)] for rows in pages]
    headed = [(rows, header) for rows in pages if (header := _header_of(rows))]
    titled = next(filter(None, (_under(header, rows) for rows, header in headed)), [])
    found = titled if headed else [_by_content(row) for rows in pages[:1] for row in _one_a_row(rows)]
    people: dict[tuple[str, str], tuple[str, str, str]] = {}
    for name, player_id, address in found:
        if name := tidy(name or address or player_id):
            people.setdefault((name_key(name), id_key(player_id)), (name, tidy(player_id), address))
    if not people:
        raise InputError(Message("it names no player."), _ONE_A_LINE)
    return [RosterEntry(number, *person) for number, person in enumerate(people.values(), start=1)]


def on_the_roster(
    roster: Sequence[RosterEntry], players: Mapping[int, Player], directory: Directory
) -> dict[int, RosterEntry]:
    """By player. Ids decide first, then names, in which the surname may come first or last."""
    found: dict[int, RosterEntry] = {}
    left = []
    for entry in roster:
        if (
            not (player := directory.with_id(entry.player_id))
            or found.setdefault(player.number, entry) != entry
        ):
            left.append(entry)
    by_words: dict[str, list[Player]] = {}
    for player in players.values() if left else ():
        by_words.setdefault(word_set(player.name), []).append(player)
    for entry in left:
        for player in directory.named(entry.name) or by_words.get(word_set(entry.name), []):
            if player.number not in found and not (id_key(player.player_id) and id_key(entry.player_id)):
                found[player.number] = entry
                break
    return found


def entry_named(roster: Sequence[RosterEntry], text: str) -> RosterEntry | None:
    """By name or id; or by a name that only one entry has, however it is written."""
    exact = [each for each in roster if text and text in (each.name, each.player_id)]
    alike = [
        each
        for each in roster
        if name_key(each.name) == name_key(text) or word_set(each.name) == word_set(text)
    ]
    return exact[0] if exact else alike[0] if len(alike) == 1 else None


def _refuse_a_deck(entries: Sequence[RosterEntry], workspace: Workspace) -> None:
    names = [entry.name for entry in entries[:_NAMES_TRIED]]
    if 2 * sum(bool(workspace.reader.names.exact_mentions(name)) for name in names) > max(len(names), 4):
        raise InputError(Message("it names cards, and not players."), _ONE_A_LINE)


def _is_no_person(row: Row) -> bool:
    """A chat's code fence, `Total: 64`, or `Registered:` on its own."""
    words = words_of(row.text)
    is_total = 0 < len(words) < 3 and words[0] in TOTALS and (words[0].startswith("total") or ":" in row.text)
    is_label = len(row.cells) == 1 and row.text.endswith(":")
    return row.text.startswith("```") or is_label or (is_total and any(map(str.isdecimal, row.text)))


def _one_a_row(rows: Sequence[Row]) -> Sequence[Row]:
    """`Ann Lee, Bob Ray, Cy Young`, all on one line."""
    names = [name for row in rows[:1] for text in row.cells.values() for name in re.split("[,;]", text)]
    if len(rows) == 1 and sum(len(name.split()) > 1 for name in names) >= _FEWEST_ON_A_LINE:
        return [Row(1, {0: name}) for name in names]
    return rows


def _header_of(rows: Sequence[Row]) -> Row | None:
    # `Player 1` is no header, and neither is a title above one.
    heads = [
        row for row in rows[:_ROWS_OF_A_HEAD] if not any(map(str.isdecimal, row.text)) and "@" not in row.text
    ]
    headers = [row for row in heads if any(player_columns(row.cells, PLAYERS | NAMES))]
    if not headers:
        return None
    header = max(headers, key=lambda row: len(row.cells))
    is_a_name = len(header.cells) == 1 and header.number != rows[0].number and len(header.text.split()) > 1
    return None if is_a_name else header


def _under(header: Row, rows: Sequence[Row]) -> list[tuple[str, str, str]]:
    body = [row for row in rows if row.number > header.number and row.cells != header.cells]
    if len(header.cells) == 1:
        return list(map(_by_content, body))
    filled = {
        column: text for column, text in header.cells.items() if any(column in row.cells for row in body)
    }
    names, ids = player_columns(filled, PLAYERS | NAMES)
    only_numbers_rows = all(said(row, ids) == str(number) for number, row in enumerate(body, start=1))
    if only_numbers_rows and fold(said(header, ids)) == "id":
        ids = []
    return [(said(row, names), said(row, ids), _by_content(row)[2]) for row in body]


def _by_content(row: Row) -> tuple[str, str, str]:
    """`Jean Dupont, 0123456789, jean@example.org`, in cells or not, perhaps after its number in the list."""
    texts = (_GROUPED_ID.sub(_ungrouped, revealed(text)[:500]) for text in row.cells.values())
    words = [word for text in texts for word in text.replace(",", " ").split()]
    if len(words) > 1 and (words[0] in "-*•" or _is_rank(words[0])):
        words = words[1:]
    bare = [word.strip("()<>[];#") for word in words]
    address = next(filter(ADDRESS.fullmatch, bare), "")
    is_long = len(words) - bool(address) > 2 or len(row.cells) > 1
    shortest = _SHORTEST_ID if is_long else 2 * _SHORTEST_ID
    player_id = next((word for word in reversed(bare) if word.isdecimal() and len(word) >= shortest), "")
    name = [word for word, text in zip(words, bare, strict=True) if text not in (address, player_id, "")]
    return " ".join(name).strip(" ;-"), player_id, address


def _ungrouped(found: re.Match[str]) -> str:
    """`0123-456-789`, but no date."""
    digits = fold(found[0])
    return digits if len(digits) > 2 * _SHORTEST_ID else found[0]


def _is_rank(word: str) -> bool:
    number = word.rstrip(".)")
    return number.isdecimal() and (number != word or len(number) < _SHORTEST_ID)

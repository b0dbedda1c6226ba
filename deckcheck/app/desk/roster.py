"""The roster: who has registered, whether or not they have sent a list."""

from collections.abc import Iterator, Mapping, Sequence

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
from deckcheck.deckfiles import kinds
from deckcheck.deckfiles.ledger.pages import Row, Shape, revealed
from deckcheck.deckfiles.players.entrant import player_columns, said
from deckcheck.deckfiles.wording.words import NAMES, PLAYERS
from deckcheck.library.events.records import Player, RosterEntry

_ENTRIES = Limit(100_000, Message("100,000 players on a roster"))
_ROWS_OF_A_HEAD = 6
_SHORTEST_ID = 4


def set_roster(workspace: Workspace, name: str, source: File | Upload) -> list[RosterEntry]:
    """In place of any that the event had."""
    data = source.read()
    try:
        entries = read_roster(data)
    except InputError as error:
        raise error.at(source.label) from error
    with changing(workspace, name) as event:
        event.replace_roster(entries)
    return entries


def read_roster(data: bytes) -> list[RosterEntry]:
    """A name a line, or a sheet with a column of names, and perhaps of ids and addresses."""
    pages = [page.rows for page in kinds.load(data).pages if page.rows and page.shape is not Shape.MARGIN]
    _ENTRIES.enforce(sum(map(len, pages)))
    titled = next(filter(None, (list(_under_a_header(rows)) for rows in pages)), [])
    found = titled or [_by_content(row) for rows in pages[:1] for row in rows]
    people: dict[tuple[str, str], tuple[str, str, str]] = {}
    for name, player_id, address in found:
        if name := tidy(name or address or player_id):
            people.setdefault((name_key(name), id_key(player_id)), (name, tidy(player_id), address))
    if not people:
        raise InputError(Message("it names no player."), Message("Write a name on each line."))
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


def _under_a_header(rows: Sequence[Row]) -> Iterator[tuple[str, str, str]]:
    # `Player 1` is no header, and neither is a title above one.
    heads = [
        row for row in rows[:_ROWS_OF_A_HEAD] if not any(map(str.isdecimal, row.text)) and "@" not in row.text
    ]
    headers = [row for row in heads if any(player_columns(row.cells, PLAYERS | NAMES))]
    if not headers:
        return
    header = max(headers, key=lambda row: len(row.cells))
    if len(header.cells) == 1 and header.number != rows[0].number and len(header.text.split()) > 1:
        return
    names, ids = player_columns(header.cells, PLAYERS | NAMES)
    for row in rows:
        if row.number > header.number and row.cells != header.cells:
            name, player_id, address = _by_content(row)
            if len(header.cells) == 1:
                yield name, player_id, address
            else:
                yield said(row, names), said(row, ids), address


def _by_content(row: Row) -> tuple[str, str, str]:
    """`Jean Dupont, 0123456789, jean@example.org`, in cells or not, perhaps after its number in the list."""
    words = [word for text in row.cells.values() for word in revealed(text)[:500].replace(",", " ").split()]
    if len(words) > 1 and (words[0] in "-*•" or _is_rank(words[0])):
        words = words[1:]
    bare = [word.strip("()<>[];#") for word in words]
    address = next(filter(ADDRESS.fullmatch, bare), "")
    is_long = len(words) - bool(address) > 2 or len(row.cells) > 1
    shortest = _SHORTEST_ID if is_long else 2 * _SHORTEST_ID
    player_id = next((word for word in reversed(bare) if word.isdecimal() and len(word) >= shortest), "")
    name = [word for word, text in zip(words, bare, strict=True) if text not in (address, player_id, "")]
    return " ".join(name).strip(" ;-"), player_id, address


def _is_rank(word: str) -> bool:
    number = word.rstrip(".)")
    return number.isdecimal() and (number != word or len(number) < _SHORTEST_ID)

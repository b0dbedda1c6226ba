"""What each column of a table holds: by its header where it has one, and else by its content."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from itertools import pairwise

from deckcheck.catalog import Catalog
from deckcheck.deckfiles.entries import read_entry
from deckcheck.deckfiles.headings import groups_in, read_heading
from deckcheck.deckfiles.numbers import SET_CODE, count_in, passcode_in
from deckcheck.deckfiles.outline import SECTIONS
from deckcheck.deckfiles.sheets.grid import Row, Sheet
from deckcheck.deckfiles.words import DESCRIPTIONS, HEADERS, VAGUE_QUANTITIES, Group, Role, words_of
from deckcheck.errors import InputError
from deckcheck.text import fold

_SAMPLE = 300
_LARGEST_COUNT = 999
_SMALLEST_USUAL_PASSCODE = 100_000
_TELLING = {word for role in (Role.NAME, Role.QUANTITY, Role.PASSCODE) for word in HEADERS[role]}
_TELLING |= {"id", "ids", "cardid", "code", "setcode", "cardnumber", "cardcode"}
_WORDS = {word for words in (*HEADERS.values(), VAGUE_QUANTITIES) for word in words}


class Content(Enum):
    COUNT = auto()
    NUMBER = auto()
    SET_CODE = auto()
    HEADING = auto()
    TEXT = auto()


@dataclass(frozen=True)
class Columns:
    roles: Mapping[Role, int]
    codes: Sequence[int]
    """Of passcodes and set codes."""
    counts: Mapping[int, Group | None]
    """One column of quantities, or one for each section."""
    unread: Sequence[int]
    """Columns of text that nothing explains, and in which a card would be lost."""
    unread_counts: Mapping[int, bool]
    """Columns of small numbers under a header that is not known, and whether each looks like copies."""
    ticked: Sequence[int]
    """Columns such as `Side?`, whose marks do not say how many copies they mean."""

    @property
    def last(self) -> int:
        return max([*self.roles.values(), *self.codes, *self.counts], default=0)


@lru_cache(maxsize=4096)
def content_of(text: str) -> Content:
    if (count := count_in(text)) is not None and count <= _LARGEST_COUNT:
        return Content.COUNT
    if count is not None or passcode_in(text) is not None:
        return Content.NUMBER
    if SET_CODE.fullmatch(text):
        return Content.SET_CODE
    return Content.HEADING if read_heading(text) else Content.TEXT


@lru_cache(maxsize=4096)
def header_word(text: str) -> str:
    """`Card name (EN)` is `cardname`."""
    return fold(text.partition("(")[0][:80]) or text


def group_of(text: str) -> Group | None:
    """The group that a cell starts."""
    heading = read_heading(text)
    return heading.group if heading and not heading.is_total else None


def is_label(text: str) -> bool:
    return header_word(text) in _WORDS or group_of(text) is not None


def labels_in(row: Row) -> int:
    return sum(map(is_label, row.cells.values()))


def is_header(row: Row) -> bool:
    """A form's `Name: | Player 1` is none."""
    texts = row.cells.values()
    if not any(header_word(text) in _TELLING for text in texts):
        return False
    numbers = sum(content_of(text) in (Content.COUNT, Content.NUMBER) for text in texts)
    is_form = any(text.endswith(":") for text in texts) and labels_in(row) < len(texts)
    return not is_form and (not numbers or labels_in(row) > numbers + 1)


def find_header(rows: Sequence[Row]) -> Row | None:
    headers = [row for row in rows[:_SAMPLE] if is_header(row)]
    return next((row for row in headers if labels_in(row) > 1), headers[0] if headers else None)


class Profile:
    """The content of each column, judged from the first rows."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self.texts: dict[int, list[str]] = {}
        for row in rows[:_SAMPLE]:
            for column, text in row.cells.items():
                self.texts.setdefault(column, []).append(text)
        self.contents = {column: _usual_content(texts) for column, texts in sorted(self.texts.items())}

    @property
    def height(self) -> int:
        """The cells of the fullest column."""
        return max(map(len, self.texts.values()), default=0)

    def holding(self, content: Content) -> list[int]:
        return [column for column, usual in self.contents.items() if usual is content]

    def repeats(self, column: int) -> bool:
        """Whether it has a few values, each for many rows, as a column of players does."""
        return 1 < len(set(self.texts.get(column, ()))) <= self.height / 5

    def has_quantities(self, column: int) -> bool:
        """Small numbers that do not just number the rows."""
        if self.contents.get(column) is not Content.COUNT:
            return False
        counts = [count for count in map(count_in, self.texts[column]) if count is not None]
        steps = [after - before for before, after in pairwise(counts)]
        return len(steps) < 3 or steps.count(1) < 0.8 * len(steps)

    def has_copies(self, column: int) -> bool:
        """Unlike Levels or prices, a deck's quantities are 1, 2 or 3."""
        counts = set(map(count_in, self.texts[column]))
        return counts != {1} and counts <= {1, 2, 3}

    def has_ticks(self, column: int) -> bool:
        """`x`, `yes` or `FALSE`."""
        return self.contents.get(column) is Content.TEXT and all(
            len(text) <= 5 for text in self.texts[column]
        )

    def has_codes(self, column: int) -> bool:
        """Set codes, or numbers too large to be a shop's or a program's own."""
        texts = self.texts.get(column, ())
        codes = [
            SET_CODE.fullmatch(text) or (passcode_in(text) or 0) >= _SMALLEST_USUAL_PASSCODE for text in texts
        ]
        return any(codes) and (
            self.contents[column] is not Content.TEXT or any(map(SET_CODE.fullmatch, texts))
        )

    def groups(self, column: int) -> set[Group | None]:
        return set(map(group_of, self.texts.get(column, ())))

    def holds_cards(self, column: int, catalog: Catalog) -> bool:
        """More than a player who is named after a card."""
        texts = set(self.texts[column])
        return sum(bool(catalog.by_name(text).cards) for text in texts) > max(1, len(texts) / 4)

    def cards_in(self, column: int, catalog: Catalog) -> int:
        return sum(read_entry(text, catalog).is_known for text in self.texts[column])


def find_columns(sheet: Sheet, header: Row | None, body: Sequence[Row], catalog: Catalog) -> Columns:
    profile = Profile(body)
    titles = header.cells if header else {}
    words = {column: header_word(text) for column, text in titles.items()}
    roles = _by_header(titles, words, profile)
    bare = [column for column in profile.contents if column not in titles]
    codes = [column for column, word in words.items() if word in HEADERS[Role.PASSCODE]]
    codes += filter(profile.has_codes, _headed(words, HEADERS[Role.CODE]))
    # A column under a heading, as `Monsters`, holds that group's cards or their quantities.
    grouped = {column: group for column, text in titles.items() if (group := group_of(text))}
    texts = [column for column in profile.holding(Content.TEXT) if column not in (*roles.values(), *codes)]
    suspects = [
        column for column in texts if column in (*bare, *grouped) or words[column] in HEADERS[Role.NAME]
    ]
    if Role.NAME not in roles and (choices := suspects or ([] if codes else texts)):
        roles[Role.NAME] = max(
            choices, key=lambda column: (profile.cards_in(column, catalog), len(set(profile.texts[column])))
        )
    if not codes and (not header or Role.NAME not in roles):
        codes = [column for column in bare if profile.has_codes(column) and column not in roles.values()]
    if Role.SECTION not in roles:
        others = [column for column in profile.holding(Content.HEADING) if column != roles.get(Role.NAME)]
        if labels := [column for column in others if profile.groups(column) & SECTIONS.keys()]:
            roles[Role.SECTION] = labels[0]
    taken = (*roles.values(), *codes)
    free = [column for column in profile.contents if column not in taken and profile.has_quantities(column)]
    sections = {at: group for at, text in titles.items() if at not in codes and (group := _section_in(text))}
    counts = _counts_by_section(sheet, header, roles, sections, profile) or _counts(
        sheet, header, roles, grouped, free, profile
    )
    return Columns(
        roles,
        codes,
        counts,
        unread=[column for column in suspects if column != roles.get(Role.NAME)],
        unread_counts={} if counts else {column: profile.has_copies(column) for column in free},
        ticked=[column for column in sections if column not in taken and profile.has_ticks(column)],
    )


def _by_header(titles: Mapping[int, str], words: Mapping[int, str], profile: Profile) -> dict[Role, int]:
    usual = profile.contents.get
    choices = {
        role: _headed(words, HEADERS[role]) for role in (Role.NAME, Role.QUANTITY, Role.TAGS, *DESCRIPTIONS)
    }
    choices[Role.NAME] = [column for column in choices[Role.NAME] if usual(column) is not Content.COUNT]
    phrases = [at for at, text in titles.items() if set(words_of(text)) & set(HEADERS[Role.QUANTITY])]
    choices[Role.QUANTITY] += filter(profile.has_quantities, _headed(words, VAGUE_QUANTITIES) + phrases)
    # `Deck` may give the deck's name, and `Type` the card's.
    choices[Role.SECTION] = [
        column
        for column in _headed(words, HEADERS[Role.SECTION])
        if profile.groups(column) & SECTIONS.keys() or (words[column] == "section" and usual(column))
    ]
    return {role: columns[0] for role, columns in choices.items() if columns}


def _section_in(title: str) -> Group | None:
    """`Side`, `Side Qty`, `In the Side Deck?`."""
    named = {group_of(title), *groups_in(title)} & SECTIONS.keys()
    return named.pop() if len(named) == 1 else None


def _counts_by_section(
    sheet: Sheet,
    header: Row | None,
    roles: Mapping[Role, int],
    sections: Mapping[int, Group],
    profile: Profile,
) -> dict[int, Group | None]:
    if header is None or not any(map(profile.has_quantities, sections)):
        return {}
    counts = {at: group for at, group in sections.items() if profile.contents.get(at) is Content.COUNT}
    quantity = roles.get(Role.QUANTITY)
    if quantity is not None and quantity not in counts and Group.MAIN not in counts.values():
        raise InputError(
            f"{sheet.place(header, quantity)} and {sheet.place(header, min(counts))} both start a column of "
            "counts, and one may include the other. Head one column Main, one Side, and so on."
        )
    return dict(counts)


def _counts(
    sheet: Sheet,
    header: Row | None,
    roles: Mapping[Role, int],
    grouped: Mapping[int, Group],
    numeric: Sequence[int],
    profile: Profile,
) -> dict[int, Group | None]:
    titles = header.cells if header else {}
    if Role.QUANTITY in roles:
        word = header_word(titles[roles[Role.QUANTITY]])
        choices = [column for column, text in titles.items() if header_word(text) == word]
    else:
        # A form's `Name` field may stand above a column of counts.
        fields = [column for column, text in titles.items() if header_word(text) in HEADERS[Role.NAME]]
        choices = [column for column in numeric if column not in titles or column in (*grouped, *fields)]
        # A total beside the table fills few cells.
        choices = [column for column in choices if len(profile.texts[column]) * 3 > profile.height]
    if len(choices) > 1:
        places = " and ".join(sheet.place(header or sheet.rows[0], column) for column in choices[:2])
        raise InputError(
            f"{places} both start a column of counts. Head the right one, and only it, Quantity."
        )
    return dict.fromkeys(choices)


def _headed(words: Mapping[int, str], wanted: Sequence[str]) -> list[int]:
    """The columns under any of the wanted words, the best first."""
    return sorted(
        (column for column in words if words[column] in wanted), key=lambda at: wanted.index(words[at])
    )


def _usual_content(texts: Sequence[str]) -> Content:
    """Headings and totals are strewn over any column, so they count only where there is little else."""
    contents = Counter(map(content_of, texts))
    others = Counter(
        {content: count for content, count in contents.items() if content is not Content.HEADING}
    )
    if contents[Content.HEADING] > 2 * others.total():
        return Content.HEADING
    return others.most_common(1)[0][0]

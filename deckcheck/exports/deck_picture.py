"""One picture of a deck, to share. Importing this loads Pillow."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from io import BytesIO
from math import ceil
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from PIL import Image, ImageColor, ImageDraw, ImageFont, ImageOps

from deckcheck.app.workspace import OpenDeck
from deckcheck.captions.check import counts_caption, rules_caption
from deckcheck.captions.decklist import DeckPart, parts_of
from deckcheck.captions.tiles import Tile, tile_of
from deckcheck.core.card import Card
from deckcheck.core.deck import Section
from deckcheck.core.errors import InputError
from deckcheck.core.message import Message
from deckcheck.core.text import printable

FRAMES = {
    "normal": ("#e3c065", "#241a02"),
    "effect": ("#e08f4c", "#261202"),
    "ritual": ("#8fb0e3", "#0b1930"),
    "fusion": ("#74439a", "#fff"),
    "synchro": ("#e6e6ea", "#1a1b26"),
    "xyz": ("#26262c", "#fff"),
    "link": ("#1d58a5", "#fff"),
    "spell": ("#08756a", "#fff"),
    "trap": ("#a12f74", "#fff"),
    "skill": ("#246a94", "#fff"),
    "token": ("#b9bac4", "#1a1b26"),
    "unknown": ("#b9bac4", "#1a1b26"),
}
"""Each frame's colour and its ink, as on the web app's tiles."""
_PAGE, _PANEL, _TEXT, _MUTED, _ACCENT, _DARK = (
    "#111219",
    "#1b1d28",
    "#ececf4",
    "#a9adc4",
    "#a5a8ff",
    "#15151d",
)
_WIDTH, _MARGIN, _PADDING, _GAP, _HEAD, _HEADING, _FOOT = 2000, 40, 20, 8, 170, 64, 44
_INNER = _WIDTH - 2 * (_MARGIN + _PADDING)
_TILE = (354, 516)
"""A tile is drawn at this size, and then shrunk."""
_MOST_TILES = 120
"""In a section. Past it, the copies of a card share a tile."""


class _Grid(NamedTuple):
    part: DeckPart
    cards: Sequence[tuple[Card, int]]
    columns: int

    @property
    def tile(self) -> tuple[int, int]:
        width = (_INNER + _GAP) // self.columns - _GAP
        return width, width * _TILE[1] // _TILE[0]

    @property
    def height(self) -> int:
        return _HEADING + ceil(len(self.cards) / self.columns) * (self.tile[1] + _GAP) - _GAP + _PADDING


def deck_png(opened: OpenDeck) -> bytes:
    grids, result = list(map(_grid, parts_of(opened))), opened.result()
    height = _HEAD + sum(grid.height + _PADDING for grid in grids) + _FOOT
    page = Image.new("RGB", (_WIDTH, height), _PAGE)
    pen, left = ImageDraw.Draw(page), _MARGIN + _PADDING
    pen.rectangle((0, 0, _WIDTH, 8), _ACCENT)
    _write(pen, (left, 96), opened.deck.name, _font(60, bold=True), _TEXT, _INNER)
    _write(
        pen,
        (left, 142),
        f"{counts_caption(result)} · {rules_caption(result.regulation)}",
        _font(28),
        _MUTED,
        _INNER,
    )
    top = _HEAD
    for grid in grids:
        _draw_grid(page, opened, grid, top)
        top += grid.height + _PADDING
    pen.text((_WIDTH - left, height - 24), "deckcheck", _ACCENT, _font(24, bold=True), "rs")
    page.save(output := BytesIO(), "PNG", compress_level=3)
    return output.getvalue()


def _grid(part: DeckPart) -> _Grid:
    held = [each for group in part.groups for each in group.cards]
    if len(held) > _MOST_TILES:
        problem = Message("A picture cannot hold over {count} different cards a section.", count=_MOST_TILES)
        raise InputError(problem, Message("Convert to json."))
    if sum(each.copies for each in held) > _MOST_TILES:
        cards = [(each.card, each.copies) for each in held]
    else:
        cards = [(each.card, 1) for each in held for _ in range(each.copies)]
    return _Grid(part, cards, min(15, max(10, ceil(len(cards) / 5))) if part.section is Section.MAIN else 15)


def _draw_grid(page: Image.Image, opened: OpenDeck, grid: _Grid, top: int) -> None:
    pen, left, part = ImageDraw.Draw(page), _MARGIN + _PADDING, grid.part
    pen.rounded_rectangle((_MARGIN, top, _WIDTH - _MARGIN, top + grid.height), 18, _PANEL)
    _write(pen, (left, top + 44), f"{part.section.label}  {part.size}", _font(30, bold=True), _TEXT, _INNER)
    groups = " · ".join(f"{group.title} {group.size}" for group in part.groups)
    pen.text((_WIDTH - left, top + 44), _drawable(groups), _MUTED, _font(24), "rs")
    corners = Image.new("L", _TILE)
    ImageDraw.Draw(corners).rounded_rectangle((0, 0, _TILE[0] - 1, _TILE[1] - 1), 16, 255)
    corners = corners.resize(grid.tile, Image.Resampling.LANCZOS)
    faces = {
        each: _face(opened, *each).resize(grid.tile, Image.Resampling.LANCZOS) for each in set(grid.cards)
    }
    for index, each in enumerate(grid.cards):
        row, column = divmod(index, grid.columns)
        place = left + column * (grid.tile[0] + _GAP), top + _HEADING + row * (grid.tile[1] + _GAP)
        page.paste(faces[each], place, corners)


def _face(opened: OpenDeck, card: Card, copies: int) -> Image.Image:
    tile = tile_of(card, opened.judge.regulation)
    face = _stored(opened, card) or _plain(card, tile)
    pen = ImageDraw.Draw(face)
    if tile.status:
        fill, ink = ("#b3122a", "#fff") if tile.status.is_barred else ("#ffd75e", "#241a02")
        label, font = _drawable(tile.status.label), _font(38, bold=True)
        pen.rounded_rectangle((-20, 334, font.getlength(label) + 34, 396), 20, fill)
        _write(pen, (16, 379), label, font, ink, _TILE[0] - 24)
    if copies > 1:
        font = _font(54, bold=True)
        pen.rounded_rectangle(
            (_TILE[0] - font.getlength(f"×{copies}") - 36, 258, _TILE[0] + 20, 330), 20, _DARK
        )
        pen.text((_TILE[0] - 16, 314), f"×{copies}", "#fff", font, "rs")
    return face


def _stored(opened: OpenDeck, card: Card) -> Image.Image | None:
    if opened.pictures is not None and card.passcode:
        with suppress(OSError), Image.open(opened.pictures.path(card.passcode), formats=["JPEG"]) as picture:
            return ImageOps.fit(picture.convert("RGB"), _TILE, Image.Resampling.LANCZOS)
    return None


def _plain(card: Card, tile: Tile) -> Image.Image:
    (width, height), (frame, ink) = _TILE, FRAMES[tile.frame]
    face = Image.new("RGB", _TILE, frame)
    pen = ImageDraw.Draw(face)
    if "pendulum" in card.types:
        pen.rectangle((0, height - 16, width, height), FRAMES["spell"][0])
    paper = tuple(round(0.16 * each + 0.84 * 255) for each in ImageColor.getrgb(frame))
    pen.rounded_rectangle((14, 14, width - 15, 396), 10, paper)
    pen.rounded_rectangle((0, 0, width - 1, height - 1), 16, outline="#6a6c7c", width=2)
    name, room = _name_of(card), width - 56
    for size in range(50, 28, -3):
        font = _font(size, bold=True)
        lines = list(_wrapped(name, font, room))
        if len(lines) * size * 1.15 <= 305 and all(font.getlength(word) <= room for word in name.split()):
            break
    for index, line in enumerate(lines[:8]):
        _write(pen, (28, 24 + size + round(index * size * 1.15)), line, font, _DARK, room)
    font = _font(36, bold=True)
    facts = [line for fact in tile.facts for line in _wrapped(_drawable(fact), font, width - 44)][:2]
    for index, line in enumerate(facts):
        _write(pen, (22, 487 - 22 * len(facts) + 44 * index), line, font, ink, width - 44)
    return face


def _name_of(card: Card) -> str:
    """In English, if the fonts lack the reader's script."""
    name = normalize("NFC", printable(card))
    return _drawable(name if all(map(_has_glyph, name)) else card.reference)


def _wrapped(text: str, font: ImageFont.FreeTypeFont, room: int) -> Iterator[str]:
    line = ""
    for word in text.split():
        if line and font.getlength(f"{line} {word}") > room:
            yield line
            line = ""
        line = f"{line} {word}".lstrip()
    yield line


def _write(
    pen: ImageDraw.ImageDraw,
    place: tuple[int, int],
    text: object,
    font: ImageFont.FreeTypeFont,
    ink: str,
    room: int,
) -> None:
    """On one line, cut to fit."""
    line = _drawable(text)
    while font.getlength(line) > room:
        line = f"{line[:-2]}…"
    pen.text(place, line, ink, font, "ls")


def _drawable(text: object) -> str:
    letters = " ".join(normalize("NFC", printable(text)).split())[:200]
    return "".join(letter if _has_glyph(letter) else "�" for letter in letters)


@cache
def _has_glyph(letter: str) -> bool:
    font = _font(24, bold=True)
    return bytes(font.getmask(letter)) != bytes(font.getmask("\uffff"))


@cache
def _font(size: int, *, bold: bool = False) -> ImageFont.FreeTypeFont:
    name = "DejaVuSansCondensed-Bold.ttf" if bold else "DejaVuSansCondensed.ttf"
    return ImageFont.truetype(str(Path(__file__).with_name("fonts") / name), size)

"""The real texts against the answer keys. `pytest -s` on this file prints the figures of the manual."""

import base64
import lzma
import sqlite3
import struct
import zlib
from collections import Counter, defaultdict
from contextlib import closing
from dataclasses import replace
from datetime import date
from functools import cache
from types import UnionType
from typing import get_args, get_origin, get_type_hints

import pytest

from benchmarks.cardtext import stored_texts
from deckcheck.cardtext import Archetypes, Pool, Role, can_make, pieces, read, roles, searches
from deckcheck.cardtext.pieces import Piece
from deckcheck.catalog import open_catalog
from tests.paths import ROOT, SHARED

pytestmark = pytest.mark.realdata

KEYED_ROLES = [role for role in Role if role not in (Role.HANDTRAP, Role.BREAKER)]


def table(path):
    with lzma.open(SHARED / path, "rt", encoding="utf-8") as lines:
        return [line.rstrip("\n").split("\t") for line in lines][1:]


def is_held_out(card):
    """A third of each key, whose errors are never looked at."""
    return zlib.crc32(str(card.passcode).encode()) % 3 == 0


class RealCards:
    def __init__(self, folder):
        self.folder = folder
        self.catalog = open_catalog(folder / "home")
        self.card = self.catalog.by_passcode
        self.texts = stored_texts(folder / "home")
        self.named = {card.name: card for card in self.texts}
        self.read = cache(lambda card: read(card, self.texts.get(card, "")))
        self.pool = Pool(self.texts, self.members())
        self.played, self.played_lately = Counter(), Counter()
        for game, day, *_, code in table("data/tops/tops.tsv.xz"):
            main, extra, side = (
                self.cards(*unpacked(part)) for part in code.removeprefix("ydke://").split("!")[:3]
            )
            self.played.update(main + extra + side)
            if game == "tcg" and day >= "2024":
                self.played_lately.update(main + extra)

    def members(self):
        with closing(sqlite3.connect(self.folder / "home" / "catalog.sqlite")) as stored:
            filings = stored.execute(
                "SELECT card, archetype_codes FROM filings WHERE archetype_codes NOT NULL"
            )
            codes = {self.catalog.card_at(row): code for row, code in filings}
        return Archetypes(self.texts, codes).of

    def cards(self, *passcodes):
        return [card for passcode in passcodes if passcode and (card := self.card(int(passcode)))]

    def share_read(self, copies):
        return sum(n for card, n in copies.items() if self.catalog.understands(card)) / copies.total()


def unpacked(part):
    return (passcode for (passcode,) in struct.iter_unpack("<I", base64.b64decode(part)))


@pytest.fixture(scope="module")
def real(real_folder):
    return RealCards(real_folder)


def test_roles_agree_with_the_key(real):
    tallies = defaultdict(Counter)
    for passcode, keyed, unsure in table("facts/cardtext/roles.tsv.xz"):
        card = real.card(int(passcode))
        found = real.catalog.roles(card)
        for role in set(KEYED_ROLES) - set(unsure.split(",")):
            outcome = (role in found, role in keyed.split(","))
            for name, weight in (("all", 1), ("held out", is_held_out(card)), ("by play", real.played[card])):
                tallies[role, name][outcome] += weight
    missed = []
    for (role, name), n in sorted(tallies.items()):
        precision, recall = (
            n[True, True] / (n[True, True] + n[error]) for error in ((True, False), (False, True))
        )
        print_figure(f"{role}, {name}", precision, recall)
        least = (0.95, 0.92) if name == "by play" else (0.97, 0.92 if role is Role.REMOVAL else 0.95)
        missed += [(role, name)] if precision < least[0] or recall < least[1] else []
    assert missed == []


def print_figure(name, *shares):
    print(f"{name}: {' / '.join(f'{share:.1%}' for share in shares)}")  # noqa: T201


@pytest.mark.parametrize("source", ["names alone", "the catalog"])
def test_search_targets_agree_with_the_key(real, source):
    by_names = Pool(real.texts, Archetypes(real.texts).of)

    def targets_of(card):
        if source == "the catalog":
            return {
                real.catalog.card_at(row) for row in real.catalog.digest.found_by(real.catalog.row_of(card))
            }
        return {target for search in searches(real.read(card)) for target in by_names.targets(search)}

    universe = set(
        real.cards(*lzma.decompress((SHARED / "facts/cardtext/search_universe.txt.xz").read_bytes()).split())
    )
    results = defaultdict(list)
    for passcode, targets in table("facts/cardtext/searches.tsv.xz"):
        card, keyed = real.card(int(passcode)), universe.intersection(real.cards(*targets.split(",")))
        found = targets_of(card) & universe
        for name in ("all", "held out")[: 1 + is_held_out(card)]:
            results[name].append((found == keyed, not found <= keyed))
    for name, rows in results.items():
        exact, false = (sum(column) / len(rows) for column in zip(*rows, strict=True))
        print_figure(f"searches by {source}, {name}: exact / with a false target", exact, false)
        assert exact >= 0.95
        assert false <= 0.02


def test_materials_agree_with_the_key(real):
    agreed = [
        can_make(real.read(real.card(int(passcode))), real.cards(*materials.split(",")), real.pool)
        is (verdict == "legal")
        for passcode, _, verdict, materials, _ in table("facts/cardtext/materials.tsv.xz")
    ]
    print_figure("materials", sum(agreed) / len(agreed))
    assert sum(agreed) / len(agreed) >= 0.98


def test_most_copies_in_recent_tournament_decks_are_wholly_read(real):
    print_figure("wholly read, TCG since 2024", share := real.share_read(real.played_lately))
    assert share >= 0.9


def test_most_copies_in_goat_and_edison_decks_are_wholly_read(real):
    copies = {"goat": Counter(), "edison": Counter()}
    for path in (SHARED / "data/decks/ydk").rglob("*.ydk"):
        passcodes = [
            word for word in path.read_text(errors="replace").split("!side")[0].split() if word.isdecimal()
        ]
        cards = real.cards(*passcodes)
        for pool in copies if len(cards) == len(passcodes) >= 40 else ():
            if all(pool in card.releases and card.releases[pool].latest < date.max for card in cards):
                copies[pool].update(cards)
                break
    for pool, played in copies.items():
        print_figure(f"wholly read, {pool}", share := real.share_read(played))
        assert share >= 0.8


def test_every_piece_holds_what_its_class_declares(real):
    """The grammar fills fields by name, which the type checker cannot follow."""
    hints = cache(lambda kind: get_type_hints(kind, localns=vars(pieces)))

    def fits(value, hint):
        if get_origin(hint) is UnionType:
            return any(fits(value, option) for option in get_args(hint))
        if get_origin(hint) is tuple:
            return type(value) is tuple and all(fits(item, get_args(hint)[0]) for item in value)
        return isinstance(value, hint)

    wrong = {
        (type(piece), field)
        for card, _ in real.played_lately.most_common(1000)
        for piece in real.read(card).find(Piece)
        for field in hints(type(piece)).keys() | vars(piece).keys()
        if not fits(getattr(piece, field), hints(type(piece))[field])
    }
    assert wrong == set()


@pytest.mark.parametrize(
    ("role", "has", "lacks"),
    [
        (
            "handtrap",
            ["Nibiru, the Primal Being", "Droll & Lock Bird", "Mulcharmy Fuwalos", "Infinite Impermanence"],
            ["Honest", "Evenly Matched"],
        ),
        (
            "breaker",
            ["Lightning Storm", "Evenly Matched", "Dark Ruler No More", "Gameciel, the Sea Turtle Kaiju"],
            ["Called by the Grave", "Mirror Force"],
        ),
    ],
)
def test_the_players_words(real, role, has, lacks):
    assert [name for name in has + lacks if role in real.catalog.roles(real.named[name])] == has


def test_each_exception_names_a_card_and_is_needed(real):
    _, *rows = (ROOT / "deckcheck/cardtext/uses/role_exceptions.tsv").read_text(encoding="utf-8").splitlines()
    needless = []
    for name, role, has_it in (row.split("\t") for row in rows):
        reading = real.read(real.named[name])
        by_rules = roles(reading.but(card=replace(reading.card, name="Unlisted")))
        needless += [name] if (role in by_rules) is (has_it == "yes") else []
    assert needless == []


def test_how_well_known_searches_start(real):
    starts = {
        "Reinforcement of the Army": "activation",
        "Fiendsmith Engraver": "hand",
        "Elemental HERO Stratos": "normal_summon",
        "Sangan": None,
        "Kashtira Fenrir": None,
        "Cynet Mining": None,
    }
    assert {name: searches(real.read(real.named[name]))[0].start for name in starts} == starts

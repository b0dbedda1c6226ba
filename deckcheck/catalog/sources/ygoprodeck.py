"""YGOPRODeck's `cardinfo.php` (release dates, pools, Tokens, Skills and prices) and `cardsets.php`."""

import html
import re
from datetime import date
from typing import IO, Any

import ijson

from deckcheck.catalog.record import (
    ALWAYS,
    FIRST_UNPRINTED_PASSCODE,
    MONSTER_TYPES,
    NEVER,
    CardSet,
    Record,
    Snapshot,
)
from deckcheck.catalog.releases import as_of, newest_day
from deckcheck.catalog.sources import SETS, YGOPRODECK
from deckcheck.catalog.sources.entries import checked, read_each
from deckcheck.core.card import ARTWORK_RANGE, Kind, Release
from deckcheck.core.text import printable

_GROWING_POOLS = {"tcg": "TCG", "ocg": "OCG", "master-duel": "Master Duel"}
_FROZEN_POOLS = {"goat": "GOAT", "edison": "Edison"}
_SHOPS = ("cardmarket", "tcgplayer")
_NO_DAY = "0000-00-00"
_ENTITY = re.compile(r"&#?\w+;")
_WINS_THE_MATCH = re.compile(r"wins? the Match")


def read(file: IO[bytes], taken: date) -> Snapshot:
    cards, skipped = read_each(ijson.items(file, "data.item"), _record_and_tags)
    # The service dates releases ahead of time, so it was not asked long after the last one that it knows.
    asked = min(taken, newest_day(each for record, _ in cards for each in record.releases.values()) or taken)
    for record, tags in cards:
        if tags is not None:
            growing = {pool: as_of(asked, is_out=tag in tags) for pool, tag in _GROWING_POOLS.items()}
            frozen = {pool: ALWAYS if tag in tags else NEVER for pool, tag in _FROZEN_POOLS.items()}
            record.releases = growing | frozen | record.releases
    return Snapshot(YGOPRODECK, taken, [record for record, _ in cards], skipped)


def read_sets(file: IO[bytes], taken: date) -> Snapshot:
    sets, skipped = read_each(ijson.items(file, "item"), _card_set)
    return Snapshot(SETS, taken, [], skipped, sets)


def _card_set(entry: dict[str, Any]) -> CardSet | None:
    day = _day(entry.get("tcg_date"))
    return CardSet(entry["set_code"].upper(), printable(entry.get("set_name") or ""), day) if day else None


def _record_and_tags(card: dict[str, Any]) -> tuple[Record, frozenset[str] | None]:
    tags = _misc(card).get("formats")
    return checked(_record(card)), None if tags is None else frozenset(tags)


def _record(card: dict[str, Any]) -> Record:
    misc = _misc(card)
    frame = card["frameType"]
    kind = Kind(frame) if frame in ("spell", "trap", "token", "skill") else Kind.MONSTER
    is_monster = kind in (Kind.MONSTER, Kind.TOKEN)
    passcode, *artworks = _passcodes(card)
    name = _ENTITY.sub(lambda entity: html.unescape(entity[0]), card["name"])
    # A response in another language does not say which.
    names = {"en": card["name_en"], "translated": name} if "name_en" in card else {"en": name}
    days = {pool: day for pool in ("tcg", "ocg") if (day := _day(misc.get(f"{pool}_date")))}
    skill = {"speed": ALWAYS} if kind is Kind.SKILL else {}
    prices = (card.get("card_prices") or [{}])[0]
    return Record(
        passcode=passcode,
        artworks=artworks,
        names=names,
        konami_id=_whole(misc.get("konami_id")) or None,
        kind=kind,
        types=_types(card, kind),
        monster_type=card.get("race") or "" if is_monster else "",
        attribute=card.get("attribute") or "",
        level=_whole(card.get("linkval") or card.get("level")),
        scale=_whole(card.get("scale")),
        atk=_whole(card.get("atk")),
        defense=_whole(card.get("def")),
        arrows=frozenset(arrow.lower() for arrow in card.get("linkmarkers", ())),
        playable=kind not in (Kind.TOKEN, Kind.SKILL) and not _is_prize(card),
        releases={pool: Release(day, day) for pool, day in days.items()} | skill,
        set_codes=[printing["set_code"] for printing in card.get("card_sets", ())],
        prices={shop: price for shop in _SHOPS if (price := float(prices.get(f"{shop}_price") or 0))},
        texts={} if "name_en" in card else {"en": card.get("desc") or ""},
        series=[card["archetype"]] if card.get("archetype") else [],
    )


def _is_prize(card: dict[str, Any]) -> bool:
    """Championship prizes win a whole Match. The one real card that does so is on the lists."""
    return bool(_WINS_THE_MATCH.search(card.get("desc") or "")) and "banlist_info" not in card


def _misc(card: dict[str, Any]) -> dict[str, Any]:
    misc: dict[str, Any] = (card.get("misc_info") or [{}])[0]
    return misc


def _passcodes(card: dict[str, Any]) -> list[int]:
    """The printed one first: `id` may be a later artwork's, or a number from before the release."""
    listed = int(card["id"])
    passcodes = {listed, *(int(image["id"]) for image in card.get("card_images", ()))}
    near = (
        code
        for code in passcodes
        if abs(code - listed) <= ARTWORK_RANGE or listed >= FIRST_UNPRINTED_PASSCODE
    )
    printed = min(near)
    if (prerelease := _whole(_misc(card).get("beta_id")) or 0) >= FIRST_UNPRINTED_PASSCODE:
        passcodes.add(prerelease)
    return [printed, *sorted(passcodes - {printed})]


def _types(card: dict[str, Any], kind: Kind) -> frozenset[str]:
    if kind in (Kind.SPELL, Kind.TRAP):
        return frozenset({card["race"].lower()})
    # `type` alone misleads: a Toon Fusion is only a "Toon Monster".
    words = [*card["frameType"].split("_"), *card["type"].split(), *(card.get("typeline") or ())]
    return MONSTER_TYPES & {word.lower() for word in words}


def _day(text: str | None) -> date | None:
    return date.fromisoformat(text) if text and text != _NO_DAY else None


def _whole(value: object) -> int | None:
    """`?` is -1 here."""
    return value if isinstance(value, int) and value >= 0 else None

"""YAML Yugi's `cards.json`: printed passcodes, every language, the set codes of all regions."""

import re
from datetime import date
from typing import IO, Any

import ijson

from deckcheck.cardtext import with_pendulum_effect
from deckcheck.catalog.record import ALWAYS, MONSTER_TYPES, NEVER, TEXT_LANGUAGES, Record, Snapshot
from deckcheck.catalog.releases import as_of
from deckcheck.catalog.sources import YAML_YUGI
from deckcheck.catalog.sources.entries import checked, read_each
from deckcheck.core.card import Kind

_RUBY_READING = re.compile(r"<rt>.*?</rt>|<rp>.*?</rp>|</?ruby>")
_TRANSLITERATIONS = ("ja_romaji", "ko_rr")
_ARROWS = {
    "↖": "top-left",
    "⬆": "top",
    "↗": "top-right",
    "⬅": "left",
    "➡": "right",
    "↙": "bottom-left",
    "⬇": "bottom",
    "↘": "bottom-right",
}


def read(file: IO[bytes], taken: date) -> Snapshot:
    records, skipped = read_each(
        ijson.items(file, "item"), lambda card: checked(_record(card, taken)) if card["name"]["en"] else None
    )
    # Where two records are one card, the first gives the main passcode: it must be the one printed most.
    records.sort(key=lambda record: (-len(record.set_codes), record.name))
    return Snapshot(YAML_YUGI, taken, records, skipped)


def _record(card: dict[str, Any], taken: date) -> Record:
    fakes = card.get("fake_password")
    passcodes = [
        int(code) for code in (card["password"], *(fakes if isinstance(fakes, list) else [fakes])) if code
    ]
    monster_type, *abilities = (part.strip() for part in card.get("monster_type_line", "").split("/"))
    types = (
        {card["property"].lower()} if card.get("property") else MONSTER_TYPES & {*map(str.lower, abilities)}
    )
    arrows = frozenset(_ARROWS[arrow[0]] for arrow in card.get("link_arrows", ()))
    status = card["limit_regulation"]
    pools = {region: status.get(region) not in (None, "Not yet released") for region in ("tcg", "ocg")}
    pools["master-duel"] = bool(card.get("master_duel_rarity"))
    releases = {pool: as_of(taken, is_out=is_out) for pool, is_out in pools.items()}
    return Record(
        passcode=passcodes[0] if passcodes else None,
        artworks=passcodes[1:],
        names={
            language: _RUBY_READING.sub("", name)
            for language, name in card["name"].items()
            if name and language not in _TRANSLITERATIONS
        },
        konami_id=_number(card["konami_id"]),
        kind=Kind(card["card_type"].lower()),
        types=frozenset(types),
        monster_type=monster_type,
        attribute=card.get("attribute") or "",
        level=len(arrows) or _number(card.get("level", card.get("rank"))),
        scale=_number(card.get("pendulum_scale")),
        atk=_number(card.get("atk")),
        defense=_number(card.get("def")),
        arrows=arrows,
        releases=releases | {"speed": ALWAYS if status.get("speed") else NEVER},
        set_codes=[printing["set_number"] for region in card["sets"].values() for printing in region or ()],
        texts={language: text for language in TEXT_LANGUAGES if (text := _text(card, language))},
        series=list(card.get("series") or ()),
    )


def _text(card: dict[str, Any], language: str) -> str:
    text, pendulum_effect = ((card.get(box) or {}).get(language) or "" for box in ("text", "pendulum_effect"))
    return with_pendulum_effect(text, pendulum_effect)


def _number(value: object) -> int | None:
    return value if isinstance(value, int) else None

"""A small catalog of invented cards that do things, in the files of two sources."""

import json
import sqlite3
from contextlib import closing

from deckcheck.catalog.database import FILE_NAME

SCOUT, ELDER, CALL, WARD, SWING, LURE, ROCK, SIGIL, INKWELL = range(70001100, 70002000, 100)
PENDULUM_EFFECT = 'Once per turn: You can add 1 "Quill" monster from your Deck to your hand.'
_SEARCH = 'When this card is Normal Summoned: You can add 1 "Quill" Spell from your Deck to your hand.'
_NEGATE = (
    "When your opponent activates a monster effect (Quick Effect): "
    "You can discard this card; negate that effect."
)
_MONSTERS = {
    SCOUT: ("Quill Scout", "Éclaireur de Plume", "Wyrm / Effect", "WIND", 4, 1250, _SEARCH),
    ELDER: (
        "Grand Quill Elder",
        "Doyen de Plume",
        "Winged Beast / Normal",
        "LIGHT",
        8,
        2900,
        "Old and wise.",
    ),
    WARD: ("Q.P. Paperwarden", "Garde-Papier", "Wyrm / Tuner / Effect", "DARK", 2, 0, _NEGATE),
    SWING: (
        "Quill Swinger",
        "Balancier",
        "Wyrm / Pendulum / Effect",
        "WIND",
        3,
        900,
        "Cannot be destroyed by battle.",
    ),
    ROCK: (
        "Plain Pebble",
        "Simple Galet",
        "Rock / Normal",
        "EARTH",
        1,
        50,
        "A special pebble, hard to summon.",
    ),
}
_SPELLS = {
    CALL: (
        "Quill Call",
        "Appel de Plume",
        "Add 1 Level 4 or lower Wyrm monster from your Deck to your hand.",
    ),
    LURE: ("Fish Whistle", "Sifflet", "Add 1 Fish monster from your Deck to your hand."),
    SIGIL: ("Odd Sigil", "Sceau", "Add 1 Fish monster from your Deck to your hand. Flibber the gibbet."),
    INKWELL: ("Bottomless Inkwell", "Encrier", "Special Summon 1 monster from your GY."),
}


def yaml_yugi():
    cards = [
        _entry(passcode, name, french, text, card_type="Monster", monster_type_line=line)
        | {"attribute": attribute, "level": level, "atk": atk, "def": level * 100}
        | ({"pendulum_effect": {"en": PENDULUM_EFFECT, "fr": "Cherchez."}} if passcode == SWING else {})
        for passcode, (name, french, line, attribute, level, atk, text) in _MONSTERS.items()
    ]
    return cards + [
        _entry(code, *card, card_type="Spell", property="Normal") for code, card in _SPELLS.items()
    ]


def _entry(passcode, name, french, text, **rest):
    number = passcode // 100 % 100
    return rest | {
        "konami_id": passcode // 100,
        "password": passcode,
        "name": {"en": name, "fr": french, "ja": "羽根の斥候" if passcode == SCOUT else None},
        "text": {"en": text, "fr": f"Texte français de {french}."},
        "series": ["Stationery"] if passcode == WARD else [],
        "sets": {region: [{"set_number": f"QUIL-{region.upper()}0{number}"}] for region in ("en", "fr")},
        "limit_regulation": {"tcg": "Unlimited", "ocg": None},
    }


def prodeck():
    def entry(passcode, name, day, **rest):
        misc = {"formats": ["TCG"], "tcg_date": day, "konami_id": passcode // 100}
        return {
            "id": passcode,
            "name": name,
            "frameType": "spell",
            "race": "Normal",
            "misc_info": [misc],
            **rest,
        }

    both_boxes = f"[ Pendulum Effect ]\n{PENDULUM_EFFECT}\n[ Monster Effect ]\n{_MONSTERS[SWING][-1]}"
    prices = [{"cardmarket_price": "1.50", "tcgplayer_price": "2.25"}]
    return {
        "data": [
            entry(CALL, "Quill Call", "2019-01-01", card_prices=prices),
            entry(INKWELL, "Bottomless Inkwell", "2024-01-01", archetype="Quill"),
            entry(SWING, "Quill Swinger", "2019-01-01", desc=both_boxes),
        ]
    }


def install(run, folder, **files):
    for name, content in (files or {"cards": yaml_yugi(), "cardinfo": prodeck()}).items():
        (folder / f"{name}.json").write_text(json.dumps(content))
        result = run("update", "--from", folder / f"{name}.json")
        assert result.exit_code == 0, result.output


def install_as_released(run, folder, home, *, with_prodeck=True):
    """The release kept no archetype and no digest, and dropped YAML Yugi's Pendulum Effects."""
    cards = [card | {"pendulum_effect": None} for card in yaml_yugi()]
    install(run, folder, cards=cards, **({"cardinfo": prodeck()} if with_prodeck else {}))
    with closing(sqlite3.connect(home / FILE_NAME)) as stored:
        for table in (
            "filings",
            "digested",
            "readings",
            "roles",
            "archetypes",
            "searches",
            "targets",
            "words",
        ):
            stored.execute(f"DROP TABLE {table}")

"""The words printed on a card's frame, by the value that a `Card` holds."""

from deckcheck.core.card import Kind
from deckcheck.core.message import Word

KINDS = {
    Kind.MONSTER: Word("kind of card", "Monster"),
    Kind.SPELL: Word("kind of card", "Spell"),
    Kind.TRAP: Word("kind of card", "Trap"),
    Kind.TOKEN: Word("kind of card", "Token"),
    Kind.SKILL: Word("kind of Speed Duel card", "Skill"),
}
MONSTER_CARD_TYPES = {
    "normal": Word("type of Monster Card", "Normal"),
    "effect": Word("type of Monster Card", "Effect"),
    "ritual": Word("type of Monster Card", "Ritual"),
    "fusion": Word("type of Monster Card", "Fusion"),
    "synchro": Word("type of Monster Card", "Synchro"),
    "xyz": Word("type of Monster Card", "Xyz"),
    "link": Word("type of Monster Card", "Link"),
    "pendulum": Word("type of Monster Card", "Pendulum"),
    "tuner": Word("type of Monster Card", "Tuner"),
    "flip": Word("type of Monster Card", "Flip"),
    "spirit": Word("type of Monster Card", "Spirit"),
    "union": Word("type of Monster Card", "Union"),
    "gemini": Word("type of Monster Card", "Gemini"),
    "toon": Word("type of Monster Card", "Toon"),
}
SPELL_TYPES = {
    "normal": Word("type of Spell", "Normal"),
    "continuous": Word("type of Spell", "Continuous"),
    "field": Word("type of Spell", "Field"),
    "equip": Word("type of Spell", "Equip"),
    "quick-play": Word("type of Spell", "Quick-Play"),
    "ritual": Word("type of Spell", "Ritual"),
}
TRAP_TYPES = {
    "normal": Word("type of Trap", "Normal"),
    "continuous": Word("type of Trap", "Continuous"),
    "counter": Word("type of Trap", "Counter"),
}
CARD_TYPES = {Kind.SPELL: SPELL_TYPES, Kind.TRAP: TRAP_TYPES}
"""Other kinds have those of monsters."""
ATTRIBUTES = {
    "DARK": Word("Attribute", "DARK"),
    "DIVINE": Word("Attribute", "DIVINE"),
    "EARTH": Word("Attribute", "EARTH"),
    "FIRE": Word("Attribute", "FIRE"),
    "LIGHT": Word("Attribute", "LIGHT"),
    "WATER": Word("Attribute", "WATER"),
    "WIND": Word("Attribute", "WIND"),
}
MONSTER_TYPES = {
    "Aqua": Word("monster's Type", "Aqua"),
    "Beast": Word("monster's Type", "Beast"),
    "Beast-Warrior": Word("monster's Type", "Beast-Warrior"),
    "Creator God": Word("monster's Type", "Creator God"),
    "Cyberse": Word("monster's Type", "Cyberse"),
    "Dinosaur": Word("monster's Type", "Dinosaur"),
    "Divine-Beast": Word("monster's Type", "Divine-Beast"),
    "Dragon": Word("monster's Type", "Dragon"),
    "Fairy": Word("monster's Type", "Fairy"),
    "Fiend": Word("monster's Type", "Fiend"),
    "Fish": Word("monster's Type", "Fish"),
    "Illusion": Word("monster's Type", "Illusion"),
    "Insect": Word("monster's Type", "Insect"),
    "Machine": Word("monster's Type", "Machine"),
    "Plant": Word("monster's Type", "Plant"),
    "Psychic": Word("monster's Type", "Psychic"),
    "Pyro": Word("monster's Type", "Pyro"),
    "Reptile": Word("monster's Type", "Reptile"),
    "Rock": Word("monster's Type", "Rock"),
    "Sea Serpent": Word("monster's Type", "Sea Serpent"),
    "Spellcaster": Word("monster's Type", "Spellcaster"),
    "Thunder": Word("monster's Type", "Thunder"),
    "Warrior": Word("monster's Type", "Warrior"),
    "Winged Beast": Word("monster's Type", "Winged Beast"),
    "Wyrm": Word("monster's Type", "Wyrm"),
    "Zombie": Word("monster's Type", "Zombie"),
}

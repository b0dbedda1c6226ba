"""Short ways to write a scenario's actions, and the plain monsters that fill its positions."""

ELF = "Mystical Elf"  # Level 4, 800/2000
GEMINI = "Gemini Elf"  # Level 4, 1900/900
OX = "Battle Ox"  # Level 4, 1700/1000
CELTIC = "Celtic Guardian"  # Level 4 Warrior, 1400/1200
OJAMA = "Ojama Green"  # Level 2, 0/1000
SKULL = "Summoned Skull"  # Level 6, 2500/1200
DRAGON = "Blue-Eyes White Dragon"  # Level 8, 3000/2500

PASS = {"do": "pass"}
RESOLVE = {"do": "resolve"}


def do(verb, card=None, player="A", **details):
    return {"player": player, "do": verb, **({"card": card} if card else {}), **details}


def activate(card, player="A", **details):
    return do("activate", card, player, **details)


def attack(card, target=None):
    return do("attack", card, **({"target": target} if target else {}))


def choose(*cards, player="A", **details):
    return do("choose", None, player, **({"cards": cards} if cards else {}), **details)


def advance(moment, **details):
    return {"do": "advance", "to": moment, **details}


def card(name, **details):
    return {"card": name, **details}

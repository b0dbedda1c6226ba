import pytest

from deckcheck.cardtext import can_make, read
from deckcheck.core.card import Card, Kind
from tests.cardtext.invented import MONSTER, monster, pool_of

CARDS = {
    "scout": MONSTER,
    "ink": monster("Inkling", attribute="DARK"),
    "tuner": monster("Nib", "effect tuner", level=3),
    "rank4": monster("Quill Lord", "xyz effect"),
    "link2": monster("Quill Web", "link effect", level=2),
    "token": Card("Blot Token", kind=Kind.TOKEN, level=4),
}
POOL = pool_of(dict.fromkeys(CARDS.values(), 'You can discard 1 "Quill" card; gain 70 LP.'))


@pytest.mark.parametrize(
    ("types", "level", "line", "materials", "verdict"),
    [
        ("fusion", 7, '"Inkling" + 1 "Quill" monster', "scout ink", True),
        ("fusion", 7, '"Inkling" + 1 "Quill" monster', "scout scout", False),
        ("fusion", 7, '"Inkling" + 1 "Quill" monster', "scout ink ink", False),
        ("fusion", 7, '1 Wyrm monster + "Inkling"', "ink scout", True),
        ("fusion", 7, "2 Wyrm monsters with different Attributes", "scout tuner", False),
        ("fusion", 7, '"Inkling" + 1 Wyrm monster in the hand', "ink scout", False),
        ("synchro", 7, "1 Wyrm Tuner + 1+ non-Tuner Wyrm monsters", "tuner ink", True),
        ("synchro", 8, "1 Wyrm Tuner + 1+ non-Tuner Wyrm monsters", "tuner ink", False),
        ("synchro", 7, "1 Wyrm Tuner + 1+ non-Tuner Wyrm monsters", "tuner rank4", False),
        ("xyz", 4, "2 or more Level 4 cards", "scout ink ink", True),
        ("xyz", 4, "2 or more Level 4 cards", "scout rank4", False),
        ("xyz", 4, "2 or more Level 4 cards", "scout token", False),
        ("link", 3, '2+ monsters, including "Inkling"', "link2 ink", True),
        ("link", 3, '2+ monsters, including "Inkling"', "link2 ink token", True),
        ("link", 3, '2+ monsters, including "Inkling"', "link2 scout", False),
        ("link", 3, '2+ monsters, including "Inkling"', "scout ink", False),
        ("link", 1, "1 Flip Summoned Wyrm monster", "scout", None),
        ("link", 1, "1 monster born in May", "scout", None),
        ("fusion", 7, 'Must be Special Summoned with "Blot".', "scout", False),
    ],
)
def test_materials_follow_the_line_and_the_rules(types, level, line, materials, verdict):
    reading = read(monster("Quill Sovereign", types, level), f"{line}\nGains 70 DEF.")
    assert can_make(reading, [CARDS[name] for name in materials.split()], POOL) is verdict

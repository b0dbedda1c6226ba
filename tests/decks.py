"""Small decks of cards from the starter index, and checking them."""

import json

from deckcheck.core.schema import validate
from tests.paths import SAMPLES

ASH, ASH_OTHER_ART, POT_OF_GREED, MONSTER_REBORN = 14558127, 14558128, 55144522, 83764718
DARK_MAGICIAN, UTOPIA, LINK_SPIDER, FLASH_KNIGHT = 46986414, 84013237, 98978921, 17390179

# Thirteen cards that were out by 2005, and that no list has named.
PLAIN = [
    89631139, 70781052, 91152256, 15025844, 13039848, 69140098, 5053103,
    97590747, 41392891, 42941100, 12482652, 61854111, 59197169,
]  # fmt: skip


def padded(*cards, size=40):
    """A Main Deck of `cards` and plain ones."""
    return [*cards, *(PLAIN * 3)[: size - len(cards)]]


def ydk(main=None, extra=(), side=()):
    lines = ["#main", *(padded(DARK_MAGICIAN) if main is None else main), "#extra", *extra, "!side", *side]
    return "\n".join(map(str, lines)) + "\n"


def sample(name):
    return (SAMPLES / f"{name}.ydk").read_text()


def checked(run, deck, *options, day="2026-10-24"):
    """The deck's item in `check --json`, whose schema and exit code must hold."""
    result = run("check", "-", "--json", "--date", day, *options, stdin=deck)
    (report,) = validate(json.loads(result.stdout), "check")["decks"]
    assert result.exit_code == {"legal": 0, "illegal": 1, "unreadable": 2, "unverified": 3}[report["verdict"]]
    return report


def codes(report):
    return [finding["code"] for finding in report["findings"]]

"""Looking at what the library and the planner have stored."""

import json
from datetime import date

from deckcheck.app.sources import source_named
from deckcheck.app.workspace import Workspace
from deckcheck.core.deck import Section
from tests.paths import SAMPLES

DAY = ("--date", "2026-11-20")
SAMPLE = SAMPLES / "swordsoul.json"
SAMPLE_YDK = SAMPLES / "swordsoul.ydk"
ASH, VEILER, NIBIRU = "Ash Blossom & Joyous Spring", "Effect Veiler", "Nibiru, the Primal Being"


def opened(source, language="en"):
    return Workspace(None, date(2026, 11, 20), language).open(source_named(str(source))).deck


def by_name(copies):
    return {card.reference: count for card, count in copies.items()}


def cards(source, section=Section.MAIN):
    return by_name(opened(source).copies(section))


def tags(source):
    return {card.reference: set(each) for card, each in opened(source).tags.items()}


def plans(source):
    return {
        (plan.matchup, plan.going): (by_name(plan.cards_out), by_name(plan.cards_in), plan.note)
        for plan in opened(source).plans
    }


def write_json(path, document):
    path.write_text(json.dumps(document), encoding="utf-8")
    return path


def sample_document():
    return json.loads(SAMPLE.read_bytes())

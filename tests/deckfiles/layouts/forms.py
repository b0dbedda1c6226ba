"""The exports of online forms, and other programs' files."""

import base64
import json
import struct

from tests.deckfiles.layouts import saving
from tests.deckfiles.layouts.decks import KINDS, part
from tests.deckfiles.layouts.tables import FILES as TABLE_FILES
from tests.deckfiles.layouts.tables import SECTIONS
from tests.deckfiles.layouts.typed import ENTRIES, headed


def passcodes(rows):
    return [row.passcode for row in rows for _ in range(row.copies)]


def ydke(deck):
    parts = (passcodes(part(deck, section)) for section in SECTIONS)
    return "ydke://" + "".join(
        base64.b64encode(struct.pack(f"<{len(each)}I", *each)).decode() + "!" for each in parts
    )


def by_section(*questions):
    return lambda deck, answer: {
        question: answer(part(deck, section)) for question, section in zip(questions, SECTIONS, strict=True)
    }


def by_kind(*questions):
    def ask(deck, answer):
        parts = [*(part(deck, "main", kind) for kind in KINDS), part(deck, "extra"), part(deck, "side")]
        return {question: answer(rows) for question, rows in zip(questions, parts, strict=True)}

    return ask


def a_question_a_card(deck, _):
    return {
        question: answer
        for section in SECTIONS
        for number, row in enumerate(part(deck, section), start=1)
        for question, answer in (
            (f"{section.title()} {number}", row.name),
            (f"{section.title()} {number} Qty", row.copies),
        )
    }


def by_copies(deck, _):
    return {
        f"{section.title()} Deck: cards at {copies} copies": "\n".join(
            row.name for row in part(deck, section) if row.copies == copies
        )
        for section in SECTIONS
        for copies in (3, 2, 1)
    }


def whole(deck, answer):
    return "\n".join(headed("Main", "Extra", "Side")(deck, lambda rows: [answer(rows)]))


def as_json(make):
    return lambda deck, _: {"Decklist": json.dumps(make(deck))}


def sections(suffix, make):
    return lambda deck: {f"{section}{suffix}": make(part(deck, section)) for section in SECTIONS}


QUESTIONS = {
    "one box": lambda deck, answer: {"Paste your deck list (Main, Extra and Side)": whole(deck, answer)},
    "a link": lambda deck, _: {"ydke link": ydke(deck)},
    "a link and a list": lambda deck, answer: {"YDKE": ydke(deck), "Deck list": whole(deck, answer)},
    "a link, and the side after it": lambda deck, answer: {
        "Deck": f"{ydke([r for r in deck if r.section != 'side'])} Side: {answer(part(deck, 'side'))}"
    },
    "by section": by_section("Main Deck", "Extra Deck", "Side Deck"),
    "long questions": by_section(
        "List your Main Deck, one card a line (40-60)",
        "Now your Extra Deck",
        "Side Deck (may include Extra Deck monsters)",
    ),
    "an unknown word for the side": by_section("Main Deck", "Extra Deck", "Cards for games 2 and 3"),
    "a row a deck": by_section("main_deck", "extra_deck", "side_deck"),
    "main with extra": lambda deck, answer: {
        "Main and Extra Deck": answer([r for r in deck if r.section != "side"]),
        "Sideboard": answer(part(deck, "side")),
    },
    "by kind": by_kind("Monsters", "Spells", "Traps", "Extra Deck", "Side Deck"),
    "by kind, in French": by_kind(
        "Vos cartes Monstre", "Vos cartes Magie", "Vos cartes Piège", "Votre Extra Deck", "Votre Side Deck"
    ),
    "by kind, in German": by_kind("Monsterkarten", "Zauberkarten", "Fallenkarten", "Extra Deck", "Side Deck"),
    "by kind, in Spanish": by_kind("Monstruos", "Mágicas", "Trampas", "Deck Extra", "Deck Lateral"),
    "a question a card": a_question_a_card,
    "a question a count": by_copies,
    "JSON of passcodes": as_json(sections("", passcodes)),
    "JSON in JSON": as_json(sections("_deck", lambda rows: json.dumps(list(map(str, passcodes(rows)))))),
    "JSON of amounts": as_json(
        sections("", lambda rows: [{"card": {"name": r.name}, "amount": r.copies} for r in rows])
    ),
    "JSON of names and counts": as_json(sections("Deck", lambda rows: {r.name: r.copies for r in rows})),
    "JSON of typed entries": as_json(sections("", ENTRIES["3x Name"])),
    "JSON with flags": as_json(
        lambda deck: {
            "cards": [
                {"cardName": r.name, "count": r.copies, "isSideboard": r.section == "side"} for r in deck
            ]
        }
    ),
    "JSON of one list": as_json(
        lambda deck: {"cards": [{"name": r.name, "qty": r.copies, "section": r.section} for r in deck]}
    ),
}
ANSWERS = {
    **{
        style: lambda rows, style=style: "\n".join(ENTRIES[style](rows))
        for style in ("3 Name", "Name x3", "a line a copy", "commas", "semicolons", "French", "passcodes")
    },
    "coded line breaks": lambda rows: "<br>".join(ENTRIES["3 Name"](rows)),
    "an array of passcodes": lambda rows: json.dumps(list(map(str, passcodes(rows)))),
}
OTHERS = {
    "a name": ({"Name": "Player 1"}, {}),
    "Google's": (
        {"Timestamp": "2026/10/23 9:14:03 PM GMT+1", "Full name": "Player 1", "Konami ID": "0123456789"},
        {},
    ),
    "Microsoft's": (
        {"ID": 1, "Start time": "10/23/26 21:14", "Email": "p1@example.org", "Name": "Player 1"},
        {},
    ),
    "French": (
        {"Horodateur": "23/10/2026 21:14", "Prénom": "Joueur", "Nom": "Un", "Nom du deck": "Dark Magician"},
        {"Remarques": "Merci !"},
    ),
    "questions about the side": (
        {"Player": "Player 1"},
        {"Do you have a Side Deck?": "Yes", "I accept the rules": "Yes"},
    ),
}
FILES = {kind: TABLE_FILES[kind] for kind in ("csv", "French csv", "tsv", "xlsx", "ods", "xls")}
FEATURES = {"questions": QUESTIONS, "answers": ANSWERS, "others": OTHERS, "file": FILES}


def draft(deck, questions, answers, others, file):
    row = others[0] | questions(deck, answers) | others[1]
    return saving.Draft({"Form Responses 1": [list(row), list(row.values())]}, file)

"""Reading a spell from the columns of its row, in the French and English words of `vocabulary.json`."""

import json
import re
from collections.abc import Iterator
from functools import cache
from typing import Any
from unicodedata import normalize

from deckcheck.core.card import Card
from deckcheck.core.errors import InputError
from deckcheck.core.files import shipped
from deckcheck.core.message import Message, Word
from deckcheck.core.phrases import quoted
from deckcheck.core.text import fold
from deckcheck.sorciers.spells import (
    AIMED,
    HOSTILE,
    MODIFIERS,
    PERMANENTS,
    Ability,
    Does,
    Effect,
    Spell,
    SpellType,
    Timing,
)

_CLAUSES = re.compile(r"[;|\n]|\.(?!\d)")
_EFFECTS = re.compile(r",(?!\d)|\s(?:and|then|et|puis)\s", re.IGNORECASE)
_WORDS = re.compile(r"\d+|[^\W\d_]+")
_NUMBER = re.compile(r"\s*(\d{1,3})(?:[.,]0*)?\s*(?:manas?|pv)?\s*", re.IGNORECASE)
_SIGNED = re.compile(r"[-−]\d")
_LARGEST_DIGITS = 3
_COLUMNS = {
    "cost": Word("figure of a spell", "cost"),
    "upkeep": Word("figure of a spell", "upkeep"),
    "life": Word("figure of a spell", "life"),
}


def spell_of(card: Card) -> Spell:
    columns = {column: normalize("NFC", text) for column, text in card.columns.items()}
    clauses = {
        clause.strip(): _ability(clause)
        for clause in _CLAUSES.split(columns.get("effects", ""))
        if fold(clause)
    }
    abilities = [ability for ability in clauses.values() if ability]
    when_cast = Ability(
        Timing.CAST,
        tuple(each for ability in abilities if ability.timing is Timing.CAST for each in ability.effects),
    )
    named = _meaning("types", columns.get("type", ""), "spell")
    spell_type = (
        SpellType(named) if named else SpellType.ATTACK if when_cast.is_hostile else SpellType.SUPPORT
    )
    stays = spell_type in (*PERMANENTS, SpellType.ENCHANTMENT)
    # Artefacts cost nothing to play.
    cost = 0 if spell_type is SpellType.ARTEFACT else _number(card, "cost")
    return Spell(
        card=card,
        type=spell_type,
        cost=cost or 0,
        when_cast=when_cast,
        abilities=tuple(ability for ability in abilities if stays and ability.timing is not Timing.CAST),
        upkeep=_number(card, "upkeep") or 0,
        life=_number(card, "life") or 1,
        doubts=(
            *_unread(clauses, stays=stays),
            *([Message("it has no cost, and is cast for free.")] if cost is None else []),
        ),
    )


def _unread(clauses: dict[str, Ability | None], *, stays: bool) -> Iterator[Message]:
    for clause, ability in clauses.items():
        if ability is None:
            yield Message("{clause} is not in the vocabulary, and does nothing.", clause=quoted(clause))
        elif ability.timing is not Timing.CAST and not stays:
            yield Message(
                "{clause} needs the type of a permanent or an enchantment, and does nothing.",
                clause=quoted(clause),
            )


def _ability(clause: str) -> Ability | None:
    heading, colon, body = clause.rpartition(":")
    timing = _meaning("timings", heading) if colon else Timing.CAST
    effects = [_effect(part) for part in _EFFECTS.split(body)]
    number = _amount(heading, default=0)
    if timing is None or number is None or None in effects:
        return None
    ability = Ability(Timing(timing), tuple(filter(None, effects)), number)
    return ability if all(_fits(effect.does, ability.timing) for effect in ability.effects) else None


def _fits(does: Does, timing: Timing) -> bool:
    if timing is Timing.PASSIVE:
        return does in MODIFIERS or does is Does.SHIELD
    # Only what a player chooses to play can be given a target.
    return does not in MODIFIERS and (does not in AIMED or timing in (Timing.CAST, Timing.ACTIVE))


def _effect(text: str) -> Effect | None:
    # "to the opponent" adds nothing to a hostile effect, and would turn any other round.
    aimed = _meaning("effects", text, "spell", "opponent")
    name = aimed if aimed in {*HOSTILE, Does.COUNTER} else _meaning("effects", text)
    amount = _amount(text, default=1)
    return Effect(Does(name), amount) if name and amount is not None else None


def _amount(text: str, default: int) -> int | None:
    numbers = [word for word in _WORDS.findall(text) if word.isdecimal()]
    if len(numbers) > 1 or any(len(number) > _LARGEST_DIGITS for number in numbers) or _SIGNED.search(text):
        return None
    return int(numbers[0]) if numbers else default


def _number(card: Card, column: str) -> int | None:
    text = card.columns.get(column, "")
    if not fold(text):
        return None
    if not (found := _NUMBER.fullmatch(text)):
        problem = Message("its {column} is {text}.", column=_COLUMNS[column], text=quoted(text))
        raise InputError(problem, Message("Write a whole number from 0 to 999.")).at(card)
    return int(found[1])


def _meaning(table: str, text: str, *also_ignored: str) -> str | None:
    ignored = {word for group in ("fillers", *also_ignored) for word in _vocabulary()[group]}
    return _phrases(table).get(_stems(text) - ignored)


def _stems(text: str) -> frozenset[str]:
    """The words, in no order and in the singular."""
    return frozenset(
        fold(word).removesuffix("s") for word in _WORDS.findall(text) if not word.isdecimal()
    ) - {""}


@cache
def _phrases(table: str) -> dict[frozenset[str], str]:
    return {_stems(phrase): name for name, phrases in _vocabulary()[table].items() for phrase in phrases}


@cache
def _vocabulary() -> Any:
    return json.loads((shipped("sorciers") / "vocabulary.json").read_bytes())

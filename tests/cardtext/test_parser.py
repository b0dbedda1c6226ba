"""The notation and the parser, on grammars of their own; and the shape of the real grammar."""

import pytest

from deckcheck.cardtext.grammar import GRAMMAR
from deckcheck.cardtext.parsing.notation import Slot, network, reachable
from deckcheck.cardtext.parsing.parser import Grammar, Parser
from deckcheck.cardtext.parsing.tokens import Tokens
from deckcheck.cardtext.pieces import Span


def tokens(text):
    return Tokens(text, Span(0, len(text)))


def parse(text, grammar=None, **rules):
    words = tokens(text)
    return Parser(Grammar(rules) if grammar is None else grammar, words).match("top", 0, len(words.words) - 1)


def test_old_and_new_spellings_are_the_same_words():
    old = tokens("Sends Fiend-Type monster(s) to an opponent’s Graveyard, paying 300 Life Points")
    assert old.words == tokens("send Fiend monsters to a opponent's GY, pay 300 LP").words


@pytest.mark.parametrize("name", ["Quill", 'Quill "Q"', '"Quill"', 'Sir "Q" Quill', "Q.U.I.L.L.: Go; Now"])
def test_a_name_is_one_word_whatever_it_holds(name):
    words = tokens(f'except "{name}" or "Ink".')
    assert words.words == ["except", '"', "or", '"', ".", ""]
    assert words.name(1) == name


def test_the_longest_reading_wins_and_then_the_earliest_pattern():
    assert parse("red fox den", top={"red": 1, "red fox": 2, "red (fox|hen)": 3}) == (2, 2)


def test_slots_fill_fields_tuples_and_one_another():
    rules = {
        "top": {"{size:number} {+hues:hue}* [{...kind}] {_:name}": dict},
        "hue": {"red": "r", "pied": ("b", "w")},
        "kind": {"fox": {"legs": 4}},
    }
    assert parse('3 red pied fox "Tod"', **rules)[0] == {"size": 3, "hues": ("r", "b", "w"), "legs": 4}


def test_a_reading_that_would_drop_a_value_is_refused():
    assert parse("3 4", top={"{number} [{number}]": dict}) == ({"number": 3}, 1)


def test_a_meaning_or_the_next_word_can_refuse_a_reading():
    assert parse("red fox", top={"red fox": lambda: None, "red ! fox": 1}) == (None, 0)


def test_what_is_remembered_of_one_text_is_not_mistaken_for_another():
    grammar = Grammar({"top": {"find {pet} [now]": ...}, "pet": {"{name}": ..., "fox ! den": "fox"}})
    texts = ['find "Tod"', 'find "Vixen"', "find fox now", "find fox den"]
    assert [parse(text, grammar)[0] for text in texts] == ["Tod", "Vixen", "fox", None]


def test_every_rule_that_the_grammar_uses_exists_and_none_begins_with_itself():
    def slots(nodes):
        nodes = [node for node in reachable(nodes) if node.reads]
        return {node.reads.rule for node in nodes if isinstance(node.reads, Slot)}, [
            node.after for node in nodes
        ]

    first, used = {}, set()
    for rule in GRAMMAR.rules:
        first[rule], following = slots(network(GRAMMAR.rules, rule))
        used |= first[rule]
        seen = set()
        while following := [node for node in following if node not in seen]:
            seen.update(following)
            rules, following = slots(following)
            used |= rules
    assert used - set(GRAMMAR.rules) == {"number", "name", "counter", "gap"}
    for _ in GRAMMAR.rules:
        first = {rule: rules.union(*(first.get(each, ()) for each in rules)) for rule, rules in first.items()}
    assert [rule for rule, rules in first.items() if rule in rules] == []

"""Every message has its translations, and none below a front end names a flag."""

import ast
import re

import pytest

from deckcheck.cli.advice import ADVICE
from deckcheck.core.language import Voice, speaking, translated_languages
from deckcheck.core.message import Advice, Message, Plural
from deckcheck.core.phrases import listed, quoted
from deckcheck.upkeep.messages import catalog_of, messages
from tests.paths import ROOT

PLACEHOLDER = re.compile(r"\{[^{}]+\}")
FLAG = re.compile(r"(?<![\w`-])--?[a-z][a-z-]*\b(?![`-])")


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def placeholders(text):
    return set(PLACEHOLDER.findall(" ".join(forms(text))))


def calls(*names):
    """Each call of these, in the code below the command line, with its literal texts."""
    for path in (ROOT / "deckcheck").rglob("*.py"):
        if not {"cli", "upkeep"} & set(path.relative_to(ROOT).parts):
            for node in ast.walk(ast.parse(path.read_bytes())):
                if isinstance(node, ast.Call) and getattr(node.func, "id", "") in names:
                    yield (
                        path.name,
                        [each.value for each in node.args if isinstance(each, ast.Constant)],
                        node,
                    )


@pytest.mark.parametrize("language", translated_languages())
def test_every_message_is_translated_with_the_same_placeholders(language):
    catalog, wanted = catalog_of(language), [each for each in messages() if each.id]
    faults = []
    for message in wanted:
        found = catalog.get(message.id, message.context)
        is_whole = found and all(forms(found.string)) and not found.fuzzy
        if not is_whole or placeholders(found.string) != placeholders(message.id):
            faults.append(message.id)
    assert faults == []
    assert len(catalog) == len(wanted)


def test_no_message_below_the_command_line_names_a_flag():
    made = calls("Message", "Plural", "Word", "Advice", "tr", "trn")
    assert [(file, text) for file, texts, _ in made for text in texts if FLAG.search(str(text))] == []


def test_the_command_line_rewords_only_advice_that_is_given():
    assert set(ADVICE) - {texts[0] for _, texts, _ in calls("Advice") if texts} == set()


def test_no_template_is_made_at_run_time():
    made = calls("Message", "Plural", "Word", "Advice", "tr", "trn")
    assert [
        file for file, _, call in made if any(isinstance(each, ast.JoinedStr) for each in call.args)
    ] == []


def test_a_message_is_worded_when_it_is_read():
    message = Plural("{count:,} copy", "{count:,} copies", 0)
    with speaking(Voice("fr")):
        assert (message.worded(), str(message)) == ("0 exemplaire", "0 copies")
    assert listed([quoted("a"), "b"]).worded("fr") == "«\xa0a\xa0» et b"
    assert listed(["a", "b"]).worded("de") == "a and b"


def test_a_value_is_never_taken_for_a_template():
    assert str(Message("{a} {b}", a="{b}", b="{a.__class__}")) == "{b} {a.__class__}"


def test_a_front_end_words_advice_its_own_way():
    advice = Advice("later-day", "Give a later day.")
    with speaking(Voice("en", ADVICE)):
        assert advice.worded() == "Give a later --date."
    assert advice.worded() == "Give a later day."

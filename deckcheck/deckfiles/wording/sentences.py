"""Lines whose words, and not their separators, say how many of each card there are, and where."""

import re
from collections.abc import Sequence

from deckcheck.core.deck import Section
from deckcheck.deckfiles.decklist import Line
from deckcheck.deckfiles.wording.entries import Typed
from deckcheck.deckfiles.wording.headings import Heading, group_of, groups_in
from deckcheck.deckfiles.wording.names import Mention, Names
from deckcheck.deckfiles.wording.numbers import copies_in
from deckcheck.deckfiles.wording.words import ASIDES, CHANGES, COUNTING, FILLERS, NUMBERS, says, words_of

_NUMBER_FIRST = re.compile(r"(?P<plus>\+?) ?[x×]?(?P<copies>\d)[x×]?(?P<where>[^\d+]*)")
_NUMBER_LAST = re.compile(r"(?P<plus>)(?P<where>[^\d+]+?)[x×]?(?P<copies>\d)[x×]?")
_OF_WHICH = re.compile(
    r"[x×]?(?P<all>\d)[x×]?\W+(?:dont|of which|including|incl\.?|davon|di cui) (?P<some>\d)(?P<where>\D+)",
    re.IGNORECASE,
)
_FEWEST_IN_A_SENTENCE = 3
_MOST_COUNTING_WORDS = 4


def shared_out(names: Names, text: str) -> Sequence[Typed]:
    """One card's copies by section: `2+1 side Name`, `Name: 2 main, 1 side`, `3 Name, of which 1 side`."""
    if not groups_in(text) or text.endswith(":") or len(spans := names.spans(text)) != 1:
        return ()
    before, after = text[: spans[0].start], text[spans[0].end :]
    rest = f"{before} {after}".strip(" :,;|/()[]•-–\t")
    if (part_of := _OF_WHICH.fullmatch(rest)) and _section_in(part_of["where"]) is Section.SIDE:
        sided = int(part_of["some"])
        shares = ((int(part_of["all"]) - sided, None), (sided, Section.SIDE))
        return [_entry(text, spans[0], *share) for share in shares if share[0]] if shares[0][0] >= 0 else ()
    pattern = _NUMBER_FIRST if re.match(r"[+x×]?\d", rest) else _NUMBER_LAST
    parts = list(pattern.finditer(rest))
    if words_of(pattern.sub("", rest)) or len(parts) < (2 if any(map(str.isalnum, before)) else 1):
        return ()
    sections = [_section_in(part["where"]) for part in parts]
    # In `3 Name (1 side)`, the three may include the one.
    is_first_plain = not words_of(parts[0]["where"]) and len(parts) == 2 and bool(parts[1]["plus"])
    if not all(sections[is_first_plain:]) or len(set(sections)) < len(sections):
        return ()
    return [
        _entry(text, spans[0], int(part["copies"]), None if section is Section.MAIN else section)
        for part, section in zip(parts, sections, strict=True)
        if int(part["copies"])
    ]


def in_prose(names: Names, text: str) -> Sequence[Typed | Heading]:
    """`In my main deck I play three Name and one Other. For the side…`, if every card has its count."""
    spans = names.spans(text)
    if len(spans) < _FEWEST_IN_A_SENTENCE or _has_a_number(text[spans[-1].end :]):
        return ()
    found: list[Typed | Heading] = []
    end = 0
    for span in spans:
        copies, lead = _count_at_end(text[end : span.start])
        groups = [group for group in groups_in(lead) if group.section] or groups_in(lead)[-1:]
        is_joint = len(words_of(lead)) <= 2 and not _has_a_number(lead)
        if not copies or says(lead, ASIDES) or len(set(groups)) > 1 or not (groups or is_joint):
            return ()
        if not end and says(lead, CHANGES):
            return ()
        found += [*map(Heading, groups[:1]), _entry(text, span, copies)]
        end = span.end
    return () if groups_in(text[end:]) else found


def _count_at_end(text: str) -> tuple[int | None, str]:
    """With what comes before it."""
    starts = [word.start() for word in re.finditer(r"\w+", text)][-_MOST_COUNTING_WORDS:]
    for start in reversed(starts):
        if copies := copies_in(text[start:]):
            return copies, re.sub(r"\b(?:an?|une?) $", "", text[:start])
    return None, text


def _has_a_number(text: str) -> bool:
    return bool(re.search(r"\d", text)) or not NUMBERS.keys().isdisjoint(words_of(text))


def _section_in(text: str) -> Section | None:
    group = group_of(" ".join(word for word in words_of(text) if word not in COUNTING | FILLERS))
    return group.section if group else None


def _entry(text: str, name: Mention, copies: int, section: Section | None = None) -> Typed:
    line = Line(copies, text[name.start : name.end].rstrip("."), section=section)
    return Typed(line, name.cards[0], is_counted=True)

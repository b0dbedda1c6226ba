"""The best Side Deck, a field, and its opponents."""

from collections.abc import Sequence

from deckcheck.app.siding.building import Built
from deckcheck.app.siding.field import Scouted, Scouting
from deckcheck.captions.side import field as of_field
from deckcheck.captions.side import fifteen as words
from deckcheck.cli.prose import wrapped
from deckcheck.cli.tables import table
from deckcheck.cli.views.side.plans import heading
from deckcheck.core.message import Message, shown, tr
from deckcheck.core.phrases import copies_of, located, sentences


def built_text(built: Built) -> str:
    choice = built.choice
    rows = [
        (
            tr("{cards} (kept)", cards=copies_of(card, copies)) if is_kept else copies_of(card, copies),
            shown(adds, ".2f"),
            words.against(enters),
        )
        for card, copies, adds, enters, is_kept in choice.picks
    ]
    parts = [f"{heading(built.opened.deck.name)}  {words.verdict(built).worded()}"]
    parts += [table(words.PICK_HEADERS, rows, right=(1,))] if rows else []
    parts += [wrapped(words.free_places(choice.free))] if choice.free else []
    misses = [located(miss.card, words.miss_text(miss)) for miss in choice.misses]
    barred = list(choice.barred.values())
    parts += [
        _listing(title, said) for title, said in ((words.MISSES, misses), (words.LEFT_OUT, barred)) if said
    ]
    return "\n\n".join(parts)


def field_text(field: Scouting) -> str:
    rows = [(each.name, shown(each.lists, ","), shown(each.share, ".1%")) for each in field.opponents]
    return table(of_field.FIELD_HEADERS, rows, right=(1, 2))


def opponent_text(scouted: Scouted) -> str:
    name, presence, habits, threats, sections = of_field.profile_of(scouted)
    likely = [
        sentences(f"{copies_of(card, copies).worded()} ({shown(share, '.0%')}).", reason)
        for (card, share, copies), reason in threats
    ]
    parts = [f"{heading(name)}  {presence.worded()}"]
    parts += [
        _listing(title, said)
        for title, said in ((of_field.HABITS, habits), (of_field.THREATS, likely))
        if said
    ]
    for title, usages in sections:
        rows = [(copies_of(card, copies), shown(share, ".0%")) for card, share, copies in usages]
        parts.append(table((title, of_field.USAGE_HEADERS[1]), rows, right=(1,)))
    return "\n\n".join(parts)


def _listing(title: Message, said: Sequence[Message]) -> str:
    return "\n".join([heading(title), *(wrapped(each, 2, 2) for each in said)])

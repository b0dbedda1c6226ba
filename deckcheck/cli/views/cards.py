"""Cards, for the terminal."""

from collections.abc import Callable, Sequence

from click import style

from deckcheck.app.cards import Lookup, Profile, Status
from deckcheck.app.searchers import Searcher
from deckcheck.app.searching import Hit, Results
from deckcheck.captions import cards as captions
from deckcheck.catalog.roles import ROLES
from deckcheck.cli.prose import wrapped
from deckcheck.cli.tables import Styled, table
from deckcheck.core.card import Card
from deckcheck.core.message import Message, Plural, tr
from deckcheck.core.phrases import sentences
from deckcheck.core.text import printable

_MOST_CANDIDATES = 50


def card_report(profile: Profile, lookup: Lookup) -> str:
    parts = [
        _heading(profile),
        "\n".join(map(wrapped, captions.text_lines(profile.text))),
        "\n".join(map(wrapped, captions.text_remarks(profile, lookup))),
        _statuses_table(lookup.statuses(profile.card)),
        _roles(profile),
        _paragraphs(
            profile.finds.total and tr("Finds: {cards}", cards=captions.some_of(profile.finds)),
            profile.found_by.total and tr("Found by: {cards}", cards=captions.some_of(profile.found_by)),
        ),
        _paragraphs(
            profile.printings and tr("Printings: {codes}", codes=", ".join(profile.printings)),
            captions.price_line(profile),
        ),
    ]
    return "\n\n".join(filter(None, parts))


def candidates_table(cards: Sequence[Card]) -> str:
    rows = [(card.passcode or "", card, captions.type_line(card)) for card in cards[:_MOST_CANDIDATES]]
    return table([tr("Passcode"), tr("Card"), tr("Type")], rows, right=[0])


def results_table(results: Results) -> str:
    """With no column that would be empty."""
    columns: list[tuple[object, Callable[[Hit], object], bool]] = [
        (tr("Passcode"), lambda hit: hit.card.passcode or "", True),
        (tr("Card"), lambda hit: hit.card, False),
        (tr("Type"), lambda hit: captions.type_line(hit.card), False),
        (results.regulation.format.name, lambda hit: _coloured(hit.status), False),
        (tr("Owned"), lambda hit: hit.owned or "", True),
        (tr("Price"), lambda hit: captions.price_in_a_list(hit.prices), True),
    ]
    headers, cells, on_right = zip(
        *(each for each in columns if any(map(each[1], results.hits))), strict=True
    )
    rows = [[cell(hit) for cell in cells] for hit in results.hits]
    return table(headers, rows, right=[at for at, is_right in enumerate(on_right) if is_right])


def results_tally(results: Results) -> Message:
    shown = len(results.hits)
    if not shown:
        return Message("No card matches.")
    if not results.has_more:
        tally: Message = Plural("{count:,} card matches.", "{count:,} cards match.", shown)
    elif results.total is None:
        tally = Message("More cards match. --limit 0 shows them all.")
    else:
        tally = Plural(
            "{count:,} card matches. --limit 0 shows them all.",
            "{count:,} cards match. --limit 0 shows them all.",
            results.total,
        )
    is_priced = results.priced_on and any(hit.prices for hit in results.hits)
    return sentences(
        tally, Message("Prices are those of {day}.", day=results.priced_on) if is_priced else None
    )


def searchers_table(searchers: Sequence[Searcher]) -> str:
    if not searchers:
        return tr("No card of this deck is known to search it.")
    rows = [(each.card, captions.targets_of(each)) for each in searchers]
    return table([tr("Searcher"), tr("Finds in the Main Deck")], rows)


def _heading(profile: Profile) -> str:
    card = profile.card
    facts = [
        card.name if card.local_name else "",
        captions.type_line(card),
        captions.numbers_line(card),
        profile.artworks
        and tr("Other passcodes: {passcodes}", passcodes=", ".join(map(str, profile.artworks))),
        card.shared_name and tr("Shares its three copies as {name}.", name=card.shared_name),
        profile.archetypes and tr("Archetypes: {names}", names=", ".join(profile.archetypes)),
    ]
    return "\n".join([style(printable(str(card)), bold=True), *map(printable, filter(None, facts))])


def _roles(profile: Profile) -> str:
    """A sentence that gives several roles is there once."""
    by_sentence: dict[str, list[str]] = {}
    for role, sentence in profile.roles.items():
        by_sentence.setdefault(" ".join(sentence.split()), []).append(role)
    return "\n".join(
        f"{style(_labels(roles), bold=True)}\n{wrapped(sentence, 2)}"
        for sentence, roles in by_sentence.items()
    )


def _labels(roles: Sequence[str]) -> str:
    return " · ".join(f"{printable(ROLES[role])} ({role})" for role in roles)


def _paragraphs(*lines: object) -> str:
    return "\n".join(wrapped(line, hanging=2) for line in lines if line)


def _statuses_table(statuses: Sequence[Status]) -> str:
    rows = [(status.format.name, _coloured(status), status.since or "") for status in statuses]
    return table([tr("Format"), tr("On {day}", day=statuses[0].format.day), tr("Since")], rows)


def _coloured(status: Status) -> Styled:
    return Styled(status.label, "red" if status.is_barred else "green" if status.is_free else "yellow")

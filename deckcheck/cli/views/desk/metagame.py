"""An event's archetypes and its most played cards."""

from click import style

from deckcheck.captions.desk import metagame
from deckcheck.cli.tables import table
from deckcheck.core.message import shown
from deckcheck.metagame.field import DeckGroup, Field

_LONGEST_BAR = 20
_MOST_CARDS = 20


def shares_table(field: Field) -> str:
    largest = max((each.share for each in field.archetypes), default=1)
    rows = [
        (
            *(metagame.group_name(each), len(each.played), shown(each.share, ".1%")),
            *("█" * max(1, round(_LONGEST_BAR * each.share / largest)), metagame.partners_caption(each)),
        )
        for each in field.archetypes
    ]
    return table([*metagame.SHARE_HEADERS[:3], "", metagame.SHARE_HEADERS[3]], rows, right=(1, 2))


def usage_tables(group: DeckGroup) -> str:
    blocks = []
    for section, title in metagame.USAGE_TITLES.items():
        rows = [
            (each.card, each.decks, shown(each.share, ".0%"), shown(each.average, ".1f"))
            for each in group.most_played(section)[:_MOST_CARDS]
        ]
        blocks.append(
            f"{style(title.worded(), bold=True)}\n{table(metagame.USAGE_HEADERS, rows, right=(1, 2, 3))}"
        )
    return "\n\n".join(blocks)

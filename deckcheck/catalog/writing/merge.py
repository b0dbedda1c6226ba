"""Making one card of the records that several sources have for it."""

from collections.abc import Iterable, Sequence

from deckcheck.catalog import facts, releases
from deckcheck.catalog.record import FIRST_UNPRINTED_PASSCODE, CardSet, Record
from deckcheck.catalog.writing.weighing import weigh
from deckcheck.core.card import Kind
from deckcheck.core.text import fold

_STATISTICS = ("kind", "types", "monster_type", "attribute", "level", "atk", "defense", "arrows")


def merge(sources: Iterable[Iterable[Record]], sets: Sequence[CardSet] | None) -> list[Record]:
    """One record a card. Where sources disagree, the earlier one wins.

    With `sets` of None, nothing is weighed: the release days stay as the sources give them.
    """
    cards = _Cards()
    claims = []
    for records in sources:
        pointers_last = sorted(records, key=lambda record: bool(record.treated_as))
        added = [(card, record) for record in pointers_last if (card := cards.add(record))]
        claims.append([(card, *claim) for card, record in added for claim in record.releases.items()])
        cards.attach_artworks()
    cards.name_groups()
    _apply_shipped_facts(cards)
    releases.settle(claims)
    if sets is not None:
        weigh(cards.all, sets)
    releases.estimate_master_duel(cards.all)
    return cards.all


class _Cards:
    def __init__(self) -> None:
        self.all: list[Record] = []
        self.by_passcode: dict[int, Record] = {}
        self._by_konami_id: dict[int, Record] = {}
        self._by_name: dict[str, list[Record]] = {}
        self._loose_artworks: dict[int, int] = {}

    def add(self, record: Record) -> Record | None:
        """Return the card that the record describes, unless it is only an artwork."""
        if record.artwork_of and record.passcode:
            self._loose_artworks[record.passcode] = record.artwork_of
            return None
        card = self._same_card(record)
        if card is None:
            card = Record(None, {"en": record.name})
            self.all.append(card)
            self._by_name.setdefault(fold(record.name), []).append(card)
        self._add_passcodes(card, record.passcodes)
        _fill(card, record)
        if card.konami_id:
            self._by_konami_id.setdefault(card.konami_id, card)
        return card

    def attach_artworks(self) -> None:
        """Give each artwork to its card, if that is known by now. One may point to another artwork."""
        while ready := [pair for pair in self._loose_artworks.items() if pair[1] in self.by_passcode]:
            for artwork, passcode in ready:
                self._add_passcodes(self.by_passcode[passcode], [artwork])
                del self._loose_artworks[artwork]

    def name_groups(self) -> None:
        for card in self.all:
            head = self.by_passcode.get(card.treated_as or 0)
            if head and head is not card and card.playable:
                card.shared_name = head.shared_name = head.name

    def set_apart(self, passcode: int, name: str) -> None:
        """Mark a passcode as unplayable, without the real card of which it may pass for an artwork."""
        card = self.by_passcode.get(passcode)
        if card and passcode in card.artworks:
            card.artworks.remove(passcode)
            self.all.append(Record(passcode, {"en": name}, kind=card.kind, types=card.types, playable=False))
        elif card:
            card.playable = False

    def _same_card(self, record: Record) -> Record | None:
        for passcode in record.passcodes:
            if passcode in self.by_passcode:
                return self.by_passcode[passcode]
        if record.konami_id in self._by_konami_id and record.playable:
            return self._by_konami_id[record.konami_id]
        namesakes = [card for card in self._by_name.get(fold(record.name), ()) if _is_reissue(record, card)]
        return namesakes[0] if len(namesakes) == 1 else None

    def _add_passcodes(self, card: Record, passcodes: Iterable[int]) -> None:
        for passcode in passcodes:
            if passcode not in self.by_passcode:
                self.by_passcode[passcode] = card
                every = [*card.passcodes, passcode]
                card.passcode, *card.artworks = sorted(
                    every, key=lambda code: code >= FIRST_UNPRINTED_PASSCODE
                )


def _is_reissue(record: Record, namesake: Record) -> bool:
    """A name is enough only if one side has no printed passcode yet, or points to the other."""
    if record.treated_as:
        return record.treated_as in namesake.passcodes and record.types == namesake.types
    if record.playable != namesake.playable or (record.konami_id and namesake.konami_id):
        return False
    unprinted = any(
        (side.passcode or FIRST_UNPRINTED_PASSCODE) >= FIRST_UNPRINTED_PASSCODE for side in (record, namesake)
    )
    return unprinted and record.kind in (namesake.kind, Kind.UNKNOWN)


def _fill(card: Record, record: Record) -> None:
    if card.kind is Kind.UNKNOWN:
        for statistic in _STATISTICS:
            setattr(card, statistic, getattr(record, statistic))
        card.playable = record.playable
    if fold(record.name) != fold(card.name):
        card.former_names.append(record.name)
    card.names = record.names | card.names
    card.texts = record.texts | card.texts
    card.prices = record.prices | card.prices
    card.set_codes += record.set_codes
    card.series += record.series
    if card.archetype_codes is None:
        card.archetype_codes = record.archetype_codes
    if card.scale is None:
        card.scale = record.scale
    card.konami_id = card.konami_id or record.konami_id
    card.treated_as = card.treated_as or record.treated_as
    card.shared_name = card.shared_name or record.shared_name


def _apply_shipped_facts(cards: _Cards) -> None:
    for passcode, names in facts.former_names().items():
        if card := cards.by_passcode.get(passcode):
            card.former_names += names
    for passcode, shared_name in facts.shared_names().items():
        if card := cards.by_passcode.get(passcode):
            card.shared_name = shared_name
    for passcode, name in facts.unplayable().items():
        cards.set_apart(passcode, name)

"""`prerelease.tsv`: the sets behind each pre-release prefix, and the passcodes that they do not explain."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from deckcheck.catalog.record import Record
from deckcheck.core.card import PRERELEASE_PASSCODES

_REGIONS = ("-JP", "-EN")
_FIRST_CORE_BOOSTER = 101_000


def prerelease_rows(cards: Sequence[Record], pairs: Iterable[tuple[int, int]]) -> list[tuple[str, ...]]:
    """`pairs` are pre-release and printed passcodes, beside those that the catalog knows."""
    printed = {passcode: card for card in cards for passcode in card.passcodes}
    own = [(passcode, card.passcode or 0) for passcode, card in printed.items()]
    meanings: dict[int, dict[int, set[int]]] = defaultdict(lambda: defaultdict(set))
    for old, new in (*pairs, *own):
        card = printed.get(new)
        if (
            old in PRERELEASE_PASSCODES
            and card
            and card.passcode
            and card.passcode not in PRERELEASE_PASSCODES
        ):
            meanings[old // 1000][old % 1000].add(card.passcode)
    by_code: dict[str, set[int]] = defaultdict(set)
    for card in cards:
        if card.passcode and card.passcode not in PRERELEASE_PASSCODES:
            for code in card.set_codes:
                by_code[code].add(card.passcode)

    rows: list[tuple[str, ...]] = [("number", "means")]
    for prefix, known in sorted(meanings.items()):
        names = _sets_behind(known, printed, by_code)
        if len(names) == 1 and prefix >= _FIRST_CORE_BOOSTER:
            # Its TCG edition keeps the numbers, and adds cards under the same prefix.
            names = [names[0].partition("-")[0] + region for region in _REGIONS]
        if names:
            rows.append((str(prefix), " ".join(names)))
        for number, passcodes in sorted(known.items()):
            if _by_set(number, names, by_code) != passcodes:
                # A number that was used for two cards means neither.
                rows.append((f"{prefix}{number:03}", str(*passcodes) if len(passcodes) == 1 else ""))
    return rows


def _sets_behind(
    known: Mapping[int, set[int]], printed: Mapping[int, Record], by_code: Mapping[str, set[int]]
) -> list[str]:
    """The best set of each region, if it adds something, and together they are right for most numbers."""
    names: list[str] = []
    for region in _REGIONS:
        votes = Counter(
            name
            for number, passcodes in known.items()
            if not _by_set(number, names, by_code)
            for name in sorted(
                {
                    code[:-3]
                    for each in passcodes
                    for code in printed[each].set_codes
                    if code.endswith(f"{region}{number:03}")
                }
            )
        )
        names += [name for name, count in votes.most_common(1) if count > 1]
    right = sum(_by_set(number, names, by_code) == passcodes for number, passcodes in known.items())
    return names if right * 4 >= len(known) * 3 else []


def _by_set(number: int, names: Iterable[str], by_code: Mapping[str, set[int]]) -> set[int]:
    found = (by_code.get(f"{name}{number:03}", set()) for name in names)
    return next((passcodes for passcodes in found if len(passcodes) == 1), set())

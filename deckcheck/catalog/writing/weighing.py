"""Weighing a card's release against its sets, its set-mates and its other region.

What is plainly swapped or missing is repaired. Where the evidence disagrees, the release becomes the span
between the two days, in which the card is neither in the pool nor out of it.
"""

from collections.abc import Sequence

from deckcheck.catalog.record import ALWAYS, CardSet, Record
from deckcheck.catalog.writing.sets import WEEK, Sets, is_near, listed_spans
from deckcheck.core.card import Release


def weigh(cards: Sequence[Record], listed: Sequence[CardSet]) -> None:
    playable = [card for card in cards if card.playable]
    tcg, ocg = Sets("tcg", playable, listed), Sets("ocg", playable)
    for card in playable:
        if _is_swapped(card, tcg, ocg):
            card.releases |= {"tcg": card.releases["ocg"], "ocg": card.releases["tcg"]}
        for sets in (tcg, ocg):
            if days := sets.days_of(card):
                own = card.release_in(sets.pool)
                is_first = len(days) == len(sets.of(card))
                card.releases[sets.pool] = _weighed(own, _first_of(days), is_first=is_first)
    _date_speed_duel(cards, listed)


def _is_swapped(card: Record, tcg: Sets, ocg: Sets) -> bool:
    """Neither day is that of a set of its own region, and one is just that of a set of the other."""
    in_tcg, in_ocg = card.day_in("tcg"), card.day_in("ocg")
    if not (in_tcg and in_ocg) or abs(in_tcg - in_ocg) <= WEEK:
        return False
    tcg_days, ocg_days = tcg.days_of(card), ocg.days_of(card)
    fits = any(is_near(in_tcg, span) for span in tcg_days) or any(is_near(in_ocg, span) for span in ocg_days)
    return not fits and (Release(in_ocg, in_ocg) in tcg_days or Release(in_tcg, in_tcg) in ocg_days)


def _weighed(own: Release, printed: Release, *, is_first: bool) -> Release:
    """Unless `printed` is known to be the first printing, a set with no date may have come before it."""
    if own.day and is_near(own.day, printed):
        return own
    if printed.latest < own.earliest:
        return Release(printed.earliest, own.latest)
    if own.latest < printed.earliest:
        return Release(own.earliest, printed.latest) if is_first else own
    return Release(printed.earliest if is_first else own.earliest, min(own.latest, printed.latest))


def _date_speed_duel(cards: Sequence[Record], listed: Sequence[CardSet]) -> None:
    """A card joins Speed Duel with its first printing in one of that game's own sets."""
    spans = listed_spans(card_set for card_set in listed if "speed duel" in card_set.name.lower())
    for card in cards:
        if card.releases.get("speed") == ALWAYS:
            codes = {code.partition("-")[0] for code in card.set_codes}
            if days := [spans[code] for code in codes if code in spans]:
                card.releases["speed"] = _first_of(days)


def _first_of(spans: Sequence[Release]) -> Release:
    return Release(min(span.earliest for span in spans), min(span.latest for span in spans))

"""Where a card must be to use an effect. Few texts say it outright."""

from collections.abc import Iterator, Sequence

from deckcheck.cardtext.pieces import (
    Action,
    At,
    Condition,
    During,
    Fits,
    Happened,
    Happens,
    Including,
    Modal,
    Step,
    Verb,
    Zone,
    flattened,
)


def whereabouts(conditions: Sequence[Condition], steps: Sequence[Step]) -> list[Zone]:
    """The conditions tell, or else the first thing that is done with the card; or nothing does."""
    conditions = [*flattened(conditions)]
    zones = [zone for condition in conditions for zone in _stated(condition)]
    zones = zones or [zone for condition in conditions for zone in arrival(condition)]
    for step in steps:
        if zones:
            break
        for action in step.actions if isinstance(step, Modal) else (step,):
            zones += _taken_from(action)
    return zones


def _stated(condition: Condition) -> Iterator[Zone]:
    if isinstance(condition, Fits) and condition.cards.is_this:
        yield from (
            place.zone for trait in condition.traits if isinstance(trait, At) for place in trait.places
        )


def arrival(condition: Condition) -> list[Zone]:
    """Where the event that befalls this card leaves it."""
    if isinstance(condition, During) and condition.since:
        condition = condition.since
    if not isinstance(condition, Happens | Happened) or (isinstance(condition, Happens) and condition.would):
        return []
    own = [each for each in condition.actions if each.is_of_this]
    return [
        zone
        for action in own
        if action.verb not in (Verb.ACTIVATE, Verb.TARGET, Verb.SET)
        for zone in [place.zone for place in (action.then or action).destination] or [Zone.FIELD]
    ]


def _taken_from(step: Step) -> list[Zone]:
    if not isinstance(step, Action) or not step.cards:
        return []
    for group in step.cards.groups:
        if group.is_this or any(isinstance(each, Including) and each.cards.is_this for each in group.traits):
            if group.places or step.verb is Verb.SUMMON:
                return [place.zone for place in group.places]
            return [Zone.HAND if step.verb in (Verb.DISCARD, Verb.REVEAL) else Zone.FIELD]
    return []

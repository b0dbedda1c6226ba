"""What the desk points out about a player, beside their list's verdict."""

import json
from collections.abc import Iterator, Mapping, Sequence
from hashlib import sha256
from typing import NamedTuple

from deckcheck.app.desk.names import is_anonymous, look_alikes, name_key, words_of
from deckcheck.app.desk.players import counting, standing
from deckcheck.app.events.players import id_key
from deckcheck.app.sources import stem
from deckcheck.app.workspace import Result
from deckcheck.core.deck import Section
from deckcheck.core.finding import Finding
from deckcheck.core.message import NOTHING, Message, Plural, Word
from deckcheck.core.phrases import listed, quoted, sentences
from deckcheck.library.events.records import KeptList, Player, RosterEntry
from deckcheck.library.wording import to_json

WAITING, LIKELY_MATCH = "list-waiting", "likely-match"
FOR_THE_PLAYER = ("empty-side", "several-languages")
CODES = (
    *(WAITING, "which-list", "several-names", "several-senders"),
    *(LIKELY_MATCH, "no-name", "not-on-roster", *FOR_THE_PLAYER),
)
"""The most pressing first."""

_SPLIT = Message("If they are two players, split them.")
_LANGUAGES = {
    "en": Word("language", "English"),
    "fr": Word("language", "French"),
    "de": Word("language", "German"),
    "it": Word("language", "Italian"),
    "es": Word("language", "Spanish"),
    "pt": Word("language", "Portuguese"),
    "ja": Word("language", "Japanese"),
    "ko": Word("language", "Korean"),
}


class DeskRemark(NamedTuple):
    code: str
    problem: Message
    fix: Message = NOTHING
    about: str = ""
    """Once accepted, it comes back only if this changes."""
    match: Player | RosterEntry | None = None

    @property
    def message(self) -> Message:
        return sentences(self.problem, self.fix)

    @property
    def key(self) -> str:
        return _key(self.code, self.about)


def key_of_doubt(kept: KeptList, finding: Finding) -> str:
    """What the judge accepts: this doubt, of this list."""
    subject = [card.key for card in finding.cards] or to_json(finding.problem)
    return _key(finding.code, json.dumps([kept.fingerprint, subject, finding.found]))


def about_the_deck(kept: KeptList, result: Result, languages: Sequence[str]) -> Iterator[DeskRemark]:
    has_side = result.regulation.format.sizes[Section.SIDE].most != 0
    if has_side and not result.error and not result.counts[Section.SIDE]:
        problem = Message("The Side Deck is empty.")
        fix = Message("That is allowed; if there is one, it must be on the list.")
        yield DeskRemark("empty-side", problem, fix, kept.fingerprint)
    if languages:
        names = listed(_LANGUAGES.get(each, each) for each in languages)
        problem = Message("The cards are named in {languages}.", languages=names)
        yield DeskRemark(
            "several-languages", problem, Message("A list must be in one language."), kept.fingerprint
        )


def about_the_lists(player: Player, lists: list[KeptList], archetypes: Sequence[str]) -> Iterator[DeskRemark]:
    """`archetypes` are those of the list that counts."""
    if player.is_anonymous:
        yield DeskRemark("no-name", Message("This list came with no name."), Message("Find out whose it is."))
    if len(lists) == 1:
        return
    if waiting := sum(each.is_waiting for each in lists):
        problem: Message = Plural(
            "{count} more list was sent under this name or id, without the receipt.",
            "{count} more lists were sent under this name or id, without the receipt.",
            waiting,
        )
        yield DeskRemark(WAITING, problem, Message("Ask the player, then choose the list that counts."))
    latest, own = counting(lists), [each for each in lists if not each.is_waiting]
    rivals = [each.fingerprint for each in own if _may_be_the_one(each, latest)]
    is_ruled_on = any(
        each.is_chosen and (each == latest or each.receipt == latest.receipt != "") for each in own
    )
    if rivals and not is_ruled_on:
        problem = Message("Nothing shows for sure which of this player's lists counts.")
        yield DeskRemark(
            "which-list", problem, Message("Ask which list counts."), ascii([latest.fingerprint, rivals])
        )
    with_the_id = [each for each in own if id_key(each.player_id) == id_key(player.player_id) != ""]
    names = {" ".join(sorted(words_of(each.name))): each.name for each in with_the_id}
    if len(names := {key: name for key, name in names.items() if not is_anonymous(name)}) > 1:
        problem = Message(
            "One id came with several names: {names}.", names=listed(map(quoted, names.values()))
        )
        yield DeskRemark("several-names", problem, _SPLIT, ascii(sorted(names)))
    if not id_key(player.player_id) and (reason := _why_several_senders(own, latest, archetypes)):
        problem = Message("These lists may not all be one player's: {reason}.", reason=reason)
        yield DeskRemark("several-senders", problem, _SPLIT, latest.fingerprint)


def not_on_roster(player: Player) -> DeskRemark:
    problem = Message("This player is not on the roster.")
    return DeskRemark("not-on-roster", problem, Message("Ask whether they have registered."), player.name)


def likely_matches(
    players: Mapping[int, Player], missing: Sequence[RosterEntry], entered: Mapping[int, RosterEntry]
) -> Iterator[tuple[Player, DeskRemark]]:
    """Among the players, and between them and those of the roster who seem to have sent nothing."""
    people: list[Player | RosterEntry] = [
        *missing,
        *(each for each in players.values() if not each.is_anonymous),
    ]
    pairs = list(look_alikes({at: each.name for at, each in enumerate(people)}))
    by_address: dict[str, int] = {}
    for at, each in enumerate(people):
        if each.address and (first := by_address.setdefault(each.address.casefold(), at)) != at:
            pairs.append((at, first))
    for pair in {frozenset(pair): pair for pair in reversed(pairs)}.values():
        # The one who is merged is the one whom the roster lacks.
        player, other = sorted(
            (people[at] for at in pair),
            key=lambda each: isinstance(each, RosterEntry) or each.number in entered,
        )
        have_ids = id_key(player.player_id) and id_key(other.player_id)
        if not isinstance(player, Player) or player.number in entered:
            continue
        if isinstance(other, RosterEntry):
            problem = Message("This may be {name}, who is on the roster and has no list.", name=other.name)
        elif have_ids:
            continue
        else:
            problem = Message("This may be the same player as {name}.", name=other.name)
        yield (
            player,
            DeskRemark(LIKELY_MATCH, problem, Message("If so, merge them."), name_key(other.name), other),
        )


def _why_several_senders(
    own: Sequence[KeptList], latest: KeptList, archetypes: Sequence[str]
) -> Message | None:
    """Only a name put these lists together, and one has replaced the others."""
    namesakes = [each for each in own if name_key(each.name) == name_key(latest.name) and not each.receipt]
    if len(namesakes) < 2:
        return None
    if len({each.address.casefold() for each in namesakes if each.address}) > 1:
        return Message("they came from different addresses")
    if (words := {*words_of(latest.name)}) and words <= {*words_of(" ".join(archetypes))}:
        return Message("they bear the name of a deck")
    mails = [each for each in namesakes if each.sent and not each.place]
    subjects = {frozenset(words_of(stem(each.label))) - {"re", *words} for each in mails} - {frozenset()}
    return Message("their e-mails have different subjects") if len(subjects) > 1 else None


def _may_be_the_one(other: KeptList, latest: KeptList) -> bool:
    """Two files came together; or whoever sent the latest from a phone got in before the player's own."""
    came_together = standing(other) == standing(latest) and other.file != latest.file
    return came_together or bool(latest.receipt and not other.receipt)


def _key(code: str, about: str) -> str:
    return f"{code}:{sha256(about.encode(errors='replace')).hexdigest()[:12]}"

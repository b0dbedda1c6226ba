"""The web app's wording of the fixes that name a command, by the name of their `Advice`."""

from deckcheck.core.message import Message

_DOWNLOAD = Message("Download the cards, in Settings.")
_UPDATE = Message("Update the cards and the lists, in Settings.")

ADVICE = {
    # Cards and lists.
    **dict.fromkeys(("update-once", "update-first", "get-texts", "update-to-count"), _DOWNLOAD),
    **dict.fromkeys(("update", "update-texts", "other-sources", "remake-catalog"), _UPDATE),
    "only-the-starter": Message("Only a few cards are installed: download the others, in Settings."),
    "update-for-names": Message("If it is a list of names, download the cards, in Settings."),
    "update-lists": Message("Update the lists in Settings, or look at the official list."),
    "fetch-lists-again": Message("Delete the file, then update the lists in Settings."),
    "update-if-not": Message("If not, update the cards in Settings."),
    "update-if-new": Message("Check it against the card; if the card is new, update the cards in Settings."),
    **dict.fromkeys(
        ("give-printed-passcode", "write-printed-passcode", "needs-known-card", "update-and-convert"),
        Message("Use the card's name or its printed passcode, or update the cards in Settings."),
    ),
    "name-list": Message("choose the format that this list is for, and send it again."),
    "choose-region": Message("Choose your region, in Settings."),
    # Decks.
    "see-cards": Message("Look at the deck as it is now."),
    "see-decks": Message("Your decks are on the home page."),
    "see-log": Message("Look at its history."),
    "see-check": Message("The deck's page shows them all."),
    "restore-deck": Message("You can bring it back from the deleted decks."),
    "import-first": Message("Import it first."),
    "check-zip": Message("Send it as a list to check, or add it to an event."),
    "import-collection": Message("Import it, in Collection."),
    "add-as-written": Message("Search for it by a part of its name."),
    "tag-cards": Message("Tag some cards, or put a card's name in quotes."),
    "texts-or-tags": Message("Download the cards in Settings, or tag the cards yourself."),
    "plan-again": Message("Make the plan again."),
    "trial-goal": Message("Type one, or save one under Odds."),
    "make-plan": Message("Make one, under Side."),
}

"""The command line's wording of the fixes that take a flag, by the name of their `Advice`."""

from deckcheck.core.message import Message

ADVICE = {
    "replace-file": Message("Choose another name, or add --force to replace it."),
    # Rules.
    "later-day": Message("Give a later --date."),
    "choose-region": Message("Add --region americas or --region europe."),
    "set-cap": Message("Add --points."),
    "use-genesys": Message("Use -f genesys."),
    "see-europe": Message("Add --region europe for Europe's."),
    "one-format": Message("Add -f to judge every deck by the event's."),
    # Playing.
    "your-move": Message("Your move (or `help`):"),
    "by-hand": Message("Now {task}: draw, search, send, banish, summon (see `help`)."),
    "pick-several": Message("{task} (type a number for each):"),
    "game-over": Message("The game is over. Type `new`, `undo`, `save FILE` or `quit`."),
    "list-commands": Message("Type `help`."),
    "play-for-goal": Message("Use `deckcheck line`, or `deckcheck goldfish --trials N`."),
    "more-effort": Message("A longer one, as with --effort 10, may find more."),
    "trial-goal": Message("Add --goal."),
    "no-effect-files": Message("Remove --effects."),
    "list-scenarios": Message("`deckcheck ruling --list` lists the shipped ones."),
    # Updates.
    "slow-download": Message("Try later, or use --from."),
    "no-answer": Message("Check the connection, or use --from."),
    "other-sources": Message("Run `deckcheck update`, or give those files with --from."),
    # The fifteen.
    "start-from-wishes": Message("`deckcheck side wishes` writes one."),
    "build-side": Message("Then run `deckcheck side build DECK THIS_FILE`."),
    "save-side-elsewhere": Message("Write it with -o FILE, or `deckcheck deck import` it first."),
    "log-round": Message("`deckcheck side log` records one."),
    # The library.
    "add-as-written": Message("To add it as written, use --unknown."),
    "remove-from-play": Message("Leave out --side."),
    "remove-from-side": Message("Add --side."),
    "fewer-copies": Message("Use -n {count} at most."),
    "import-alone": Message("Import it alone, with --name."),
    "tag-several": Message(
        'To tag several cards, write them as one: "ash, belle". To keep it as a tag, add --as-tag.'
    ),
    "keep-files": Message("To keep several files, import with --add."),
    "build-together": Message("To build all at once, add --together."),
    # Siding.
    "save-to-plan": Message(
        "Run `deckcheck deck import {deck} --name NAME` or `deckcheck convert {deck} NAME.json`, "
        "and plan with that."
    ),
    "start-from-guide": Message("Start from `deckcheck side guide DECK -o plans.xlsx`."),
    "import-plans": Message("Then run: deckcheck side import DECK WORKBOOK"),
    "replace-plans": Message("--replace would remove it."),
    "widen-search": Message(
        "No swap can change this goal's chance: look at the Side Deck, --keep and --max-swaps."
    ),
    "keep-archetype": Message("Add --keep-archetype to rule that out."),
    "narrow-search": Message("For an exhaustive search, lower --max-swaps or add --keep."),
    # The server.
    "other-port": Message("Choose another with --port, or leave it out."),
    # Events.
    "new-event": Message("To start it, run: deckcheck event new {name}"),
    "see-players": Message("`deckcheck event show` lists its players."),
    "add-late": Message("Add --late to take them anyway, or run `deckcheck event unlock`."),
    # Odds.
    "add-goal": Message("Add --goal."),
    "play-draw-cards": Message("Draw cards are not played; --draw-cards plays them."),
    "searches-in-trials": Message("searches are played by `goldfish --trials`"),
    "effect-in-trials": Message("its effect is only played by `goldfish --trials`"),
}

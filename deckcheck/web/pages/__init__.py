"""One module or package a place. Each has a blueprint, `pages`."""

PLACES = (
    "api",
    "home",
    "check",
    "deck",
    "odds",
    "side",
    "history",
    "cards",
    "lists",
    "collection",
    "jobs",
    "events",
    "events.sending",
    "pictures",
    "playing",
    "rulings",
    "settings",
)

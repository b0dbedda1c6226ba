"""Finding cards from what a player remembers: `names` from some words, `filters` from what is printed."""

"""A field of real decks: who is in it, what they do, and what a card may be worth against them."""

"""What a piece of text says: a count, a heading, a card, or several of these."""

"""What a card is used for, from the pieces of its text."""

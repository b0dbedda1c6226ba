"""Choosing the Side Deck: what each card is wished for, what the rules leave room for, and the best fit."""

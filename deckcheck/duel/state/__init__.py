"""The board, what can be read off it, and what a player can be asked. Nothing here moves a card."""

"""Single things that happen to the board, and the rules that allow or refuse each."""

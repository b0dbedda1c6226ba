"""From the bytes of any file to the decks written in it, with every line and cell accounted for.

kinds/     loads a file as pages of cells        players/   gives each player their pages
text/      reads lines                           sheets/    reads tables
outline/   divides the cards into sections       ledger/    keeps the claims, and sweeps what is left
wording/   words, counts, names and entries      codes/     the exact kinds, which are also written
"""

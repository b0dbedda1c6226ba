"""From a card's text, as `cardtext` reads it, to a script.

Whatever is not understood in full raises `UnreadError`, and its effect is left to the player.
"""

from deckcheck.duel.compiler.script import compile_script

__all__ = ["compile_script"]

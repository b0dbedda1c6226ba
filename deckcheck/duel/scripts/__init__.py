"""What cards do, as data: the vocabulary, its written form, and the scripts that are shipped."""

from deckcheck.duel.scripts.loading import SHIPPED_SCRIPTS, Scripts, load_scripts

__all__ = ["SHIPPED_SCRIPTS", "Scripts", "load_scripts"]

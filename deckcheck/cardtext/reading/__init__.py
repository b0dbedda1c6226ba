"""From a text to its sentences, and from sentences to effects."""

"""Words, and a parser for any grammar over them."""

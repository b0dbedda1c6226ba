"""Commands for contributors, which rebuild the files that the project ships."""

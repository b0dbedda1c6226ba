"""Searching for a first turn that meets a goal. `finder` is the way in, and `docs/lines.md` the manual."""

"""What is worked out from the texts of a catalog: roles, archetypes, searches and a full-text index.

`making` works it out from the `summaries`, `keeping` stores it, and `answers` reads it.
"""

"""Formats, list histories, and the rules that turn a deck into findings."""

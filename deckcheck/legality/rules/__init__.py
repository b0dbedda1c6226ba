"""The rules that turn a deck into findings."""

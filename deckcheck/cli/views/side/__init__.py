"""Preparing for an event, as terminal text."""

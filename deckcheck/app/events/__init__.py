"""Whole events: finding every list that was handed in, and checking each."""

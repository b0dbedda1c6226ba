"""Kept events: their players, every list that was handed in, and what the judge did."""

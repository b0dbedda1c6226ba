"""The steps of scripts that happen once, one class each. Those that last are in `state/lasting.py`."""

"""The frozen values that everything shares, and the wording of messages."""

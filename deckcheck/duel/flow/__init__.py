"""The order of play: priority, chains, phases and turns."""

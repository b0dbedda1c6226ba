"""The words of preparing for an event: the fifteen, the field, the pocket guide, the drill and the log."""

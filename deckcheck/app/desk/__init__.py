"""The event desk: an event that is kept, from the first list to the last table check."""

"""Files for an event: the pocket guide, the wishes and the opponents."""

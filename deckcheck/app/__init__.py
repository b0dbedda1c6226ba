"""One module a use case. Each takes typed sources, and returns results and notes for a front end to show."""

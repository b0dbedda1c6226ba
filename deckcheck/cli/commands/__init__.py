"""One module a command, which parses, makes one call to `app/`, and shows the result."""

"""The web app. As a command does, a page parses, calls `app/` and shows the result."""

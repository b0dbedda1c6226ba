"""Views of results. A terminal view returns styled text, and a file view returns bytes."""

"""From the sources' files to a stored catalog."""

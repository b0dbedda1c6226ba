"""One reader for each public card database. Each gives `Record`s."""

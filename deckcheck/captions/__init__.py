"""The titles, labels and summaries that the terminal, the pages and the files share."""

"""Results as files for people: decks of every kind, workbooks, pages and PDFs."""

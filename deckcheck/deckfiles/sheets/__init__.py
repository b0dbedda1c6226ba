"""Spreadsheets: `load` turns any of them into cells of text, and the other modules find what those hold."""

"""The files of word processors and spreadsheet programs."""

"""From cards, headings and totals, in the order written, to Main, Extra and Side."""

"""Results as JSON for programs. Each document has its schema, and its text is always in English."""

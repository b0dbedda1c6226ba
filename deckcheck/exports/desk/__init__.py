"""A kept event as files: its reports, its lists on paper, and its replies."""

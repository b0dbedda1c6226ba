"""Planning what to side, and checking what was sided."""

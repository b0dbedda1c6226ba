"""The Yu-Gi-Oh! rules engine. It is seeded, deterministic, and does no input or output while it plays."""

"""The Yu-Gi-Oh! rules engine. It is seeded, deterministic, and does no input or output while it plays."""

from pathlib import Path

SHIPPED_SCENARIOS = Path(__file__).with_name("scenarios")

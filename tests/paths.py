from pathlib import Path

ROOT = Path(__file__).parent.parent
SAMPLES = ROOT / "sample_decks"
CASES = ROOT / "tests" / "cases"
SHARED = ROOT.parent / "shared"
FULL_CATALOGS = [
    SHARED / "data/catalog/ygoprodeck/cardinfo.composite-misc.json.xz",
    SHARED / "data/catalog/yaml-yugi/cards.json.xz",
    SHARED / "data/catalog/cdb/cards.merged-2026-08-22.cdb.xz",
]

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
SUPPLEMENTS = CARD_SETS, SKILLS, MAPPINGS, PRERELEASES = [
    SHARED / "data/catalog/ygoprodeck/cardsets.json",
    SHARED / "data/speed/cards-skills.cdb",
    SHARED / "data/catalog/cdb/mappings.json",
    SHARED / "data/catalog/cdb/prerelease-betb.cdb",
]
TOPS = SHARED / "data/tops/tops.tsv.xz"

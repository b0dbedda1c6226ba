from deckcheck.captions.check import FINDING_LABELS
from deckcheck.core.finding import SEVERITY_OF


def test_every_code_has_a_label():
    assert FINDING_LABELS.keys() == SEVERITY_OF.keys()

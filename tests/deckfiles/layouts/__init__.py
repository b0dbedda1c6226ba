"""A generator of the files that players send: one deck, and its illegal twins, in any mix of features."""

from tests.deckfiles.layouts import forms, tables, typed
from tests.deckfiles.layouts.saving import Draft

FAMILIES = {"typed": typed, "table": tables, "form": forms}
LAYOUTS = [
    (family, feature, value)
    for family, module in FAMILIES.items()
    for feature, values in module.FEATURES.items()
    for value in values
]
"""Each is one feature, with the others at their plainest."""


def drafted(deck, family, chosen) -> Draft:
    module = FAMILIES[family]
    features = {
        name: values[chosen.get(name, next(iter(values)))] for name, values in module.FEATURES.items()
    }
    return module.draft(deck, **features)


def at_random(chance):
    family = chance.choices(list(FAMILIES), [5, 5, 1])[0]
    return family, {name: chance.choice(list(values)) for name, values in FAMILIES[family].FEATURES.items()}

"""The verbs, in the forms that texts use."""

from functools import partial

from deckcheck.cardtext.grammar.building import items, series
from deckcheck.cardtext.parsing.notation import Rules
from deckcheck.cardtext.pieces import Method, Verb

_FORMS = (
    (Verb.ACTIVATE, "activate", "activated"),
    (Verb.ADD, "add", "added"),
    (Verb.APPLY, "apply", "applied"),
    (Verb.ATTACH, "attach", "attached"),
    (Verb.ATTACK, "attack|declare a attack", "attacked|declared a attack"),
    (Verb.BANISH, "banish", "banished|removed from play"),
    (Verb.BATTLE, "battle [with]", "battled"),
    (Verb.CHANGE_POSITION, "change", "changed"),
    (Verb.CHOOSE, "choose|take|pick", "chosen|chose"),
    (Verb.CONTROL, "control", "controlled"),
    (Verb.DECLARE, "declare", "declared"),
    (Verb.DESTROY, "destroy", "destroyed"),
    (Verb.DETACH, "detach", "detached"),
    (Verb.DISCARD, "discard", "discarded"),
    (Verb.DRAW, "draw", "drawn|drew"),
    (Verb.EQUIP, "equip", "equipped"),
    (Verb.EXCAVATE, "excavate|pick up", "excavated"),
    (Verb.FLIP, "flip", "flipped"),
    (Verb.LEAVE, "leave the field", "left the field|removed from the field"),
    (Verb.LOOK, "look at", "looked at"),
    (Verb.MOVE, "move", "moved"),
    (Verb.NEGATE, "negate", "negated"),
    (Verb.PLACE, "place|put", "placed"),
    (Verb.REMOVE, "remove", "removed"),
    (Verb.RESOLVE, "resolve", "resolved"),
    (Verb.RETURN, "return", "returned"),
    (Verb.REVEAL, "reveal|show", "revealed|shown"),
    (Verb.SEND, "send", "sent"),
    (Verb.SET, "set", "set"),
    (Verb.SHUFFLE, "shuffle", "shuffled"),
    (Verb.SUBSTITUTE, "substitute", "substituted"),
    (Verb.TARGET, "target|select", "targeted|selected"),
    (Verb.TRANSFER, "transfer", "transferred"),
    (Verb.TRIBUTE, "tribute|offer", "tributed|offered"),
    (Verb.UNEQUIP, "unequip", "unequipped"),
    (Verb.USE, "use", "used"),
)


def _summons(form: str) -> dict[str, object]:
    """ "Normal Summoned/Set" and "Normal or Special Summoned" are each one verb."""
    more = f"((/|[,] or|,) ({{+methods:methods}} {form}|{{+methods:set}}))*"
    return {f"[{{+methods:methods}}] {form} {more}": partial(dict, verb=Verb.SUMMON)}


RULES: Rules = {
    "method": {method.value: method for method in Method if method is not Method.SET},
    "methods": {series("{+items:method}"): items},
    "set": {"set": Method.SET},
    "verb": {
        **{present: {"verb": verb} for verb, present, _ in _FORMS},
        **_summons("summon"),
        "normal set": {"verb": Verb.SUMMON, "methods": (Method.SET,)},
        "(take|gain) control of": {"verb": Verb.TAKE_CONTROL},
        "give control of": {"verb": Verb.GIVE_CONTROL},
        "switch control [of]": {"verb": Verb.SWITCH_CONTROL},
        "change the [battle] position of": {"verb": Verb.CHANGE_POSITION},
        "remove from play": {"verb": Verb.BANISH},
    },
    "participle": {
        **{past: {"verb": verb} for verb, _, past in _FORMS},
        **_summons("summoned"),
        "paid": {"verb": Verb.PAY_LIFE},
        "gained": {"verb": Verb.GAIN_LIFE},
        "lost": {"verb": Verb.LOSE_LIFE},
    },
}

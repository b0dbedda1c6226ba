"""The game's closed vocabularies."""

from enum import StrEnum, auto


class Player(StrEnum):
    YOU = auto()
    OPPONENT = auto()
    EITHER = auto()
    BOTH = auto()
    OWNER = auto()
    CONTROLLER = auto()
    TURN_PLAYER = auto()
    THEY = auto()
    """The player last named, who is usually the opponent."""


class Zone(StrEnum):
    HAND = auto()
    DECK = auto()
    EXTRA_DECK = auto()
    GRAVEYARD = auto()
    BANISHMENT = auto()
    FIELD = auto()
    MONSTER_ZONE = auto()
    MAIN_MONSTER_ZONE = auto()
    EXTRA_MONSTER_ZONE = auto()
    SPELL_ZONE = auto()
    FIELD_ZONE = auto()
    PENDULUM_ZONE = auto()

    @property
    def is_on_field(self) -> bool:
        return self is Zone.FIELD or self.endswith("_zone")

    @property
    def is_hidden(self) -> bool:
        return self in (Zone.HAND, Zone.DECK, Zone.EXTRA_DECK)


class Spot(StrEnum):
    """A part of a Deck or of a row of zones."""

    TOP = auto()
    BOTTOM = auto()
    TOP_OR_BOTTOM = auto()
    CENTER = auto()
    OTHER = auto()
    UNUSED = auto()


class Stat(StrEnum):
    """Something that a card has a value for."""

    NAME = auto()
    ARCHETYPE = auto()
    MENTION = auto()
    """A card name that its text quotes."""
    KIND = auto()
    TYPE = auto()
    """One of `Card.types`."""
    MONSTER_TYPE = auto()
    ATTRIBUTE = auto()
    LEVEL = auto()
    RANK = auto()
    LINK = auto()
    SCALE = auto()
    ATK = auto()
    DEF = auto()
    POSITION = auto()
    COLUMN = auto()


class Compare(StrEnum):
    EQUAL = auto()
    DIFFERENT = auto()
    AT_MOST = auto()
    AT_LEAST = auto()
    LESS = auto()
    MORE = auto()
    HIGHEST = auto()
    LOWEST = auto()


class State(StrEnum):
    FACE_UP = auto()
    FACE_DOWN = auto()
    ATTACK_POSITION = auto()
    DEFENSE_POSITION = auto()
    ATTACKING = auto()
    ATTACKED = auto()
    BATTLING = auto()
    EQUIPPED = auto()
    LINKED = auto()
    CO_LINKED = auto()
    OTHER = auto()
    """Not this card, or not the one just named."""
    RANDOM = auto()
    MATERIAL = auto()
    """A material: beneath an Xyz Monster, or of the Summon in question."""
    SUMMONABLE = auto()
    """It can be Normal Summoned or Set."""
    TAKES_COUNTERS = auto()
    UNKNOWN_ATK = auto()


class Relation(StrEnum):
    POINTS_TO = auto()
    POINTED_TO_BY = auto()
    LINKED_TO = auto()
    CO_LINKED_TO = auto()
    EQUIPPED_TO = auto()
    EQUIPPED_WITH = auto()
    ATTACHED_TO = auto()
    """As a material or a counter."""
    HOLDS = auto()
    MENTIONS = auto()
    MENTIONS_AS_MATERIAL = auto()
    MENTIONED_ON = auto()
    MATERIAL_OF = auto()
    ADJACENT_TO = auto()
    BATTLES = auto()
    INVOLVES = auto()
    SAME_AS = auto()


class Which(StrEnum):
    """A card that the text points at instead of describing."""

    THIS = auto()
    IT = auto()
    THAT = auto()
    """With a noun: "that monster". If it has no antecedent, its traits tell which."""
    ANSWERED = auto()
    """The activation, effect, Summon or attack that the trigger named."""
    IMPLIED = auto()
    """The subject that a clause such as "Cannot attack" leaves out."""
    TARGET = auto()
    FIRST = auto()
    SECOND = auto()
    REST = auto()
    LISTED = auto()
    """The bullets, the effects that follow, or the materials line."""


class Aspect(StrEnum):
    """What of a card is meant."""

    CARD = auto()
    EFFECT = auto()
    CARD_OR_EFFECT = auto()
    ACTIVATION = auto()
    SUMMON = auto()
    ATTACK = auto()
    BATTLE = auto()
    COUNTER = auto()


class Method(StrEnum):
    """A way to Summon."""

    NORMAL = auto()
    SET = auto()
    TRIBUTE = auto()
    FLIP = auto()
    GEMINI = auto()
    SPECIAL = auto()
    RITUAL = auto()
    FUSION = auto()
    SYNCHRO = auto()
    XYZ = auto()
    PENDULUM = auto()
    LINK = auto()


class Verb(StrEnum):
    ACTIVATE = auto()
    ADD = auto()
    APPLY = auto()
    ATTACH = auto()
    ATTACK = auto()
    BANISH = auto()
    BATTLE = auto()
    CALL = auto()
    CHANGE_POSITION = auto()
    CHOOSE = auto()
    CONDUCT = auto()
    CONTROL = auto()
    DAMAGE = auto()
    DECLARE = auto()
    DESTROY = auto()
    DETACH = auto()
    DISCARD = auto()
    DRAW = auto()
    END = auto()
    EQUIP = auto()
    EXCAVATE = auto()
    FLIP = auto()
    GAIN_EFFECTS = auto()
    GAIN_LIFE = auto()
    GIVE_CONTROL = auto()
    LEAVE = auto()
    LOOK = auto()
    LOSE_LIFE = auto()
    MOVE = auto()
    NEGATE = auto()
    PAY_LIFE = auto()
    PLACE = auto()
    REDIRECT = auto()
    REMAIN = auto()
    REMOVE = auto()
    RESOLVE = auto()
    RETURN = auto()
    REVEAL = auto()
    ROLL = auto()
    SEND = auto()
    SET = auto()
    SHUFFLE = auto()
    SKIP = auto()
    SUBSTITUTE = auto()
    SUMMON = auto()
    SWITCH_CONTROL = auto()
    TAKE_CONTROL = auto()
    TARGET = auto()
    TOSS = auto()
    TRANSFER = auto()
    TRIBUTE = auto()
    UNEQUIP = auto()
    USE = auto()
    WIN = auto()


class Manner(StrEnum):
    """How an action is done, where no other field says it."""

    ADDITIONAL = auto()
    """Beside the Normal Summon, or the attack, that the rules give."""
    ANY_ORDER = auto()
    AS_COST = auto()
    AS_MATERIAL = auto()
    AT_ACTIVATION = auto()
    AT_ONCE = auto()
    BEFORE_ACTIVATION = auto()
    BY_BATTLE = auto()
    BY_EFFECT = auto()
    DIRECTLY = auto()
    AS_SUBSTITUTE = auto()
    ENTIRE_TRIBUTE = auto()
    FIRST = auto()
    """Once it has been Summoned so, it may be Summoned in other ways."""
    FOR_ATTACK = auto()
    EVENING_OUT = auto()
    """As many as it takes to make the two numbers just compared equal."""
    IF_ABLE = auto()
    IGNORING_CONDITIONS = auto()
    IN_SEQUENCE = auto()
    NORMAL_DRAW = auto()
    NOT_BY_BATTLE = auto()
    NOT_BY_DRAWING = auto()
    ONCE_EACH = auto()
    OTHER_WAYS = auto()
    PIERCING = auto()
    RANDOMLY = auto()
    THIS_WAY = auto()
    WITHOUT_TRIBUTE = auto()


class Shift(StrEnum):
    """What happens to a value."""

    GAIN = auto()
    LOSE = auto()
    GAIN_OR_LOSE = auto()
    BECOME = auto()
    DOUBLE = auto()
    HALVE = auto()
    SWITCH = auto()


class Joiner(StrEnum):
    """How a step hangs on the one before."""

    THEN = auto()
    """Later, and only if that one happened."""
    IF_YOU_DO = auto()
    """At the same time, and only if it happened."""
    AND = auto()
    """At the same time: both or neither."""
    ALSO = auto()
    """At the same time, either way."""
    AFTER_THAT = auto()
    """Later, either way."""
    OR = auto()
    OTHERWISE = auto()
    """Only if that one did not happen."""
    BUT = auto()
    """A proviso on what that one did."""
    TO = auto()
    """In old wording, what that one pays for."""


class Phase(StrEnum):
    TURN = auto()
    DRAW = auto()
    STANDBY = auto()
    MAIN = auto()
    MAIN_1 = auto()
    MAIN_2 = auto()
    BATTLE = auto()
    BATTLE_STEP = auto()
    DAMAGE_STEP = auto()
    DAMAGE_CALCULATION = auto()
    END = auto()
    CHAIN = auto()
    DUEL = auto()


class Edge(StrEnum):
    START = auto()
    END = auto()
    BEFORE = auto()
    AFTER = auto()


class Cue(StrEnum):
    """The word that opens a trigger. An optional `when` can miss its timing."""

    IF = auto()
    WHEN = auto()
    EACH_TIME = auto()
    FIRST_TIME = auto()
    AFTER = auto()


class Scope(StrEnum):
    """What a limit counts."""

    THIS_EFFECT = auto()
    PREVIOUS_EFFECT = auto()
    EACH_EFFECT = auto()
    EACH_FOLLOWING = auto()
    EACH_PRECEDING = auto()
    ALL_EFFECTS = auto()
    """One allowance, which they share."""
    ALL_FOLLOWING = auto()
    ACTIVATION = auto()
    SUMMON = auto()
    PROCEDURE = auto()


class EffectKind(StrEnum):
    ACTIVATION = auto()
    """Of the Spell or Trap itself."""
    IGNITION = auto()
    TRIGGER = auto()
    QUICK = auto()
    CONTINUOUS = auto()
    """Whatever else starts no Chain."""
    PROCEDURE = auto()
    SUMMONING_CONDITION = auto()
    RESTRICTION = auto()
    LIMIT = auto()
    IDENTITY = auto()
    """What the card is always, or never, treated as."""

    @property
    def is_activated(self) -> bool:
        return self in ("activation", "ignition", "trigger", "quick")

"""Effects (E1 to E10): a frozen struct for each verb, which reads its own words.

To add a verb, subclass `Effect`, or `Measured` if it takes one formula. The class's name is the verb.
"""

import re
from functools import lru_cache
from typing import ClassVar, Self

from msgspec.structs import replace

from engine.base import limits
from engine.base.messages import msg
from engine.base.patterns import lazy_pattern
from engine.base.refusal import hint
from engine.base.text import clean, excerpt
from engine.formulas.reader import Reader
from engine.formulas.trees import Formula, Node, Test

VERBS: "dict[str, type[Effect]]" = {}
DAMAGE_TRACKS = ("stun", "stamina", "psyche")
TRACKS = ("health", "physical", *DAMAGE_TRACKS)
_UNPARTED = msg("The effect is complete before this. Put `;` between effects.")
CARDS = "cards"
"""E6: what `lose` takes from a hand."""
_MISSPELT_ROUNDS = lazy_pattern(r"\s(r[ounds]{3,6}|for|turns?)\s+[0-9]", re.I)


class Effect(Node, frozen=True, kw_only=True):
    test: Test | None = None
    """Its `if`."""
    who: str = ""
    """`self`, `target`, or nothing."""

    verb: ClassVar[str]
    words: ClassVar[tuple[str, ...]] = ()
    """Those that may follow, for a hint."""

    def __init_subclass__(cls) -> None:
        if cls.__name__ not in ("Measured", "Force", "Change"):
            cls.verb = cls.__name__.lower()
            VERBS[cls.verb] = cls

    @classmethod
    def read(cls, reader: Reader) -> Self:
        return cls()


class Measured(Effect, frozen=True):
    amount: Formula

    @classmethod
    def read(cls, reader: Reader) -> Self:
        return cls(reader.amount())


class Damage(Measured, frozen=True):
    """E1."""

    type: str = ""
    track: str = ""
    resisted: bool = False
    ap: Formula = 0
    meets: str = "protection"
    """D11."""

    words = (*DAMAGE_TRACKS, "resisted", "ap")

    @classmethod
    def read(cls, reader: Reader) -> Self:
        amount, track, kind = reader.amount(), reader.keyword(*DAMAGE_TRACKS), ""
        word = reader.word().lower()
        if word[:1].isalpha() and word not in cls.words:
            start, kind = reader.place, reader.label(msg("Name a type of damage here."), None)
            if word in VERBS and not reader.ended and reader.word().lower() not in cls.words:
                raise reader.mistake(_UNPARTED, start)
        else:
            kind = reader.quotation() or ""
        track, resisted = track or reader.keyword(*DAMAGE_TRACKS), bool(reader.keyword("resisted"))
        if not resisted and reader.word().lower() == "ap":
            raise reader.mistake(msg("Put `resisted` before `ap`."))
        half = "half " if resisted and reader.keyword("half") else ""
        meets = half + ((resisted and reader.keyword("impact", "protection")) or "protection")
        return cls(amount, kind.lower(), track, resisted, reader.amount() if reader.keyword("ap") else 0, meets)


class Heal(Measured, frozen=True):
    """E3."""

    track: str = ""

    words = TRACKS

    @classmethod
    def read(cls, reader: Reader) -> Self:
        return cls(reader.amount(), reader.keyword(*TRACKS))


class Shield(Measured, frozen=True):
    """E3."""


class Soften(Measured, frozen=True):
    """K4."""


def _lasting(reader: Reader, until: tuple[str, ...]) -> tuple[str, Formula | None]:
    """A label, and its rounds."""
    start = reader.place
    label = reader.label(msg("Name a condition or a trait here."), until)
    if reader.text[start].isalnum() and (slip := _MISSPELT_ROUNDS.search(reader.text, start, reader.place)):
        raise reader.mistake(msg("Write `rounds N`, or put the whole name in quotes."), slip.start(1))
    return label, reader.amount() if reader.keyword("rounds") else None


class Condition(Effect, frozen=True):
    """E4."""

    label: str
    rounds: Formula | None = None
    lasts: str = ""
    """`turn`, `save`, or nothing."""
    of_user: bool = False
    """Whether the `turn` is the user's."""
    save: tuple[Formula, Formula] | None = None
    """The roll and what it needs, in place of G6's d10."""

    words = ("rounds", "turn", "save")

    @classmethod
    def read(cls, reader: Reader) -> Self:
        label, rounds = _lasting(reader, cls.words)
        lasts = reader.keyword("turn", "save") if rounds is None else ""
        if lasts == "save" and reader.sign("("):
            roll = reader.formula()
            reader.expect(",")
            needs = reader.formula()
            reader.expect(")")
            return cls(label, None, lasts, save=(roll, needs))
        return cls(label, rounds, lasts, lasts == "turn" and bool(reader.keyword("self")))


class Cure(Effect, frozen=True):
    """E4."""

    label: str

    @classmethod
    def read(cls, reader: Reader) -> Self:
        return cls(reader.label(msg("Name a condition or a trait here.")))


class Force(Measured, frozen=True):
    """E5, V6."""

    way: str = ""
    """One of its `words`, or nothing for along the ground."""

    @classmethod
    def read(cls, reader: Reader) -> Self:
        return cls(reader.amount(), reader.keyword(*cls.words))


class Push(Force, frozen=True):
    words = ("up", "down")


class Pull(Force, frozen=True):
    words = ("vertical",)


class Slide(Force, frozen=True):
    words = ("up", "down")


class Step(Measured, frozen=True):
    """E5."""


class Change(Effect, frozen=True):
    name: str
    amount: Formula

    @classmethod
    def read(cls, reader: Reader) -> Self:
        missing = msg("Name a resource here, and then the amount.")
        if reader.word().isdecimal():
            raise reader.mistake(missing)
        return cls(reader.label(missing, None).lower(), reader.amount())


class Gain(Change, frozen=True):
    """E6."""


class Lose(Change, frozen=True):
    """E6."""


class Strike(Effect, frozen=True):
    """E7."""

    weapon: str

    @classmethod
    def read(cls, reader: Reader) -> Self:
        return cls(reader.label(msg("Name a weapon here.")))


class Summon(Effect, frozen=True):
    """E8."""

    name: str

    @classmethod
    def read(cls, reader: Reader) -> Self:
        return cls(reader.label(msg("Name a figure of the reserve here.")))


class Zone(Effect, frozen=True):
    """E9."""

    trait: str
    rounds: Formula | None = None

    words = ("rounds",)

    @classmethod
    def read(cls, reader: Reader) -> Self:
        return cls(*_lasting(reader, cls.words))


class Light(Measured, frozen=True):
    """L1."""

    rounds: Formula | None = None

    words = ("rounds",)

    @classmethod
    def read(cls, reader: Reader) -> Self:
        return cls(reader.amount(), reader.amount() if reader.keyword("rounds") else None)


class Gm(Effect, frozen=True):
    """E10. Without quotes, the text runs to the next `;`."""

    text: str

    @classmethod
    def read(cls, reader: Reader) -> Self:
        start = reader.place
        if (text := reader.quotation()) is None:
            text = reader.text[start:].partition(";")[0]
            reader.go(start + len(text))
        if not clean(text):
            raise reader.mistake(msg("Put the words for the GM here, in quotes."), start)
        return cls(clean(text))


def _effect(reader: Reader) -> Effect:
    test = None
    if reader.keyword("if"):
        test = reader.test()
        if not reader.sign(":"):
            raise reader.mistake(msg("Put `:` after the test, or join on another with `and` or `or`."))
    who = reader.keyword("self", "target")
    if not (verb := reader.keyword(*VERBS)):
        if not (word := reader.word()):
            raise reader.mistake(msg("Put an effect here. {hint}", hint=hint("", VERBS)))
        known = [*VERBS, *(() if who else ("self", "target")), *(() if who or test else ("if",))]
        raise reader.mistake(msg("There is no effect {word}. {hint}", word=excerpt(word), hint=hint(word, known)))
    effect = VERBS[verb].read(reader)
    if reader.ended:
        return replace(effect, test=test, who=who)
    if reader.word().lower() in VERBS or not effect.words:
        raise reader.mistake(_UNPARTED)
    raise reader.stray(effect.words)


@lru_cache(4096)
def parse_effects(text: str) -> tuple[Effect, ...]:
    reader, effects = Reader(text), list[Effect]()
    while reader.place < len(reader.text):
        if reader.sign(";"):
            continue
        if len(effects) == limits.EFFECTS:
            raise reader.mistake(msg("That is too many effects. Use at most {most}.", most=limits.EFFECTS))
        effects.append(_effect(reader))
    return tuple(effects)

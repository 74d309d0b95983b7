"""The fixed words of files and commands, for showing in a seat's language. A rule system adds its own."""

import re
from typing import get_args

from engine.base.messages import Terms, msg, worded
from engine.model import stats
from engine.model.actions import Size
from engine.model.figure import SIDES, Heft, Status

STAT = Terms("stat", (*stats.COMMON, *stats.DERIVED, stats.LIGHT))
VALUE = Terms(
    "value",
    (
        *("physical", "stun", "health", "stamina", "psyche"),
        *("edge", "tokens", "action", "reaction", "shield", "surges", "cards", "ammo"),
    ),
)
"""Tracks, and the other current values."""
SIDE = Terms("side", SIDES)
LOOK = Terms("look", (*get_args(Status), "unhurt", "hurt", "badly hurt"))
"""A figure's status, or how hurt it looks."""
CONDITION = Terms(
    "condition", ("prone", "aware", "slowed", "restrained", "weakened", "stunned", "bleeding", "frightened")
)
CHOICE = Terms("choice")
"""Kinds of prompt, their choices and their standing answers. Declaring a question adds them."""
PURPOSE = Terms(
    "purpose",
    (
        *("initiative", "surprise", "intercept", "perception", "attack", "defence", "dodge", "block", "resist"),
        *("test", "damage", "save", "rest", "death", "breakage", "roll", "ability", "recharge"),
    ),
)
OUTCOME = Terms(
    "outcome",
    ("success", "success with a reward", "success with a consequence", "failure", "failure with a consequence"),
)
"""What a test comes to."""
SIZE = Terms("size", get_args(Size))
GEAR = Terms("gear", ("melee", "ranged", "burst", "line", "cone", "cube", "around", *get_args(Heft)))

FORMULA = Terms(
    "formula",
    (
        *("target", "pool", "min", "max", "hits", "blow", "distance", "round", "walked", "size"),
        *("allies", "enemies", "near_allies", "near_enemies"),
    ),
)
"""The words of a formula that are neither stats nor values."""

MEETS = {
    "protection": msg("protection"),
    "impact": msg("impact armour"),
    "half protection": msg("half of protection"),
    "half impact": msg("half of impact armour"),
}
"""D11."""


def in_words(formula: str) -> str:
    """A formula or one name of it, to be read and not typed."""

    def word(found: re.Match[str]) -> str:
        terms = (each(found[0]) for each in (STAT, VALUE, FORMULA))
        return worded(next((term for term in terms if not isinstance(term, str)), found[0]))

    return re.sub(r"\b[a-z_]+\b", word, formula)

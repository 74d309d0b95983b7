"""A roster's columns for flight, climbing, vision and a carried light."""

import re

from engine.base import limits
from engine.base.messages import msg
from engine.content import shapes
from engine.content.importing import entries

_YES_OR_NO = msg("yes or no")
KEYS = {
    "flies": _YES_OR_NO,
    "climbs": _YES_OR_NO,
    "vision": msg("{words:or}", words=("normal", "low-light", "dark")),
    "light": msg("a whole number from {low} to {high}", low=0, high=limits.LAMP_RADIUS),
}
"""With what each takes."""
_VISIONS = {
    "dark": r"dark|thermo|infra|blindsight|truesight",
    "low-light": r"low.?light",
    "normal": r"^(normal|none|no)$",
}


def read(key: str, text: str) -> str | int | None:
    """Nothing, if it can't be understood."""
    if key == "vision":
        return next((vision for vision, sign in _VISIONS.items() if re.search(sign, text, re.I)), None)
    if key == "light":
        radius = re.fullmatch(r"([0-9]{1,2})(?:[.,]0)?", text)
        return int(radius[1]) if radius and int(radius[1]) <= limits.LAMP_RADIUS else None
    truth = entries.convert(text, shapes.info_of(bool))
    return truth if isinstance(truth, bool) else None

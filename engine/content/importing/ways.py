"""A roster's columns for flight, climbing, vision and a carried light."""

import re
from functools import cache
from pathlib import Path

from engine.base import catalogues, limits
from engine.base.messages import Message, msg
from engine.content import shapes
from engine.content.importing import entries, headings

KEYS = "flies", "climbs", "vision", "light"
VISIONS = {
    "dark": r"dark|thermo|infra|blindsight|truesight",
    "low-light": r"low.?light",
    "normal": r"^(normal|none|no)$",
}


def takes(key: str) -> Message:
    if key == "vision":
        return msg("{words:or}", words=[headings.called(word, headings.VISION) for word in reversed(VISIONS)])
    if key == "light":
        return msg("a whole number from {low} to {high}", low=0, high=limits.LAMP_RADIUS)
    return msg("yes or no")


@cache
def _foreign(locales: Path) -> dict[str, str]:
    return headings.foreign(VISIONS, headings.VISION, "vision")


def read(key: str, text: str) -> str | int | None:
    """Nothing, if it can't be understood."""
    if key == "vision":
        found = (vision for vision, sign in VISIONS.items() if re.search(sign, text, re.I))
        return next(found, None) or headings.english(text, _foreign(catalogues.FOLDER))
    if key == "light":
        radius = re.fullmatch(r"([0-9]{1,2})(?:[.,]0)?", text)
        return int(radius[1]) if radius and int(radius[1]) <= limits.LAMP_RADIUS else None
    truth = entries.convert(text, shapes.info_of(bool))
    return truth if isinstance(truth, bool) else None

"""From format 1 to 2, on plain JSON that may be changed in place. It knows none of today's classes.

A figure's name becomes its id, and prose stays as literal text, so neither needs a step.
"""

import re
from typing import Any

_COUNTED = re.compile(r"(-?[0-9]+) (card|token|hero token|surge)s?")


def state(fight: dict[str, Any]) -> dict[str, Any]:
    return fight


def event(told: dict[str, Any]) -> dict[str, Any]:
    """A `count` such as "2 cards" becomes its number, and what befell a rescued save becomes a whole sentence."""
    facts = told.get("facts", {})
    if counted := _COUNTED.fullmatch(str(facts.get("count"))):
        facts["count"] = int(counted[1])
    if told["kind"] == "save.rescued":
        key = "save.gone" if facts["fate"] == "was deleted or moved" else "save.changed"
        facts["fate"] = {"type": "message", "key": key, "facts": {"old": facts.pop("old")}}
    return told

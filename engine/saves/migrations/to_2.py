"""From format 1 to 2, on plain JSON that may be changed in place. It knows none of today's classes.

A figure's name becomes its id, and prose stays as literal text, so neither needs a step.
"""

import re
from typing import Any

from engine.base.messages import PHRASES

_COUNTED = re.compile(r"(-?[0-9]+) (card|token|hero token|surge)s?")


def state(fight: dict[str, Any]) -> dict[str, Any]:
    return fight


def event(told: dict[str, Any]) -> dict[str, Any]:
    """A `count` such as "2 cards" becomes its number."""
    facts, phrase = told.get("facts", {}), PHRASES.get(f"event.{told['kind']}")
    if (counted := _COUNTED.fullmatch(str(facts.get("count")))) and phrase and phrase.many:
        facts["count"] = int(counted[1])
    return told

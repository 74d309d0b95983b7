"""From format 1 to 2, on plain JSON that may be changed in place. It knows none of today's classes.

A figure's name becomes its id, and prose stays as literal text, so neither needs a step.
"""

import re
from collections.abc import Iterator
from typing import Any

_SHARED_KEYS = ("name", "kind", "speed", "heft", "reach", "range", "weight", "tags", "skill", "damage", "area")
_NO_PARRY = {"dodge": 0, "block": 0}
_INNER: dict[str, dict[str, Any]] = {
    "against": _NO_PARRY,
    "guard": _NO_PARRY,
    "effect": {"resist": "might", "potency": [0, 1, 2]},
}
_UNSET = {"ap": 0, "stun": False, "bonus": {}, "min_strength": 0, "track": "health", "min": {}} | _INNER
_EXTRAS = ("edge", "potency", "surges")
_COUNTED = r"(-?[0-9]+) (card|token|hero token|surge)s?"


def _tables(data: Any, key: str = "") -> Iterator[tuple[str, dict[str, Any]]]:
    """Every table at any depth, innermost first, with the key that it or its list stands under."""
    if isinstance(data, list):
        for each in data:
            yield from _tables(each, key)
    elif isinstance(data, dict):
        for name, each in data.items():
            yield from _tables(each, name)
        yield key, data


def state(fight: dict[str, Any]) -> dict[str, Any]:
    """What belongs to a rule system moves into a weapon's `keys`, or `extras`. A figure may have any name."""
    for key, table in _tables(fight):
        if key in ("weapon", "weapons") and "name" in table and "side" not in table:
            own = {name: table.pop(name) for name in [*table] if name not in _SHARED_KEYS}
            own |= {name: inner | own[name] for name, inner in _INNER.items() if own.get(name) is not None}
            table["keys"] = {name: value for name, value in own.items() if value != _UNSET.get(name)}
        if key in ("attack", "trial", "response"):
            words = [word for word in _EXTRAS if isinstance(table.get(word), int) for _ in range(table.pop(word))]
            table |= {"extras": words} if words else {}
    return fight


def event(told: dict[str, Any]) -> dict[str, Any]:
    """A `count` such as "2 cards" becomes its number, and what befell a rescued save becomes a whole sentence.

    The hits that a death test `needs` become its `count`.
    """
    facts = told.get("facts", {})
    if counted := re.fullmatch(_COUNTED, str(facts.get("count"))):
        facts["count"] = int(counted[1])
    if told["kind"] in ("grit.survives", "grit.succumbs") and "needs" in (secrets := told.get("secrets", {})):
        secrets["count"] = secrets.pop("needs")
    if told["kind"] == "save.rescued":
        key = "save.gone" if facts["fate"] == "was deleted or moved" else "save.changed"
        facts["fate"] = {"type": "message", "key": key, "facts": {"old": facts.pop("old")}}
    return told

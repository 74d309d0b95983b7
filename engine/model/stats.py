"""The stats that every rule set has, and their defaults."""

COMMON = {
    **dict.fromkeys(("body", "agility", "reaction", "strength", "intuition", "willpower"), 3),
    **dict.fromkeys(("dodge", "perception", "edge", "pain_tolerance", "load", "stability", "dexterity"), 0),
    "passes": 1,
    "walk": 5,
    "run": 12,
}
DERIVED = ("initiative", "pain_threshold", "carry")
LIGHT = "light"
"""L1: the radius of the lamp that a figure carries. A file may also take the name for a skill or a resource."""
POSITIVE = ("pain_threshold", "health", "stamina", "psyche")
"""Stats that other numbers are divided by or measured against, so at least 1."""
SIGNED = ("might", "agility", "reason", "intuition", "presence", "initiative", "defence", "dexterity")
"""Stats that some game lets go below 0."""


def lowest(stat: str, floor: int) -> int:
    return 1 if stat in POSITIVE else floor if stat in SIGNED else 0

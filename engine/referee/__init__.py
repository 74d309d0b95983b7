"""Resolving a command, and what a seat may know of the result. The odds load when they are first named."""

from importlib import import_module
from typing import TYPE_CHECKING

from engine.referee.repertoire import Entry
from engine.referee.resolving import Preview
from engine.referee.view import Aim, View

if TYPE_CHECKING:
    from engine.referee.approach import Approach, after_moving, way_there
    from engine.referee.fates import Fate, Happening, Outlook, Shove, resource_label
    from engine.referee.lining import Planned, caution, first_step, is_due, may_wait, why_not
    from engine.referee.odds import Odds
    from engine.referee.outlook import chances_of, has_effects, outlook_of
    from engine.referee.seat_odds import Alternative, alternatives, assumptions, defences, of_preview, other_blocks
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        modules = (
            import_module(f"{__name__}.{each}") for each in ("seat_odds", "fates", "outlook", "approach", "lining")
        )
        return next(getattr(module, name) for module in modules if hasattr(module, name))


__all__ = [
    "Aim",
    "Alternative",
    "Approach",
    "Entry",
    "Fate",
    "Happening",
    "Odds",
    "Outlook",
    "Planned",
    "Preview",
    "Shove",
    "View",
    "after_moving",
    "alternatives",
    "assumptions",
    "caution",
    "chances_of",
    "defences",
    "first_step",
    "has_effects",
    "is_due",
    "may_wait",
    "of_preview",
    "other_blocks",
    "outlook_of",
    "resource_label",
    "way_there",
    "why_not",
]

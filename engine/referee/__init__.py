"""Resolving a command, and what a seat may know of the result."""

from engine.referee.approach import Approach, after_moving, way_there
from engine.referee.fates import Fate, Happening, Outlook, Shove
from engine.referee.odds import Odds
from engine.referee.outlook import outlook_of
from engine.referee.repertoire import Entry
from engine.referee.resolving import Preview
from engine.referee.seat_odds import Alternative, alternatives, assumptions, defences, of_preview, other_blocks
from engine.referee.view import Aim, View

__all__ = [
    "Aim",
    "Alternative",
    "Approach",
    "Entry",
    "Fate",
    "Happening",
    "Odds",
    "Outlook",
    "Preview",
    "Shove",
    "View",
    "after_moving",
    "alternatives",
    "assumptions",
    "defences",
    "of_preview",
    "other_blocks",
    "outlook_of",
    "way_there",
]

"""Resolving a command, and what a seat may know of the result."""

from engine.referee.fates import Fate, Happening, Outlook, Shove
from engine.referee.odds import Odds
from engine.referee.outlook import outlook_of
from engine.referee.resolving import Preview
from engine.referee.seat_odds import Alternative, alternatives, assumptions, defences, of_preview, other_blocks
from engine.referee.view import Aim, View

__all__ = [
    "Aim",
    "Alternative",
    "Fate",
    "Happening",
    "Odds",
    "Outlook",
    "Preview",
    "Shove",
    "View",
    "alternatives",
    "assumptions",
    "defences",
    "of_preview",
    "other_blocks",
    "outlook_of",
]

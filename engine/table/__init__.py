"""Seats, commands in and news out."""

from engine.content.encounter import blank as blank_encounter
from engine.kernel.files import Bestiary
from engine.saves.history import Entry
from engine.table.peeking import fight_in, is_save, peek
from engine.table.replay import Replay
from engine.table.session import LineSeat
from engine.table.table import Outcome, Table

__all__ = [
    "Bestiary",
    "Entry",
    "LineSeat",
    "Outcome",
    "Replay",
    "Table",
    "blank_encounter",
    "fight_in",
    "is_save",
    "peek",
]

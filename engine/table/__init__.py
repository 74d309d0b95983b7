"""Seats, commands in and news out."""

from engine.saves.history import Entry
from engine.table.peeking import fight_in, is_save, peek
from engine.table.replay import Replay
from engine.table.session import LineSeat
from engine.table.table import Outcome, Table

__all__ = ["Entry", "LineSeat", "Outcome", "Replay", "Table", "fight_in", "is_save", "peek"]

"""Seats, commands in and news out."""

from typing import TYPE_CHECKING

from engine.base import catalogues
from engine.content.encounter import blank as blank_encounter
from engine.kernel.files import Bestiary, Block
from engine.narration.gist import Gist, Said, Throw, gist
from engine.narration.passages import Passage, Place
from engine.narration.reckoning import Reckoning, Share
from engine.saves.history import Entry
from engine.table.chronicle import Chronicle
from engine.table.clock import Timed
from engine.table.peeking import fight_in, is_save, peek
from engine.table.presence import STATES, arrive, depart, people
from engine.table.replay import Replay
from engine.table.session import LineSeat
from engine.table.table import Outcome, Table
from engine.table.waits import Lineup, Saving

if TYPE_CHECKING:
    from engine.table.suggesting import Foreseen as Foreseen

__all__ = [
    "STATES",
    "Bestiary",
    "Block",
    "Chronicle",
    "Entry",
    "Gist",
    "LineSeat",
    "Lineup",
    "Outcome",
    "Passage",
    "Place",
    "Reckoning",
    "Replay",
    "Said",
    "Saving",
    "Share",
    "Table",
    "Throw",
    "Timed",
    "arrive",
    "blank_encounter",
    "catalogues",
    "depart",
    "fight_in",
    "gist",
    "is_save",
    "peek",
    "people",
]

"""The frozen data of a fight, and questions about it."""

from engine.model.abilities import Ability, Area
from engine.model.actions import FREE, Response
from engine.model.display import BACK, CardRow, Columns, Count, Die, Gauge, Note, Panel, Region
from engine.model.events import Event, Modifier, Roll
from engine.model.extras import EXTRAS, extras_of, with_extra
from engine.model.figure import Figure, Weapon
from engine.model.prompts import ASK, BLOCK_WITH, QUESTIONS
from engine.model.seats import GM_SEAT, WATCH, Seat, seat_names
from engine.model.space import gap, nearest_room
from engine.model.state import GM, Fight, Prompt
from engine.model.terms import CHOICE, CONDITION, GEAR, LOOK, SIDE, VALUE, in_words

__all__ = [
    "ASK",
    "BACK",
    "BLOCK_WITH",
    "CHOICE",
    "CONDITION",
    "EXTRAS",
    "FREE",
    "GEAR",
    "GM",
    "GM_SEAT",
    "LOOK",
    "QUESTIONS",
    "SIDE",
    "VALUE",
    "WATCH",
    "Ability",
    "Area",
    "CardRow",
    "Columns",
    "Count",
    "Die",
    "Event",
    "Fight",
    "Figure",
    "Gauge",
    "Modifier",
    "Note",
    "Panel",
    "Prompt",
    "Region",
    "Response",
    "Roll",
    "Seat",
    "Weapon",
    "extras_of",
    "gap",
    "in_words",
    "nearest_room",
    "seat_names",
    "with_extra",
]

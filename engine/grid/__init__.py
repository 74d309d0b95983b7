"""Pure geometry: cells, edges, paths and sight."""

from engine.grid.board import (
    COVER,
    DIFFICULT,
    DOOR,
    FLOOR,
    GOOD_COVER,
    GROUND,
    OPEN_DOOR,
    SECRET_DOOR,
    TERRAIN,
    UNSEEN,
    WALL,
    WINDOW,
    Board,
    Light,
)
from engine.grid.cells import Cell, around, cell_name, column_name, footprint, parse_cell
from engine.grid.doors import closed_doors_at, door_name
from engine.grid.field import Field, holds
from engine.grid.light import Glow
from engine.grid.sight import line

__all__ = [
    "COVER",
    "DIFFICULT",
    "DOOR",
    "FLOOR",
    "GOOD_COVER",
    "GROUND",
    "OPEN_DOOR",
    "SECRET_DOOR",
    "TERRAIN",
    "UNSEEN",
    "WALL",
    "WINDOW",
    "Board",
    "Cell",
    "Field",
    "Glow",
    "Light",
    "around",
    "cell_name",
    "closed_doors_at",
    "column_name",
    "door_name",
    "footprint",
    "holds",
    "line",
    "parse_cell",
]

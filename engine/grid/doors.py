"""Doors and their locks (M3, V9)."""

from engine.grid.board import DOOR, SECRET_DOOR, Board
from engine.grid.cells import Cell, around, cell_name, edge_name, parse_cell, parse_edge

Door = tuple[Cell, ...]
"""The cell that holds a door, or the two cells that it parts."""


def door_name(door: Door) -> str:
    return cell_name(door[0]) if len(door) == 1 else edge_name(*door)


def parse_door(text: str) -> Door:
    return parse_edge(text) if "-" in text or "–" in text else (parse_cell(text),)


def closed_door(board: Board, door: Door) -> bool:
    kind = board.terrain(door[0]) if len(door) == 1 else board.between.get((door[0], door[1]))
    return kind in (DOOR, SECRET_DOOR)


def closed_doors_at(board: Board, cell: Cell) -> list[Door]:
    """The one in the cell, or else those on its sides."""
    if closed_door(board, (cell,)):
        return [(cell,)]
    return [(cell, other) for other in around(cell) if closed_door(board, (cell, other))]


def locked(board: Board, door: Door) -> bool:
    return door_name(door) in board.locked

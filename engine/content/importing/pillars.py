"""Standing cover on a map without closing a way."""

from collections.abc import Iterable

from engine.grid.board import DIFFICULT, FLOOR, GOOD_COVER, Board
from engine.grid.cells import Cell, around
from engine.grid.regions import PASSABLE, beside, ways_on


def with_pillars(board: Board, cells: Iterable[Cell]) -> tuple[Board, int]:
    """The board with good cover on these cells, and how many were left out because they'd be in the way."""
    stood: set[Cell] = set()
    wanted = list(dict.fromkeys(cells))
    for cell in wanted:
        if board.terrain(cell) in (FLOOR, DIFFICULT) and _can_spare(board, cell, stood):
            stood.add(cell)
    return board.painted(dict.fromkeys(stood, GOOD_COVER)), len(wanted) - len(stood)


def _can_spare(board: Board, cell: Cell, stood: set[Cell]) -> bool:
    """Whether it is at no door, and its neighbours still reach each other round it."""
    ways = [to for to in ways_on(board, cell) if to not in stood]
    if any(board.terrain(to) not in (FLOOR, DIFFICULT) or (cell, to) in board.between for to in ways):
        return False
    ring = {to for to in around(cell) if board.terrain(to) in PASSABLE} - stood
    reached = ways[:1]
    for here in reached:
        reached += [to for to in beside(here) if to in ring and to not in reached and (here, to) not in board.between]
    return set(ways) <= set(reached)

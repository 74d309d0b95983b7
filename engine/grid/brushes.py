"""Sets of cells that the GM names at a stroke."""

from collections.abc import Iterable

from engine.grid.board import OPAQUE, OPEN_DOOR, Board
from engine.grid.cells import Cell
from engine.grid.regions import beside
from engine.grid.sight import line

COMPASS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}


def rectangle(a: Cell, b: Cell) -> list[Cell]:
    (left, right), (top, bottom) = sorted((a[0], b[0])), sorted((a[1], b[1]))
    return [(x, y) for y in range(top, bottom + 1) for x in range(left, right + 1)]


def border(a: Cell, b: Cell) -> list[Cell]:
    """The outermost cells of the rectangle."""
    xs, ys = (a[0], b[0]), (a[1], b[1])
    return [(x, y) for x, y in rectangle(a, b) if x in xs or y in ys]


def stroke(a: Cell, b: Cell) -> list[Cell]:
    """One cell thick, unlike a line of sight."""
    steps = max(abs(b[0] - a[0]), abs(b[1] - a[1]), 1)
    return [
        (a[0] + round((b[0] - a[0]) * n / steps), a[1] + round((b[1] - a[1]) * n / steps)) for n in range(steps + 1)
    ]


def patch(board: Board, start: Cell) -> list[Cell]:
    """The cells of the same terrain and height that join this one, not crossing anything on an edge."""
    kind, found, queue = (board.terrain(start), board.ground(start)), {start}, [start]
    while queue:
        for to in beside(cell := queue.pop()):
            joins = to not in found and board.holds(to) and (cell, to) not in board.between
            if joins and (board.terrain(to), board.ground(to)) == kind:
                found.add(to)
                queue.append(to)
    return list(found)


def room(board: Board, start: Cell) -> set[Cell]:
    """All that is joined to a cell without passing a wall, a door or a window."""
    found, queue = {start}, [start]
    while queue:
        for to in beside(cell := queue.pop()):
            if to not in found and board.holds(to) and (cell, to) not in board.between:
                found.add(to)
                queue += [to] * (board.terrain(to) not in OPAQUE and board.terrain(to) != OPEN_DOOR)
    return found


def neighbour(cell: Cell, side: str) -> Cell:
    dx, dy = COMPASS[side]
    return cell[0] + dx, cell[1] + dy


def sides(board: Board, cells: Iterable[Cell], side: str) -> list[tuple[Cell, Cell]]:
    """The edges on that side of the cells, short of the map's rim."""
    return [(cell, to) for cell in cells if board.holds(to := neighbour(cell, side))]


def run_along(first: Cell, last: Cell, side: str) -> list[Cell]:
    """The cells whose edges on that side make one straight line, from the first to level with the last."""
    return line(first, (first[0], last[1]) if COMPASS[side][0] else (last[0], first[1]))

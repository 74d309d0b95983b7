"""What an area takes in (A4, V3). Walls and closed doors stop every shape, and so does ground that stops sight."""

from collections.abc import Container
from typing import Protocol

from engine.grid.board import OPAQUE, Board
from engine.grid.bodies import Body, rise
from engine.grid.cells import Cell, distance
from engine.grid.paths import CLIMB
from engine.grid.sight import above_ground, in_contact, line, spreads

_COMPASS = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
"""The faces of a d8, clockwise from north."""


class Shape(Protocol):
    @property
    def shape(self) -> str: ...
    @property
    def size(self) -> int: ...
    @property
    def width(self) -> int: ...


def _open(board: Board, start: Cell, cells: list[Cell]) -> list[Cell]:
    return [cell for cell in cells if board.terrain(cell) not in OPAQUE and spreads(board, start, cell)]


def square(centre: Cell, size: int) -> list[Cell]:
    """The cells at most so many columns and rows from the centre, row by row."""
    return [(centre[0] + i, centre[1] + j) for j in range(-size, size + 1) for i in range(-size, size + 1)]


def _spreading(board: Board, start: Cell, cells: list[Cell], size: int, diagonals: str) -> list[Cell]:
    return _open(board, start, [cell for cell in cells if distance(start, cell, diagonals) <= size])


def _widened(board: Board, start: Cell, aim: Cell, middle: list[Cell], width: int) -> list[Cell]:
    """A line, with others beside it. An even width has the odd one to the south, or to the east."""
    level, half = abs(aim[0] - start[0]) >= abs(aim[1] - start[1]), (width - 1) // 2
    found = ((x, y + aside) if level else (x + aside, y) for x, y in middle for aside in range(-half, width - half))
    return _open(board, start, list(dict.fromkeys(found)))


def _outline(board: Board, user: Body, area: Shape, aim: Cell, diagonals: str) -> list[Cell]:
    """A burst spreads from the cell aimed at; a line and a cone, a quarter circle, from the user."""
    size, own = area.size, user.cells
    if area.shape == "cube":
        return _open(board, aim, list(Body(aim, size).cells))
    if area.shape == "burst":
        return _spreading(board, aim, square(aim, size), size, diagonals)
    if area.shape == "around":
        found = set(own)
        for start in own:
            found.update(_spreading(board, start, [c for c in square(start, size) if c not in found], size, diagonals))
        return sorted(found.difference(own), key=lambda cell: cell[::-1])
    x, y = start = user.nearest(aim)
    dx, dy = aim[0] - x, aim[1] - y
    if area.shape == "line":
        far = size // max(1, abs(dx), abs(dy)) + 1
        cells = line(start, (x + dx * far, y + dy * far))
    else:
        cells = [
            (a, b) for a, b in square(start, size) if (a - x) * dx + (b - y) * dy >= abs((a - x) * dy - (b - y) * dx)
        ]
    cells = [cell for cell in _spreading(board, start, cells, size, diagonals) if cell not in own]
    if area.shape == "line" and area.width > 1:
        return [cell for cell in _widened(board, start, aim, cells, area.width) if cell not in own]
    return cells


def outline(board: Board, user: Body, area: Shape, aim: Cell, diagonals: str) -> dict[Cell, None]:
    """Its cells as seen from above, in order. The odds ask for the same ones many times, so a few are kept."""
    known = board.workings.outlines
    if (key := (user, area, aim, diagonals)) not in known:
        known.keep(key, dict.fromkeys(_outline(board, user, area, aim, diagonals)))
    return known[key]


def _by_the_line(user: Body, aim: Body, body: Body, cell: Cell) -> bool:
    """A line slopes from its user to its aim, and takes in what is within a cell of it in height."""
    start, first = user.nearest(aim.at), min(max(user.low, aim.low), user.top - 1)
    run, here = max(1, distance(start, aim.at, "equal")), distance(start, cell, "equal")
    return (body.low - 1) * run <= first * run + (aim.low - first) * here <= body.top * run


def takes_in(
    board: Board, user: Body, area: Shape, aim: Body, cells: Container[Cell], body: Body, diagonals: str
) -> bool:
    """V3: whether the area, whose outline is these cells, reaches the body."""
    source = aim if area.shape in ("burst", "cube") else user
    up = rise(source, body)
    for cell in filter(cells.__contains__, body.cells):
        start = source.nearest(cell if area.shape == "around" else aim.at)
        if area.shape == "cube":
            near = aim.low < body.top and body.low < aim.low + area.size
        else:
            near = not up or distance(start, cell, diagonals, up) <= area.size
        near = near and (area.shape != "line" or _by_the_line(user, aim, body, cell))
        if near and above_ground(board, start, cell, source, body):
            return True
    return False


def strayed(board: Board, at: Cell, face: int, cells: int) -> Cell:
    """A12: where a scatter ends. It flies over figures and cover, and stops before a wall, a window or a cliff."""
    (dx, dy), level = _COMPASS[(face - 1) % len(_COMPASS)], board.ground(at)
    for _ in range(cells):
        to = at[0] + dx, at[1] + dy
        if board.terrain(to) in OPAQUE or not in_contact(board, at, to) or board.ground(to) - level >= CLIMB:
            break
        at, level = to, max(level, board.ground(to))
    return at

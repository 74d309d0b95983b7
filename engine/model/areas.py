"""The cells that an area covers. Walls and closed doors stop every shape."""

from engine.grid.board import OPAQUE
from engine.grid.cells import Cell, distance
from engine.grid.sight import in_contact, line, spreads
from engine.model.abilities import Area
from engine.model.figure import Figure
from engine.model.state import Fight

_COMPASS = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
"""The faces of a d8, clockwise from north."""


def origin(figure: Figure, toward: Cell) -> Cell:
    """M9: the figure's cell that is nearest to what it aims at."""
    return min(figure.cells, key=lambda cell: (cell[0] - toward[0]) ** 2 + (cell[1] - toward[1]) ** 2)


def _cube(fight: Fight, corner: Cell, size: int) -> list[Cell]:
    cells = [(corner[0] + i, corner[1] + j) for j in range(size) for i in range(size)]
    return [cell for cell in cells if fight.board.terrain(cell) not in OPAQUE and spreads(fight.board, corner, cell)]


def _around(fight: Fight, figure: Figure, size: int) -> list[Cell]:
    found = {cell for own in figure.cells for cell in covered(fight, figure, Area("burst", size), own)}
    return sorted(found.difference(figure.cells), key=lambda cell: cell[::-1])


def _widened(fight: Fight, figure: Figure, area: Area, aim: Cell) -> list[Cell]:
    """A line, with others beside it. An even width has the odd one to the south, or to the east."""
    board, start, half = fight.board, origin(figure, aim), (area.width - 1) // 2
    level = abs(aim[0] - start[0]) >= abs(aim[1] - start[1])
    found = (
        (x, y + aside) if level else (x + aside, y)
        for x, y in covered(fight, figure, Area("line", area.size), aim)
        for aside in range(-half, area.width - half)
    )
    return [
        cell
        for cell in dict.fromkeys(found)
        if board.terrain(cell) not in OPAQUE and cell not in figure.cells and spreads(board, start, cell)
    ]


def covered(fight: Fight, figure: Figure, area: Area, aim: Cell) -> list[Cell]:
    """A burst spreads from the cell aimed at. A line and a cone, a quarter circle, spread from the figure."""
    board, size = fight.board, area.size
    if area.shape == "cube":
        return _cube(fight, aim, size)
    if area.shape == "around":
        return _around(fight, figure, size)
    if area.shape == "line" and area.width > 1:
        return _widened(fight, figure, area, aim)
    x, y = start = aim if area.shape == "burst" else origin(figure, aim)
    dx, dy = aim[0] - x, aim[1] - y
    cells = [(x + i, y + j) for j in range(-size, size + 1) for i in range(-size, size + 1)]
    if area.shape == "line":
        far = size // max(1, abs(dx), abs(dy)) + 1
        cells = line(start, (x + dx * far, y + dy * far))
    elif area.shape == "cone":
        cells = [(a, b) for a, b in cells if (a - x) * dx + (b - y) * dy >= abs((a - x) * dy - (b - y) * dx)]
    return [
        cell
        for cell in cells
        if board.terrain(cell) not in OPAQUE
        and (area.shape == "burst" or cell not in figure.cells)
        and distance(start, cell, fight.rules.diagonals) <= size
        and spreads(board, start, cell)
    ]


def strayed(fight: Fight, at: Cell, face: int, cells: int) -> Cell:
    """A12: where a scatter ends. It flies over figures and cover, and stops before a wall or a window."""
    dx, dy = _COMPASS[(face - 1) % len(_COMPASS)]
    for _ in range(cells):
        to = at[0] + dx, at[1] + dy
        if fight.board.terrain(to) in OPAQUE or not in_contact(fight.board, at, to):
            break
        at = to
    return at


def caught(fight: Fight, cells: list[Cell]) -> list[Figure]:
    inside = set(cells)
    return [
        figure for figure in fight.figures.values() if figure.status != "dead" and not inside.isdisjoint(figure.cells)
    ]

"""The cells that a burst, a line or a cone covers. Walls and closed doors stop all three."""

from engine.grid.board import OPAQUE
from engine.grid.cells import Cell, distance
from engine.grid.sight import line, sees
from engine.model.abilities import Area
from engine.model.figure import Figure
from engine.model.state import Fight


def origin(figure: Figure, toward: Cell) -> Cell:
    """M9: the figure's cell that is nearest to what it aims at."""
    return min(figure.cells, key=lambda cell: (cell[0] - toward[0]) ** 2 + (cell[1] - toward[1]) ** 2)


def covered(fight: Fight, figure: Figure, area: Area, aim: Cell) -> list[Cell]:
    """A burst spreads from the cell aimed at. A line and a cone, a quarter circle, spread from the figure."""
    board, size = fight.board, area.size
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
        and sees(board, start, cell)
    ]


def caught(fight: Fight, cells: list[Cell]) -> list[Figure]:
    inside = set(cells)
    return [
        figure for figure in fight.figures.values() if figure.status != "dead" and not inside.isdisjoint(figure.cells)
    ]

"""What aiming and moving lay on the map: lines of fire, areas and cells to choose."""

from collections.abc import Iterable, Sequence

from engine.grid import Cell
from tui.drawing.ground import SHOT, Mark

SAFE = Mark("✓", "good bold", "safe")
SPOT = Mark("•", "key", "path")


def line_marks(cells: Sequence[Cell]) -> dict[Cell, Mark]:
    """Each cell between the ends has its dot where the line comes nearest to its middle."""
    (left, top), (right, bottom) = cells[0], cells[-1]
    across, down, marks = right - left, bottom - top, {}
    for x, y in cells[1:-1]:
        off = ((x - left) * down - (y - top) * across) / (across**2 + down**2)
        marks[x, y] = Mark(SHOT, "key", nudge=(round(-off * down, 1), round(off * across, 1)))
    return marks


def fire_marks(area: Iterable[Cell], lines: Iterable[Sequence[Cell]] = ()) -> dict[Cell, Mark]:
    """An area, over the lines that lead to it or to the targets."""
    shots = {cell: mark for cells in lines for cell, mark in line_marks(cells).items()}
    return shots | dict.fromkeys(area, Mark("*", "foes", "fire"))

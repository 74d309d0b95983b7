"""The line of fire, as a straight row of dots."""

from collections.abc import Sequence

from engine.grid import Cell
from tui.drawing.ground import SHOT, Mark


def line_marks(cells: Sequence[Cell]) -> dict[Cell, Mark]:
    """Each cell between the ends has its dot where the line comes nearest to its middle."""
    (left, top), (right, bottom) = cells[0], cells[-1]
    across, down, marks = right - left, bottom - top, {}
    for x, y in cells[1:-1]:
        off = ((x - left) * down - (y - top) * across) / (across**2 + down**2)
        marks[x, y] = Mark(SHOT, "key", nudge=(round(-off * down, 1), round(off * across, 1)))
    return marks

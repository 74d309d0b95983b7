"""Quick geometry that ignores walls and heights, for narrowing choices before the rules are asked."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product

from engine.grid.board import Board
from engine.grid.cells import Cell, distance
from engine.grid.shapes import Shape


def inside(area: Shape, start: Cell, aim: Cell, cell: Cell, diagonals: str) -> bool:
    """Whether an area that is aimed from `start` takes in the cell."""
    if area.shape == "cube":
        return 0 <= cell[0] - aim[0] < area.size and 0 <= cell[1] - aim[1] < area.size
    if area.shape == "burst":
        return distance(aim, cell, diagonals) <= area.size
    if not 0 < distance(start, cell, diagonals) <= area.size:
        return False
    (dx, dy), (x, y) = (aim[0] - start[0], aim[1] - start[1]), (cell[0] - start[0], cell[1] - start[1])
    along, aside = x * dx + y * dy, abs(x * dy - y * dx)
    if area.shape == "line":
        return along > 0 and 2 * aside <= area.width * max(abs(dx), abs(dy))
    return area.shape == "around" or along >= aside


def aims_at(area: Shape, marks: Sequence[Cell]) -> Iterator[Cell]:
    """Where to put a burst or a cube so that one of the marks is at its middle, an edge or a corner."""
    size = area.size
    offsets = (0, -size, size) if area.shape == "burst" else (0, (1 - size) // 2, 1 - size)
    return ((x + dx, y + dy) for dx, dy in product(offsets, offsets) for x, y in marks)


def nearer_than(far: int, centre: Cell, cells: Iterable[Cell]) -> list[Cell]:
    """Those that are fewer than so many columns and rows from the centre."""
    x, y = centre
    return [cell for cell in cells if abs(cell[0] - x) < far and abs(cell[1] - y) < far]


def may_reach(far: int, start: Cell, at: Cell, size: int) -> bool:
    """True of every figure of this size that has a cell fewer than so many columns and rows from the start."""
    return -far - size < at[0] - start[0] < far and -far - size < at[1] - start[1] < far


def across(cell: Cell, middle: Cell) -> Cell:
    """The cell as far beyond the middle as this one is short of it."""
    return 2 * middle[0] - cell[0], 2 * middle[1] - cell[1]


def cells_of(board: Board, kinds: str, rows: range | None = None) -> list[Cell]:
    """Those whose terrain is one of these letters."""
    lines = ((y, row) for y, row in enumerate(board.rows) if rows is None or y in rows)
    return [
        (x, y) for y, row in lines if any(map(row.__contains__, kinds)) for x, kind in enumerate(row) if kind in kinds
    ]


def cells_near(board: Board, kinds: str, centre: Cell, far: int) -> list[Cell]:
    """The same, at most so many columns and rows from the centre."""
    return nearer_than(far + 1, centre, cells_of(board, kinds, range(centre[1] - far, centre[1] + far + 1)))

"""Quick geometry that ignores walls and heights, for narrowing choices before the rules are asked."""

from bisect import bisect_left
from collections.abc import Collection, Container, Iterable, Iterator, Sequence
from itertools import product
from math import inf, isqrt

from engine.grid.board import Board
from engine.grid.cells import Cell, distance
from engine.grid.screens import bits
from engine.grid.shapes import Shape, square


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


def boxed(cells: Iterable[Cell], xs: range, ys: range) -> Iterator[Cell]:
    return (cell for cell in cells if cell[0] in xs and cell[1] in ys)


def may_reach(far: int, start: Cell, at: Cell, size: int) -> bool:
    """True of every figure of this size that has a cell fewer than so many columns and rows from the start."""
    return -far - size < at[0] - start[0] < far and -far - size < at[1] - start[1] < far


def across(cell: Cell, middle: Cell) -> Cell:
    """The cell as far beyond the middle as this one is short of it."""
    return 2 * middle[0] - cell[0], 2 * middle[1] - cell[1]


def cells_near(board: Board, kinds: str, centre: Cell, far: int) -> list[Cell]:
    """Those whose terrain is one of these letters, at most so many columns and rows from the centre."""
    rows = ((y, row) for y, row in enumerate(board.rows) if abs(y - centre[1]) <= far)
    found = (
        (x, y) for y, row in rows if any(map(row.__contains__, kinds)) for x, kind in enumerate(row) if kind in kinds
    )
    return nearer_than(far + 1, centre, found)


def fringe(board: Board, kind: str) -> list[Cell]:
    """The cells of this terrain that touch any other, or the rim of the map."""
    table = dict.fromkeys(range(128), "0") | {ord(kind): "1"}
    rows = [int(row.translate(table)[::-1], 2) for row in board.rows]
    inner = [0, *[row & row << 1 & row >> 1 for row in rows], 0]
    return [(x, y) for y, row in enumerate(rows) for x in bits(row & ~(inner[y] & inner[y + 1] & inner[y + 2]))]


def closest(cells: Collection[Cell], marks: Iterable[Cell], diagonals: str) -> Cell:
    """The first of the cells that is as near to a mark as any. Each column is looked at only next to the mark's row."""
    columns: dict[int, list[int]] = {}
    for x, y in sorted(cells):
        columns.setdefault(x, []).append(y)
    least, found = inf, set[Cell]()
    for mark in marks:
        for _, x in sorted((abs(x - mark[0]), x) for x in columns):
            middle = bisect_left(ys := columns[x], mark[1])
            for onward in (range(middle, len(ys)), range(middle - 1, -1, -1)):
                for cell in ((x, ys[n]) for n in onward):
                    if (far := distance(cell, mark, diagonals)) > least:
                        break
                    if far < least:
                        least, found = far, set()
                    found.add(cell)
    return next(filter(found.__contains__, cells))


def round_about(marks: Sequence[Cell], cells: Container[Cell], most: int) -> list[Cell]:
    """At most so many of the cells, from an equal square round each mark."""
    far = (isqrt(most // max(1, len(marks))) - 1) // 2
    return [cell for mark in marks for cell in square(mark, far) if cell in cells]

"""Everything in sight of one cell, at once. It agrees exactly with `sight.sees`, and is far quicker."""

from engine.base import limits
from engine.grid.board import OPAQUE, Board
from engine.grid.cells import Cell, around
from engine.grid.sight import sees

Field = tuple[int, ...]
"""A set of cells: for each row, a number whose bit `x` stands for column `x`."""
Slopes = tuple[float, float]

REMEMBERED = 2 * limits.FOG_EYES
OCTANTS = [
    (ahead, (side * ahead[1], side * ahead[0])) for ahead in ((1, 0), (0, 1), (-1, 0), (0, -1)) for side in (1, -1)
]


def holds(field: Field, cell: Cell) -> bool:
    return bool(field[cell[1]] >> cell[0] & 1)


def _shaded(lit: list[Slopes], shadows: list[Slopes]) -> list[Slopes]:
    """The rims of a shadow stay lit, even where nothing else of a beam is left: a line may touch a corner."""
    for start, end in shadows:
        left = []
        for low, high in lit:
            if high <= start or low >= end:
                left.append((low, high))
            else:
                left += [(low, start)] * (low <= start) + [(end, high)] * (end <= high)
        lit = left
    return lit


def _sweep(board: Board, eye: Cell, ahead: Cell, aside: Cell, rows: list[int]) -> None:
    """Shadow casting over one octant, column by column. Only cells on the rim of a beam need the exact test.

    Slopes are quotients of small whole numbers, so equal ones are equal as floats too.
    """
    between, lit, depth = board.between, [(0.0, 1.0)], 0
    while lit:
        depth += 1
        x, y = eye[0] + depth * ahead[0], eye[1] + depth * ahead[1]
        if not board.holds((x, y)):
            return
        near, far = 2 * depth - 1, 2 * depth + 1
        touched = {
            r for low, high in lit for r in range(max(0, int(low * depth) - 1), min(depth, int(high * depth) + 1) + 1)
        }
        cells = {r: (x + r * aside[0], y + r * aside[1]) for r in touched}
        behind = [((2 * r - 1) / far, (2 * r + 1) / near) for r, cell in cells.items() if board.terrain(cell) in OPAQUE]
        if between:
            facing = (
                r for r, (cx, cy) in cells.items() if between.get(((cx, cy), (cx - ahead[0], cy - ahead[1]))) in OPAQUE
            )
            lit = _shaded(lit, [((2 * r - 1) / near, (2 * r + 1) / near) for r in facing])
            along = (
                r for r, (cx, cy) in cells.items() if between.get(((cx, cy), (cx + aside[0], cy + aside[1]))) in OPAQUE
            )
            behind += [((2 * r + 1) / far, (2 * r + 1) / near) for r in along]
        for low, high in list(lit):
            for r in range(int(low * depth), min(depth, int(high * depth) + 1) + 1):
                if low <= (slope := r / depth) <= high and board.holds(cell := cells[r]):
                    if low < slope < high or sees(board, eye, cell):
                        rows[cell[1]] |= 1 << cell[0]
                    elif low == high:
                        lit.remove((low, high))
        lit = _shaded(lit, behind)


def field_of_view(board: Board, eye: Cell) -> Field:
    if (field := board.workings.fields.get(eye)) is None:
        rows = [0] * board.height
        rows[eye[1]] = 1 << eye[0]
        for ahead, aside in OCTANTS:
            _sweep(board.murky if board.smoke else board, eye, ahead, aside, rows)
        for x, y in filter(board.holds, around(eye)) if board.smoke else ():
            rows[y] |= sees(board, eye, (x, y)) << x
        if len(board.workings.fields) >= REMEMBERED:
            del board.workings.fields[next(iter(board.workings.fields))]
        field = board.workings.fields[eye] = tuple(rows)
    return field

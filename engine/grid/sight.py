"""Straight lines between cell centres: sight (M7), contact (M6) and cover (M8). All of it is exact."""

from engine.grid.board import COVER, GOOD_COVER, OPAQUE, SOLID, Board
from engine.grid.cells import Cell, touching

REMEMBERED = 2000


def line(a: Cell, b: Cell) -> list[Cell]:
    """The cells whose inside the line crosses, both ends included. Through a corner it steps diagonally."""
    (x, y), dx, dy = a, abs(b[0] - a[0]), abs(b[1] - a[1])
    step_x, step_y = (1 if b[0] > x else -1), (1 if b[1] > y else -1)
    cells, lead = [a], dx - dy
    while (x, y) != b:
        across, down = lead >= 0, lead <= 0
        if across:
            x, lead = x + step_x, lead - 2 * dy
        if down:
            y, lead = y + step_y, lead + 2 * dx
        cells.append((x, y))
    return cells


def ways_round(board: Board, a: Cell, b: Cell, stops: frozenset[str]) -> int:
    """How many of the two ways round the corner between diagonal neighbours are open."""
    between = board.between
    return sum(
        board.terrain(via) not in stops and between.get((a, via)) not in stops and between.get((via, b)) not in stops
        for via in ((b[0], a[1]), (a[0], b[1]))
    )


def clear(board: Board, a: Cell, b: Cell, stops: frozenset[str]) -> bool:
    """Whether the line passes nothing in `stops`. What fills the two ends themselves doesn't count."""
    between, here = board.between, a
    for cell in line(a, b)[1:]:
        if here[0] != cell[0] and here[1] != cell[1]:
            if not ways_round(board, here, cell, stops):
                return False
        elif between and between.get((here, cell)) in stops:
            return False
        if cell != b and board.terrain(cell) in stops:
            return False
        here = cell
    return True


def sees(board: Board, a: Cell, b: Cell) -> bool:
    """M7. Smoke (E9) hides what is beyond it, but never a neighbour."""
    known = board.workings.sightings
    if (seen := known.get((a, b))) is None:
        if len(known) >= REMEMBERED:
            known.clear()
        seen = known[a, b] = clear(board.murky if board.smoke and not touching(a, b) else board, a, b, OPAQUE)
    return seen


def spreads(board: Board, a: Cell, b: Cell) -> bool:
    """An area goes wherever sight would, were there no smoke."""
    return clear(board, a, b, OPAQUE) if board.smoke else sees(board, a, b)


def in_contact(board: Board, a: Cell, b: Cell) -> bool:
    """M6."""
    return touching(a, b) and clear(board, a, b, SOLID)


def near_cover(board: Board, cell: Cell) -> bool:
    x, y = cell
    near = "".join([row[max(0, x - 1) : x + 2] for row in board.rows[max(0, y - 1) : y + 2]])
    return COVER in near or GOOD_COVER in near


def cover_at(board: Board, cell: Cell, seen_from: Cell) -> int:
    """M8: 0 for none, 1 for partial cover, 2 for good."""
    grounds = {board.terrain(crossed) for crossed in line(cell, seen_from)[1:3] if touching(cell, crossed)}
    return 2 if GOOD_COVER in grounds else 1 if COVER in grounds else 0

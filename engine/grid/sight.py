"""Straight lines between cell centres: sight (M7, V4), contact (M6) and cover (M8). All of it is exact."""

from engine.grid.board import COVER, GOOD_COVER, OPAQUE, SOLID, Board
from engine.grid.bodies import Body, rise
from engine.grid.cells import Cell, touching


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


def unwalled(board: Board, a: Cell, b: Cell) -> bool:
    """M7. Smoke (E9) hides what is beyond it, but never a neighbour."""
    known = board.workings.sightings
    if (seen := known.get((a, b))) is None:
        seen = clear(board.murky if board.smoke and not touching(a, b) else board, a, b, OPAQUE)
        known.keep((a, b), seen)
    return seen


def above_ground(board: Board, start: Cell, end: Cell, a: Body, b: Body) -> bool:
    """V4: whether no ground but their own is above the line between the tops of two bodies, from a cell of each."""
    if not board.heights:
        return True
    if a.top > b.top:
        start, end, a, b = end, start, b, a
    (x, y), dx, dy = start, 2 * abs(end[0] - start[0]), 2 * abs(end[1] - start[1])
    eye, climb = a.top, b.top - a.top
    for cell in line(start, end)[1:-1]:
        # The line rises, so it is lowest where it comes in: by the later of the cell's two near sides.
        if (
            (above := board.ground(cell) - eye) > 0
            and (not dx or above * dx > climb * (2 * abs(cell[0] - x) - 1))
            and (not dy or above * dy > climb * (2 * abs(cell[1] - y) - 1))
            and not (a.over(cell) or b.over(cell))
        ):
            return False
    return True


def sees(board: Board, a: Cell, b: Cell) -> bool:
    """M7, V4: between two cells, each sighted as a figure of size 1 there would be."""
    return unwalled(board, a, b) and (
        not board.heights or above_ground(board, a, b, Body.on(board, a), Body.on(board, b))
    )


def spreads(board: Board, a: Cell, b: Cell) -> bool:
    """Seen from above, an area goes wherever sight would, were there no smoke."""
    return clear(board, a, b, OPAQUE) if board.smoke else unwalled(board, a, b)


def in_contact(board: Board, a: Cell, b: Cell) -> bool:
    """M6, seen from above."""
    return touching(a, b) and clear(board, a, b, SOLID)


def near_cover(board: Board, cell: Cell) -> bool:
    known = board.workings.near_cover
    if (found := known.get(cell)) is None:
        x, y = cell
        near = "".join([row[max(0, x - 1) : x + 2] for row in board.rows[max(0, y - 1) : y + 2]])
        found = known.keep(cell, COVER in near or GOOD_COVER in near)
    return found


def shelters(board: Board, body: Body, cell: Cell) -> bool:
    """V3: whether cover in this cell, beside a body, is near enough to it in height."""
    return rise(body, Body.on(board, cell)) <= 1


def cover_at(board: Board, cell: Cell, seen_from: Cell, body: Body | None = None) -> int:
    """M8: 0 for none, 1 for partial cover, 2 for good. The cell is one of the body's."""
    body = body or Body.on(board, cell)
    beside = (crossed for crossed in line(cell, seen_from)[1:3] if touching(cell, crossed))
    grounds = {
        kind for at in beside if (kind := board.terrain(at)) in (COVER, GOOD_COVER) and shelters(board, body, at)
    }
    return 2 if GOOD_COVER in grounds else 1 if grounds else 0

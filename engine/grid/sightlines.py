"""Sight and contact between bodies of any size, by their best cells (M6, M7, M9, V3, V4)."""

from collections.abc import Iterator

from msgspec import Struct

from engine.base.caching import Memo
from engine.grid.board import SOLID, Board
from engine.grid.bodies import Body, offset, rise
from engine.grid.cells import Cell, distance
from engine.grid.field import seen_of
from engine.grid.screens import screen_of, span
from engine.grid.sight import above_ground, clear, in_contact, unwalled

FEW = 4
"""Up to this product of two sizes, it is quickest to try every pair of cells."""


class Sightline(Struct, frozen=True):
    start: Cell
    end: Cell


def _open(board: Board, start: Cell, end: Cell, a: Body, b: Body) -> bool:
    return unwalled(board, start, end) and above_ground(board, start, end, a, b)


def _up_to(height: int) -> dict[int, str]:
    return {ord(str(each)): "01"[each <= height] for each in range(10)}


def _joined(board: Board, a: Body, b: Body) -> bool:
    """Whether any way at all leads from one to the other inside the rectangle round both. It is found by flooding.

    It must get past the walls, and past ground that is above both. That has no corners to stop a line.
    """
    screen = screen_of(board)
    left, top = map(min, a.at, b.at)
    right, bottom = (max(a.at[i] + a.size, b.at[i] + b.size) - 1 for i in (0, 1))
    width, rows, inside = right - left + 2, range(top, bottom + 1), span(left, right)

    def packed(bits: Iterator[int]) -> int:
        return sum((row & inside) >> left << width * number for number, row in enumerate(bits))

    def filled(body: Body) -> int:
        x, y = body.at
        return packed(span(x, x + body.size - 1) * (0 <= row - y < body.size) for row in rows)

    free, east, south = (packed(~each[y] for y in rows) for each in (screen.walls, screen.along, screen.facing))
    found, before, wanted = filled(a), 0, filled(b)
    while found != before and not found & wanted:
        onward = (found & east) << 1 | found >> 1 & east | (found & south) << width | found >> width & south
        found, before = found | onward & (free | wanted), found
    if not (board.heights and found & wanted):
        return bool(found & wanted)
    below = _up_to(max(a.top, b.top))
    free = packed(int(board.heights[y].translate(below)[::-1], 2) for y in rows) | wanted
    found, before = filled(a), 0
    while found != before and not found & wanted:
        wide = found | found << 1 | found >> 1
        found, before = found | (wide | wide << width | wide >> width) & free, found
    return bool(found & wanted)


def _shortest(board: Board, a: Body, b: Body, diagonals: str) -> Sightline | None:
    def order(ends: tuple[Cell, Cell]) -> tuple[int, Cell, Cell]:
        return distance(*ends, diagonals), ends[0][::-1], ends[1][::-1]

    if a.size * b.size <= FEW:
        pairs = sorted(((start, end) for start in a.cells for end in b.cells), key=order)
        return next((Sightline(*ends) for ends in pairs if _open(board, *ends, a, b)), None)
    if not (all(board.holds(each.nearest((board.width, board.height))) for each in (a, b)) and _joined(board, a, b)):
        return None
    start = min(a.cells, key=lambda cell: distance(cell, b.nearest(cell), diagonals))
    end = min(b.cells, key=lambda cell: distance(start, cell, diagonals))
    if _open(board, start, end, a, b):
        return Sightline(start, end)
    near = ((start, end) for start in a.within(1, b) for end in b.within(1, Body(start)))
    pairs = [ends for ends in near if _open(board, *ends, a, b)]
    small, large = (a, b) if a.size <= b.size else (b, a)
    for eye in sorted(small.cells, key=lambda cell: distance(cell, large.nearest(cell), diagonals)):
        pairs = sorted(pairs, key=order)[:1]
        if pairs and distance(eye, large.nearest(eye), diagonals) > distance(*pairs[0], diagonals):
            break
        pairs += [(eye, cell) if small is a else (cell, eye) for cell in seen_of(board, eye, small, large)]
    return Sightline(*min(pairs, key=order)) if pairs else None


def shortest(board: Board, a: Body, b: Body, diagonals: str = "equal") -> Sightline | None:
    """The shortest open line from one to the other; of equals, the first from the top left."""
    known: Memo[object, Sightline | None] = board.workings.sightlines
    if (key := (a, b, diagonals)) not in known:
        if a.size == b.size == 1:
            return known.keep(key, Sightline(a.at, b.at) if _open(board, a.at, b.at, a, b) else None)
        return known.keep(key, _shortest(board, a, b, diagonals))
    return known[key]


def any_line(board: Board, a: Body, b: Body) -> bool:
    start = a.nearest(b.at)
    return _open(board, start, b.nearest(start), a, b) or (a.size + b.size > 2 and shortest(board, a, b) is not None)


def touch(board: Board, a: Body, b: Body) -> bool:
    """M6, V3."""
    if rise(a, b) > 1 or max(map(abs, offset(a, b))) > 1:
        return False
    return any(in_contact(board, mine, theirs) for mine in a.within(1, b) for theirs in b.within(1, Body(mine)))


def within_reach(board: Board, a: Body, b: Body, reach: int, diagonals: str) -> bool:
    """M7: whether a blade of this length gets from one to the other, past no wall or window."""
    up = rise(a, b)
    return any(
        distance(mine, theirs, diagonals, up) <= reach and clear(board, mine, theirs, SOLID)
        for mine in a.within(reach, b)
        for theirs in b.within(reach, Body(mine))
    )

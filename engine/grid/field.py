"""Everything in sight of one cell, at once. It agrees exactly with `sight.sees`, and is far quicker."""

from collections.abc import Iterable, Iterator
from functools import reduce
from math import ceil, floor
from operator import or_

from engine.base import limits
from engine.base.caching import Memo
from engine.grid.board import OPAQUE, Board
from engine.grid.bodies import Body
from engine.grid.cells import Cell, around
from engine.grid.horizon import over_horizon
from engine.grid.screens import Box, Screen, bits, runs, screen_of, span, transposed
from engine.grid.sight import above_ground, clear, unwalled

Field = tuple[int, ...]
"""A set of cells: for each row, a number whose bit `x` stands for column `x`."""
Slopes = tuple[float, float]
_Half = tuple[Screen, list[int]]

_SLACK, _WIDER = 1e-9, 1e-6
_LAST: Memo[object, _Half] = Memo(6 * limits.FOG_EYES)
"""What each eye saw last, and through what. That may be any board of the same size."""


def holds(field: Field, cell: Cell) -> bool:
    return bool(field[cell[1]] >> cell[0] & 1)


def field_of(board: Board, cells: Iterable[Cell]) -> Field:
    rows = [0] * board.height
    for x, y in cells:
        rows[y] |= 1 << x
    return tuple(rows)


def union(board: Board, fields: Iterable[Field]) -> Field:
    return tuple(reduce(or_, row) for row in zip((0,) * board.height, *fields, strict=True))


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


class _Rims(dict[float, Cell | None]):
    """The exact test for cells on the rim of a beam. Each ray is followed on from the last cell that it reached."""

    def __init__(self, board: Board, eye: Cell) -> None:
        self._board, self._eye = board, eye

    def reach(self, slope: float, cell: Cell) -> bool:
        last = self.get(slope, self._eye)
        seen = last is not None and clear(self._board, last, cell, OPAQUE)
        self[slope] = cell if seen and self._board.terrain(cell) not in OPAQUE else None
        return seen


def _sweep(
    board: Board, screen: Screen, eye: Cell, rows: range, beam: Slopes = (-1.0, 1.0)
) -> Iterator[tuple[int, int, list[Slopes]]]:
    """Shadow casting over a quarter of the map, row by row from the eye: each row, the bits of what is seen, and the
    beams that go on.

    Slopes are quotients of small whole numbers, so equal ones are equal as floats too.
    """
    x, last, lit, rims = screen.turn(eye)[0], screen.width - 1, [beam], _Rims(board, eye)
    for depth, y in enumerate(rows, 1):
        near, far = 2 * depth - 1, 2 * depth + 1
        walls, facing, along = screen.walls[y], screen.facing[y - (rows.step > 0)], screen.along[y]
        touched = seen = 0
        if walls or facing or along:
            for low, high in lit:
                touched |= span(max(0, x + int(low * depth) - 2), x + int(high * depth) + 2)
        if facing:
            lit = _shaded(lit, [((2 * a - 1) / near, (2 * b + 1) / near) for a, b in runs(facing & touched, x)])
        alive = []
        for low, high in lit:
            first, end = max(-x, ceil(low * depth - _SLACK)), min(last - x, floor(high * depth + _SLACK))
            if first <= end:
                seen |= span(x + first, x + end)
                for aside, slope in ((first, low), (end, high))[: 1 + (low < high)]:
                    if aside / depth == slope and not rims.reach(slope, screen.turn((x + aside, y))):
                        seen ^= 1 << x + aside
            if low * depth < last - x + 1 and high * depth > -x - 1 and (low < high or rims.get(low, eye)):
                alive.append((low, high))
        yield y, seen, alive
        if not (lit := alive):
            return
        if touched:
            behind = [
                ((2 * a - 1) / (far if a > 0 else near), (2 * b + 1) / (far if b < 0 else near))
                for a, b in runs(walls & touched, x)
            ]
            for side in (2 * (column - x) + 1 for column in bits(along & touched)):
                behind.append((side / far, side / near) if side > 0 else (side / near, side / far))
            lit = _shaded(lit, behind)


def _beam_on(box: Box, eye: Cell, step: int) -> Slopes:
    """All that touches the box, in the quarter below the eye or above it. If nothing does, the slopes are crossed."""
    (left, top), (right, bottom) = box
    near, far = sorted(((top - eye[1] - 0.5) * step, (bottom - eye[1] + 0.5) * step))
    slopes = [aside / max(0.5, depth) for aside in (left - eye[0] - 0.5, right - eye[0] + 0.5) for depth in (near, far)]
    return (max(-1.0, min(slopes) - _WIDER), min(1.0, max(slopes) + _WIDER)) if far > 0 else (1.0, -1.0)


def _half(board: Board, screen: Screen, eye: Cell, body: Body, far: int, was: _Half | None = None) -> list[int]:
    """The two quarters that lie along a screen's rows. Of what `was` seen, only the beam on a change is cast again."""
    if not was:
        rows, box = [0] * len(screen.walls), None
    elif box := screen.changed_from(was[0]):
        rows = list(was[1])
    else:
        return was[1]
    x, y = screen.turn(eye)
    for onward in (range(y + 1, len(rows))[:far], range(y - 1, -1, -1)[:far]):
        low, high = beam = _beam_on(box, (x, y), onward.step) if box else (-1.0, 1.0)
        if low < high:
            for depth, row in enumerate(onward if box else (), 1):
                rows[row] &= ~span(max(0, x + ceil(low * depth)), x + floor(high * depth))
            found = _sweep(board, screen, eye, onward, beam)
            for row, seen, _ in over_horizon(screen, eye, body, found, far) if board.heights else found:
                rows[row] |= seen
    return rows


def seen_from(board: Board, eye: Cell, body: Body, far: int = limits.MAP_SIDE) -> Field:
    """As `field_of_view`, for at most so many columns and rows."""
    murky, halves = board.murky if board.smoke else board, []
    for turned in (False, True):
        screen = screen_of(murky, turned)
        if far < limits.MAP_SIDE:
            rows = _half(murky, screen, eye, body, far)
        else:
            key = eye, turned, board.width, board.height, board.heights and body
            _, rows = _LAST.keep(key, (screen, _half(murky, screen, eye, body, far, _LAST.get(key))))
        halves.append(transposed(rows, screen.width) if turned else tuple(rows))
    beside = filter(board.holds, around(eye)) if board.smoke else ()
    near = field_of(board, [eye, *(cell for cell in beside if unwalled(board, eye, cell))])
    return tuple(map(or_, map(or_, *halves), near))


def field_of_view(board: Board, eye: Cell, body: Body | None = None) -> Field:
    """From one cell of a body, or from a figure of size 1 that stands there."""
    key = (eye, body or Body.on(board, eye)) if board.heights else eye
    known = board.workings.fields
    return known.get(key) or known.keep(key, seen_from(board, eye, body or Body.on(board, eye)))


def seen_of(board: Board, eye: Cell, body: Body, other: Body) -> Iterator[Cell]:
    """The other's cells that one cell of a body sees, neighbours in smoke aside. Only that beam is cast."""
    murky = board.murky if board.smoke else board
    for turned in (False, True):
        screen = screen_of(murky, turned)
        (x, y), (left, top) = screen.turn(eye), screen.turn(other.at)
        right, bottom = left + other.size - 1, top + other.size - 1
        for onward, nearest in ((range(y + 1, bottom + 1), top - y), (range(y - 1, top - 1, -1), y - bottom)):
            slopes = [(end - x) / max(1, depth) for end in (left, right) for depth in (nearest, len(onward))]
            low, high = max(-1.0, min(slopes) - _WIDER), min(1.0, max(slopes) + _WIDER)
            for row, seen, _ in _sweep(murky, screen, eye, onward, (low, high)) if low < high else ():
                for column in bits(seen & span(left, right)) if top <= row <= bottom else ():
                    if above_ground(board, eye, cell := screen.turn((column, row)), body, other):
                        yield cell

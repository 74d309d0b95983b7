"""What the ground hides of a field of view (V4).

The horizon is kept as two bounds for each narrow fan of directions. Only a cell that is between them needs the exact
test.
"""

import re
from collections.abc import Iterable, Iterator
from math import ceil, floor, inf

from engine.grid.board import Board
from engine.grid.bodies import Body
from engine.grid.cells import Cell
from engine.grid.screens import Screen, bits, span
from engine.grid.sight import above_ground

_SLACK = 1e-9
_Row = tuple[int, int, list[tuple[float, float]]]
_PLATEAUS = re.compile(b"([\x02-\x09])\\1*")
"""Lower ground is above nobody's top."""


def over_horizon(board: Board, screen: Screen, eye: Cell, body: Body, rows: Iterable[_Row]) -> Iterator[_Row]:
    """The rows of a quarter of the map, in order from the eye, less the cells that are below the horizon."""
    x, top, fans, plateaus = screen.turn(eye)[0], body.top, len(screen.walls), _PLATEAUS.finditer
    least, most = [-inf] * (2 * fans + 1), [-inf] * (2 * fans + 1)
    leftmost, rightmost = inf, -inf
    for depth, (y, seen, beams) in enumerate(rows, 1):
        heights = screen.heights[y]
        if leftmost < inf:
            for column in bits(seen & span(max(0, x + floor(leftmost * depth)), x + ceil(rightmost * depth))):
                fan, steepness = (column - x + depth) * fans // depth, (heights[column] + 1 - top) / depth
                if steepness < most[fan] + _SLACK and (
                    steepness < least[fan] - _SLACK
                    or not above_ground(board, eye, cell := screen.turn((column, y)), body, Body.on(board, cell))
                ):
                    seen ^= 1 << column
        yield y, seen, beams
        if not beams:
            return
        near, far = depth - 0.5, depth + 0.5
        for run in plateaus(heights, x + int(beams[0][0] * depth) - 2, x + int(beams[-1][1] * depth) + 3):
            left, right, above = run.start() - x - 0.5, run.end() - x - 0.5, heights[run.start()] - top
            low, high = max(-1.0, left / (near if left < 0 else far)), min(1.0, right / (far if right < 0 else near))
            if low > high:
                continue
            lower, upper = (above / far, above / near) if above > 0 else (above / near, above / far)
            leftmost, rightmost = min(leftmost, low), max(rightmost, high)
            first, end = max(0, floor((low + 1) * fans - _SLACK)), floor((high + 1) * fans + _SLACK) + 1
            most[first:end] = [each if each > upper else upper for each in most[first:end]]
            if depth >= body.size:
                first, end = floor((low + 1) * fans + _SLACK) + 1, max(0, floor((high + 1) * fans - _SLACK))
                least[first:end] = [each if each > lower else lower for each in least[first:end]]

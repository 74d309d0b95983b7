"""What the ground hides of a field of view (V4).

The horizon is kept as two bounds on its steepness for each narrow fan of directions. Only a cell that is between them
needs the exact test, and only against the few ridges that rise above the lower bound. Each steepness is a quotient of
small numbers, so equal ones are equal as floats too.
"""

import re
from collections.abc import Iterable, Iterator
from math import ceil, floor, inf

from msgspec import Struct

from engine.grid.bodies import Body
from engine.grid.cells import Cell
from engine.grid.screens import Screen, span

_SLACK = 1e-9
_Row = tuple[int, int, list[tuple[float, float]]]
_PLATEAUS = re.compile(b"([\x02-\x09])\\1*")
"""Lower ground is above nobody's top."""
_TALLEST = 10
"""The top of a figure of size 1 on the highest ground."""


class _Ridge(Struct, gc=False):
    """Cells of one height in a row. Its four sides and its height are measured from the eye."""

    near: float
    far: float
    left: float
    right: float
    above: int

    def hides(self, aside: int, depth: int, rise: int) -> bool:
        """Whether the line to a point so far from the eye passes through it."""
        if aside:
            first, last = (self.left, self.right) if aside > 0 else (-self.right, -self.left)
            aside = abs(aside)
            enters, leaves = max(self.near * aside, first * depth), min(self.far * aside, last * depth)
            return enters < leaves and self.above * aside * depth > rise * (enters if rise > 0 else leaves)
        return self.left < 0 < self.right and self.above * depth > rise * (self.near if rise > 0 else self.far)


class _Horizon:
    """For a quarter of the map, seen from this column and this height."""

    def __init__(self, x: int, top: int, fans: int) -> None:
        self._x, self._top, self._fans = x, top, fans
        self._least, self._most = [-inf] * (2 * fans + 1), [-inf] * (2 * fans + 1)
        self._ridges: list[tuple[_Ridge, ...]] = [()] * (2 * fans + 1)
        self._leftmost, self._rightmost = inf, -inf
        self._shut = 0
        """In so many fans from the left, nothing further away can show."""

    def add(self, depth: int, start: int, end: int, height: int) -> None:
        """Ground of one height, from one column to short of another."""
        near, far, left, right = depth - 0.5, depth + 0.5, start - self._x - 0.5, end - self._x - 0.5
        low, high = left / (near if left < 0 else far), right / (far if right < 0 else near)
        if low > 1 or high < -1:
            return
        above, least, most, ridges = height - self._top, self._least, self._most, self._ridges
        lower, upper = (above / far, above / near) if above > 0 else (above / near, above / far)
        self._leftmost, self._rightmost = min(self._leftmost, low), max(self._rightmost, high)
        first, last = (low + 1) * self._fans, (high + 1) * self._fans
        ridge = (_Ridge(near, far, left, right, above),)
        for fan in range(max(0, int(first - _SLACK)), min(len(least), int(last + _SLACK) + 1)):
            if upper > least[fan]:
                fills = first + _SLACK < fan < last - 1 - _SLACK
                ridges[fan] = ridge if fills and lower >= most[fan] else ridge + ridges[fan]
                if upper > most[fan]:
                    most[fan] = upper
                if fills and lower > least[fan]:
                    least[fan] = lower

    def hides_all(self, depth: int) -> bool:
        """From this row on."""
        steepest, least = max(0, _TALLEST - self._top) / depth, self._least
        while self._shut < len(least) and least[self._shut] > steepest:
            self._shut += 1
        return self._shut == len(least)

    def hidden(self, depth: int, heights: bytes, seen: int) -> int:
        """The bits of a row that are below it, as far as any are among those seen."""
        if self._leftmost > self._rightmost:
            return 0
        x, fans, least, most, found = self._x, self._fans, self._least, self._most, 0
        seen &= span(max(0, x + floor(self._leftmost * depth)), x + ceil(self._rightmost * depth))
        for column in range((seen & -seen).bit_length() - 1, seen.bit_length()) if seen else ():
            fan, rise = (column - x + depth) * fans // depth, heights[column] + 1 - self._top
            if (steepness := rise / depth) < least[fan]:
                found |= 1 << column
            elif steepness < most[fan]:
                for ridge in self._ridges[fan]:
                    if ridge.hides(column - x, depth, rise):
                        found |= 1 << column
                        break
        return found


def over_horizon(screen: Screen, eye: Cell, body: Body, rows: Iterable[_Row], far: int) -> Iterator[_Row]:
    """So many rows of a quarter of the map, in order from the eye, less the cells that are below the horizon."""
    x, (left, top) = screen.turn(eye)[0], screen.turn(body.at)
    horizon = _Horizon(x, body.top, min(len(screen.walls), 2 * far + 1))
    for depth, (y, seen, beams) in enumerate(rows, 1):
        heights = screen.heights[y]
        yield y, seen & ~horizon.hidden(depth, heights, seen), beams
        if not beams or horizon.hides_all(depth):
            return
        if top <= y < top + body.size:  # its own ground is never in its way
            heights = heights[:left] + bytes(body.size) + heights[left + body.size :]
        for run in _PLATEAUS.finditer(heights, x + int(beams[0][0] * depth) - 2, x + int(beams[-1][1] * depth) + 3):
            horizon.add(depth, run.start(), run.end(), heights[run.start()])

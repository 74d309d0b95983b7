"""Tracing lines that are drawn freely onto the edges between cells."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import ceil, dist, floor

from engine.base.refusal import Refusal
from engine.grid.cells import Cell

Point = tuple[float, float]
Segment = tuple[Point, Point]
Edge = tuple[Cell, Cell]

CENTRE = (0.50137, 0.50291)
"""A cell's centre, a hair to the right and further down, so that a wall through the true one is no tie."""
HAIRLINE = 0.05
"""A narrower gap is a slip of the pen."""
EFFORT = 1_500_000
"""How many times walls may be compared in all. Only a dense tangle comes near it."""


def centre(cell: Cell) -> Point:
    return cell[0] + CENTRE[0], cell[1] + CENTRE[1]


def between(a: Point, b: Point, share: float) -> Point:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


def clipped(segment: Segment, width: int, height: int) -> Segment | None:
    """The part that is on the map."""
    (a, b), enters, leaves = segment, 0.0, 1.0
    for axis, size in enumerate((width, height)):
        if step := b[axis] - a[axis]:
            low, high = sorted((-a[axis] / step, (size - a[axis]) / step))
            enters, leaves = max(enters, low), min(leaves, high)
        elif not 0 <= a[axis] <= size:
            return None
    if enters >= leaves:
        return None
    return between(a, b, enters) if enters else a, between(a, b, leaves) if leaves < 1 else b


def cuts(segment: Segment, axis: int) -> Iterator[tuple[int, int]]:
    """Each row (axis 1) or column (axis 0) whose line of centres it cuts, with the last cell before the cut."""
    a, b = sorted(segment, key=lambda point: point[axis])
    for line in range(ceil(a[axis] - CENTRE[axis]), ceil(b[axis] - CENTRE[axis])):
        point = between(a, b, (line + CENTRE[axis] - a[axis]) / (b[axis] - a[axis]))
        yield line, floor(point[1 - axis] - CENTRE[1 - axis])


def crossed(segment: Segment) -> list[Edge]:
    """The edges whose two centres it passes between."""
    return [((x, y), (x + 1, y)) for y, x in cuts(segment, 1)] + [((x, y), (x, y + 1)) for x, y in cuts(segment, 0)]


def side(segment: Segment, point: Point) -> float:
    (ax, ay), (bx, by) = segment
    return (bx - ax) * (point[1] - ay) - (by - ay) * (point[0] - ax)


def meet(one: Segment, other: Segment) -> bool:
    return all((side(a, b[0]) > 0) != (side(a, b[1]) > 0) for a, b in ((one, other), (other, one)))


def nearest(segment: Segment, point: Point) -> Point:
    a, b = segment
    along = sum((point[i] - a[i]) * (b[i] - a[i]) for i in (0, 1)) / (dist(a, b) ** 2 or 1)
    return between(a, b, min(1.0, max(0.0, along)))


class Drawing:
    """Segments, to be looked up by place."""

    def __init__(self, segments: Sequence[Segment]) -> None:
        self._by_cell: dict[Cell, list[Segment]] = defaultdict(list)
        self._effort = 0
        for segment in segments:
            steps = ceil(2 * dist(*segment)) or 1
            points = (between(*segment, step / steps) for step in range(steps + 1))
            for cell in {(floor(x), floor(y)) for x, y in points}:
                self._by_cell[cell].append(segment)

    def near(self, point: Point, reach: float, uses: int = 1) -> list[Segment]:
        """`uses` is how often the caller will go through them."""
        xs, ys = (range(floor(each - reach - 0.25), floor(each + reach + 0.25) + 1) for each in point)
        found = list(dict.fromkeys(each for x in xs for y in ys for each in self._by_cell.get((x, y), ())))
        self._effort += uses * len(found)
        if self._effort > EFFORT:
            raise Refusal("the walls are too tangled to trace. Export a part of the map, or simplify them.")
        return found

    def touched(self, end: Point) -> list[Point]:
        """The nearest point of each segment that all but touches this one."""
        points = (nearest(each, end) for each in self.near(end, HAIRLINE))
        return [point for point in points if dist(point, end) < HAIRLINE]

"""Finding passages that the drawing has and the grid misses, by tracing the walls again on a finer grid."""

from collections import Counter, deque
from collections.abc import Iterator, Sequence
from math import dist

from engine.content.importing.tracing import Drawing, Segment, between, crossed, nearest
from engine.grid.cells import Cell
from engine.grid.regions import beside

FINE = 3
MOST_CELLS = 20_000
CRACK = 0.45
"""A wall that ends this near another is meant to meet it."""


def _cracks(walls: Sequence[Segment]) -> Iterator[Segment]:
    drawing = Drawing(walls)
    for end in (end for end, count in Counter(end for wall in walls for end in wall).items() if count == 1):
        points = (nearest(wall, end) for wall in drawing.near(end, CRACK, uses=0)[:50])
        yield from ((end, between(end, point, 1.01)) for point in points if 1e-9 < dist(end, point) < CRACK)


def passages(walls: Sequence[Segment], areas: dict[Cell, int], width: int, height: int) -> Iterator[list[Cell]]:
    """A way of cells for each two areas that no wall parts. `areas` numbers the cells."""
    if width * height > MOST_CELLS:
        return
    scaled = (((a[0] * FINE, a[1] * FINE), (b[0] * FINE, b[1] * FINE)) for a, b in (*walls, *_cracks(walls)))
    shut = {edge for wall in scaled for edge in crossed(wall)}
    owner = {(x * FINE + FINE // 2, y * FINE + FINE // 2): area for (x, y), area in areas.items()}
    before, queue, met = dict[Cell, Cell](), deque(owner), set[frozenset[int]]()

    def home(spot: Cell) -> Iterator[Cell]:
        yield spot[0] // FINE, spot[1] // FINE
        while spot in before:
            spot = before[spot]
            yield spot[0] // FINE, spot[1] // FINE

    while queue:
        for to in beside(spot := queue.popleft()):
            if (
                not (0 <= to[0] < width * FINE and 0 <= to[1] < height * FINE)
                or (spot, to) in shut
                or (to, spot) in shut
            ):
                continue
            if to not in owner:
                owner[to], before[to] = owner[spot], spot
                queue.append(to)
            elif owner[to] != owner[spot] and (pair := frozenset((owner[to], owner[spot]))) not in met:
                met.add(pair)
                yield [*reversed([*home(spot)]), *home(to)]

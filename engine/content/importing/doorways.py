"""Making a way through where a doorway is too narrow, or too far off the grid, to cross a line of centres."""

from math import dist, floor

from engine.content.importing.tracing import HAIRLINE, Drawing, Edge, Segment, between, centre, meet, nearest, side
from engine.grid.board import WALL
from engine.grid.cells import Cell
from engine.grid.regions import beside

REACH = 2


def _edge(a: Cell, b: Cell) -> Edge:
    return min(a, b), max(a, b)


def _landings(doorway: Segment, walls: Drawing, size: tuple[int, int]) -> list[list[Cell]]:
    """For each side, the cells nearby whose centres can be seen from the doorway."""
    middle = between(*doorway, 0.5)
    xs, ys = (range(max(0, floor(middle[i]) - REACH), min(size[i], floor(middle[i]) + REACH + 1)) for i in (0, 1))
    nearby = walls.near(middle, REACH + 1, len(xs) * len(ys))
    nearby = [wall for wall in nearby if dist(nearest(wall, middle), middle) > HAIRLINE]  # not the doorway itself
    seen = [(x, y) for x in xs for y in ys if not any(meet((middle, centre((x, y))), wall) for wall in nearby)]
    return [[cell for cell in seen if (side(doorway, centre(cell)) > 0) == left] for left in (True, False)]


def in_rim(doorway: Segment, size: tuple[int, int]) -> list[Cell]:
    """The cells of the map's rim that it runs along."""
    count = max(1, round(dist(*doorway)))
    points = (between(*doorway, (n + 0.5) / count) for n in range(count))
    cells = [(min(size[0] - 1, max(0, floor(x))), min(size[1] - 1, max(0, floor(y)))) for x, y in points]
    return [(x, y) for x, y in cells if x in (0, size[0] - 1) or y in (0, size[1] - 1)]


def force(doorway: Segment, kind: str | None, edges: dict[Edge, str], walls: Drawing, size: tuple[int, int]) -> bool:
    """Join the two sides, and only those, with an edge of this kind. False if one side has no cell."""
    middle, (near, far) = between(*doorway, 0.5), _landings(doorway, walls, size)

    def cost(pair: Edge) -> tuple[int, float]:
        a, b = pair
        return abs(a[0] - b[0]) + abs(a[1] - b[1]), dist(centre(a), middle) + dist(centre(b), middle)

    if not (pair := min(((a, b) for a in near for b in far), key=cost, default=None)):
        return False
    path, goal = [pair[0]], pair[1]
    while path[-1] != goal:
        path.append(min(beside(path[-1]), key=lambda cell: cost((cell, goal))))
    if len(path) == 3:  # round a corner, which usually lies on one side already
        for corner in ((pair[0][0], goal[1]), (goal[0], pair[0][1])):
            for one, other in (pair, pair[::-1]):
                if corner not in pair and _edge(one, corner) not in edges:
                    path = [corner, other]
    for cell in path[1:-1]:  # a passage through a thick wall
        edges.update({_edge(cell, to): WALL for to in beside(cell) if _edge(cell, to) not in edges})
    steps = [_edge(*path[i : i + 2]) for i in range(len(path) - 1)]
    for step in steps:
        edges.pop(step, None)
    if kind:
        edges[steps[len(steps) // 2]] = kind
    return True

"""The ways that a push and a pull go, were nothing to stop them (E5)."""

from collections.abc import Iterator

from engine.grid.bodies import Body, offset
from engine.grid.cells import Cell, around


def _direction(away: Cell) -> Cell:
    """The nearest of the eight. A part counts when it is more than tan 22.5°, or about 0.414, of the larger."""
    most = max(map(abs, away))
    x, y = ((1 if part > 0 else -1) if (abs(part) + most) ** 2 > 2 * most**2 else 0 for part in away)
    return x, y


def away_from(body: Body, *sources: Body) -> Iterator[Cell]:
    """Without end, from the first of the sources that it doesn't stand on."""
    (x, y), (dx, dy) = body.at, _direction(next(filter(any, (offset(body, each) for each in sources)), (0, 0)))
    while dx or dy:
        x, y = x + dx, y + dy
        yield x, y


def all_ways(body: Body) -> Iterator[Iterator[Cell]]:
    """Each of the eight."""
    return (away_from(Body(body.at), Body(cell)) for cell in around(body.at))


def toward(body: Body, source: Body, near: int) -> Iterator[Cell]:
    """Until it is so near. It turns only where it would otherwise pass the source by."""

    def apart(x: int, y: int) -> int:
        return max(map(abs, offset(Body((x, y), body.size), source)))

    (x, y), (dx, dy) = body.at, (0, 0)
    while apart(x, y) > near:
        if apart(x - dx, y - dy) >= apart(x, y):
            dx, dy = _direction(offset(Body((x, y), body.size), source))
        x, y = x - dx, y - dy
        yield x, y

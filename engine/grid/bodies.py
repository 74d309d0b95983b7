"""Figures as boxes in three directions, and how far apart they are (M9, V1, V3)."""

from collections.abc import Iterable

from msgspec import Struct

from engine.grid.board import Board
from engine.grid.cells import Cell, distance, footprint


class Body(Struct, frozen=True):
    """A cube of `size` cells from its top-left one, with its feet at the height `low`."""

    at: Cell
    size: int = 1
    low: int = 0

    @classmethod
    def on(cls, board: Board, at: Cell, size: int = 1, aloft: int = 0) -> "Body":
        """V1, V7: on the ground, or at its level if that is higher."""
        return cls(at, size, max(aloft, board.ground(at, size)) if board.heights else aloft)

    @property
    def top(self) -> int:
        return self.low + self.size

    @property
    def cells(self) -> tuple[Cell, ...]:
        return footprint(self.at, self.size)

    def over(self, cell: Cell) -> bool:
        return 0 <= cell[0] - self.at[0] < self.size and 0 <= cell[1] - self.at[1] < self.size

    def nearest(self, toward: Cell) -> Cell:
        """M9: the one of its cells that is nearest to this."""
        (x, y), last = self.at, self.size - 1
        return min(max(x, toward[0]), x + last), min(max(y, toward[1]), y + last)

    def box(self, far: int) -> tuple[range, range]:
        """The columns and rows that are at most so far from it, on the map or off it."""
        x, y = self.at
        return range(x - far, x + self.size + far), range(y - far, y + self.size + far)

    def within(self, far: int, other: "Body") -> list[Cell]:
        """Those of its cells that are at most so many columns and rows from the other."""
        xs, ys = (
            range(max(own, theirs - far), min(own + self.size, theirs + other.size + far))
            for own, theirs in zip(self.at, other.at, strict=True)
        )
        return [(x, y) for y in ys for x in xs]


def offset(body: Body, source: Body) -> Cell:
    """M9: from the nearest cell of the source to the nearest cell of the body, seen from above."""
    x, y = body.at[0] - source.at[0], body.at[1] - source.at[1]
    return (
        max(0, x - source.size + 1) + min(0, x + body.size - 1),
        max(0, y - source.size + 1) + min(0, y + body.size - 1),
    )


def rise(a: Body, b: Body) -> int:
    """The difference in height between their nearest cells."""
    return max(0, a.low - b.low - b.size + 1, b.low - a.low - a.size + 1)


def apart(a: Body, b: Body, diagonals: str) -> int:
    """V3: the distance between their nearest cells."""
    return distance((0, 0), offset(a, b), diagonals, rise(a, b))


def _bearing(of: Body, body: Body) -> Cell:
    x, y = offset(of, body)
    return (x > 0) - (x < 0), (y > 0) - (y < 0)


def opposite(a: Body, b: Body, between: Body) -> bool:
    """Whether the two are at opposite sides or corners of the third."""
    x, y = _bearing(a, between)
    return _bearing(b, between) == (-x, -y)


def corners_over(size: int, others: Iterable[tuple[Cell, int]]) -> set[Cell]:
    """The top-left cells at which a figure of this size would share a cell with one of these, each with its size."""
    return {
        (x + dx, y + dy) for (x, y), width in others for dx in range(1 - size, width) for dy in range(1 - size, width)
    }

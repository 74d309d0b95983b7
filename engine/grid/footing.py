"""Every step that the ground allows a figure of one size (M2, M5, M9, V1, V7), worked out for the whole map at once.

A plane is one long number with a byte for each cell, column after column, so that a shift moves all of the map.
"""

from collections.abc import Collection, Iterable, Sequence
from functools import reduce
from operator import and_, or_

from engine.base.caching import Memo
from engine.grid.board import COVER, DIFFICULT, GOOD_COVER, SOLID, TERRAIN, UNSEEN, WALKABLE, Board
from engine.grid.cells import DIRECTIONS, Cell, footprint
from engine.grid.screens import columns_of

_HEIGHTS = "0123456789"


class _Planes:
    def __init__(self, board: Board) -> None:
        self.stride = board.height + 1
        self.count = self.stride * board.width
        self.terrain, self.heights = (" ".join(columns_of(rows)).encode() for rows in (board.rows, board.heights))
        self.all = int.from_bytes(b"\1" * self.count, "little")

    @staticmethod
    def where(letters: bytes, among: Collection[str]) -> int:
        table = bytearray(256)
        for letter in among:
            table[ord(letter)] = 1
        return int.from_bytes(letters.translate(table), "little")

    def of(self, cells: Iterable[Cell]) -> int:
        plane = bytearray(self.count)
        for x, y in cells:
            plane[x * self.stride + y] = 1
        return int.from_bytes(plane, "little")

    def at(self, plane: int, dx: int, dy: int) -> int:
        """For each cell, what the plane has so far from it."""
        shift = 8 * (dx * self.stride + dy)
        return plane >> shift if shift >= 0 else plane << -shift

    def throughout(self, plane: int, width: int, height: int) -> int:
        """Where it holds for all of a rectangle from the cell."""
        if not (width and height):
            return self.all
        plane = reduce(and_, (self.at(plane, dx, 0) for dx in range(width)), self.all)
        return reduce(and_, (self.at(plane, 0, dy) for dy in range(height)))

    def anywhere(self, plane: int, size: int) -> int:
        return self.throughout(plane ^ self.all, size, size) ^ self.all

    def listed(self, plane: int) -> bytes:
        return plane.to_bytes(self.count, "little")


def _passages(board: Board, planes: _Planes) -> dict[Cell, int]:
    """For each direction, the cells from which no wall bars a step that way."""
    solid = [(a, b) for (a, b), kind in board.between.items() if a < b and kind in SOLID and board.holds(b)]
    free = planes.where(planes.terrain, {*TERRAIN, UNSEEN} - SOLID)
    ways = {}
    for dx, dy in DIRECTIONS[:2]:
        ways[dx, dy] = planes.of(a for a, b in solid if b[0] - a[0] == dx) ^ planes.all
        ways[-dx, -dy] = planes.at(ways[dx, dy], -dx, -dy)
    for dx, dy in DIRECTIONS[4:]:
        across, down = ways[dx, 0], ways[0, dy]
        ways[dx, dy] = across & down & planes.at(free & down, dx, 0) & planes.at(free & across, 0, dy)
    return ways


class Footing:
    """Each list has an entry for each cell, at its `place`. A bit stands for each of the `DIRECTIONS`.

    A figure that is aloft has a `level`, and meets neither heights nor difficult ground below that.
    """

    def __init__(self, board: Board, size: int, level: int) -> None:
        planes = _Planes(board)
        passages, terrain, own = _passages(board, planes), planes.terrain, set(footprint((0, 0), size))
        floor, rough, heights = planes.where(terrain, WALKABLE), 0, 0
        if level:
            floor &= ~planes.where(planes.heights, _HEIGHTS[level + 1 :])
            floor |= planes.where(terrain, (COVER, GOOD_COVER)) & ~planes.where(planes.heights, _HEIGHTS[level:])
        else:
            rough = planes.where(terrain, DIFFICULT) | planes.of(filter(board.holds, board.rough))
            for height in range(1, len(_HEIGHTS)) if board.heights else ():
                heights += planes.anywhere(planes.where(planes.heights, _HEIGHTS[height:]), size)
        room = planes.throughout(floor, size, size)
        room &= planes.throughout(passages[1, 0], size - 1, size) & planes.throughout(passages[0, 1], size, size - 1)
        ways = hard = uneven = 0
        for bit, (dx, dy) in enumerate(DIRECTIONS):
            allowed = planes.at(room, dx, dy) & planes.throughout(passages[dx, dy], size, size)
            entered = set(footprint((dx, dy), size)) - own if rough else ()
            ways |= allowed << bit
            hard |= (allowed & reduce(or_, (planes.at(rough, *cell) for cell in entered), 0)) << bit
            uneven |= (heights ^ planes.at(heights, dx, dy)) & allowed * 255 if heights else 0
        self.stride = planes.stride
        self.ways, self.hard, self.heights = planes.listed(ways), planes.listed(hard), planes.listed(heights)
        self.room = planes.listed(room)
        """Whether the figure can be there."""
        self.stairs: dict[int, list[tuple[int, bool]]] = {}
        """V8: where a flight takes the figure, and whether onto difficult ground."""
        if board.stairs and not level:
            self._join(board, sorted(own))
        self.uneven = planes.listed(uneven | planes.of(map(self.cell, self.stairs)))
        """Whether any step from the cell changes height or takes stairs."""

    def _join(self, board: Board, own: Sequence[Cell]) -> None:
        """A large figure comes out with the same one of its cells on the stairs."""
        for (ax, ay), ends in board.flights.items():
            for start, end in (((ax - x, ay - y), (bx - x, by - y)) for bx, by in ends for x, y in own):
                if start != end and board.holds(start) and board.holds(end) and self.room[self.place(end)]:
                    hard = any(board.difficult((end[0] + x, end[1] + y)) for x, y in own)
                    self.stairs.setdefault(self.place(start), []).append((self.place(end), hard))

    def place(self, cell: Cell) -> int:
        """Places are in the same order as cells."""
        return cell[0] * self.stride + cell[1]

    def cell(self, place: int) -> Cell:
        return divmod(place, self.stride)


def footing(board: Board, size: int, level: int = 0) -> Footing:
    known: Memo[tuple[int, int], Footing] = board.workings.footings
    key = size, level and min(level, len(_HEIGHTS) if board.heights else 1)
    return known.get(key) or known.keep(key, Footing(board, *key))
